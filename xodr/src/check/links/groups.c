#include "check/groups.h"

const RuleGroup *const LINK_GROUPS[] = {NULL};
