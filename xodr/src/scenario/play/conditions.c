#include "scenario/play/conditions.h"

#include "scenario/play/distances.h"
#include "scenario/play/positions.h"
#include "scenario/play/tracks.h"

#define BEHIND_REACH 0.01 // What is less than this many metres behind an entity counts as abreast of it.

static Vec2 velocity_of(const Run *run, const Body *body) {
  return body ? xodr_vec2_scale(direction_of(body->spot.heading - slip_of(run, body)), body->speed) : (Vec2){0, 0};
}

static double component_of(const Body *body, Vec3 vector, Axis axis) {
  Vec2 own = rotate2((Vec2){vector.x, vector.y}, direction_of(-body->spot.heading));
  return axis == LONGITUDINAL ? own.x : axis == LATERAL ? own.y : vector.z;
}

// Without a direction, a speed is the one along the entity's path, and a relative speed the difference of two such.
static double speed_of(const Run *run, const Body *body, const Body *other, Axis axis) {
  if (axis == OVERALL) return body->speed - (other ? other->speed : 0);
  Vec2 planned = xodr_vec2_subtract(velocity_of(run, body), velocity_of(run, other));
  Vec3 measured = subtract(body->velocity, other ? other->velocity : (Vec3){0});
  return component_of(body, axis == LONGITUDINAL ? (Vec3){planned.x, planned.y} : measured, axis);
}

static bool collides(const Run *run, const Condition *condition, const Body *body) {
  Footprint own = footprint_of(run, body);
  FOR_RANGE(i, condition->others) {
    const Body *other = &run->bodies[run->script->members.items[i]];
    uint32_t index = entity_of(run, other);
    if (other == body || !other->is_present || index == body->trailer || index == body->tractor) continue;
    Footprint box = footprint_of(run, other);
    if (footprints_overlap(&own, &box)) return true;
  }
  return false;
}

// It is infinite unless the two are closing in.
static double time_to_collision(Run *run, const Condition *condition, const Body *body, const Target *target) {
  double gap = 0, closing = 0;
  Spans spans;
  if (condition->measure.axis == EUCLIDEAN) {
    Vec3 away = subtract(target->spot.position, body->spot.position);
    gap = fabs(measure_distance(run, body, target, condition->measure));
    closing = xodr_vec2_dot(xodr_vec2_subtract(velocity_of(run, body), velocity_of(run, target->body)),
                            xodr_vec2_unit((Vec2){away.x, away.y}));
  } else if (measure_spans(run, body, target, condition->measure, &spans)) {
    gap = signed_gap(&spans);
    closing = body->speed * spans.own_cosine - (target->body ? target->body->speed * spans.other_cosine : 0);
  } else {
    return NAN;
  }
  return gap == 0 ? 0 : gap * closing > 0 ? gap / closing : INFINITY;
}

static bool is_in_lane_ranges(const Run *run, const Condition *condition, double lanes) {
  FOR_RANGE(i, condition->lane_ranges) {
    const LaneRange *range = &run->script->lane_ranges.items[i];
    if (lanes >= range->from && lanes <= range->to) return true;
  }
  return !condition->lane_ranges.count;
}

static bool is_in_the_area(Run *run, const Condition *condition, const Body *body, uint32_t entity) {
  const Body *other = &run->bodies[entity];
  const Map *map = run->map;
  Target target = {other->spot, other};
  Spans along, across;
  if (other == body || !other->is_present || !measure_spans(run, body, &target, condition->measure, &along) ||
      signed_gap(&along) > condition->ahead || signed_gap(&along) < -condition->behind ||
      !measure_spans(run, body, &target, (Measure){IN_ROAD, LATERAL}, &across))
    return false;
  // The other is counted in the lane that it would have abreast of this one.
  Spot abreast = body->spot;
  abreast.t += across.other[0] * facing_sign(body);
  uint32_t own = lane_under(map, &body->spot), lane = lane_under(map, &abreast);
  bool is_oncoming = (map_lane(map, lane)->id > 0) != (map_lane(map, own)->id > 0);
  return (condition->includes_oncoming || !is_oncoming) &&
         is_in_lane_ranges(run, condition, ((double)lane - own) * facing_sign(body));
}

// A lane that is not there is not clear either.
static bool has_lanes_in(const Run *run, const Condition *condition, const Body *body, const LaneRange *range) {
  const Map *map = run->map;
  uint32_t own = lane_under(map, &body->spot);
  FOR_RANGE(i, lane_section(map, map_lane(map, own))->lanes) {
    const Lane *lane = &map->lanes.items[i];
    double count = ((double)i + 1 - own) * facing_sign(body);
    bool is_oncoming = (lane->id > 0) != (map_lane(map, own)->id > 0);
    if (count >= range->from && count <= range->to && (condition->includes_oncoming || !is_oncoming)) return true;
  }
  return false;
}

static bool is_clear(Run *run, const Condition *condition, const Body *body) {
  if (!body->spot.lane) return false;
  FOR_RANGE(i, condition->lane_ranges) {
    if (!has_lanes_in(run, condition, body, &run->script->lane_ranges.items[i])) return false;
  }
  Range others = condition->others.count ? condition->others : SINCE(run->script->entities, 0);
  FOR_RANGE(i, others) {
    if (is_in_the_area(run, condition, body, condition->others.count ? run->script->members.items[i] : i)) return false;
  }
  return true;
}

// Returns a heading, a pitch or a roll in the condition's coordinates. An entity's own leave nothing to measure, so
// they count as the world's.
static double angle_of(const Run *run, const Condition *condition, const Body *body) {
  const Spot *spot = &body->spot;
  Coordinates coordinates = condition->measure.coordinates;
  bool is_on_road = coordinates != IN_WORLD && coordinates != IN_ENTITY;
  if (condition->choice) {
    Vec2 tilt = xodr_vec2_subtract(spot_tilt(run->map, spot), is_on_road ? ground_tilt(run->map, spot) : (Vec2){0, 0});
    return condition->choice == 1 ? tilt.x : tilt.y;
  }
  const Track *track = coordinates == IN_TRAJECTORY ? track_followed(run, body) : NULL;
  double along = body->tasks[LATERAL].progress;
  if (track) return spot->heading - foot_on_track(track, spot->position, along, along).tangent;
  return spot->heading - (is_on_road ? spot->lane_heading : 0);
}

static bool has_lasted(double seconds, const Condition *condition) {
  return seconds >= 0 && compares(seconds, GREATER_OR_EQUAL, condition->value.number);
}

static double quantity_of(Run *run, const Condition *condition, const Body *body, const Target *target) {
  Axis axis = condition->measure.axis;
  if (condition->kind == IF_SPEED) return speed_of(run, body, target->body, axis);
  if (condition->kind == IF_ACCELERATION)
    return axis == OVERALL || axis == LONGITUDINAL ? body->speed_change : component_of(body, body->acceleration, axis);
  if (condition->kind == IF_TIME_TO_COLLISION) return time_to_collision(run, condition, body, target);
  double distance = measure_distance(run, body, target, condition->measure);
  if (condition->kind == IF_DISTANCE) return fabs(distance);
  // The headway to what lies behind is infinite, and so is that of one who stands.
  if (isnan(distance)) return NAN;
  return distance >= -BEHIND_REACH && body->speed > 0 ? greater(distance, 0) / body->speed : INFINITY;
}

bool holds_for(Run *run, const Condition *condition, const Body *body) {
  const Body *other = condition->entity == NONE ? NULL : &run->bodies[condition->entity];
  if (condition->entity != NONE && !other->is_present) return false;
  switch (condition->kind) {
  case IF_END_OF_ROAD: return has_lasted(body->stuck, condition);
  case IF_OFF_ROAD: return has_lasted(body->off_road, condition);
  case IF_STANDSTILL: return has_lasted(body->standing, condition);
  case IF_TRAVELLED: return has_lasted(body->odometer, condition);
  case IF_COLLISION: return collides(run, condition, body);
  case IF_CLEARANCE: return is_clear(run, condition, body);
  case IF_ANGLE: {
    double angle = angle_of(run, condition, body) - (other ? angle_of(run, condition, other) : 0);
    return compares(fabs(wrap_angle(angle - condition->value.number)), LESS_OR_EQUAL, condition->tolerance);
  }
  default: {
    Target target = {other                         ? other->spot
                     : condition->position != NONE ? resolve_position(run, condition->position)
                                                   : body->spot,
                     other};
    return compares(quantity_of(run, condition, body, &target), condition->rule, condition->value.number);
  }
  }
}

double date_time_of(const Run *run) {
  const EnvironmentSpec *it = &run->clock.environment;
  return it->given.date_time + (it->is_clock_running ? now(run) - run->clock.clock_set_at : 0);
}

// A time passes in ticks, so it equals a bound in the tick that comes nearest.
static bool compares_time(const Run *run, double time, const Condition *condition) {
  double lead = time - condition->value.number, half = run->options.tick / 2;
  bool asks_equality = condition->rule == EQUAL_TO || condition->rule == NOT_EQUAL_TO;
  return compares(asks_equality && lead >= -half && lead < half ? 0 : lead, condition->rule, 0);
}

bool holds_by_value(const Run *run, const Condition *condition) {
  switch (condition->kind) {
  case IF_VARIABLE: return compares_values(run->values[condition->target], condition->rule, condition->value);
  case IF_TIME: return compares_time(run, now(run), condition);
  case IF_TIME_OF_DAY: return compares_time(run, date_time_of(run), condition);
  case IF_ELEMENT_STATE: return run->elements[condition->target].state == condition->choice;
  case IF_SIGNAL_STATE: return run->signals[condition->target].text == condition->value.text;
  case IF_SIGNAL_PHASE:
    return run->controllers[run->script->phases.items[condition->target].controller].phase == condition->target;
  default: return false;
  }
}
