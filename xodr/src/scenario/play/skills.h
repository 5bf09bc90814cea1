// The actions that take time. Each is begun once, and then continued in every tick until it returns that it is done.
#pragma once

#include "scenario/play/run.h"

// A body's task, with what it needs.
typedef struct {
  Run *run;
  Body *body;
  Task *task;
  const Action *action;
  const Body *other; // The action is relative to this one, or to none.
  double seconds; // This is the tick.
  double metres; // The body goes this far in the tick. A lateral skill must move it.
} Job;

// Returns whether the action is done.
typedef bool Skill(const Job *job);

// These set the body's speed.
Skill begin_speed, continue_speed;
Skill begin_speed_profile, continue_speed_profile;
Skill begin_synchronizing, continue_synchronizing;
Skill begin_keeping_ahead, continue_keeping_ahead;
// These move the body.
Skill begin_lane_change, continue_lane_change;
Skill begin_lane_offset, continue_lane_offset;
Skill begin_keeping_beside, continue_keeping_beside;
Skill begin_trajectory, continue_trajectory;

// Puts a body that keeps a distance without limits in its place, once all have moved.
void keep_rigidly(const Job *job);
// Returns whether a trajectory decides the speed too.
bool is_timed(const Run *run, const Action *action);

// ---- Shapes of a transition

// Returns the share of the change that is made at this share of its time or its distance.
static inline double eased(Easing shape, double share) {
  share = clamp(share, 0, 1);
  if (shape == CUBIC) return share * share * (3 - 2 * share);
  return shape == SINUSOIDAL ? (1 - cos(PI * share)) / 2 : shape == STEP ? 1 : share;
}

// Returns the seconds that a change takes, if its fastest moment has this rate.
static inline double seconds_at_rate(Easing shape, double change, double rate) {
  double peak = shape == CUBIC ? 1.5 : shape == SINUSOIDAL ? PI / 2 : 1;
  return change == 0 ? 0 : peak * fabs(change) / rate;
}

// A transition is over once this share of it is done, so that rounding does not add a tick.
#define ALL_DONE (1 - 1e-9)
