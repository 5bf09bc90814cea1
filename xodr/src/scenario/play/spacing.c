// LongitudinalDistanceAction and LateralDistanceAction. The task's `side` is where the body keeps, and its `rate` the
// last acceleration along the lane, or the speed across it.
#include "scenario/play/distances.h"
#include "scenario/play/moving.h"
#include "scenario/play/skills.h"
#include "scenario/play/tracks.h"

#define NEAR_ENOUGH 0.1 // A distance is reached within this many metres along the lane,
#define NEAR_ACROSS 0.01 // and within this many across it.
// Within limits, a critically damped spring pulls a body to its place. It asks for all of the body's braking, or of its
// sideways acceleration, at this many metres.
#define SPRING_REACH 2.5
#define USUAL_ACCELERATION 10.0 // The spring is made for this many m/s² where nothing sets a limit.
#define JERK_SHARE 0.5 // A spring that jerk limits has this share of the stiffness that would use all of it.
#define LEAST_COSINE 0.2 // A body that is turned further from the axis moves as if it were turned this far.
enum { CORRECTIONS = 4 };

// Returns how far the body must move ahead or to the left to be in its place, or NaN.
static double shortfall(const Job *job, Spans *spans) {
  const Action *action = job->action;
  Measure measure = action->measure;
  measure.axis = action->kind == DO_KEEP_BESIDE ? LATERAL : LONGITUDINAL;
  if (!measure_spans(job->run, job->body, &(Target){job->other->spot, job->other}, measure, spans)) {
    REPORT(job->run, action->source, "No road leads from \"%.60s\" to \"%.60s\".", name_of(job->run, job->body),
           name_of(job->run, job->other));
    return NAN;
  }
  int side = job->task->side;
  if (!side) side = spans->own[0] + spans->own[1] > spans->other[0] + spans->other[1] ? 1 : -1;
  job->task->side = side;
  double wanted = fabs(action->value) * (action->is_factor ? fabs(job->other->speed) : 1);
  return side > 0 ? spans->other[1] + wanted - spans->own[0] : spans->other[0] - wanted - spans->own[1];
}

void keep_rigidly(const Job *job) {
  Body *body = job->body;
  for (int i = 0; i < CORRECTIONS; i++) {
    Spans spans;
    double metres = shortfall(job, &spans);
    if (!(fabs(metres) > 1e-6)) return;
    if (job->action->kind == DO_KEEP_BESIDE) {
      move_on_lane(job->run, body, 0, metres);
      continue;
    }
    metres /= copysign(greater(fabs(spans.own_cosine), LEAST_COSINE), spans.own_cosine);
    if (!track_followed(job->run, body)) move_on_lane(job->run, body, metres, 0);
    else
      continue_trajectory(
          &(Job){job->run, body, &body->tasks[LATERAL], action_of(job->run, &body->tasks[LATERAL]), .metres = metres});
  }
}

// Returns the stiffness, in 1/s², for this limit on acceleration. A stiffer one would overshoot within a tick.
static double spring_for(const Job *job, double limit) {
  return lesser((isinf(limit) ? USUAL_ACCELERATION : limit) / SPRING_REACH, 0.1 / (job->seconds * job->seconds));
}

// Returns a stiffness whose motion from this state keeps within the jerk. A stiffer spring would lag, and swing.
static double spring_within_jerk(const Limits *limits, double metres, double pace, double acceleration) {
  double jerk = lesser(limits->rising_jerk, limits->falling_jerk);
  if (!(jerk > 0 && isfinite(jerk))) return INFINITY;
  double frequency = lesser(lesser(cbrt(jerk / fabs(metres)), sqrt(jerk / fabs(pace))), jerk / fabs(acceleration));
  return frequency * frequency * JERK_SHARE;
}

// `pace` is how fast the body closes in on its place, which is these metres away.
static double pull_of_spring(double stiffness, double metres, double pace) {
  return stiffness * metres - 2 * sqrt(stiffness) * pace;
}

static bool begin_keeping(const Job *job) {
  // Sides are those of the other entity, which may face the other way.
  bool is_oncoming = fabs(wrap_angle(job->other->spot.heading - job->body->spot.heading)) > PI / 2;
  job->task->side = job->action->side * (is_oncoming && job->action->kind == DO_KEEP_BESIDE ? -1 : 1);
  if (job->action->has_limits) return false;
  keep_rigidly(job);
  job->body->has_jumped = true;
  return !job->action->is_continuous;
}

bool begin_keeping_ahead(const Job *job) {
  if (begin_keeping(job)) return true;
  return !job->action->has_limits && continue_keeping_ahead(job);
}

bool continue_keeping_ahead(const Job *job) {
  const Limits *limits = &job->action->limits;
  Body *body = job->body;
  Spans spans;
  double metres = shortfall(job, &spans);
  if (isnan(metres)) return true;
  double pace = job->other->speed * spans.other_cosine;
  if (!job->action->has_limits) {
    body->speed = pace;
    return false;
  }
  const Limits *own = &spec_of(job->run, body)->performance;
  double braking = lesser(limits->deceleration, own->deceleration), closing = body->speed - pace,
         last = job->task->rate;
  double stiffness = lesser(spring_for(job, braking), spring_within_jerk(limits, metres, closing, last));
  double acceleration = pull_of_spring(stiffness, metres, closing);
  // From far behind, the spring alone would brake too late to stay clear of the other.
  double room = metres + fabs(job->action->value) * (job->action->is_factor ? fabs(pace) : 1) / 2;
  if (job->task->side < 0 && closing > 0 && closing * closing > 2 * braking * room && isfinite(braking))
    acceleration = -braking;
  acceleration = clamp(acceleration, -braking, lesser(limits->acceleration, own->acceleration));
  job->task->rate =
      clamp(acceleration, last - limits->falling_jerk * job->seconds, last + limits->rising_jerk * job->seconds);
  double fastest = greater(lesser(limits->speed, own->speed), body->speed - braking * job->seconds);
  body->speed = clamp(body->speed + job->task->rate * job->seconds, lesser(lesser(pace, body->speed), 0), fastest);
  return !job->action->is_continuous && fabs(metres) < NEAR_ENOUGH;
}

bool begin_keeping_beside(const Job *job) {
  job->body->turn = 0;
  return begin_keeping(job);
}

bool continue_keeping_beside(const Job *job) {
  const Limits *limits = &job->action->limits;
  Body *body = job->body;
  Task *task = job->task;
  Spans spans;
  // The box is measured as it would stand in its lane, or turning towards the place would move that.
  body->spot.heading = body->spot.lane_heading + body->is_against * PI;
  double metres = job->action->has_limits ? shortfall(job, &spans) : 0, most = limits->acceleration * job->seconds;
  if (isnan(metres)) metres = 0;
  double wanted = isinf(most) ? metres / job->seconds
                              : task->rate + pull_of_spring(spring_for(job, limits->acceleration), metres, task->rate) *
                                                 job->seconds;
  double fastest = lesser(limits->speed, fabs(body->speed));
  task->rate = clamp(clamp(wanted, task->rate - most, task->rate + most), -fastest, fastest);
  double left = task->rate * job->seconds,
         ahead = copysign(sqrt(greater(job->metres * job->metres - left * left, 0)), job->metres);
  move_on_lane(job->run, body, ahead, left);
  bool is_done = !job->action->is_continuous && fabs(metres) < NEAR_ACROSS;
  if (!is_done && ahead != 0 && body->spot.lane)
    body->spot.heading = wrap_angle(body->spot.heading + atan(left / ahead));
  return is_done;
}
