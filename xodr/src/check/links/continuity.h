// Checks how well two linked lanes fit.
#pragma once

#include "check/links/claims.h"

// Reports on the pair that a claim links. `is_branch` says that one of its ends is linked to other lanes too.
void check_continuity(const Topology *topology, const Claim *claim, bool is_branch);
