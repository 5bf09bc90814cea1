#include "sim/score/lane_path.h"

#include "sim/score/progress.h"

#define SPACING 4.0 // This many metres lie between two points.
// The path is laid afresh after this many metres. Where it is unclear which lane the ego follows, that waits longer.
#define RENEWAL 16.0
#define LATEST_RENEWAL 48.0
#define MAX_ASIDE 1.5 // The ego has left the path if it is this many metres aside, and on another lane.
#define ROUTE_SIGHT 250.0 // Branches are compared with this many metres of the route.
#define ON_ROUTE 8.0 // A branch that ends within this many metres of the route follows it.
#define BRANCH_LOOK 40.0 // A branch is judged at the end of its road, or this many metres into it.
enum {
  MAX_HOPS = 32
}; // One step passes at most this many lanes, since lanes without length could lead round for ever.

// Lower is better. A branch that follows the route has a negative cost, and the others cost their turn.
static double branch_cost(const Simulation *sim, const Passage *passage) {
  const Map *map = sim->map;
  Way way = passage->to;
  double s = passage->to_s + way_sign(way) * BRANCH_LOOK;
  for (int hops = 0; hops < MAX_HOPS && way_sign(way) * (s - way_exit(map, way)) > 0; hops++) {
    const Passage *next = next_departure(map, way, NULL);
    if (!next || way_road(map, next->to) != way_road(map, way)) break;
    way = next->to;
  }
  double away = distance_to_route_ahead(&sim->score, way_point(map, way, s), ROUTE_SIGHT);
  if (away < ON_ROUTE) return away - ON_ROUTE;
  return fabs(wrap_angle(way_heading(map, way, s) - way_heading(map, passage->from, passage->from_s)));
}

static const Passage *way_on(const Simulation *sim, Way way) {
  const Passage *best = NULL;
  FOR_DEPARTURES(passage, sim->map, way) {
    if (fabs(passage->from_s - way_exit(sim->map, way)) > S_TOLERANCE) continue;
    if (!best || branch_cost(sim, passage) < branch_cost(sim, best)) best = passage;
  }
  return best;
}

static void follow_lanes(const Simulation *sim, LanePath *path, Way way, double s) {
  const Map *map = sim->map;
  while (path->count < PATH_POINTS) {
    for (int hops = 0; way_sign(way) * (s - way_exit(map, way)) > 0; hops++) {
      const Passage *passage = hops < MAX_HOPS ? way_on(sim, way) : NULL;
      if (!passage) return;
      s = passage->to_s + way_sign(passage->to) * fabs(s - way_exit(map, way));
      way = passage->to;
    }
    path->points[path->count++] = way_point(map, way, s);
    s += way_sign(way) * SPACING;
  }
}

// Beside the lanes, and beyond their end, the path runs straight on.
static void lay_path(Simulation *sim) {
  const Guess *own = &sim->score.state.where.own;
  LanePath *path = &sim->score.state.path;
  path->count = 0;
  path->first = own->way;
  path->odometer = odometer_of(sim);
  if (own->way != NONE) follow_lanes(sim, path, own->way, own->s);
  if (!path->count) path->points[path->count++] = sim->footprint.centre;
  if (path->count == PATH_POINTS) return;
  Vec3 last = path->points[path->count - 1], ahead = {sim->footprint.direction.x, sim->footprint.direction.y, 0};
  if (path->count > 1) ahead = unit(subtract(last, path->points[path->count - 2]));
  path->points[path->count] = moved(last, ahead, SPACING * (PATH_POINTS - path->count));
  path->count++;
}

static void measure_legs(LanePath *path) {
  for (uint32_t i = 0; i + 1 < path->count; i++) {
    Vec3 chord = subtract(path->points[i + 1], path->points[i]);
    double length = norm2(chord.x, chord.y);
    path->legs[i] = length > 0 ? (PathLeg){{chord.x / length, chord.y / length}, length} : (PathLeg){{1, 0}, 0};
  }
}

static PathPlace place_between(const LanePath *path, Vec3 point, double from, double to) {
  PathPlace best = {INFINITY, INFINITY, {1, 0}};
  double nearest = INFINITY, along = 0;
  for (uint32_t i = 0; i + 1 < path->count && along <= to; i++) {
    const Vec3 *start = &path->points[i];
    double length = path->legs[i].length, before = along;
    along += length;
    if (along < from || !(length > 0)) continue;
    Vec2 direction = path->legs[i].direction, local = seen_from(*start, direction, point);
    double within = clamp(local.x, 0, length), square = (local.x - within) * (local.x - within) + local.y * local.y;
    if (square >= nearest || fabs(mix(start->z, start[1].z, within / length) - point.z) > LEVEL_HEIGHT) continue;
    nearest = square;
    best = (PathPlace){before + within, copysign(sqrt(square), local.y), direction};
  }
  return best;
}

PathPlace place_on_path(const LanePath *path, Vec3 point, double from) {
  return place_between(path, point, from, INFINITY);
}

PathPlace renew_lane_path(Simulation *sim) {
  const Whereabouts *where = &sim->score.state.where;
  const LanePath *path = &sim->score.state.path;
  double driven = odometer_of(sim) - path->odometer;
  if (path->count && path->first != NONE && where->own.way != NONE && sim->motion.speed >= 0 &&
      driven < (where->guesses.count > 1 ? LATEST_RENEWAL : RENEWAL)) {
    PathPlace place = place_between(path, sim->footprint.centre, 0, driven + SPACING);
    if (fabs(place.across) < MAX_ASIDE || where->own.way == path->first) return place;
  }
  lay_path(sim);
  measure_legs(&sim->score.state.path);
  return place_between(path, sim->footprint.centre, 0, 0);
}
