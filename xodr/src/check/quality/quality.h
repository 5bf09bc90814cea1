// The groups of rules in this folder, each of which is one file. docs/rules-quality.md describes them.
#pragma once

#include "check/check.h"

extern const RuleGroup FILE_RULES, ID_RULES, REFERENCE_LINE_RULES, RECORD_RULES, PROFILE_RULES, SECTION_RULES,
    SPEED_RULES, BEND_RULES, OVERLAP_RULES, REACH_RULES, SIGN_RULES, PLACEMENT_RULES;

// The loader takes a larger number for absent.
#define LARGEST_NUMBER 1e9
// Two values of s that differ by less than this many metres are one place, written with other rounding.
#define SAME_S 1e-3
#define DEGREES_PER_RADIAN 57.29577951308232
