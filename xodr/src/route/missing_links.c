#include "route/missing_links.h"

#include "route/ways.h"

// Two lanes plainly continue each other if their centres are this near and both are this wide, in metres.
#define MAX_GAP 0.25
#define MIN_WIDTH 1.5

static RoadEnd other_end(RoadEnd end) { return end == START ? END : START; }

// Returns the section that this end of a section touches, and sets `end` to its end; or returns NULL.
static const Section *section_beyond(const Map *map, const Section *section, RoadEnd *end) {
  const Road *road = section_road(map, section);
  if (section != road_end_section(map, road, *end)) {
    *end = other_end(*end);
    return *end == START ? section + 1 : section - 1;
  }
  const RoadLink *link = &road->links[*end];
  if (link->kind != LINK_ROAD || link->contact == UNKNOWN_END || !isnan(link->element_s)) return NULL;
  *end = link->contact;
  return road_end_section(map, &map->roads.items[link->target], *end);
}

static bool is_wide(const Map *map, uint32_t index, RoadEnd end) {
  const Section *section = lane_section(map, &map->lanes.items[index]);
  CrossSection cross;
  cross_section_at(map, section, end == START ? section->s : section->end, &cross);
  return lane_width(&cross, index - section->lanes.first) >= MIN_WIDTH;
}

static void check_end(const Map *map, Reporter *reporter, uint32_t index, RoadEnd end) {
  const Lane *lane = &map->lanes.items[index];
  const Section *section = lane_section(map, lane);
  RoadEnd far_end = end;
  const Section *far = section_beyond(map, section, &far_end);
  if (!far) return;
  FOR_RANGE(i, far->lanes) {
    const Lane *other = &map->lanes.items[i];
    bool runs_on = other->direction * lane->direction * (end == far_end ? -1 : 1) >= 0;
    double gap = norm2(other->ends[far_end].x - lane->ends[end].x, other->ends[far_end].y - lane->ends[end].y);
    if (!use_carries_traffic(other->use) || !runs_on || gap > MAX_GAP || !is_wide(map, index, end) ||
        !is_wide(map, i, far_end))
      continue;
    report(reporter, MISSING_LINK,
           (Place){lane->line, section_road(map, section)->id, end == START ? section->s : section->end, 0},
           "Lane %d meets lane %d of road \"%.60s\", but no link joins them, so no route passes there.", lane->id,
           other->id, map_text(map, section_road(map, far)->id));
    return;
  }
}

void report_missing_links(const Map *map, Reporter *reporter) {
  FOR_RANGE(i, SINCE(map->lanes, 0)) {
    const Lane *lane = &map->lanes.items[i];
    if (!use_carries_traffic(lane->use)) continue;
    RoadEnd exit = lane->direction < 0 ? START : END;
    if (!lane->successors.count) check_end(map, reporter, i, exit);
    // The road before a junction links to no lane of it, so a missing way in shows only from inside.
    const Road *road = section_road(map, lane_section(map, lane));
    if (!lane->predecessors.count && road->junction != NONE &&
        lane_section(map, lane) == road_end_section(map, road, other_end(exit)))
      check_end(map, reporter, i, other_end(exit));
  }
}
