// Writes new elements, and knows which words each version of the standard allows.
#pragma once

#include <math.h>
#include <string.h>
#include <xodr/edits.h>

#include "document/history.h"
#include "document/network.h"
#include "document/staging.h"

#define REFUSE(document, ...) fail(&(document)->error, "edit-conflict", 0, __VA_ARGS__)
#define REJECT(document, ...) fail(&(document)->error, "invalid-argument", 0, __VA_ARGS__)

// An attribute's value is `text`, or if that is NULL, `number`. A list of them ends with one that has no name.
typedef struct {
  const char *name, *text;
  double number;
} Setting;

#define SETTINGS(...) ((const Setting[]){__VA_ARGS__, {0}})

void write_settings(XmlWriter *writer, const Setting *settings);
void stage_settings(Document *document, Element element, const Setting *settings);
void stage_new(Document *document, Element parent, const char *name, const Setting *settings);
// Adds an element to the owner's child named `list`, and makes that child if there is none.
void stage_listed(Document *document, Element owner, const char *list, const char *name, const Setting *settings);
// Adds a copy beside an element, with other numbers for attributes that it has.
void stage_copy(Document *document, Element element, const Setting *numbers);

static inline bool is_given(const char *text) { return text && *text; }
static inline double number_or_zero(Document *document, Element element, const char *name) {
  double value = attribute_number(document, element, name);
  return isfinite(value) ? value : 0;
}

// Returns the 6 of version 1.6. A file that does not say is taken for the latest.
double minor_version(Document *document);

typedef enum {
  WORDS_LANE_TYPE,
  WORDS_MARK_TYPE,
  WORDS_COLOR,
  WORDS_LANE_CHANGE,
  WORDS_DYNAMIC,
  WORDS_ORIENTATION
} Words;
// Fails unless the file's version knows the word. Returns whether nothing has failed so far.
bool require_word(Document *document, Words words, const char *word);
// Returns the map, or fails with the reason why it does not load.
const xodr_map *require_map(Document *document);
