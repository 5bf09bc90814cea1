#include "check/links/loose_ends.h"

#include "check/links/meeting.h"
#include "check/links/repairs.h"
#include "check/links/rules.h"
#include "geom/rtree.h"

// No more ends than these are compared with one, however many roads lie on top of each other.
enum { MAX_NEIGHBOURS = 64 };
enum { ENTRIES_ONLY_VERSION = 108 };

typedef struct {
  RTree tree;
  ARRAY(uint32_t) ends; // These are the tree's items.
} EndIndex;

static Box box_of(const Topology *topology, uint32_t end) {
  Box box = empty_box();
  FOR_RANGE(i, lanes_at(topology, end)) {
    const WrittenLane *lane = &topology->lanes.items[i];
    if (use_carries_traffic(lane->use) && !isnan(lane->poses[end % 2].width))
      box_include(&box, lane->poses[end % 2].centre);
  }
  return box;
}

static const Join *find_join(const Topology *topology, uint32_t incoming, uint32_t connecting) {
  if (!topology->joins.count) return NULL;
  return bsearch(&(Join){incoming, connecting}, topology->joins.items, topology->joins.count, sizeof(Join),
                 compare_joins);
}

static bool is_of_type(const Topology *topology, uint32_t junction, JunctionType type) {
  return junction != NONE && topology->junctions.items[junction].type == type;
}

static bool is_loose(const Tip *tip) { return tip->link == NONE && !tip->is_reached; }

static void report_missing_connection(Topology *topology, uint32_t junction, uint32_t incoming, uint32_t connecting) {
  const WrittenJunction *owner = &topology->junctions.items[junction];
  report_finding(topology->check, &LINK_RULES[LINK_MISSING], owner->element,
                 "Road \"%.80s\" leads into road \"%.80s\", but junction \"%.80s\" has no connection for that.",
                 road_at(topology, incoming)->id, road_at(topology, connecting)->id, owner->id);
  Box box = box_of(topology, connecting);
  place_finding(topology->check, box_centre(&box));
  if (offer_fix(topology->check)) stage_connection(topology, junction, incoming, connecting);
}

// Tells whether an end that has no link could be linked to another without changing any link.
static bool is_open_to(const Topology *topology, uint32_t end, uint32_t other) {
  const WrittenRoad *road = road_at(topology, end), *theirs = road_at(topology, other);
  const Tip *tip = tip_at(topology, other);
  if (!road->is_connecting) return !theirs->is_connecting && is_loose(tip);
  if (road->junction == NONE) return false;
  if (theirs->is_connecting) return theirs->junction == road->junction && is_loose(tip);
  return tip->link == NONE || tip->junction == road->junction;
}

// Lists the ends that could be linked to this one, and that its traffic plainly continues into or from.
static uint32_t find_partners(const Topology *topology, const EndIndex *index, uint32_t end,
                              uint32_t partners[MAX_NEIGHBOURS]) {
  Box box = box_of(topology, end);
  if (box_is_empty(&box)) return 0;
  const Tip *tip = tip_at(topology, end);
  RTreeSearch search;
  rtree_search_box(&search, &index->tree, &box);
  uint32_t count = 0, item;
  for (int visits = 0; visits < MAX_NEIGHBOURS && (item = rtree_next(&search)) != NONE; visits++) {
    uint32_t other = index->ends.items[item];
    bool is_open =
        tip->link == NONE ? is_open_to(topology, end, other) : tip_at(topology, other)->junction == tip->junction;
    if (other != end && is_open && traffic_continues(topology, end, other, false)) partners[count++] = other;
  }
  return count;
}

static void check_loose_end(Topology *topology, const EndIndex *index, uint32_t end) {
  uint32_t partners[MAX_NEIGHBOURS], theirs[MAX_NEIGHBOURS], count = find_partners(topology, index, end, partners);
  const WrittenRoad *road = road_at(topology, end);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t other = partners[i];
    bool is_mutual = road->is_connecting == road_at(topology, other)->is_connecting;
    if (!is_mutual) tip_at(topology, other)->is_reached = true;
    if (is_mutual && other < end) continue;
    report_finding(topology->check, &LINK_RULES[LINK_MISSING], road->element,
                   "Road \"%.80s\" has no %s, though road \"%.80s\" continues it there.", road->id, link_name(end),
                   road_at(topology, other)->id);
    Box box = box_of(topology, end);
    place_finding(topology->check, box_centre(&box));
    // Roads that branch need a junction, which can be laid out in many ways.
    if (count > 1 || (is_mutual && find_partners(topology, index, other, theirs) > 1) || !offer_fix(topology->check))
      continue;
    stage_road_link(topology, end, other);
    if (is_mutual) stage_road_link(topology, other, end);
  }
}

static void check_direct_end(Topology *topology, const EndIndex *index, uint32_t end) {
  uint32_t partners[MAX_NEIGHBOURS], count = find_partners(topology, index, end, partners);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t other = partners[i];
    tip_at(topology, end)->is_reached = true;
    if (other < end || find_join(topology, end, other) || find_join(topology, other, end)) continue;
    bool enters = traffic_continues(topology, other, end, true);
    report_missing_connection(topology, tip_at(topology, end)->junction, enters ? end : other, enters ? other : end);
  }
}

// Before version 1.8, one connection may serve both directions of a connecting road. It then lists the lanes that leave
// too.
static bool is_served_from(const Topology *topology, uint32_t end) {
  const Join *join = find_join(topology, tip_at(topology, end)->next, end);
  if (!join || file_version(topology->document) >= ENTRIES_ONLY_VERSION) return false;
  FOR_CHILDREN(link, topology->document, join->element, "laneLink") {
    uint32_t lane = find_lane(topology, lanes_at(topology, end), attribute_number(topology->document, link, "to"));
    if (lane != NONE && use_carries_traffic(topology->lanes.items[lane].use) &&
        !is_entry(topology, end_of(lane, end % 2)))
      return true;
  }
  return false;
}

// A connection whose incoming road does not exist has been reported as that.
static void check_connecting_end(Topology *topology, uint32_t end) {
  uint32_t junction = road_at(topology, end)->junction, next = tip_at(topology, end)->next;
  if (next != NONE && is_of_type(topology, junction, JUNCTION_COMMON) && tip_at(topology, next)->junction == junction &&
      !find_join(topology, next, end) && !find_join(topology, NONE, end) &&
      traffic_continues(topology, end, next, true) && !is_served_from(topology, other_end(end)))
    report_missing_connection(topology, junction, next, end);
}

static EndIndex index_ends(const Topology *topology) {
  xodr_error *error = &topology->document->error;
  EndIndex index = {0};
  for (uint32_t end = 0; end < 2 * topology->roads.count; end++) {
    Box box = tip_at(topology, end)->road == NONE ? box_of(topology, end) : empty_box();
    if (box_is_empty(&box)) continue;
    rtree_add(error, &index.tree, &box, MAX_MEETING_GAP);
    PUSH(error, index.ends, end);
  }
  if (!failed(error)) rtree_pack(error, &index.tree);
  return index;
}

void check_loose_ends(Topology *topology) {
  uint32_t end_count = 2 * topology->roads.count;
  EndIndex index = index_ends(topology);
  for (uint32_t end = 0; end < end_count && !failed(&topology->document->error); end++) {
    const Tip *tip = tip_at(topology, end);
    if (is_loose(tip)) check_loose_end(topology, &index, end);
    else if (is_of_type(topology, tip->junction, JUNCTION_DIRECT)) check_direct_end(topology, &index, end);
    else check_connecting_end(topology, end);
  }
  free(index.tree.nodes.items);
  free(index.ends.items);
  for (uint32_t end = 0; end < end_count; end++) {
    const Tip *tip = tip_at(topology, end);
    if (tip->is_reached || road_at(topology, end)->is_connecting) continue;
    if (!is_of_type(topology, tip->junction, JUNCTION_COMMON) && !is_of_type(topology, tip->junction, JUNCTION_DIRECT))
      continue;
    report_finding(topology->check, &LINK_RULES[LINK_ONE_SIDED], tip->link,
                   "Road \"%.80s\" names junction \"%.80s\" as its %s, but nothing in that joins it there.",
                   road_at(topology, end)->id, topology->junctions.items[tip->junction].id, link_name(end));
    soften_finding(topology->check, XODR_WARNING); // It is a dead end, but misleads no traffic.
  }
}
