#include "check/groups.h"

#include "check/links/connections.h"
#include "check/links/ids.h"
#include "check/links/lane_links.h"
#include "check/links/loose_ends.h"
#include "check/links/road_links.h"
#include "check/links/rules.h"

static void check_links(Check *check) {
  static void (*const PASSES[])(Topology *) = {check_road_links, check_connections, check_loose_ends, check_lane_links};
  check_link_ids(check);
  Topology topology = read_topology(check);
  for (size_t i = 0; i < LENGTH_OF(PASSES) && !failed(&check->document->error); i++) PASSES[i](&topology);
  free_topology(&topology);
}

static const RuleGroup LINKS = {LINK_RULES, LINK_RULE_COUNT, check_links};

const RuleGroup *const LINK_GROUPS[] = {&LINKS, NULL};
