// Finds the holes that a junction's roads leave between them, and paves them.
//
// The roads are narrowed a little, so that slivers become wide enough to find, and cut by horizontal scan lines.
// Gaps that touch from line to line form one region. A region that never reaches the outside is a hole.
// A junction's <boundary> closes it like a thin road, and then all within it is paved.
#include "geom/polygon.h"
#include "mesh/parts.h"
#include "model/elevation_grid.h"

#define LINE_SPACING 0.5
#define STRIP_WIDTH 0.56 // strips overlap, or the ground would glint between them
#define NARROWING 0.4 // more than half the spacing, plus the outline's tolerance
#define MOUTH_DEPTH 1.5 // of the roads outside, which close the junction's mouths
#define MAX_HOLE_AREA 400.0 // square metres; anything larger is an island
#define SINK 0.03 // metres below the lanes
#define WALL 0.6 // metres: a boundary counts as this thick, so that every scan line meets it
#define GRID_STEP 1.0 // metres between the heights of a strip that lies on an elevation grid
enum { MAX_LINES = 2000 };

static const StationRules OUTLINE_RULES = {.tolerance = 0.1, .max_length = 4096, .min_turn_cosine = -1};

typedef struct {
  Vec3 corners[4]; // right and left at the start, then left and right at the end
  bool is_rim[2]; // by Side: whether the outermost lane is a pavement or the like
} Patch;

typedef struct {
  double x, z;
  bool is_rim;
} Crossing;

typedef struct {
  double order; // by line, then by `from`
  uint32_t line;
  Crossing from, to;
} Span;

typedef struct {
  Span span;
  uint32_t parent;
  double area, rim_share; // of the region, at its root. The share counts up for a rim and down for asphalt
  bool is_unfit;
} Gap;

struct FillScratch {
  ARRAY(Patch) patches;
  ARRAY(Span) spans;
  ARRAY(Gap) gaps;
  ARRAY(uint32_t) mouths;
  Box box;
};

typedef struct FillScratch Scratch;

void fill_scratch_free(Scratch *scratch) {
  if (!scratch) return;
  free(scratch->patches.items);
  free(scratch->spans.items);
  free(scratch->gaps.items);
  free(scratch->mouths.items);
  free(scratch);
}

static bool is_rim(const Lane *lane) {
  return lane->use == USE_WALKING || lane->use == USE_KERB || lane->use == USE_MEDIAN;
}

// A pavement's height must not lift the asphalt beside it.
static Vec3 edge_point(const Stations *stations, uint32_t station, uint32_t column) {
  const Row *row = station_row(stations, station);
  Vec3 point = station_point(stations, station, column);
  point.z = lesser(point.z, row->origin.z + row->lateral.z * dot(subtract(point, row->origin), row->lateral));
  return point;
}

static void add_patches(Mesher *mesher, const Section *section, double from, double to) {
  Stations *stations = &mesher->stations;
  if (!section->lanes.count || !stations_build(stations, section, from, to, OUTLINE_RULES)) return;
  const Lane *lanes = &mesher->map->lanes.items[section->lanes.first];
  Patch patch = {.is_rim = {is_rim(&lanes[0]), is_rim(&lanes[section->lanes.count - 1])}};
  for (uint32_t i = 0; i < stations->kept.count; i++) {
    Vec3 right = edge_point(stations, i, 0), left = edge_point(stations, i, stations->columns.count - 1);
    double share = lesser(NARROWING / greater(plan_distance(right, left), 1e-6), 0.3);
    patch.corners[0] = patch.corners[3];
    patch.corners[1] = patch.corners[2];
    patch.corners[2] = between(left, right, share);
    patch.corners[3] = between(right, left, share);
    box_include(&mesher->fill->box, right);
    box_include(&mesher->fill->box, left);
    if (i) PUSH(&mesher->error, mesher->fill->patches, patch);
  }
}

static void add_mouth(Mesher *mesher, const RoadLink *link) {
  if (link->kind != LINK_ROAD || link->contact == UNKNOWN_END || !isnan(link->element_s)) return;
  uint32_t mouth = 2 * link->target + link->contact;
  FOR_RANGE(i, SINCE(mesher->fill->mouths, 0)) {
    if (mesher->fill->mouths.items[i] == mouth) return;
  }
  PUSH(&mesher->error, mesher->fill->mouths, mouth);
  const Road *road = &mesher->map->roads.items[link->target];
  double from = link->contact == START ? 0 : road->length - MOUTH_DEPTH, to = from + MOUTH_DEPTH;
  const Section *last = road_section_at(mesher->map, road, to);
  for (const Section *section = road_section_at(mesher->map, road, from); section <= last; section++)
    add_patches(mesher, section, greater(section->s, from), lesser(section->end, to));
}

static void add_boundary(Mesher *mesher, Range boundary) {
  const Vec3 *points = FIRST_OF(mesher->map->boundary_points, boundary);
  double outwards = polygon_area(points, boundary.count) > 0 ? -WALL : WALL;
  for (uint32_t i = 0; i < boundary.count; i++) {
    Vec3 run = subtract(points[(i + 1) % boundary.count], points[i]), ahead = unit((Vec3){run.x, run.y, 0});
    // Each piece reaches past its ends, which closes the corners.
    Vec3 from = moved(points[i], ahead, -WALL), to = moved(add(points[i], run), ahead, WALL),
         side = {-ahead.y * outwards, ahead.x * outwards, 0};
    Patch patch = {{from, add(from, side), add(to, side), to}};
    for (int j = 0; j < 4; j++) box_include(&mesher->fill->box, patch.corners[j]);
    PUSH(&mesher->error, mesher->fill->patches, patch);
  }
}

static double line_y(const Scratch *scratch, uint32_t line) { return scratch->box.min.y + (line + 0.5) * LINE_SPACING; }

static void scan_patch(Mesher *mesher, const Patch *patch) {
  Scratch *scratch = mesher->fill;
  const Vec3 *corners = patch->corners;
  double low = lesser(lesser(corners[0].y, corners[1].y), lesser(corners[2].y, corners[3].y));
  double high = greater(greater(corners[0].y, corners[1].y), greater(corners[2].y, corners[3].y));
  for (uint32_t line = (uint32_t)greater(ceil((low - scratch->box.min.y) / LINE_SPACING - 0.5), 0);
       line_y(scratch, line) <= high; line++) {
    double y = line_y(scratch, line);
    Span span = {.line = line, .from = {.x = INFINITY}, .to = {.x = -INFINITY}};
    for (int edge = 0; edge < 4; edge++) {
      Vec3 a = corners[edge], b = corners[(edge + 1) % 4];
      if ((a.y > y) == (b.y > y)) continue;
      double share = (y - a.y) / (b.y - a.y);
      Crossing crossing = {mix(a.x, b.x, share), mix(a.z, b.z, share),
                           edge % 2 && patch->is_rim[edge == 1 ? LEFT : RIGHT]};
      if (crossing.x < span.from.x) span.from = crossing;
      if (crossing.x > span.to.x) span.to = crossing;
    }
    span.order = line * (2 * MAX_LINES * LINE_SPACING) + (span.from.x - scratch->box.min.x);
    if (span.from.x <= span.to.x) PUSH(&mesher->error, scratch->spans, span);
  }
}

static uint32_t root_of(Gap *gaps, uint32_t index) {
  while (gaps[index].parent != index) index = gaps[index].parent = gaps[gaps[index].parent].parent;
  return index;
}

static void unite(Gap *gaps, uint32_t a, uint32_t b) {
  Gap *kept = &gaps[root_of(gaps, a)], *joined = &gaps[root_of(gaps, b)];
  if (kept == joined) return;
  joined->parent = kept->parent;
  kept->area += joined->area;
  kept->rim_share += joined->rim_share;
  kept->is_unfit = kept->is_unfit || joined->is_unfit;
}

// Joins a new gap to those it touches on the line before.
static void add_gap(Mesher *mesher, Span span, Range before) {
  Scratch *scratch = mesher->fill;
  double width = span.to.x - span.from.x;
  if (width < 0.01) return;
  uint32_t index = scratch->gaps.count;
  bool spans_levels = fabs(span.to.z - span.from.z) > 0.4 + 0.2 * width;
  PUSH(&mesher->error, scratch->gaps,
       (Gap){span, index, width * LINE_SPACING, span.from.is_rim + span.to.is_rim - 1.0, isinf(width) || spans_levels});
  if (failed(&mesher->error)) return;
  FOR_RANGE(i, before) {
    const Span *other = &scratch->gaps.items[i].span;
    if (other->from.x < span.to.x && span.from.x < other->to.x) unite(scratch->gaps.items, i, index);
  }
}

static void find_gaps(Mesher *mesher, uint32_t lines) {
  Scratch *scratch = mesher->fill;
  const Crossing west = {.x = -INFINITY}, east = {.x = INFINITY};
  add_gap(mesher, (Span){.from = west, .to = east}, (Range){0});
  Range before = SINCE(scratch->gaps, 0);
  for (uint32_t line = 0, next = 0; line <= lines; line++) {
    uint32_t first = scratch->gaps.count;
    Crossing covered = west;
    for (; next < scratch->spans.count && scratch->spans.items[next].line == line; next++) {
      const Span *span = &scratch->spans.items[next];
      add_gap(mesher, (Span){.line = line, .from = covered, .to = span->from}, before);
      if (span->to.x > covered.x) covered = span->to;
    }
    add_gap(mesher, (Span){.line = line, .from = covered, .to = east}, before);
    before = SINCE(scratch->gaps, first);
  }
}

static void pave_strip(Mesher *mesher, const Junction *junction, const Span *span) {
  double south = line_y(mesher->fill, span->line) - STRIP_WIDTH / 2, north = south + STRIP_WIDTH;
  uint32_t parts = junction->grid == NONE ? 1 : (uint32_t)ceil((span->to.x - span->from.x) / GRID_STEP);
  for (uint32_t part = 0; part < parts; part++) {
    double west = mix(span->from.x, span->to.x, (double)part / parts),
           east = mix(span->from.x, span->to.x, (part + 1.0) / parts);
    Vec3 corners[4] = {
        {west, south, span->from.z}, {east, south, span->to.z}, {east, north, span->to.z}, {west, north, span->from.z}};
    for (int i = 0; i < 4; i++)
      corners[i].z =
          (junction->grid == NONE ? corners[i].z : junction_height(mesher->map, junction->grid, corners[i])) - SINK;
    add_quad(mesher, MESH_GROUND, corners, (Finish){XODR_MATERIAL_FILL, 0});
  }
}

static void pave_holes(Mesher *mesher, const Junction *junction) {
  Scratch *scratch = mesher->fill;
  FOR_RANGE(i, SINCE(scratch->gaps, 0)) {
    const Gap *region = &scratch->gaps.items[root_of(scratch->gaps.items, i)];
    bool is_island = !junction->boundary_points.count && (region->area > MAX_HOLE_AREA || region->rim_share > 0);
    if (!region->is_unfit && !is_island) pave_strip(mesher, junction, &scratch->gaps.items[i].span);
  }
}

void mesh_junction_fill(Mesher *mesher, const Junction *junction) {
  const Map *map = mesher->map;
  if (!mesher->fill) mesher->fill = calloc(1, sizeof *mesher->fill);
  Scratch *scratch = mesher->fill;
  if (!scratch) {
    fail_out_of_memory(&mesher->error);
    return;
  }
  scratch->patches.count = scratch->spans.count = scratch->gaps.count = scratch->mouths.count = 0;
  scratch->box = empty_box();
  FOR_RANGE(i, junction->junction_roads) {
    const Road *road = &map->roads.items[map->junction_roads.items[i]];
    FOR_RANGE(j, road->sections)
      add_patches(mesher, &map->sections.items[j], map->sections.items[j].s, map->sections.items[j].end);
    add_mouth(mesher, &road->links[START]);
    add_mouth(mesher, &road->links[END]);
  }
  add_boundary(mesher, junction->boundary_points);
  Vec3 size = subtract(scratch->box.max, scratch->box.min);
  if (!scratch->patches.count || greater(size.x, size.y) > MAX_LINES * LINE_SPACING) return;
  FOR_RANGE(i, SINCE(scratch->patches, 0)) scan_patch(mesher, &scratch->patches.items[i]);
  SORT_RECORDS(&mesher->error, scratch->spans, SINCE(scratch->spans, 0));
  if (!failed(&mesher->error)) find_gaps(mesher, (uint32_t)(size.y / LINE_SPACING) + 2);
  if (!failed(&mesher->error)) pave_holes(mesher, junction);
}
