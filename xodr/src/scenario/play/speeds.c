// SpeedAction and SpeedProfileAction.
#include "scenario/play/skills.h"

// ---- SpeedAction. The task goes `from` a speed, and `span` is its duration.

static double target_speed(const Job *job) {
  const Action *action = job->action;
  double speed = !job->other         ? action->value
                 : action->is_factor ? job->other->speed * action->value
                                     : job->other->speed + action->value;
  double most = spec_of(job->run, job->body)->performance.speed;
  return clamp(speed, -most, most);
}

// Returns the seconds that the whole change to this speed takes.
static double span_of_change(const Job *job, double to) {
  const Dynamics *dynamics = &job->action->dynamics;
  const Task *task = job->task;
  double sum = fabs(task->from) + fabs(to);
  // A change of direction covers the distance in two parts.
  double mean = task->from * to >= 0 ? sum / 2 : (task->from * task->from + to * to) / (2 * sum);
  double span = dynamics->dimension == OVER_TIME ? dynamics->value
                : dynamics->dimension == AT_RATE ? seconds_at_rate(dynamics->shape, to - task->from, dynamics->value)
                : mean > 0                       ? dynamics->value / mean
                                                 : 0;
  // A change that asks too much of the vehicle keeps its shape, and takes longer.
  const Limits *limits = &spec_of(job->run, job->body)->performance;
  double most = fabs(to) > fabs(task->from) ? limits->acceleration : limits->deceleration;
  return span > 0 && most > 0 ? greater(span, seconds_at_rate(dynamics->shape, to - task->from, most)) : span;
}

bool begin_speed(const Job *job) {
  Task *task = job->task;
  double to = target_speed(job);
  task->from = job->body->speed;
  task->span = span_of_change(job, to);
  if (job->action->dynamics.shape != STEP && task->span > 0) return false;
  task->span = 0;
  job->body->speed = to;
  return !job->action->is_continuous;
}

bool continue_speed(const Job *job) {
  Task *task = job->task;
  double to = target_speed(job);
  // A rate holds while the other entity's speed changes.
  if (job->other && task->span > 0 && job->action->dynamics.dimension == AT_RATE) task->span = span_of_change(job, to);
  double share = task->span > 0 ? task->elapsed / task->span : 1;
  if (share >= ALL_DONE) task->span = 0;
  job->body->speed = share >= ALL_DONE ? to : mix(task->from, to, eased(job->action->dynamics.shape, share));
  return share >= ALL_DONE && !job->action->is_continuous;
}

// ---- SpeedProfileAction. The task starts `from` a speed, and its entries count from the speed `to`.
//
// The profile is a chain of constant accelerations. When it is followed, a ramp of jerk rounds each corner. The ramps
// at its two ends lie wholly within it, so the first and the last piece are steeper than their entries say.

typedef struct {
  double seconds, acceleration; // A step in speed takes no time, and has the change in place of an acceleration.
} Slope;

// Returns the seconds that this change of acceleration takes.
static double ramp_seconds(const Action *action, double change) {
  double jerk = change > 0 ? action->limits.rising_jerk : action->limits.falling_jerk;
  return action->has_limits && jerk > 0 ? fabs(change) / jerk : 0;
}

// A piece takes longer than its entry says if the limits do not allow it to be on time.
static Slope plan_slope(const Action *action, double change, double seconds, bool is_first, bool is_last) {
  double sign = change < 0 ? -1 : 1, size = fabs(change);
  double most = change < 0 ? action->limits.deceleration : action->limits.acceleration;
  if (size == 0) return (Slope){or_else(seconds, 0), 0};
  if (!isnan(seconds) && !action->has_limits) most = INFINITY;
  // The ramps cost this many seconds for each m/s².
  double loss = (is_first * ramp_seconds(action, sign) + is_last * ramp_seconds(action, -sign)) / 2;
  seconds = greater(or_else(seconds, 0), 2 * sqrt(loss * size));
  double acceleration = lesser(2 * size / (seconds + sqrt(greater(seconds * seconds - 4 * loss * size, 0))), most);
  if (isinf(acceleration)) return (Slope){0, change};
  return (Slope){acceleration > 0 ? size / acceleration + loss * acceleration : INFINITY, sign * acceleration};
}

// Returns the speed that a change of acceleration has brought about, these seconds after the middle of its ramp.
static double gained_by(double change, double since, double ramp) {
  if (since <= -ramp / 2) return 0;
  return change * (since >= ramp / 2 ? since : (since + ramp / 2) * (since + ramp / 2) / (2 * ramp));
}

bool continue_speed_profile(const Job *job) {
  const Action *action = job->action;
  const Task *task = job->task;
  const ProfileEntry *entry = FIRST_OF(job->run->script->entries, action->entries),
                     *end = entry + action->entries.count;
  // A profile that is followed cannot start with a jump.
  if (action->has_limits && entry + 1 < end && entry->time == 0) entry++;
  double speed = task->from, reached = task->from, acceleration = 0, time = 0;
  for (bool is_first = true; entry < end; entry++, is_first = false) {
    double wanted = clamp(task->to + entry->speed, -action->limits.speed, action->limits.speed);
    Slope slope = plan_slope(action, wanted - reached, entry->time, is_first, entry + 1 == end);
    double own = slope.seconds > 0 ? slope.acceleration : 0, ramp = ramp_seconds(action, own - acceleration);
    if (slope.seconds == 0 && task->elapsed >= time) speed += slope.acceleration;
    speed += gained_by(own - acceleration, task->elapsed - time - is_first * ramp / 2, ramp);
    acceleration = own;
    reached = wanted;
    time += slope.seconds;
  }
  double ramp = ramp_seconds(action, -acceleration);
  bool is_done = task->elapsed >= time * ALL_DONE;
  job->body->speed = is_done ? reached : speed + gained_by(-acceleration, task->elapsed - time + ramp / 2, ramp);
  return is_done;
}

bool begin_speed_profile(const Job *job) {
  job->task->from = job->body->speed;
  job->task->to = job->other ? job->other->speed : 0;
  return continue_speed_profile(job);
}
