// Finds what lies in a box, or along a line. Both test a 5 mm mesh of the slabs that the R-tree finds.
#include <xodr/spatial.h>

#include "geom/polygon.h"
#include "model/stations.h"
#include "query/anchors.h"

#define SEARCH_STEP 64.0 // metres of a segment for each look into the tree
#define JOINED 0.02 // metres: parts of a crossing this close are one
#define MIN_CROSSING 1e-6

static const StationRules RULES = {.tolerance = 0.005, .max_length = 64, .min_turn_cosine = -1};

typedef struct Scan Scan;

struct Scan {
  Stations stations;
  // Gives true once it has seen enough of this lane in this slab.
  bool (*visit)(Scan *scan, const Vec3 triangle[3], uint32_t key);
  Box box;
  xodr_keys *keys;
  Vec3 from, to;
  double start; // the distance along the line at `from`
  xodr_crossings *crossings;
};

static bool scan_cell(Scan *scan, uint32_t station, uint32_t slot) {
  const Stations *stations = &scan->stations;
  uint32_t right = right_column(stations, slot), left = left_column(stations, slot),
           key = stations->section->lanes.first + slot + 1;
  Vec3 corners[5] = {station_point(stations, station, right), station_point(stations, station + 1, right),
                     station_point(stations, station + 1, left), station_point(stations, station, left)};
  corners[4] = corners[0];
  for (int first = 0; first <= 2; first += 2) {
    if (fabs(polygon_area(corners + first, 3)) > 1e-9 && scan->visit(scan, corners + first, key)) return true;
  }
  return false;
}

static void scan_box(Scan *scan, const Box *box) {
  Stations *stations = &scan->stations;
  const Map *map = stations->map;
  RTreeSearch search;
  rtree_search_box(&search, &map->index, box);
  for (uint32_t i = rtree_next(&search); i != NONE; i = rtree_next(&search)) {
    const Slab *slab = &map->slabs.items[i];
    stations->work = 0;
    if (!stations_build(stations, &map->sections.items[slab->section], slab->ends[0].s, slab->ends[1].s + JUST_BEFORE,
                        RULES))
      continue;
    for (uint32_t slot = 0; slot < stations->section->lanes.count; slot++) {
      for (uint32_t station = 0; station + 1 < stations->kept.count && !scan_cell(scan, station, slot);) station++;
    }
  }
}

static bool visit_for_box(Scan *scan, const Vec3 triangle[3], uint32_t key) {
  const Box *box = &scan->box;
  Box own = empty_box();
  for (int i = 0; i < 3; i++) box_include(&own, triangle[i]);
  if (!boxes_overlap(box, &own)) return false;
  const Vec3 outline[4] = {box->min, {box->max.x, box->min.y, 0}, box->max, {box->min.x, box->max.y, 0}};
  double from = 0, to = 0;
  bool touches = boxes_overlap(box, &(Box){triangle[0], triangle[0]});
  for (int i = 0; i < 4 && !touches; i++)
    touches = polygon_clip_segment(triangle, 3, outline[i], outline[(i + 1) % 4], &from, &to);
  touches = touches || polygon_clip_segment(outline, 4, triangle[0], triangle[1], &from, &to);
  if (touches) PUSH(scan->stations.error, *scan->keys, key);
  return touches;
}

// Appends keys, some more than once.
static void lanes_within(const Map *map, xodr_error *error, const Box *box, xodr_keys *keys) {
  if (!boxes_overlap(box, &map->bounds)) return;
  Scan scan = {{.map = map, .error = error}, visit_for_box, *box, keys};
  // An endless box would make the clipping overflow.
  scan.box.min =
      (Vec3){greater(box->min.x, map->bounds.min.x - 1), greater(box->min.y, map->bounds.min.y - 1), box->min.z};
  scan.box.max =
      (Vec3){lesser(box->max.x, map->bounds.max.x + 1), lesser(box->max.y, map->bounds.max.y + 1), box->max.z};
  scan_box(&scan, &scan.box);
  stations_free(&scan.stations);
}

static int compare_keys(const void *first, const void *second) {
  uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
  return (a > b) - (a < b);
}

static bool is_number_point(Vec3 point) { return !isnan(point.x) && !isnan(point.y) && !isnan(point.z); }

bool xodr_within_box(const xodr_map *map, xodr_bounds box, xodr_keys *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  if (!require(error, is_number_point(box.min) && is_number_point(box.max), "The box must not hold a NaN."))
    return false;
  lanes_within(map, error, &box, out);
  anchors_within(map, error, &box, out);
  if (out->count) qsort(out->items, out->count, sizeof *out->items, compare_keys);
  uint32_t kept = 0;
  FOR_RANGE(i, SINCE(*out, 0)) {
    if (!kept || out->items[i] != out->items[kept - 1]) out->items[kept++] = out->items[i];
  }
  out->count = kept;
  return !failed(error);
}

// Returns the same point in plan, at the height of the triangle's plane.
static Vec3 on_triangle(const Vec3 triangle[3], Vec3 point) {
  Vec3 normal = cross(subtract(triangle[1], triangle[0]), subtract(triangle[2], triangle[0]));
  return raised(point, dot(normal, subtract(triangle[0], point)) / normal.z);
}

static bool visit_for_line(Scan *scan, const Vec3 triangle[3], uint32_t key) {
  double from = 0, to = 0, length = plan_distance(scan->from, scan->to);
  if (polygon_clip_segment(triangle, 3, scan->from, scan->to, &from, &to) && (to - from) * length > MIN_CROSSING) {
    PUSH(scan->stations.error, *scan->crossings,
         (xodr_crossing){scan->start + from * length, scan->start + to * length, key,
                         on_triangle(triangle, between(scan->from, scan->to, from)),
                         on_triangle(triangle, between(scan->from, scan->to, to))});
  }
  return false;
}

static void scan_segment(Scan *scan, Vec3 from, Vec3 to, double start) {
  const Box *bounds = &scan->stations.map->bounds;
  Vec3 low = {bounds->min.x - 1, bounds->min.y - 1, 0}, high = {bounds->max.x + 1, bounds->max.y + 1, 0};
  double first = 0, last = 0, length = plan_distance(from, to);
  if (!polygon_clip_segment((const Vec3[]){low, {high.x, low.y, 0}, high, {low.x, high.y, 0}}, 4, from, to, &first,
                            &last))
    return;
  uint32_t steps = (uint32_t)clamp(ceil((last - first) * length / SEARCH_STEP), 1, 1e5);
  for (uint32_t step = 0; step < steps; step++) {
    double share = mix(first, last, (double)step / steps);
    scan->from = between(from, to, share);
    scan->to = between(from, to, mix(first, last, (step + 1.0) / steps));
    scan->start = start + share * length;
    Box box = {scan->from, scan->from};
    box_include(&box, scan->to);
    scan_box(scan, &box);
  }
}

static void join_parts(const Map *map, xodr_error *error, xodr_crossings *crossings) {
  // For each key, this holds the index of its latest crossing plus one.
  uint32_t *latest = calloc(map->lanes.count + 1, sizeof *latest);
  uint32_t kept = 0;
  if (!latest) fail_out_of_memory(error);
  SORT_RECORDS(error, *crossings, SINCE(*crossings, 0));
  for (uint32_t i = 0; latest && i < crossings->count; i++) {
    xodr_crossing part = crossings->items[i];
    uint32_t *own = &latest[part.key];
    if (*own && part.entry <= crossings->items[*own - 1].exit + JOINED) {
      xodr_crossing *whole = &crossings->items[*own - 1];
      if (part.exit > whole->exit)
        *whole = (xodr_crossing){whole->entry, part.exit, part.key, whole->entry_point, part.exit_point};
    } else {
      crossings->items[kept++] = part;
      *own = kept;
    }
  }
  crossings->count = kept;
  free(latest);
}

bool xodr_lanes_crossed(const xodr_map *map, const xodr_point *points, uint32_t point_count, xodr_crossings *out,
                        xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  for (uint32_t i = 0; i < point_count; i++) {
    if (!require(error, isfinite(points[i].x) && isfinite(points[i].y), "The points must be finite.")) return false;
  }
  Scan scan = {{.map = map, .error = error}, visit_for_line, .crossings = out};
  double travelled = 0;
  for (uint32_t i = 1; i < point_count; i++) {
    Vec3 from = {points[i - 1].x, points[i - 1].y, 0}, to = {points[i].x, points[i].y, 0};
    scan_segment(&scan, from, to, travelled);
    travelled += plan_distance(from, to);
  }
  stations_free(&scan.stations);
  join_parts(map, error, out);
  return !failed(error);
}
