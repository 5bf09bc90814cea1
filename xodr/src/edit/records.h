// Cuts records that hold from their start until the next of their name, such as <width> and <roadMark>.
#pragma once

#include "edit/writing.h"

// Places that are closer than this many metres are one.
#define SAME_S 1e-6

typedef struct {
  double a, b, c, d;
} Terms;

#define TERM_SETTINGS(terms) \
  {"a", NULL, (terms).a}, {"b", NULL, (terms).b}, {"c", NULL, (terms).c}, { "d", NULL, (terms).d }

// Returns the same polynomial, counted from `distance` further on.
Terms shifted_terms(Terms terms, double distance);
Terms terms_of(Document *document, Element record);

double record_start(Document *document, Element record);
bool starts_within(Document *document, Element record, double from, double to);
// Returns the parent's record of this name that holds at a place, or NONE.
Element record_at(Document *document, Element parent, const char *name, double at);
// Makes a record start at a place, as a copy of the one that holds there. Returns how far into that one the cut lies,
// or NaN if there is none. The copy of a <roadMark> still needs stage_advance.
double stage_cut(Document *document, Element parent, const char *name, double at);
// Keeps a record's polynomial, or a mark's lines, in place while its start moves on by `distance`.
void stage_advance(Document *document, Element record, double distance);
