// Makes the repairs that have one right answer. The rules of xodr.h and document.h apply.
#ifndef XODR_FIX_H
#define XODR_FIX_H

#include "check.h"

#ifdef __cplusplus
extern "C" {
#endif

// Names the findings of one rule on one element.
typedef struct {
  const char *rule, *path;
  const char *message; // If this is neither NULL nor empty, only the finding with this message is meant.
  uint64_t reserved[2];
} xodr_fix_target;

typedef struct {
  xodr_finding finding; // Its element, line and path are those of the text before any repair.
  bool is_fixed; // This is false if its repair would have added a finding, or did not help.
  uint64_t reserved[2];
} xodr_repair;

typedef struct xodr_repairs xodr_repairs;

// Repairs the findings of the chosen rules, or with a `target_count` above 0, only those that the targets name. A
// target that names no finding is passed over. `options` may be NULL.
//
// The repairs are one step to undo. They add no finding of any rule, chosen or not, and a second call changes nothing.
// It returns NULL after a failure, which changes nothing either. Free the result with xodr_repairs_free.
XODR_API xodr_repairs *xodr_fix_document(xodr_document *document, const xodr_check_options *options,
                                         const xodr_fix_target *targets, uint32_t target_count, xodr_error *error);
XODR_API void xodr_repairs_free(xodr_repairs *repairs);

// The repairs that were made and those that were refused are listed together, in the order of the file.
XODR_API uint32_t xodr_repair_count(const xodr_repairs *repairs);
// The strings last as long as `repairs`.
XODR_API bool xodr_get_repair(const xodr_repairs *repairs, uint32_t index, xodr_repair *out);

#ifdef __cplusplus
}
#endif
#endif
