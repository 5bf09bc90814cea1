// Checks a document as it is written, against ASAM's rules and Laneway's own, and repairs what has one right answer.
// The rules of xodr.h and document.h apply.
#ifndef XODR_CHECK_H
#define XODR_CHECK_H

#include "document.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  const char *id; // This is ASAM's UID, or starts with "laneway:".
  xodr_severity severity;
  const char *description;
  bool is_asam;
  uint64_t reserved[2];
} xodr_rule;

XODR_API uint32_t xodr_rule_count(void);
// The strings last as long as the library.
XODR_API bool xodr_get_rule(uint32_t index, xodr_rule *out);

// The rules of quality report only what lies beyond these.
typedef struct {
  double gap; // Linked lanes may lie this many metres apart in plan.
  double step; // They may differ by this many metres in height.
  double kink; // Their headings may differ by this many radians.
  double width_change; // Their widths may differ by this many metres.
  double overlap; // Lanes of two roads may overlap by this many metres outside a junction.
  double min_width; // A driving lane that is not opening or closing is at least this many metres wide.
  double max_width; // A driving lane is at most this many metres wide.
  double min_speed; // A speed limit is at least this many m/s.
  double max_speed; // A speed limit is at most this many m/s.
  double max_slope; // A road rises or falls by at most this many metres in one.
  double max_banking; // A road is banked by at most this many radians.
  double min_radius; // A driving lane's bends have a radius of at least this many metres.
  double geometry_gap; // A reference line may jump, and its s and length may be off, by this many metres.
  double geometry_kink; // A reference line may turn at once by this many radians.
  uint64_t reserved[6];
} xodr_tolerances;

typedef struct {
  const char *const *rules; // These are the ids of the rules to run. With a count of 0, all run.
  uint32_t rule_count;
  xodr_tolerances tolerances;
  uint64_t reserved[4];
} xodr_check_options;

XODR_API xodr_check_options xodr_check_defaults(void);

// One occurrence of a fault.
typedef struct {
  const char *rule;
  xodr_severity severity;
  const char *message;
  uint32_t element, line;
  const char *path;
  const char *road; // This is empty where it concerns none.
  xodr_point position; // This is NaN where it has none.
  bool is_fixable;
  uint64_t reserved[2];
} xodr_finding;

// A check of one document, which must neither change nor be freed while the check is used.
typedef struct xodr_check xodr_check;

// Starts a check. `options` may be NULL. It fails with "unknown-rule" on an id that no rule has.
XODR_API xodr_check *xodr_check_create(xodr_document *document, const xodr_check_options *options, xodr_error *error);
// Runs the next group of rules, so that a caller can do other work in between. Returns how many are left, which is 0
// after a failure too. It fails with "limit-findings" past a million findings.
XODR_API uint32_t xodr_check_step(xodr_check *check, xodr_error *error);
// Creates a check, and runs all its steps.
XODR_API xodr_check *xodr_check_document(xodr_document *document, const xodr_check_options *options, xodr_error *error);
XODR_API void xodr_check_free(xodr_check *check);

// After the last step, the findings are in the order of the file.
XODR_API uint32_t xodr_finding_count(const xodr_check *check);
// `path` lasts until the document's next call, and the other strings as long as the check.
XODR_API bool xodr_get_finding(xodr_check *check, uint32_t index, xodr_finding *out);

#ifdef __cplusplus
}
#endif
#endif
