// Lanes as polygons and centre lines.
#include "export/lane_edges.h"
#include "export/plain.h"

#define NO_WIDTH 1e-3

static int width_sign(const Stations *stations, uint32_t station, uint32_t slot) {
  Vec3 across = subtract(station_point(stations, station, left_column(stations, slot)),
                         station_point(stations, station, right_column(stations, slot)));
  double width = dot(across, station_row(stations, station)->lateral);
  return (width > NO_WIDTH) - (width < -NO_WIDTH);
}

static Vec3 middle_at(const Stations *stations, uint32_t station, uint32_t slot) {
  CrossSection cross;
  cross_section_at(stations->map, stations->section, station_row(stations, station)->s, &cross);
  return lane_surface(stations->map, &cross, slot, lane_middle(&cross, slot));
}

// The stations from `first` to `last` have width. At those before and after, if there are any, it comes to a point.
static void plan_stretch(Mesher *mesher, uint32_t slot, uint32_t first, uint32_t last) {
  const Stations *stations = &mesher->stations;
  start_plan(mesher, stations->section->lanes.first + slot + 1, XODR_PLAN_AREA, station_row(stations, first)->s);
  if (first) plan_to(mesher, middle_at(stations, first - 1, slot));
  for (uint32_t i = first; i <= last; i++) plan_to(mesher, station_point(stations, i, right_column(stations, slot)));
  if (last + 1 < stations->kept.count) plan_to(mesher, middle_at(stations, last + 1, slot));
  for (uint32_t i = last + 1; i-- > first;) plan_to(mesher, station_point(stations, i, left_column(stations, slot)));
}

static void plan_lane(Mesher *mesher, uint32_t slot) {
  const Stations *stations = &mesher->stations;
  uint32_t count = stations->kept.count;
  for (uint32_t first = 0, last = 0; first < count; first = ++last) {
    int sign = width_sign(stations, first, slot);
    while (last + 1 < count && width_sign(stations, last + 1, slot) == sign) last++;
    if (sign) plan_stretch(mesher, slot, first, last);
  }
  start_plan(mesher, stations->section->lanes.first + slot + 1, XODR_PLAN_LINE, stations->section->s);
  for (uint32_t i = 0; i < count; i++) plan_to(mesher, middle_at(stations, i, slot));
}

bool plan_lanes(Mesher *mesher, uint32_t section) {
  const Section *own = &mesher->map->sections.items[section];
  StationRules rules = plan_rules(mesher->tolerance);
  mesher->keeps_plans = true;
  mesher->plans.count = mesher->plan_points.count = 0;
  if (own->lanes.count && stations_build(&mesher->stations, own, own->s, own->end, rules)) {
    for (uint32_t slot = 0; slot < own->lanes.count; slot++) plan_lane(mesher, slot);
  }
  return !failed(&mesher->error);
}
