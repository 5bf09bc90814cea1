#include "check/links/lane_links.h"

#include "check/links/continuity.h"
#include "check/links/meeting.h"
#include "check/links/repairs.h"
#include "check/links/rules.h"
#include "document/staging.h"

// The claims about one pair of lanes.
typedef struct {
  const Claim *first, *end;
} Group;

static Group group_from(const Claims *claims, const Claim *first) {
  Group group = {first, first};
  while (group.end < claims->items + claims->count && is_same_pair(first, group.end)) group.end++;
  return group;
}

static bool is_stated(const Claim *claim) { return claim->kind == CLAIM_OWN || claim->kind == CLAIM_LANE_LINK; }

// Returns the first claim of a kind, from one end or with NONE from either, or NULL.
static const Claim *find_claim(Group group, ClaimKind kind, uint32_t from) {
  for (const Claim *claim = group.first; claim < group.end; claim++) {
    if (claim->kind == kind && (from == NONE || claim->from == from)) return claim;
  }
  return NULL;
}

// Tells whether a lane should state its link to another. One that ends at a junction states none.
static bool owes_link(const Topology *topology, uint32_t end, uint32_t other) {
  if (lane_at(topology, end)->runs_on[end % 2]) return false;
  uint32_t ours = road_end_of(topology, end);
  if (ours == NONE) return true;
  uint32_t next = tip_at(topology, ours)->next;
  return next != NONE && next == road_end_of(topology, other);
}

static bool has_link(const Topology *topology, uint32_t end) { return lane_at(topology, end)->has_link[end % 2]; }

// Checks that the lane at `end` answers a claim that another lane, or a connection, makes on it.
static void check_answer(const Topology *topology, const Claim *claim, uint32_t end, uint32_t other) {
  Check *check = topology->check;
  const WrittenLane *lane = lane_at(topology, end);
  const char *road = road_of_lane(topology, end)->id;
  Fit fit = lane_fit(topology, end, other);
  // The standard wants no link where a lane has no width.
  if (pose_at(topology, end)->width < MIN_OPEN_WIDTH || pose_at(topology, other)->width < MIN_OPEN_WIDTH) return;
  if (!has_link(topology, end)) {
    report_finding(check, &LINK_RULES[LINK_ONE_SIDED], claim->element,
                   "Lane %d is linked to lane %d of road \"%.80s\", but that has no %s.", lane_at(topology, other)->id,
                   lane->id, road, link_name(end));
    weigh_finding(topology, XODR_ERROR, end, other);
    if (fit.gap <= MAX_MEETING_GAP && !are_opposed(topology, end, other) && offer_fix(check))
      stage_lane_link(topology, end, other);
  } else if (fit.gap > MAX_MEETING_GAP) {
    // Lanes that do meet are merging, and before version 1.5 a lane can name only one of them.
    report_finding(check, &LINK_RULES[LINK_CONTRADICTORY], claim->element,
                   "Lane %d is linked to lane %d of road \"%.80s\", but the %s of that is another lane.",
                   lane_at(topology, other)->id, lane->id, road, link_name(end));
    weigh_finding(topology, XODR_ERROR, end, other);
  }
}

static void check_answers(const Topology *topology, Group group) {
  const uint32_t ends[] = {group.first->from, group.first->to};
  for (int i = 0; i < 2; i++) {
    if (owes_link(topology, ends[i], ends[!i]) && !find_claim(group, CLAIM_OWN, ends[i]))
      check_answer(topology, group.first, ends[i], ends[!i]);
  }
}

// Takes a pair that plainly continues, and that nothing links.
static void check_unlinked(const Topology *topology, const Claim *claim) {
  bool is_mutual = owes_link(topology, claim->to, claim->from);
  if (is_mutual && has_link(topology, claim->to)) return;
  report_finding(topology->check, &LINK_RULES[LINK_MISSING], claim->element,
                 "Lane %d has no %s, though lane %d of road \"%.80s\" continues it there.",
                 lane_at(topology, claim->from)->id, link_name(claim->from), lane_at(topology, claim->to)->id,
                 road_of_lane(topology, claim->to)->id);
  place_finding(topology->check, pose_at(topology, claim->from)->centre);
  weigh_finding(topology, XODR_ERROR, claim->from, claim->to);
  if (!offer_fix(topology->check)) return;
  stage_lane_link(topology, claim->from, claim->to);
  if (is_mutual) stage_lane_link(topology, claim->to, claim->from);
}

static void check_unlisted(const Topology *topology, const Claim *claim) {
  const WrittenLane *from = lane_at(topology, claim->to), *to = lane_at(topology, claim->from);
  // A lane that is fed from elsewhere is not cut off. If that link is wrong, it is reported as such.
  if (to->has_lane_link[claim->from % 2]) return;
  report_finding(topology->check, &LINK_RULES[LINK_MISSING], claim->element,
                 "The connection has no <laneLink> from lane %d to lane %d, though one continues the other.", from->id,
                 to->id);
  place_finding(topology->check, pose_at(topology, claim->from)->centre);
  if (offer_fix(topology->check)) stage_connection_lanes(topology, claim->element, claim->to, claim->from);
}

// Marks each link of a group that says what an earlier one does.
static void mark_repeats(Group group, bool *repeats) {
  const Claim *firsts[2][2] = {0}; // These are by kind, and by the end that they start from.
  for (const Claim *claim = group.first; claim < group.end && is_stated(claim); claim++) {
    const Claim **first = &firsts[claim->kind][claim->from == group.first->from];
    if (*first) repeats[claim->element] = true;
    else *first = claim;
  }
}

// Tells whether an element holds nothing but repeated links, so that nothing is lost with it.
static bool is_spare(const Document *document, Element element, const bool *repeats) {
  FOR_INNER(inner, document, element) {
    if (!repeats[inner]) return false;
  }
  return true;
}

static void report_repeats(const Topology *topology, const Claims *claims, bool *repeats) {
  Document *document = topology->document;
  Check *check = topology->check;
  for (uint32_t i = 1; i < topology->joins.count; i++) {
    const Join *join = &topology->joins.items[i];
    if (join->incoming == NONE || compare_joins(join - 1, join) != 0 || !is_spare(document, join->element, repeats))
      continue;
    repeats[join->element] = true;
    report_finding(check, &LINK_RULES[LINK_DOUBLED], join->element,
                   "The connection from road \"%.80s\" to road \"%.80s\" is stated twice.",
                   road_at(topology, join->incoming)->id, road_at(topology, join->connecting)->id);
    if (offer_fix(check)) stage_removal(document, join->element);
  }
  FOR_RANGE(i, SINCE(*claims, 0)) {
    const Claim *claim = &claims->items[i];
    if (!is_stated(claim) || !repeats[claim->element] || repeats[parent_of(document, claim->element)]) continue;
    bool is_own = claim->kind == CLAIM_OWN;
    report_finding(check, &LINK_RULES[LINK_DOUBLED], claim->element,
                   "The link from lane %d to lane %d is stated twice.",
                   lane_at(topology, is_own ? claim->from : claim->to)->id,
                   lane_at(topology, is_own ? claim->to : claim->from)->id);
    if (is_spare(document, claim->element, repeats) && offer_fix(check)) stage_removal(document, claim->element);
  }
}

static void check_groups(const Topology *topology, const Claims *claims, uint32_t *partners, bool *repeats) {
  const Claim *end = claims->items + claims->count;
  for (const Claim *claim = claims->items; claim < end; claim = group_from(claims, claim).end) {
    partners[claim->from] += is_stated(claim);
    partners[claim->to] += is_stated(claim) && !claim->is_midway;
  }
  for (const Claim *first = claims->items; first < end;) {
    Group group = group_from(claims, first);
    mark_repeats(group, repeats);
    if (is_stated(first)) check_continuity(topology, first, partners[first->from] > 1 || partners[first->to] > 1);
    if (is_stated(first) && !first->is_midway) check_answers(topology, group);
    if (first->kind == CLAIM_GEOMETRY) check_unlinked(topology, first);
    const Claim *unlisted = find_claim(group, CLAIM_UNLISTED, NONE);
    if (unlisted) check_unlisted(topology, unlisted);
    first = group.end;
  }
}

void check_lane_links(Topology *topology) {
  Document *document = topology->document;
  Claims claims = collect_claims(topology);
  uint32_t *partners = calloc(2 * (size_t)topology->lanes.count + 1, sizeof *partners); // This is by the end of a lane.
  bool *repeats = calloc(document->spans.count, sizeof *repeats); // This is by element.
  if (!partners || !repeats) fail_out_of_memory(&document->error);
  else if (!failed(&document->error)) {
    if (claims.count) check_groups(topology, &claims, partners, repeats);
    report_repeats(topology, &claims, repeats);
  }
  free(partners);
  free(repeats);
  free(claims.items);
}
