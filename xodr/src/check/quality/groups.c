#include "check/groups.h"

const RuleGroup *const QUALITY_GROUPS[] = {NULL};
