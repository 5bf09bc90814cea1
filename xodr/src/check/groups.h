// The groups of rules. Each list ends with NULL.
#pragma once

#include "check/check.h"

// ASAM's rules, but for validity.
extern const RuleGroup *const ASAM_GROUPS[];
// Validity against the file's version.
extern const RuleGroup *const VALIDITY_GROUPS[];
// Laneway's rules about links, and its other rules of quality.
extern const RuleGroup *const LINK_GROUPS[];
extern const RuleGroup *const QUALITY_GROUPS[];
