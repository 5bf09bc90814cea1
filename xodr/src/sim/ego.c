#include "sim/ego.h"

#include "model/surface.h"
#include "sim/follower/follower.h"

#define MAX_STEP_UP 1.0 // A lane that is more metres than this above or below the ego is on another level.
#define SHOULDER_REACH 30.0 // Beside the lanes, the ego keeps to the height of one within this many metres.
#define MIN_UPRIGHT 0.2 // A normal counts as having at least this much z, which bounds the slope.
enum { SEARCH_TICKS = 25 }; // An ego that has left its route is sought along all of it once in this many ticks.

// Puts the ego on the surface.
static void settle_ego(Simulation *simulation) {
  const Map *map = simulation->map;
  const Motion *motion = &simulation->motion;
  Footprint *box = &simulation->footprint;
  xodr_query query = {motion->position.x, motion->position.y, box->centre.z,
                      motion->heading,    SHOULDER_REACH,     simulation->lane.key};
  double moved_by = fabs(motion->speed) * simulation->tick, max_rise = MAX_STEP_UP + moved_by;
  xodr_match match = {0};
  box->centre = (Vec3){query.x, query.y, query.z};
  box->direction = direction_of(motion->heading);
  simulation->slope = (Vec2){0, 0};
  simulation->lane.key = 0;
  if (!find_ego_lane(map, &simulation->known_route, &simulation->lane_trail, query, moved_by, max_rise, &match)) {
    double height = xodr_locate(map, &query, &match, 1) ? height_of_lane_at(map, &match) : query.z;
    if (fabs(height - query.z) <= max_rise) box->centre.z = height;
    return;
  }
  CrossSection cross;
  cross_section_at(map, lane_section(map, map_lane(map, match.key)), match.s, &cross);
  Vec3 up = lane_normal(map, &cross, match.key - 1 - cross.section->lanes.first, match.t);
  box->centre.z = match.position.z;
  simulation->slope = (Vec2){-up.x / greater(up.z, MIN_UPRIGHT), -up.y / greater(up.z, MIN_UPRIGHT)};
  simulation->lane = match;
}

EgoStart ego_on_lane(const Map *map, xodr_lane_place place, double speed) {
  xodr_surface_point start = {0};
  xodr_lane_point(map, place.key, place.s, place.offset, &start);
  return (EgoStart){start.position, start.heading, speed, EGO_LENGTH, EGO_WIDTH, usual_way(map, place.key), place.s};
}

void place_ego(Simulation *simulation, const EgoStart *start) {
  simulation->has_ego = true;
  simulation->motion = (Motion){{start->centre.x, start->centre.y}, start->heading, start->speed};
  simulation->footprint = (Footprint){start->centre, {1, 0}, start->length / 2, start->width / 2};
  simulation->lane_trail = (LaneTrail){start->way, start->s, NONE};
  settle_ego(simulation);
}

static bool is_touching(const Simulation *simulation, uint32_t id) {
  FOR_RANGE(i, SINCE(simulation->touching, 0)) {
    if (simulation->touching.items[i] == id) return true;
  }
  return false;
}

// A contact is a collision unless it is listed already, from the last tick or for another part of the same object.
static void note_contact(Simulation *simulation, uint32_t id, xodr_actor_kind kind, Vec2 velocity) {
  bool is_new = !is_touching(simulation, id);
  PUSH(&simulation->error, simulation->touching, id);
  if (!is_new) return;
  double relative = xodr_vec2_length(
      xodr_vec2_subtract(velocity, xodr_vec2_scale(simulation->footprint.direction, simulation->motion.speed)));
  PUSH(&simulation->error, simulation->collisions,
       (xodr_collision){(double)simulation->ticks * simulation->tick, id, relative, kind});
}

// This tick's contacts are listed after the last tick's, and then take their place.
void find_collisions(Simulation *simulation) {
  const Footprint *ego = &simulation->footprint;
  SensorMemory *memory = simulation->sensors;
  uint32_t earlier = simulation->touching.count;
  FOR_RANGE(i, SINCE(simulation->around, 0)) {
    const RoadUser *other = &simulation->around.items[i];
    if (footprints_overlap(ego, &other->box)) note_contact(simulation, other->id, other->kind, other->velocity);
  }
  find_solids(simulation->map, &simulation->error, &memory->solids, ego->centre, ego->half_length + ego->half_width,
              &memory->near);
  FOR_RANGE(i, SINCE(memory->near, 0)) {
    const Solid *solid = &memory->near.items[i];
    if (touches_solid(ego, solid)) note_contact(simulation, solid->key, XODR_ACTOR_OTHER, (Vec2){0, 0});
  }
  simulation->touching.count -= earlier;
  FOR_RANGE(i, SINCE(simulation->touching, 0)) simulation->touching.items[i] = simulation->touching.items[earlier + i];
}

void drive_ego(Simulation *simulation) {
  Vec2 ahead = simulation->footprint.direction;
  Ground ground = {simulation->slope.x * ahead.x + simulation->slope.y * ahead.y, simulation->friction};
  bicycle_step(&simulation->motion, &simulation->chassis, &simulation->control, ground, simulation->tick);
}

void land_ego(Simulation *simulation) {
  settle_ego(simulation);
  keep_known_place(&simulation->known_route, simulation->footprint.centre, simulation->motion.heading,
                   simulation->ticks % SEARCH_TICKS == 0);
}

// ---- The public API

bool xodr_get_ego(const xodr_sim *sim, xodr_ego *out) {
  if (!sim->has_ego) return false;
  const Footprint *box = &sim->footprint;
  // This is the rise along the ego's heading, and to its left.
  Vec2 slope = rotate2(sim->slope, (Vec2){box->direction.x, -box->direction.y});
  *out = (xodr_ego){
      .position = box->centre,
      .heading = sim->motion.heading,
      .speed = sim->motion.speed,
      .side_speed = sim->motion.side_speed,
      .yaw_rate = sim->motion.yaw_rate,
      .pitch = atan(slope.x),
      .roll = atan(slope.y / norm2(1, slope.x)),
      .control = sim->control,
      .steering_wheel = sim->control.steering * sim->chassis.max_steering * sim->chassis.steering_ratio,
      .lane = sim->lane.key ? sim->lane : (xodr_match){0},
  };
  return true;
}

bool xodr_sim_control(xodr_sim *sim, const xodr_control *control, xodr_error *error) {
  error = CLEARED(error);
  bool has_numbers = !isnan(control->throttle) && !isnan(control->brake) && !isnan(control->steering);
  if (!require_ego(sim, error) || !require(error, has_numbers, "A control must not be NaN.")) return false;
  stop_following(&sim->follower);
  sim->control = (xodr_control){clamp(control->throttle, 0, 1), clamp(control->brake, 0, 1),
                                clamp(control->steering, -1, 1), control->is_reversing};
  return true;
}

bool xodr_get_collision(const xodr_sim *sim, uint32_t index, xodr_collision *out) {
  if (index >= sim->collisions.count) return false;
  *out = sim->collisions.items[index];
  return true;
}
