#include "query/index.h"

#include "model/stations.h"

// Short and straight enough that a point has one foot on a slab, and that its box is tight.
static const StationRules SLAB_RULES = {.tolerance = 0.25, .max_length = 32, .min_turn_cosine = 0.94};
#define SLAB_MARGIN 0.35 // the tolerance, with room for what the probes miss

static SlabEnd slab_end(const Row *row) {
  return (SlabEnd){row->s, {row->origin.x, row->origin.y}, across_normal(row->lateral)};
}

static void add_slab(Map *map, const Stations *stations, uint32_t section, uint32_t station) {
  Slab slab = {.ends = {slab_end(station_row(stations, station)), slab_end(station_row(stations, station + 1))},
               .section = section};
  const SlabEnd *start = &slab.ends[0];
  Box box = empty_box();
  double right = INFINITY, left = -INFINITY;
  for (uint32_t i = 0; i < 2 * stations->columns.count; i++) {
    Vec3 point = station_point(stations, station + i % 2, i / 2);
    double across = (point.y - start->origin.y) * start->ahead.x - (point.x - start->origin.x) * start->ahead.y;
    right = lesser(across, right);
    left = greater(across, left);
    box_include(&box, point);
  }
  slab.right = (float)(right - SLAB_MARGIN);
  slab.left = (float)(left + SLAB_MARGIN);
  slab.low = (float)(box.min.z - SLAB_MARGIN);
  slab.high = (float)(box.max.z + SLAB_MARGIN);
  PUSH(stations->error, map->slabs, slab);
  rtree_add(stations->error, &map->index, &box, SLAB_MARGIN);
}

static void extend_bounds(Map *map, const Stations *stations) {
  Box box = empty_box();
  FOR_RANGE(i, SINCE(stations->points, 0)) box_include(&box, stations->points.items[i]);
  // The points are a third of an interval apart, so the surface strays from them by a ninth of its sag.
  Vec3 margin = {stations->worst_sag / 6, stations->worst_sag / 6, stations->worst_drop / 6};
  box_include(&map->bounds, subtract(box.min, margin));
  box_include(&map->bounds, add(box.max, margin));
}

static Vec3 row_lane_centre(const Stations *stations, const Row *row, uint32_t slot) {
  const Vec3 *points = row_points(stations, row);
  return between(points[right_column(stations, slot)], points[left_column(stations, slot)], 0.5);
}

static void measure_lanes(Map *map, const Stations *stations) {
  const Row *rows = stations->rows.items, *first = &rows[stations->ordered.items[0]], *before = first;
  Range lanes = stations->section->lanes;
  for (uint32_t i = 1; i < stations->ordered.count; i++) {
    const Row *row = &rows[stations->ordered.items[i]];
    // An arc is longer than its chord by the square of its turn over 24.
    double turn = before->direction.x * row->direction.y - before->direction.y * row->direction.x;
    for (uint32_t slot = 0; slot < lanes.count; slot++) {
      map->lanes.items[lanes.first + slot].length +=
          norm(subtract(row_lane_centre(stations, row, slot), row_lane_centre(stations, before, slot))) *
          (1 + turn * turn / 24);
    }
    before = row;
  }
  for (uint32_t slot = 0; slot < lanes.count; slot++) {
    Vec3 start = row_lane_centre(stations, first, slot), end = row_lane_centre(stations, before, slot);
    map->lanes.items[lanes.first + slot].ends[START] = (Vec2){start.x, start.y};
    map->lanes.items[lanes.first + slot].ends[END] = (Vec2){end.x, end.y};
  }
}

static void place_lanes_without_length(Map *map, const Section *section) {
  CrossSection cross;
  cross_section_at(map, section, section->s, &cross);
  for (uint32_t slot = 0; slot < section->lanes.count; slot++) {
    Lane *lane = &map->lanes.items[section->lanes.first + slot];
    Vec3 centre = lane_surface(map, &cross, slot, lane_middle(&cross, slot));
    lane->ends[START] = lane->ends[END] = (Vec2){centre.x, centre.y};
  }
}

static bool is_constant(const Cubics *cubics, Range profile, const Section *section) {
  const Cubic *piece = FIRST_OF(*cubics, profile);
  return !piece || (profile.count == 1 && piece->s <= section->s && piece->b == 0 && piece->c == 0 && piece->d == 0);
}

static bool has_fixed_borders(const Map *map, const Section *section) {
  FOR_RANGE(i, section->lanes) {
    const Lane *lane = &map->lanes.items[i];
    if (lane->borders.count || !is_constant(&map->widths, lane->widths, section)) return false;
  }
  return is_constant(&map->lane_offsets, section->lane_offsets, section);
}

void index_build(Map *map, xodr_error *error) {
  Stations stations = {.map = map, .error = error};
  map->bounds = empty_box();
  for (uint32_t i = 0; i < map->sections.count && !failed(error); i++) {
    Section *section = &map->sections.items[i];
    uint32_t first = map->slabs.count;
    if (stations_build(&stations, section, section->s, section->end, SLAB_RULES)) {
      for (uint32_t station = 0; station + 1 < stations.kept.count; station++) add_slab(map, &stations, i, station);
      extend_bounds(map, &stations);
      measure_lanes(map, &stations);
    } else {
      place_lanes_without_length(map, section);
    }
    section->slabs = SINCE(map->slabs, first);
    section->has_fixed_borders = has_fixed_borders(map, section);
  }
  stations_free(&stations);
  if (box_is_empty(&map->bounds)) map->bounds = (Box){0};
  if (!failed(error)) rtree_pack(error, &map->index);
}
