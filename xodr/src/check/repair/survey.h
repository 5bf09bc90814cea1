// A survey is a check by every rule that keeps the offered repairs, so that any of them can be tried on its text.
#pragma once

#include "check/check.h"

enum { KEY_LEVELS = 3 };

// What is known of a finding. A survey's faults have the indices of its check's findings.
typedef struct {
  uint64_t keys[KEY_LEVELS]; // These recognise it after an edit, from the most exact to the least.
  uint64_t area; // This is the key of the road or junction that it lies in.
  Range splices; // These make its repair.
  uint32_t earlier; // This is the same fault in the survey before, or NONE if it is new.
  uint32_t record; // This is its index in the result, or NONE if it is not to be repaired.
  uint32_t batch; // Faults of the highest batch are tried first, together. Those of batch 0 are not tried.
  bool is_tried, has_stayed;
} Fault;

typedef struct {
  Check *check;
  ARRAY(Fault) faults;
  ARRAY(Splice) splices;
  ARRAY(char) text;
  bool loads;
} Survey;

// Nothing may be staged. Free the survey also after a failure.
Survey take_repair_survey(Document *document, const xodr_tolerances *tolerances);
void free_repair_survey(Survey *survey);

// Returns the key of the child of the root that holds an element.
uint64_t area_of(Document *document, Element element);
// Sets `earlier` in the later survey's faults, and `has_stayed` in the others.
void match_surveys(Survey *before, Survey *after);
// Stages the repairs of the faults that have `is_tried`. It clears that where a repair touches what an earlier one
// does. The document must have the text that was surveyed.
void stage_repairs(Survey *survey);
