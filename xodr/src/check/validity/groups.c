#include "check/groups.h"

const RuleGroup *const VALIDITY_GROUPS[] = {NULL};
