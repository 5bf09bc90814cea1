#include "check/links/claims.h"

#include "check/links/meeting.h"
#include "check/links/repairs.h"
#include "check/links/rules.h"

static bool is_travelled(LaneUse use) {
  return use_carries_traffic(use) || use == USE_BIKING || use == USE_WALKING || use == USE_RAIL;
}

void weigh_finding(const Topology *topology, xodr_severity severity, uint32_t a, uint32_t b) {
  LaneUse ours = lane_at(topology, a)->use, theirs = lane_at(topology, b)->use;
  if (!use_carries_traffic(ours) && !use_carries_traffic(theirs))
    severity = severity == XODR_ERROR && (is_travelled(ours) || is_travelled(theirs)) ? XODR_WARNING : XODR_INFO;
  soften_finding(topology->check, severity);
}

// The lanes that the links at one end of a section can name.
typedef struct {
  uint32_t road; // This is NONE if it is not known what lies there.
  Range lanes;
  uint32_t side;
  double s; // This is NaN unless they are in the middle of the road.
} Beyond;

static Beyond beyond_end(const Topology *topology, uint32_t end) {
  return (Beyond){end / 2, lanes_at(topology, end), end % 2, NAN};
}

static Beyond beyond_tip(const Topology *topology, const Tip *tip) {
  if (tip->next != NONE) return beyond_end(topology, tip->next);
  return (Beyond){isnan(tip->s) ? NONE : tip->road, .s = tip->s};
}

static Beyond beyond_section(const Topology *topology, uint32_t index, uint32_t side) {
  const WrittenSection *section = &topology->sections.items[index];
  const WrittenRoad *road = &topology->roads.items[section->road];
  uint32_t next = side == START ? index - 1 : index + 1;
  if (next - road->sections.first >= road->sections.count) return beyond_tip(topology, &road->tips[side]);
  return (Beyond){section->road, topology->sections.items[next].lanes, other_end(side), NAN};
}

// Returns the end of the lane that an attribute names, or NONE. A lane that does not exist is reported.
static uint32_t named_lane(const Topology *topology, const Beyond *beyond, Element element, const char *attribute) {
  double id = attribute_number(topology->document, element, attribute);
  if (beyond->road == NONE || !isfinite(id)) return NONE;
  LanePose pose;
  uint32_t lane = isnan(beyond->s) ? find_lane(topology, beyond->lanes, id)
                                   : find_lane_midway(topology, beyond->road, beyond->s, id, &pose);
  if (lane != NONE) return end_of(lane, beyond->side);
  report_finding(topology->check, &LINK_RULES[LINK_UNKNOWN_TARGET], element,
                 "The <%s> names lane %g of road \"%.80s\", which has no such lane there.",
                 name_of(topology->document, element), id, topology->roads.items[beyond->road].id);
  return NONE;
}

// Links into the temporary layer of version 1.9 name lanes that are not read here.
static bool is_temporary(Document *document, Element link) {
  return attribute_is(document, link, "layer", "temporary") || attribute_is(document, link, "fromLayer", "temporary") ||
         attribute_is(document, link, "toLayer", "temporary");
}

static void collect_own(Topology *topology, Claims *claims, uint32_t end, const Beyond *beyond) {
  Document *document = topology->document;
  WrittenLane *lane = lane_at(topology, end);
  if (lane->runs_on[end % 2]) return;
  FOR_CHILDREN(links, document, lane->element, "link") {
    FOR_CHILDREN(link, document, links, link_name(end)) {
      lane->has_link[end % 2] = true;
      if (is_temporary(document, link)) continue;
      uint32_t count = topology->check->findings.count, to = named_lane(topology, beyond, link, "id");
      if (to != NONE) PUSH(&document->error, *claims, (Claim){end, to, CLAIM_OWN, link, !isnan(beyond->s)});
      else if (topology->check->findings.count > count) weigh_finding(topology, XODR_ERROR, end, end);
    }
  }
  // Many tools leave shoulders, kerbs and medians unlinked, and nothing needs their links.
  if (lane->has_link[end % 2] || !is_travelled(lane->use)) return;
  uint32_t plain = continuation_of(topology, end, beyond->lanes, beyond->side);
  if (plain != NONE) PUSH(&document->error, *claims, (Claim){end, plain, CLAIM_GEOMETRY, lane->element});
}

static void collect_listed(Topology *topology, Claims *claims, const Join *join) {
  Document *document = topology->document;
  const Tip *tip = tip_at(topology, join->connecting);
  Beyond connecting = beyond_end(topology, join->connecting);
  Beyond incoming = join->incoming == NONE ? beyond_tip(topology, tip) : beyond_end(topology, join->incoming);
  FOR_CHILDREN(link, document, join->element, "laneLink") {
    if (is_temporary(document, link)) continue;
    uint32_t from = named_lane(topology, &incoming, link, "from"), to = named_lane(topology, &connecting, link, "to");
    if (to != NONE) lane_at(topology, to)->has_lane_link[to % 2] = true;
    if (from != NONE && isnan(incoming.s)) lane_at(topology, from)->has_lane_link[from % 2] = true;
    if (from != NONE && to != NONE)
      PUSH(&document->error, *claims, (Claim){to, from, CLAIM_LANE_LINK, link, !isnan(incoming.s)});
  }
  // Of several connections between two roads, the first stands for all.
  if (join->incoming == NONE || (join > topology->joins.items && compare_joins(join - 1, join) == 0)) return;
  FOR_RANGE(i, connecting.lanes) {
    uint32_t to = end_of(i, connecting.side), from = feeder_of(topology, join, to);
    if (from != NONE) PUSH(&document->error, *claims, (Claim){to, from, CLAIM_UNLISTED, join->element});
  }
}

static uint64_t pair_of(const Claim *claim) {
  bool is_in_order = claim->from < claim->to || claim->is_midway;
  return is_in_order ? (uint64_t)claim->from << 32 | claim->to : (uint64_t)claim->to << 32 | claim->from;
}

bool is_same_pair(const Claim *a, const Claim *b) { return pair_of(a) == pair_of(b) && a->is_midway == b->is_midway; }

static int compare_claims(const void *first, const void *second) {
  const Claim *a = first, *b = second;
  if (pair_of(a) != pair_of(b)) return pair_of(a) > pair_of(b) ? 1 : -1;
  if (a->is_midway != b->is_midway) return a->is_midway - b->is_midway;
  if (a->kind != b->kind) return a->kind > b->kind ? 1 : -1;
  return (a->element > b->element) - (a->element < b->element);
}

Claims collect_claims(Topology *topology) {
  Claims claims = {0};
  for (uint32_t end = 0; end < 2 * topology->sections.count; end++) {
    Beyond beyond = beyond_section(topology, end / 2, end % 2);
    FOR_RANGE(i, topology->sections.items[end / 2].lanes) collect_own(topology, &claims, end_of(i, end % 2), &beyond);
  }
  FOR_RANGE(i, SINCE(topology->joins, 0)) collect_listed(topology, &claims, &topology->joins.items[i]);
  if (claims.count) qsort(claims.items, claims.count, sizeof(Claim), compare_claims);
  return claims;
}
