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

void index_build(Map *map, xodr_error *error) {
  Stations stations = {.map = map, .error = error};
  map->bounds = empty_box();
  for (uint32_t i = 0; i < map->sections.count && !failed(error); i++) {
    Section *section = &map->sections.items[i];
    uint32_t first = map->slabs.count;
    if (stations_build(&stations, section, section->s, section->end, SLAB_RULES)) {
      for (uint32_t station = 0; station + 1 < stations.kept.count; station++) add_slab(map, &stations, i, station);
      extend_bounds(map, &stations);
    }
    section->slabs = SINCE(map->slabs, first);
  }
  stations_free(&stations);
  if (box_is_empty(&map->bounds)) map->bounds = (Box){0};
  if (!failed(error)) rtree_pack(error, &map->index);
}
