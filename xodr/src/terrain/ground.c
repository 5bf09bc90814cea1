#include "terrain/ground.h"

#include "mesh/parts.h"
#include "query/edges.h"
#include "terrain/clip.h"
#include "terrain/fill.h"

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
enum { INTERVALS_PER_STEP = 16, ANCHORS_PER_STEP = 1024 };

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

static bool cut_section(Ceilings *ceilings, const Section *section) {
  StationRules rules = surface_rules(GAP / 4);
  rules.max_length = greater(4 * ceilings->lowest.cell, 4);
  ceilings->stations.work = 0;
  return section->lanes.count && stations_build(&ceilings->stations, section, section->s, section->end, rules);
}

// Presses the ground under the lanes between each of these stations and the next.
static void press_intervals(Ceilings *ceilings, Range intervals) {
  const Stations *stations = &ceilings->stations;
  for (uint32_t slot = 0; slot < stations->section->lanes.count; slot++) {
    for (uint32_t column = 0; column + 1 < stations->lane_columns[slot].count; column++) {
      Vec3 right = foot_of(ceilings, intervals.first, slot, column),
           left = foot_of(ceilings, intervals.first, slot, column + 1);
      FOR_RANGE(station, intervals) {
        Vec3 far_right = foot_of(ceilings, station + 1, slot, column),
             far_left = foot_of(ceilings, station + 1, slot, column + 1);
        press_triangle(ceilings, right, far_right, far_left);
        press_triangle(ceilings, right, far_left, left);
        right = far_right;
        left = far_left;
      }
    }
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
static void seat_objects(Ceilings *ceilings, Range anchors) {
  const Map *map = ceilings->map;
  Seating seating = {{seat_edge}, &ceilings->lowest};
  FOR_RANGE(i, anchors) {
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

// ---- The phases of the work. Each call does one step of its phase, and returns whether any is left.
//
// The ground is a backdrop, plus a smooth offset that brings it to the nodes which the map has pinned. To save memory,
// the grid `highest` holds in turn the lanes' heights, the banks of underpasses, the distances from the pinned nodes,
// and the backdrop.

struct GroundWork {
  Grid *ground;
  GroundOptions options;
  Ceilings ceilings;
  Fill fill;
  xodr_error error;
  uint32_t phase, cursor; // The cursor starts each phase at 0.
  uint32_t interval; // The next one to press, in the section before the cursor. It is 0 once that section is done.
};

static Range next_nodes(GroundWork *work) { return next_slice(&work->cursor, grid_size(work->ground), NODES_PER_STEP); }
static bool has_nodes_left(const GroundWork *work) { return work->cursor < grid_size(work->ground); }

static bool press_lanes(GroundWork *work) {
  Ceilings *ceilings = &work->ceilings;
  if (!work->interval) {
    if (work->cursor == ceilings->map->sections.count) return false;
    if (!cut_section(ceilings, &ceilings->map->sections.items[work->cursor++])) return true;
  }
  uint32_t count = ceilings->stations.kept.count - 1;
  press_intervals(ceilings, next_slice(&work->interval, count, INTERVALS_PER_STEP));
  if (work->interval == count) work->interval = 0;
  return true;
}

static bool limit_slope(GroundWork *work, double slope) {
  Grid *grid = &work->ceilings.highest;
  grid_limit_slope(grid, slope, next_slice(&work->cursor, 2ULL * grid->rows, NODES_PER_STEP / grid->columns + 1));
  return work->cursor < 2 * grid->rows;
}

static bool fill_grid(GroundWork *work, const Grid *grid) {
  work->fill.levels[0].grid = *grid;
  if (fill_step(&work->fill, &work->error)) return true;
  fill_free(&work->fill);
  return false;
}

// Many maps declare no bridges. Where one road lies over another, the ground rises from the lower no faster than a
// bank.
static bool find_underpasses(GroundWork *work) {
  float *lowest = work->ceilings.lowest.heights, *banks = work->ceilings.highest.heights;
  Range nodes = next_nodes(work);
  FOR_RANGE(i, nodes)
    banks[i] = banks[i] - lowest[i] > LEVEL_GAP ? lowest[i] - (float)(BANK_SLOPE * 2 * work->ground->cell) : INFINITY;
  return has_nodes_left(work);
}

static bool slope_banks(GroundWork *work) { return limit_slope(work, BANK_SLOPE); }

static bool open_underpasses(GroundWork *work) {
  float *lowest = work->ceilings.lowest.heights, *banks = work->ceilings.highest.heights;
  Range nodes = next_nodes(work);
  FOR_RANGE(i, nodes) {
    if (lowest[i] < INFINITY) lowest[i] = (float)lesser(banks[i] + BANK_SLOPE * 2 * work->ground->cell, lowest[i]);
  }
  return has_nodes_left(work);
}

static bool pin_objects(GroundWork *work) {
  uint32_t count = work->ceilings.map->anchors.count;
  seat_objects(&work->ceilings, next_slice(&work->cursor, count, ANCHORS_PER_STEP));
  return work->cursor < count;
}

static bool start_distances(GroundWork *work) {
  Range nodes = next_nodes(work);
  FOR_RANGE(i, nodes) work->ceilings.highest.heights[i] = work->ceilings.lowest.heights[i] < INFINITY ? 0 : INFINITY;
  return has_nodes_left(work);
}

static bool measure_distances(GroundWork *work) { return limit_slope(work, 1); }

// Replaces each distance by the landscape's height, or else by the share of the hills' height that stands there.
static bool start_backdrop(GroundWork *work) {
  Grid *ground = work->ground;
  const Grid *landscape = work->options.landscape;
  float *backdrop = work->ceilings.highest.heights;
  double plain = PLAIN_METRES + ground->cell;
  Range nodes = next_nodes(work);
  FOR_RANGE(i, nodes) {
    float distance = backdrop[i];
    Vec2 at = place_of(ground, i);
    ground->heights[i] = isinf(distance) || (landscape && distance > BLEND_METRES + ground->cell) ? 0 : NAN;
    if (landscape) backdrop[i] = (float)or_else(grid_height(landscape, at.x, at.y), 0);
    else backdrop[i] = distance < plain ? 0 : distance > plain + FOOTHILL_METRES ? 1 : NAN;
  }
  return has_nodes_left(work);
}

// The foothills' shares are filled in, since distances have creases.
static bool fill_foothills(GroundWork *work) {
  return !work->options.landscape && fill_grid(work, &work->ceilings.highest);
}

static bool raise_hills(GroundWork *work) {
  GroundOptions options = work->options;
  if (options.landscape) return false;
  Grid *grid = &work->ceilings.highest;
  Range nodes = next_nodes(work);
  FOR_RANGE(i, nodes) {
    double share = grid->heights[i];
    Vec2 at = place_of(grid, i);
    if (share > 0)
      grid->heights[i] =
          (float)(share * share * (3 - 2 * share) * options.relief * hills_at(options.seed, HILL_SPACING, at.x, at.y));
  }
  return has_nodes_left(work);
}

static bool pin_offsets(GroundWork *work) {
  const float *pinned = work->ceilings.lowest.heights, *backdrop = work->ceilings.highest.heights;
  Range nodes = next_nodes(work);
  FOR_RANGE(i, nodes) {
    if (pinned[i] < INFINITY) work->ground->heights[i] = pinned[i] - backdrop[i];
  }
  return has_nodes_left(work);
}

static bool fill_offsets(GroundWork *work) { return fill_grid(work, work->ground); }

static bool add_backdrop(GroundWork *work) {
  const float *pinned = work->ceilings.lowest.heights, *backdrop = work->ceilings.highest.heights;
  float *heights = work->ground->heights;
  Range nodes = next_nodes(work);
  FOR_RANGE(i, nodes) heights[i] = pinned[i] < INFINITY ? pinned[i] : heights[i] + backdrop[i];
  return has_nodes_left(work);
}

static bool (*const PHASES[])(GroundWork *) = {
    press_lanes,    find_underpasses, slope_banks, open_underpasses, pin_objects,  start_distances, measure_distances,
    start_backdrop, fill_foothills,   raise_hills, pin_offsets,      fill_offsets, add_backdrop};

GroundWork *ground_start(Grid *ground, const Map *map, GroundOptions options, xodr_error *error) {
  GroundWork *work = allocate_zeroed(error, 1, sizeof *work);
  if (!work) return NULL;
  work->ground = ground;
  work->options = options;
  work->ceilings = (Ceilings){map,
                              grid_like(ground, INFINITY, error),
                              grid_like(ground, -INFINITY, error),
                              {.map = map, .error = &work->error}};
  FOR_RANGE(i, SINCE(map->objects, 0)) {
    if (map->objects.items[i].kind == OBJECT_BRIDGE) PUSH(error, work->ceilings.bridges, i);
  }
  if (!failed(error)) return work;
  ground_free(work);
  return NULL;
}

bool ground_step(GroundWork *work, xodr_error *error) {
  if (work->phase < LENGTH_OF(PHASES) && !failed(&work->error) && !PHASES[work->phase](work)) {
    work->phase++;
    work->cursor = 0;
  }
  if (failed(&work->error)) *error = work->error;
  return work->phase < LENGTH_OF(PHASES) && !failed(error);
}

void ground_free(GroundWork *work) {
  if (!work) return;
  fill_free(&work->fill);
  stations_free(&work->ceilings.stations);
  free(work->ceilings.bridges.items);
  free(work->ceilings.lowest.heights);
  free(work->ceilings.highest.heights);
  free(work);
}
