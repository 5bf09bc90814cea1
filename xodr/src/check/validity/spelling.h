// Guesses which name was meant, and lists names for a message.
#pragma once

#include "check/validity/schema.h"

// Compares two names without regard to the case of ASCII letters.
bool are_alike(Slice a, Slice b);
// Returns the term whose name differs least from this one, if only by case or a slip or two of the keys. Else NULL.
const Term *likely_term(const Schema *schema, Range range, Slice name);

typedef struct {
  char text[400];
} NameList;

// Joins the terms' names with commas.
NameList list_names(const Schema *schema, Range range);
