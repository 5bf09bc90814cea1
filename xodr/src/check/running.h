// Runs the groups of rules. Unlike the public functions, these leave the document's error as it stands.
#pragma once

#include "check/check.h"

// Returns NULL after a failure. `options` may be NULL.
Check *start_check(Document *document, const xodr_check_options *options);
// Runs the next group, and returns how many are left.
uint32_t step_check(Check *check);
