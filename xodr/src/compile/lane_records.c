#include "compile/lane_records.h"

static bool is_flat(const Map *map, Range heights) {
  FOR_RANGE(i, heights) {
    if (map->heights.items[i].inner != 0 || map->heights.items[i].outer != 0) return false;
  }
  return true;
}

void compile_lane(Records *records, Lane *lane, Place place) {
  Map *map = records->map;
  SORT_RECORDS(records->error, map->widths, lane->widths);
  SORT_RECORDS(records->error, map->borders, lane->borders);
  SORT_RECORDS(records->error, map->heights, lane->heights);
  SORT_RECORDS(records->error, map->marks, lane->marks);
  SORT_RECORDS(records->error, map->speeds, lane->speeds);
  SORT_RECORDS(records->error, map->accesses, lane->accesses);
  SORT_RECORDS(records->error, map->materials, lane->materials);
  SORT_RECORDS(records->error, map->lane_rules, lane->lane_rules);
  FOR_RANGE(i, lane->marks) SORT_RECORDS(records->error, map->sways, map->marks.items[i].sways);
  lane->widths = profile_compact(&map->widths, lane->widths);
  if (is_flat(map, lane->heights)) lane->heights.count = 0;
  if (!lane->id) return;
  if (lane->widths.count && lane->borders.count) {
    report(records->reporter, CONFLICTING_RECORDS, place, "Lane %d has both <width> and <border>. The width is used.",
           lane->id);
    lane->borders.count = 0;
  } else if (!lane->widths.count && !lane->borders.count) {
    report(records->reporter, MISSING_WIDTH, place, "Lane %d has neither <width> nor <border>, so it has no width.",
           lane->id);
  }
}

void compile_layer(Records *records) {
  Map *map = records->map;
  Range offsets = SINCE(map->lane_offsets, records->first_lane_offset);
  SORT_RECORDS(records->error, map->lane_offsets, offsets);
  offsets = profile_compact(&map->lane_offsets, offsets);
  FOR_RANGE(i, SINCE(records->draft_sections, records->first_layer_section))
    records->draft_sections.items[i].section.lane_offsets = offsets;
}
