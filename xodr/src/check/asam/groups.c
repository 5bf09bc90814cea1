#include "check/groups.h"

const RuleGroup *const ASAM_GROUPS[] = {NULL};
