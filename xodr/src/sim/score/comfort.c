// A pedal that moves at once has an infinite jerk, which a plain difference would turn into a number that depends on
// the tick. So each acceleration passes two first-order lags, and the jerk is the exact rate of what comes out.
#include "sim/score/comfort.h"

#define LAG 0.2 // Each stage has a time constant of this many seconds.

// This is exact for an input that is constant over the seconds. `decay` is exp(-seconds / LAG).
static void smooth(Smoother *smoother, double input, double seconds, double decay) {
  double first = smoother->first - input, second = smoother->second - input;
  *smoother = (Smoother){input + first * decay, input + (second + first * seconds / LAG) * decay};
}

static double rate_of(const Smoother *smoother) { return (smoother->first - smoother->second) / LAG; }

void begin_comfort(Simulation *sim) {
  Comfort *comfort = &sim->score.state.comfort;
  *comfort = (Comfort){sim->motion.speed, sim->motion.side_speed, sim->motion.heading,
                       .acceleration_squares = comfort->acceleration_squares, .jerk_squares = comfort->jerk_squares};
}

void measure_comfort(Simulation *sim) {
  ScoreState *state = &sim->score.state;
  Comfort *comfort = &state->comfort;
  xodr_measures *measures = &state->measures;
  const Motion *now = &sim->motion;
  double seconds = state->period, decay = exp(-seconds / LAG), turn = wrap_angle(now->heading - comfort->heading);
  double along = now->speed - comfort->speed - turn * (now->side_speed + comfort->side_speed) / 2;
  double across = now->side_speed - comfort->side_speed + turn * (now->speed + comfort->speed) / 2;
  smooth(&comfort->along, along / seconds, seconds, decay);
  smooth(&comfort->across, across / seconds, seconds, decay);
  comfort->speed = now->speed;
  comfort->side_speed = now->side_speed;
  comfort->heading = now->heading;

  Vec2 acceleration = {comfort->along.second, comfort->across.second};
  Vec2 jerk = {rate_of(&comfort->along), rate_of(&comfort->across)};
  comfort->acceleration_squares += xodr_vec2_dot(acceleration, acceleration) * seconds;
  comfort->jerk_squares += xodr_vec2_dot(jerk, jerk) * seconds;
  measures->max_speed = greater(fabs(now->speed), measures->max_speed);
  measures->max_acceleration = greater(acceleration.x, measures->max_acceleration);
  measures->max_braking = greater(-acceleration.x, measures->max_braking);
  measures->max_lateral_acceleration = greater(fabs(acceleration.y), measures->max_lateral_acceleration);
  measures->max_jerk = greater(fabs(jerk.x), measures->max_jerk);
  measures->max_lateral_jerk = greater(fabs(jerk.y), measures->max_lateral_jerk);
  measures->rms_acceleration = sqrt(comfort->acceleration_squares / measures->time);
  measures->rms_jerk = sqrt(comfort->jerk_squares / measures->time);
}
