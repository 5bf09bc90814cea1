// What a rule needs in order to report. To add one, give it an entry in its group's table, and report it from there.
#pragma once

#include <xodr/check.h>

#include "document/network.h"

typedef xodr_check Check;

typedef struct {
  const char *id;
  xodr_severity severity;
  const char *description;
} Rule;

// Rules that are found by one walk of the document.
typedef struct {
  const Rule *rules;
  uint32_t rule_count;
  void (*run)(Check *check); // This is called if any of the rules is chosen.
} RuleGroup;

typedef struct {
  const Rule *rule;
  Element element;
  uint32_t message; // This is an offset in the check's `messages`.
  xodr_point position; // This is NaN where the element's own place will do.
  bool is_fixable;
  xodr_severity severity;
} Finding;

struct xodr_check {
  Document *document; // Its error is the check's.
  xodr_tolerances tolerances;
  ARRAY(const Rule *) chosen;
  uint32_t next_group, revision;
  ARRAY(Finding) findings;
  ARRAY(char) messages;
  bool has_reported; // Whether the latest report made a finding.
  // While repairs are sought, this says whether the finding that has just been reported is to be repaired.
  bool (*wants_fix)(void *context, const Finding *finding);
  void *fix_context;
};

bool is_chosen(const Check *check, const Rule *rule);

// Adds a finding, if its rule is chosen. The message is a whole sentence. It need not name the line or the road.
__attribute__((format(printf, 4, 5))) void report_finding(Check *check, const Rule *rule, Element element,
                                                          const char *format, ...);
// Gives the finding that has just been reported a more exact place than its element's.
void place_finding(Check *check, xodr_point position);
// Makes the finding that has just been reported less severe than its rule, where it matters less.
void soften_finding(Check *check, xodr_severity severity);
// Says that the finding that has just been reported has one right repair. If this returns true, stage that repair
// (see staging.h), and do not apply it.
bool offer_fix(Check *check);

// Returns the file's version as 100 times the major number plus the minor, such as 107. It is 0 if it states none.
uint32_t file_version(Document *document);
