#include "terrain/ground.h"

#include "mesh/parts.h"
#include "query/edges.h"
#include "terrain/clip.h"

#define GAP 0.02 // metres under the lanes, whose meshes are a centimetre off
#define MAX_PLANE_SLOPE 1.0 // a steeper triangle is not extended to the nodes around it
#define LEVEL_GAP 2.5 // lanes this far apart in height are on different levels
#define BANK_SLOPE 0.6 // of the ground beside a road that passes under another
#define MIN_BRIDGE_DIP 3.0
#define MAX_BRIDGE_DIP 25.0
#define BLEND_METRES 14.0 // from a road's edge to the landscape's own height
#define PLAIN_METRES 45.0 // around the map, before the hills begin
#define FOOTHILL_METRES 220.0
#define HILL_SPACING 330.0

typedef struct {
  const Map *map;
  Grid lowest; // the most that each node may be, or infinity
  Grid highest; // of the lanes about each node
  Stations stations;
  ARRAY(uint32_t) bridges; // objects
} Ceilings;

// If a cell's four nodes are under a triangle's plane, or under its lowest point there, then so is all of the cell.
static void press_cell(Ceilings *ceilings, const Convex *triangle, Vec3 normal, uint32_t column, uint32_t row) {
  const Grid *grid = &ceilings->lowest;
  Vec3 cell[4];
  for (uint32_t i = 0; i < 4; i++)
    cell[i] = (Vec3){grid->origin.x + (column + (i == 1 || i == 2)) * grid->cell,
                     grid->origin.y + (row + (i >= 2)) * grid->cell, 0};
  Convex part = clipped_to_quad(*triangle, cell);
  double low = INFINITY;
  for (uint32_t i = 0; i < part.count; i++) low = lesser(part.points[i].z, low);
  bool is_gentle = norm2(normal.x, normal.y) < MAX_PLANE_SLOPE * fabs(normal.z);
  for (uint32_t i = 0; i < 4 && part.count; i++) {
    double height = is_gentle ? -dot(subtract(cell[i], part.points[0]), normal) / normal.z : low;
    size_t node = grid_node(grid, column + (i == 1 || i == 2), row + (i >= 2)) - grid->heights;
    grid->heights[node] = (float)lesser(height - GAP, grid->heights[node]);
    ceilings->highest.heights[node] = (float)greater(height, ceilings->highest.heights[node]);
  }
}

static void press_triangle(Ceilings *ceilings, Vec3 a, Vec3 b, Vec3 c) {
  const Grid *grid = &ceilings->lowest;
  Vec3 normal = cross(subtract(b, a), subtract(c, a));
  Box box = {a, a};
  box_include(&box, b);
  box_include(&box, c);
  if (fabs(normal.z) < 1e-6) return;
  CellRange cells = cells_under(grid, grid->origin, &box);
  for (uint32_t row = cells.south; row <= cells.north; row++) {
    for (uint32_t column = cells.west; column <= cells.east; column++)
      press_cell(ceilings, &(Convex){{a, b, c}, 3}, normal, column, row);
  }
}

// How far the ground is under a point of a road: nothing, but on a bridge, where it falls towards the map's lowest
// level.
static double dip_at(const Ceilings *ceilings, double s, double height) {
  double dip = 0, deepest = clamp(height - ceilings->map->bounds.min.z, MIN_BRIDGE_DIP, MAX_BRIDGE_DIP);
  FOR_RANGE(i, SINCE(ceilings->bridges, 0)) {
    const Object *bridge = &ceilings->map->objects.items[ceilings->bridges.items[i]];
    if (bridge->road == ceilings->stations.section->road)
      dip = greater(lesser(BANK_SLOPE * lesser(s - bridge->s, bridge->s + bridge->length - s), deepest), dip);
  }
  return dip;
}

// The ground is at the foot of a kerb, and not at its top.
static Vec3 foot_of(const Ceilings *ceilings, uint32_t station, uint32_t slot, uint32_t column) {
  const Map *map = ceilings->map;
  const Stations *stations = &ceilings->stations;
  Range columns = stations->lane_columns[slot];
  double s = station_row(stations, station)->s;
  Vec3 foot = station_point(stations, station, columns.first + column);
  if (map->lanes.items[stations->section->lanes.first + slot].heights.count) {
    CrossSection cross;
    cross_section_at(map, stations->section, s, &cross);
    foot.z -= greater(lane_height(map, &cross, slot,
                                  mix(cross.borders[slot], cross.borders[slot + 1], column / (columns.count - 1.0))),
                      0);
  }
  return raised(foot, -dip_at(ceilings, s, foot.z));
}

static void press_section(Ceilings *ceilings, const Section *section) {
  Stations *stations = &ceilings->stations;
  StationRules rules = surface_rules(GAP / 4);
  rules.max_length = greater(4 * ceilings->lowest.cell, 4);
  if (!section->lanes.count || !stations_build(stations, section, section->s, section->end, rules)) return;
  for (uint32_t slot = 0; slot < section->lanes.count; slot++) {
    for (uint32_t column = 0; column + 1 < stations->lane_columns[slot].count; column++) {
      Vec3 right = foot_of(ceilings, 0, slot, column), left = foot_of(ceilings, 0, slot, column + 1);
      for (uint32_t station = 1; station < stations->kept.count; station++) {
        Vec3 far_right = foot_of(ceilings, station, slot, column),
             far_left = foot_of(ceilings, station, slot, column + 1);
        press_triangle(ceilings, right, far_right, far_left);
        press_triangle(ceilings, right, far_left, left);
        right = far_right;
        left = far_left;
      }
    }
  }
}

// Many maps declare no bridges. Where one road lies over another, the ground rises from the lower no faster than a
// bank.
static void open_underpasses(Ceilings *ceilings) {
  float *lowest = ceilings->lowest.heights, *banks = ceilings->highest.heights;
  size_t count = grid_size(&ceilings->lowest);
  for (size_t i = 0; i < count; i++)
    banks[i] =
        banks[i] - lowest[i] > LEVEL_GAP ? lowest[i] - (float)(BANK_SLOPE * 2 * ceilings->lowest.cell) : INFINITY;
  grid_limit_slope(&ceilings->highest, BANK_SLOPE);
  for (size_t i = 0; i < count; i++) {
    if (lowest[i] < INFINITY) lowest[i] = (float)lesser(banks[i] + BANK_SLOPE * 2 * ceilings->lowest.cell, lowest[i]);
  }
}

typedef struct {
  EdgeVisitor visitor;
  Grid *grid;
} Seating;

static void seat_point(Grid *grid, Vec3 point) {
  double column = rint((point.x - grid->origin.x) / grid->cell), row = rint((point.y - grid->origin.y) / grid->cell);
  if (!(column >= 0 && row >= 0 && column < grid->columns && row < grid->rows)) return;
  float *node = grid_node(grid, (uint32_t)column, (uint32_t)row);
  if (isinf(*node)) *node = (float)point.z;
}

static void seat_edge(EdgeVisitor *visitor, const Edge *edge) { seat_point(((Seating *)visitor)->grid, edge->to); }

// Trees and buildings need ground to stand on too, where no lane decides.
static void seat_objects(Ceilings *ceilings) {
  const Map *map = ceilings->map;
  Seating seating = {{seat_edge}, &ceilings->lowest};
  FOR_RANGE(i, SINCE(map->anchors, 0)) {
    const Anchor *anchor = &map->anchors.items[i];
    const Object *object = map_object(map, anchor->key);
    if (!object || (object->kind != OBJECT_TREE && object->kind != OBJECT_BUSH && object->kind != OBJECT_BUILDING))
      continue;
    seat_point(seating.grid, anchor->position);
    if (object->outlines.count) visit_edges(map, anchor, &seating.visitor);
  }
}

static Vec2 place_of(const Grid *grid, size_t node) {
  size_t row = node / grid->columns;
  return (Vec2){grid->origin.x + (double)(node % grid->columns) * grid->cell,
                grid->origin.y + (double)row * grid->cell};
}

// Turns distances from the roads into the hills' heights. Their share is filled in, since distances have creases.
static void raise_hills(Grid *grid, GroundOptions options, xodr_error *error) {
  double plain = PLAIN_METRES + grid->cell;
  for (size_t i = 0; i < grid_size(grid); i++)
    grid->heights[i] = grid->heights[i] < plain ? 0 : grid->heights[i] > plain + FOOTHILL_METRES ? 1 : NAN;
  grid_fill(grid, error);
  for (size_t i = 0; i < grid_size(grid); i++) {
    double share = grid->heights[i];
    Vec2 at = place_of(grid, i);
    if (share > 0)
      grid->heights[i] =
          (float)(share * share * (3 - 2 * share) * options.relief * hills_at(options.seed, HILL_SPACING, at.x, at.y));
  }
}

// The ground is a backdrop, plus a smooth offset that brings it to the nodes which the map has pinned.
static void spread(Grid *ground, Ceilings *ceilings, GroundOptions options, xodr_error *error) {
  const float *pinned = ceilings->lowest.heights;
  float *distances = ceilings->highest.heights, *backdrop = distances; // one takes the other's place
  size_t count = grid_size(ground);
  for (size_t i = 0; i < count; i++) distances[i] = pinned[i] < INFINITY ? 0 : INFINITY;
  grid_limit_slope(&ceilings->highest, 1);
  for (size_t i = 0; i < count; i++) {
    ground->heights[i] =
        isinf(distances[i]) || (options.landscape && distances[i] > BLEND_METRES + ground->cell) ? 0 : NAN;
    Vec2 at = place_of(ground, i);
    if (options.landscape) backdrop[i] = (float)or_else(grid_height(options.landscape, at.x, at.y), 0);
  }
  if (!options.landscape) raise_hills(&ceilings->highest, options, error);
  for (size_t i = 0; i < count; i++) {
    if (pinned[i] < INFINITY) ground->heights[i] = pinned[i] - backdrop[i];
  }
  grid_fill(ground, error);
  for (size_t i = 0; i < count; i++)
    ground->heights[i] = pinned[i] < INFINITY ? pinned[i] : ground->heights[i] + backdrop[i];
}

void ground_build(Grid *ground, const Map *map, GroundOptions options, xodr_error *error) {
  Ceilings ceilings = {
      map, grid_like(ground, INFINITY, error), grid_like(ground, -INFINITY, error), {.map = map, .error = error}};
  FOR_RANGE(i, SINCE(map->objects, 0)) {
    if (map->objects.items[i].kind == OBJECT_BRIDGE) PUSH(error, ceilings.bridges, i);
  }
  for (uint32_t i = 0; i < map->sections.count && !failed(error); i++) {
    ceilings.stations.work = 0;
    press_section(&ceilings, &map->sections.items[i]);
  }
  if (ceilings.lowest.heights && ceilings.highest.heights && !failed(error)) {
    open_underpasses(&ceilings);
    seat_objects(&ceilings);
    spread(ground, &ceilings, options, error);
  }
  stations_free(&ceilings.stations);
  free(ceilings.bridges.items);
  free(ceilings.lowest.heights);
  free(ceilings.highest.heights);
}
