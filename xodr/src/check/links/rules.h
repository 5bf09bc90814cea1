// The rules about links.
#pragma once

#include "check/links/topology.h"

enum {
  LINK_GAP,
  LINK_STEP,
  LINK_KINK,
  LINK_WIDTH_CHANGE,
  LINK_ONE_SIDED,
  LINK_MISSING,
  LINK_DOUBLED,
  LINK_CONTACT_POINT,
  LINK_CONTRADICTORY,
  LINK_OPPOSED,
  LINK_FOREIGN_ROAD,
  LINK_UNKNOWN_TARGET,
  LINK_DUPLICATE_ID,
  LINK_RULE_COUNT
};

extern const Rule LINK_RULES[LINK_RULE_COUNT];

// Orders joins by their two ends.
int compare_joins(const void *first, const void *second);
