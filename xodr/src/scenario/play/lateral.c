// LaneChangeAction and LaneOffsetAction. The body keeps to the lane that it is bound for from the start. The task goes
// `from` one distance to the left of that lane's middle `to` another, and has made some `progress` over its `span`.
#include "scenario/play/moving.h"
#include "scenario/play/skills.h"

static double left_of_middle(const Body *body) { return body->spot.offset * facing_sign(body); }

// The speed is that along the body's own path, so it gets on more slowly while it moves across.
static void sidestep(const Job *job, double left, bool is_done) {
  Body *body = job->body;
  double aside = left - left_of_middle(body);
  double ahead = copysign(sqrt(greater(job->metres * job->metres - aside * aside, 0)), job->metres);
  move_on_lane(job->run, body, ahead, aside);
  if (!is_done && ahead != 0) body->spot.heading = wrap_angle(body->spot.heading + atan(aside / ahead));
  // It snaps back to its lane's heading, against which the last step would look like a skid.
  body->has_jumped = body->has_jumped || is_done;
}

static bool require_road(const Job *job) {
  const Body *lost = !job->body->spot.lane ? job->body : job->other && !job->other->spot.lane ? job->other : NULL;
  if (lost) REPORT(job->run, job->action->source, "\"%.60s\" is not on a road.", name_of(job->run, lost));
  return !lost;
}

// Starts the transition, or makes it at once. Returns whether it is done.
static bool set_off(const Job *job, double span) {
  job->body->turn = 0;
  job->task->span = job->action->dynamics.shape == STEP ? 0 : span;
  if (job->task->span > 0) return false;
  move_on_lane(job->run, job->body, 0, job->task->to - job->task->from);
  job->body->has_jumped = true;
  return true;
}

static bool go_on(const Job *job, double progress) {
  Task *task = job->task;
  task->progress += progress;
  double share = task->span > 0 ? task->progress / task->span : 1;
  bool is_done = share >= ALL_DONE;
  if (job->body->spot.lane)
    sidestep(job, is_done ? task->to : mix(task->from, task->to, eased(job->action->dynamics.shape, share)), is_done);
  else move_on_lane(job->run, job->body, job->metres, 0);
  return is_done;
}

// ---- Lane changes

// Lanes count to the left of the other entity as that faces, and the centre lane does not count.
static int32_t target_lane(const Job *job) {
  const Map *map = job->run->map;
  const Body *other = job->other;
  if (!other) return (int32_t)job->action->value;
  double own = map_lane(map, lane_under(map, &other->spot))->id, id = own + job->action->value * facing_sign(other);
  if (own * id <= 0) id += own < 0 ? 1 : -1;
  // Two roads that meet head to head number their lanes from opposite sides.
  bool is_same_way = fabs(wrap_angle(other->spot.heading - job->body->spot.heading)) < PI / 2;
  bool is_flipped = spot_road(map, &other->spot) != spot_road(map, &job->body->spot) && is_same_way &&
                    other->is_against != job->body->is_against;
  return (int32_t)clamp(is_flipped ? -id : id, -INT16_MAX, INT16_MAX);
}

bool begin_lane_change(const Job *job) {
  const Map *map = job->run->map;
  const Dynamics *dynamics = &job->action->dynamics;
  Body *body = job->body;
  if (!require_road(job)) return true;
  int32_t id = target_lane(job);
  uint32_t key = section_lane_key(map, lane_section(map, spot_lane(map, &body->spot)), id);
  if (!key) {
    REPORT(job->run, job->action->source, "\"%.60s\" cannot change to lane %d, which road %.60s does not have there.",
           name_of(job->run, body), id, map_text(map, spot_road(map, &body->spot)->id));
    return true;
  }
  refer_to_lane(map, body, key);
  Task *task = job->task;
  task->from = left_of_middle(body);
  task->to = job->action->offset * facing_sign(body); // The file counts it along t.
  bool is_by_rate = dynamics->dimension == AT_RATE;
  return set_off(job, is_by_rate ? seconds_at_rate(dynamics->shape, task->to - task->from, dynamics->value)
                                 : dynamics->value);
}

bool continue_lane_change(const Job *job) {
  return go_on(job, job->action->dynamics.dimension == OVER_DISTANCE ? fabs(job->metres) : job->seconds);
}

// ---- Lane offsets

// A relative offset counts from the other entity itself.
static double target_offset(const Job *job) {
  const Map *map = job->run->map;
  const Spot *own = &job->body->spot, *other = job->other ? &job->other->spot : NULL;
  double offset = job->action->value;
  if (other && own->lane && other->lane)
    offset += spot_road(map, other) == spot_road(map, own) ? other->t - (own->t - own->offset) : other->offset;
  return offset * facing_sign(job->body);
}

bool begin_lane_offset(const Job *job) {
  Task *task = job->task;
  if (!require_road(job)) return true;
  task->from = left_of_middle(job->body);
  task->to = target_offset(job);
  // Each shape's greatest acceleration is this times the distance over the square of the time. A linear one has none
  // that is finite, and takes as long as a cubic.
  Easing shape = job->action->dynamics.shape;
  double factor = shape == SINUSOIDAL ? PI * PI / 2 : 6, metres = fabs(task->to - task->from);
  double seconds = metres > 0 ? sqrt(factor * metres / job->action->limits.acceleration) : 0;
  return set_off(job, seconds) && !job->action->is_continuous;
}

bool continue_lane_offset(const Job *job) {
  if (job->other) job->task->to = target_offset(job);
  return go_on(job, job->seconds) && !job->action->is_continuous;
}
