// Compares which lanes lead to which. A link to or from a road that only one map has is part of that road's change.
#include "compare/parts.h"

enum { KEY_PARTS = 6 };

typedef struct {
  int64_t key[KEY_PARTS]; // These are the road, the lane's id and the s in tolerances, at both ends.
  uint32_t from, to; // These are the lanes' indices in their own map.
  double s;
} Link;

typedef ARRAY(Link) Links;

static int compare_keys(const Link *a, const Link *b, int parts) {
  for (int i = 0; i < parts; i++) {
    if (a->key[i] != b->key[i]) return a->key[i] > b->key[i] ? 1 : -1;
  }
  return 0;
}

static int order_links(const void *a, const void *b) { return compare_keys(a, b, KEY_PARTS); }

// Tells whether traffic passes from one section to the next of its road.
static bool is_within_road(const Map *map, const Passage *passage) {
  const Lane *from = &map->lanes.items[passage->from / 2], *to = &map->lanes.items[passage->to / 2];
  return lane_section(map, from)->road == lane_section(map, to)->road && from->section != to->section &&
         fabs(passage->from_s - passage->to_s) <= XODR_S_TOLERANCE;
}

static void add_link(Comparison *comparison, int side, const Passage *passage, Links *links) {
  const Map *map = comparison->maps[side];
  const Lane *lanes[] = {&map->lanes.items[passage->from / 2], &map->lanes.items[passage->to / 2]};
  uint32_t roads[] = {lane_section(map, lanes[0])->road, lane_section(map, lanes[1])->road};
  if (comparison->road_partners[side].items[roads[0]] == NONE ||
      comparison->road_partners[side].items[roads[1]] == NONE)
    return;
  // The ends of a road are told apart by the direction of travel, so that a road may change its length.
  int64_t place = is_within_road(map, passage) ? (int64_t)(1000 * passage->from_s) : -1 - (int64_t)(passage->to % 2);
  PUSH(&comparison->error, *links,
       (Link){{common_road(comparison, side, roads[0]), lanes[0]->id, common_road(comparison, side, roads[1]),
               lanes[1]->id, passage->from % 2, place},
              passage->from / 2,
              passage->to / 2,
              passage->from_s});
}

// Where only one map starts a section, a lane that goes on under its own id has no link in the other, and needs none.
static bool is_inside_lane(const Comparison *comparison, int side, const Link *link, bool *has_lane) {
  const Map *map = comparison->maps[side], *other = comparison->maps[!side];
  uint32_t partner = comparison->road_partners[side].items[lane_section(map, &map->lanes.items[link->from])->road];
  const Road *road = &other->roads.items[partner];
  const Section *before = road_section_at(other, road, link->s - comparison->tolerance - XODR_S_TOLERANCE);
  const Section *after = road_section_at(other, road, link->s + comparison->tolerance + XODR_S_TOLERANCE);
  *has_lane = section_lane_key(other, before, (int32_t)link->key[1]) != 0;
  return link->key[KEY_PARTS - 1] >= 0 && before == after && link->key[1] == link->key[3];
}

static void report_link(Comparison *comparison, int side, const Link *link, bool is_added) {
  const Map *map = comparison->maps[side];
  const Lane *from = &map->lanes.items[link->from], *to = &map->lanes.items[link->to];
  xodr_surface_point point = {{NAN, NAN, NAN}};
  xodr_lane_point(map, link->from + 1, link->s, 0, &point);
  Site site = site_of_road(comparison, side, lane_section(map, from)->road, point.position);
  site.lane = from->id;
  const char *from_road = xodr_road_id(map, lane_section(map, from)->road),
             *to_road = xodr_road_id(map, lane_section(map, to)->road);
  if (is_added)
    add_change(comparison, XODR_CHANGE_LINK_ADDED, site,
               "Lane %d of road %.100s now leads to lane %d of road %.100s, at s = %.2f.", from->id, from_road, to->id,
               to_road, link->s);
  else
    add_change(comparison, XODR_CHANGE_LINK_REMOVED, site,
               "Lane %d of road %.100s no longer leads to lane %d of road %.100s, at s = %.2f.", from->id, from_road,
               to->id, to_road, link->s);
}

// Reports a lane that is broken in two at a section's border where the other map has none, if nothing links the parts.
static void report_break(Comparison *comparison, int side, uint32_t index) {
  const Map *map = comparison->maps[side];
  const Lane *lane = &map->lanes.items[index];
  const Section *section = lane_section(map, lane);
  Range sections = section_road(map, section)->sections;
  uint32_t next = lane->section + (lane->direction < 0 ? (uint32_t)-1 : 1);
  if (lane->departures.count || next - sections.first >= sections.count ||
      comparison->road_partners[side].items[section->road] == NONE)
    return;
  uint32_t key = section_lane_key(map, &map->sections.items[next], lane->id);
  Link link = {{0, lane->id, 0, lane->id}, index, key - 1, lane->direction < 0 ? section->s : section->end};
  bool has_lane;
  if (key && is_inside_lane(comparison, side, &link, &has_lane) && has_lane)
    report_link(comparison, side, &link, side == OLD);
}

static int relate(const Comparison *comparison, const Link *a, const Link *b) {
  bool are_inner = a->key[KEY_PARTS - 1] >= 0 && b->key[KEY_PARTS - 1] >= 0;
  return compare_keys(a, b, are_inner && fabs(a->s - b->s) <= comparison->tolerance ? KEY_PARTS - 1 : KEY_PARTS);
}

void compare_links(Comparison *comparison) {
  Links links[2] = {0};
  for (int side = OLD; side <= NEW; side++) {
    const Map *map = comparison->maps[side];
    FOR_RANGE(lane, SINCE(map->lanes, 0)) {
      FOR_RANGE(i, map->lanes.items[lane].departures) add_link(comparison, side, &map->passages.items[i], &links[side]);
      report_break(comparison, side, lane);
    }
    if (links[side].count) qsort(links[side].items, links[side].count, sizeof(Link), order_links);
  }
  uint32_t next[2] = {0};
  while ((next[OLD] < links[OLD].count || next[NEW] < links[NEW].count) && !failed(&comparison->error)) {
    int order = next[OLD] == links[OLD].count ? 1
                : next[NEW] == links[NEW].count
                    ? -1
                    : relate(comparison, &links[OLD].items[next[OLD]], &links[NEW].items[next[NEW]]);
    int side = order > 0 ? NEW : OLD;
    const Link *link = &links[side].items[next[side]++];
    bool has_lane;
    if (order == 0) next[NEW]++;
    else if (!is_inside_lane(comparison, side, link, &has_lane)) report_link(comparison, side, link, side == NEW);
  }
  free(links[OLD].items);
  free(links[NEW].items);
}
