#include "model/elevation_grid.h"

// Gives the value at a whole index of a row or a column of heights.
typedef double NodeValue(const void *context, uint32_t index);

// The standard asks for the cubic through the four nodes around `at`, and for a straight line where some are missing.
static double interpolate(NodeValue *value, const void *context, uint32_t count, double at) {
  at = clamp(at, 0, count - 1);
  uint32_t index = (uint32_t)at;
  double share = at - index, here = value(context, index);
  if (share == 0) return here;
  double next = value(context, index + 1), straight = mix(here, next, share);
  if (!index || index + 2 >= count) return straight;
  double bend_here = value(context, index - 1) - 2 * here + next,
         bend_next = here - 2 * next + value(context, index + 2);
  return straight - share * (1 - share) * (bend_here * (2 - share) + bend_next * (1 + share)) / 6;
}

static double height_in_row(const void *heights, uint32_t index) { return ((const double *)heights)[index]; }

// A line along the grid, `across` cells to the left of its reference line.
typedef struct {
  const Map *map;
  const ElevationGrid *grid;
  double across;
} GridLine;

static double height_of_row(const void *context, uint32_t index) {
  const GridLine *line = context;
  const GridRow *row = &line->map->grid_rows.items[line->grid->grid_rows.first + index];
  return interpolate(height_in_row, &line->map->grid_heights.items[row->grid_heights.first], row->grid_heights.count,
                     row->right_count + line->across);
}

static double plain_height(const Map *map, const ElevationGrid *grid, Vec3 point) {
  Vec2 local = rotate2((Vec2){point.x - grid->origin.x, point.y - grid->origin.y},
                       (Vec2){grid->direction.x, -grid->direction.y});
  return interpolate(height_of_row, &(GridLine){map, grid, local.y / grid->spacing}, grid->grid_rows.count,
                     (local.x - grid->s_start) / grid->spacing);
}

enum { NEWTON_STEPS = 6 };
// A point may lie this share outside a transition and still belong to it, so that its rim has no step from rounding.
#define RIM_SHARE 0.01
// The grid's slope is measured over this share of the way through a transition.
#define SLOPE_SHARE 0.001

// Returns NaN if the point lies outside the transition.
static double transition_height(const Map *map, const ElevationGrid *grid, const GridTransition *transition,
                                Vec3 point) {
  const Vec3 *corners = transition->corners;
  double across = 0.5, inwards = 0.5;
  Vec3 outer = {0}, inner = {0};
  // Newton's method finds the line from the road's end to the grid that passes through the point.
  for (int step = 0; step < NEWTON_STEPS; step++) {
    outer = between(corners[0], corners[1], across);
    inner = between(corners[3], corners[2], across);
    Vec3 miss = subtract(point, between(outer, inner, inwards)), along = subtract(inner, outer);
    Vec3 side = between(subtract(corners[1], corners[0]), subtract(corners[2], corners[3]), inwards);
    double area = cross(side, along).z;
    across += cross(miss, along).z / area;
    inwards += cross(side, miss).z / area;
  }
  if (!(greater(fabs(across - 0.5), fabs(inwards - 0.5)) <= 0.5 + RIM_SHARE) || isnan(across)) return NAN;
  double end = plain_height(map, grid, inner), rise = end - outer.z;
  double start_slope = transition->slope * plan_distance(outer, inner);
  double end_slope = (end - plain_height(map, grid, between(inner, outer, SLOPE_SHARE))) / SLOPE_SHARE;
  Cubic blend = {0, outer.z, start_slope, 3 * rise - 2 * start_slope - end_slope, start_slope + end_slope - 2 * rise};
  return cubic_value(&blend, inwards);
}

double junction_height(const Map *map, uint32_t grid, Vec3 point) {
  const ElevationGrid *own = &map->grids.items[grid];
  FOR_RANGE(i, own->grid_transitions) {
    double height = transition_height(map, own, &map->grid_transitions.items[i], point);
    if (!isnan(height)) return height;
  }
  return plain_height(map, own, point);
}
