// The road ahead of the ego. The guide gives its line and its events, and the run adds stop lines and conflicts.
#include "guide/guide.h"
#include "sim/conflict_points.h"
#include "sim/score/score.h"

// All of these are in metres.
#define PATH_MARGIN 60.0 // The lanes are laid this much further, so that what begins on the horizon is seen whole.
#define NEAR_ROUTE 12.0 // A line this near to the route still follows it.
#define SAME_LINE 5.0 // Lines of one signal that are crossed within this distance are one.
enum { MAX_PATH_STEPS = 1024 };

static bool prepare_memory(const Map *map, xodr_error *error, SensorMemory *memory) {
  if (!memory->guide) memory->guide = xodr_guide_create(map);
  if (!memory->guide) fail_out_of_memory(error);
  memory->points.count = memory->events.count = memory->stop_lines.count = memory->conflicts.count = 0;
  return !failed(error);
}

// From an oncoming lane or a shoulder, the horizon runs along the nearest lane whose traffic goes the ego's way.
static Way home_way(const Map *map, Way way) {
  Range lanes = way_section(map, way)->lanes;
  for (uint32_t away = 0; away < lanes.count; away++) {
    for (Way other = way - 2 * away, side = 0; side < 2; other += 4 * away, side++) {
      if (other / 2 - lanes.first < lanes.count && way_exists(map, other) &&
          use_carries_traffic(way_lane(map, other)->use))
        return other;
    }
  }
  return way;
}

// Returns whether the ego would be on its route on this way, and gives the next lane change that it would need.
static bool ask_guide(const Simulation *simulation, xodr_error *error, Way way, xodr_sensed_change *change) {
  const KnownRoute *known = &simulation->known_route;
  xodr_route route = known_route_view(known);
  xodr_whereabouts ego = {simulation->footprint.centre, simulation->motion.heading, simulation->lane.s, way_key(way)};
  xodr_progress progress = {.along = known->place.along};
  if (!xodr_follow_route(simulation->sensors->guide, &route, &ego, &progress, &progress, error)) return false;
  for (uint32_t i = 0; i < progress.count && !change->lanes; i++) {
    const xodr_instruction *next = &progress.instructions[i];
    if (next->manoeuvre.type == XODR_MANOEUVRE_CHANGE)
      *change = (xodr_sensed_change){(int32_t)next->lanes * (next->manoeuvre.direction == XODR_TURN_LEFT ? 1 : -1),
                                     next->manoeuvre.distance, next->within};
  }
  return !progress.is_off_route;
}

// Does the same for the ego's own way. The guide lets a change begin early, even where the other lane is about to turn
// off, so such a change is put off until after that.
static bool consult_route(const Simulation *simulation, xodr_error *error, Way way, xodr_sensed_change *change) {
  const KnownRoute *known = &simulation->known_route;
  if (!known->steps.count) return known->points.count && known->place.gap < NEAR_ROUTE;
  bool is_on_route = ask_guide(simulation, error, way, change);
  Way target = change->lanes ? way_beside(simulation->map, way, change->lanes > 0 ? LEFT : RIGHT) : NONE;
  xodr_sensed_change back = {0};
  if (target != NONE && ask_guide(simulation, error, target, &back) && back.lanes * change->lanes < 0 &&
      back.within < change->within)
    change->distance = greater(change->distance, back.within);
  return is_on_route;
}

// Returns the lanes that the walk takes from here, as a route for the guide.
static xodr_route lanes_ahead(const Simulation *simulation, xodr_error *error, Way way, double length) {
  SensorMemory *memory = simulation->sensors;
  LaneWalk walk = walk_ahead(simulation->map, &simulation->known_route, way, simulation->lane.s);
  memory->steps.count = 0;
  do PUSH(error, memory->steps, (xodr_route_step){way_key(walk.way), walk.s, walk_exit(&walk)});
  while (walk_to_next_way(&walk) && walk.walked < length + PATH_MARGIN && memory->steps.count < MAX_PATH_STEPS &&
         !failed(error));
  return (xodr_route){.steps = memory->steps.items, .step_count = memory->steps.count};
}

static bool ends_on_route(const KnownRoute *known, const xodr_horizon *horizon, double wanted) {
  xodr_frenet_point end;
  xodr_frenet_at(&horizon->frame, horizon->length, 0, &end);
  return horizon->length > wanted - NEAR_ROUTE &&
         gap_to_known_route(known, end.position, end.heading, horizon->length) < NEAR_ROUTE;
}

static bool find_horizon(const Simulation *simulation, xodr_error *error, double length, xodr_sensed_horizon *out,
                         xodr_horizon *horizon) {
  const KnownRoute *known = &simulation->known_route;
  Guide *guide = simulation->sensors->guide;
  Way way = home_way(simulation->map, simulation->lane_trail.way);
  xodr_lane_place from = {way_key(way), simulation->lane.s};
  xodr_horizon_options options = {length, XODR_VEHICLE_PASSENGER_CAR, (int32_t)way_sign(way)};
  out->follows_route = consult_route(simulation, error, way, &out->change);
  if (failed(error)) return false;
  if (out->follows_route) options.length = lesser(length, known->place.length - known->place.along);
  if (!out->change.lanes || out->change.distance > length) {
    xodr_route own = lanes_ahead(simulation, error, way, options.length);
    if (failed(error) || !xodr_look_ahead(guide, from, &own, &options, horizon, error)) return false;
    if (!out->follows_route || !known->steps.count || ends_on_route(known, horizon, options.length)) return true;
  }
  xodr_route route = known_route_view(known);
  return xodr_look_ahead(guide, from, &route, &options, horizon, error);
}

static bool is_listed(const SensorMemory *memory, uint32_t key, double distance) {
  FOR_RANGE(i, SINCE(memory->stop_lines, 0)) {
    const xodr_sensed_stop_line *line = &memory->stop_lines.items[i];
    if (line->key == key && fabs(line->distance - distance) < SAME_LINE) return true;
  }
  return false;
}

// Adds the lines for cars that the horizon crosses between two of its points, at these distances.
static void add_stop_lines(const Simulation *simulation, xodr_error *error, Vec3 from, Vec3 to, xodr_stretch span) {
  const StopLines *lines = traffic_stop_lines(simulation->traffic);
  RTreeSearch search;
  rtree_search(&search, &lines->tree, (Vec2){from.x, from.y}, plan_distance(from, to));
  for (uint32_t i = rtree_next(&search); i != NONE; i = rtree_next(&search)) {
    const StopLine *line = &lines->lines.items[i];
    double distance = mix(span.from, span.to, stop_line_crossing(line, from, to));
    uint32_t key = SIGNAL_KEY_BASE + line->signal;
    if (isnan(distance) || !(line->users & USER_SET(PASSENGER_CAR)) || is_listed(simulation->sensors, key, distance))
      continue;
    PUSH(error, simulation->sensors->stop_lines,
         (xodr_sensed_stop_line){distance, key, line->kind, traffic_light(simulation->traffic, line->signal)});
  }
}

static void sample_horizon(const Simulation *simulation, xodr_error *error, const xodr_horizon *horizon) {
  SensorMemory *memory = simulation->sensors;
  Vec3 before = {0};
  for (uint32_t i = 0; (i - 1.0) * XODR_SENSOR_SPACING < horizon->length; i++) {
    double distance = lesser(i * XODR_SENSOR_SPACING, horizon->length);
    xodr_frenet_point point;
    xodr_frenet_at(&horizon->frame, distance, 0, &point);
    Vec2 seen = point_seen_from(&simulation->footprint, point.position);
    if (distance == i * XODR_SENSOR_SPACING)
      PUSH(
          error, memory->points,
          (xodr_sensed_point){seen.x, seen.y, wrap_angle(point.heading - simulation->motion.heading), point.curvature});
    if (i)
      add_stop_lines(simulation, error, before, point.position,
                     (xodr_stretch){(i - 1) * XODR_SENSOR_SPACING, distance});
    before = point.position;
  }
  SORT_RECORDS(error, memory->stop_lines, SINCE(memory->stop_lines, 0));
}

bool xodr_sim_horizon(xodr_sim *sim, double length, xodr_sensed_horizon *out, xodr_error *error) {
  error = CLEARED(error);
  *out = (xodr_sensed_horizon){0};
  SensorMemory *memory = sim->sensors;
  xodr_horizon horizon = {0};
  if (!require_ego(sim, error) || !require_sensor_range(error, "length", length) || !sim->lane.key ||
      !prepare_memory(sim->map, error, memory) || !find_horizon(sim, error, length, out, &horizon))
    return !failed(error);
  sample_horizon(sim, error, &horizon);
  list_conflict_points(sim, error, &horizon);
  for (const xodr_event *event = horizon.events; event < horizon.events + horizon.event_count; event++) {
    if (event->type == XODR_EVENT_SPEED_LIMIT || event->type == XODR_EVENT_CROSSWALK ||
        event->type == XODR_EVENT_JUNCTION)
      PUSH(error, memory->events, *event);
  }
  *out = (xodr_sensed_horizon){
      horizon.length,           out->follows_route,      memory->points.items, memory->events.items,
      memory->stop_lines.items, memory->conflicts.items, memory->points.count, memory->events.count,
      memory->stop_lines.count, memory->conflicts.count, out->change};
  return !failed(error);
}

// ---- The route

static bool require_route(const Simulation *simulation, xodr_error *error, const xodr_route *route) {
  bool is_line = route->point_count >= 2;
  for (uint32_t i = 0; i < route->point_count; i++) is_line = is_line && is_finite_point(route->points[i]);
  if (!require(error, is_line, "A line to follow needs at least two points, all finite.") ||
      !prepare_memory(simulation->map, error, simulation->sensors))
    return false;
  guide_begin(simulation->sensors->guide, route);
  return guide_end(simulation->sensors->guide, error);
}

bool xodr_sim_set_route(xodr_sim *sim, const xodr_route *route, xodr_error *error) {
  error = CLEARED(error);
  if (!require_ego(sim, error) || (route && !require_route(sim, error, route))) return false;
  know_route(&sim->known_route, &sim->error, route, sim->footprint.centre, sim->motion.heading);
  score_route(sim, sim->known_route.points.items, sim->known_route.points.count);
  return is_sound(sim, error);
}

double xodr_sim_distance_to_goal(const xodr_sim *sim) {
  const KnownRoute *known = &sim->known_route;
  return known->points.count ? known->place.length - known->place.along : NAN;
}
