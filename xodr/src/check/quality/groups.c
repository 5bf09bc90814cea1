#include "check/groups.h"

#include "check/quality/quality.h"

const RuleGroup *const QUALITY_GROUPS[] = {
    &FILE_RULES,  &ID_RULES,   &REFERENCE_LINE_RULES, &RECORD_RULES, &PROFILE_RULES, &SECTION_RULES,
    &SPEED_RULES, &BEND_RULES, &OVERLAP_RULES,        &REACH_RULES,  &SIGN_RULES,    &PLACEMENT_RULES,
    NULL};
