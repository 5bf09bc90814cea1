// What each xodr_meaning implies.
#pragma once

#include "model/map.h"

enum { MEANING_COUNT = XODR_MEANING_BOARD + 1 };

// Sets the signal's meaning, and the kind, users and conditions that follow from it.
void set_meaning(Signal *signal, xodr_meaning meaning, xodr_basis basis);
// Returns which speed a sign of this meaning sets or ends, or SPEED_ROLES if it is no speed sign.
SpeedRole speed_role(xodr_meaning meaning, bool *ends);
