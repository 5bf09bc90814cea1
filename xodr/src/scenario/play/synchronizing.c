// SynchronizeAction. The speed is planned afresh in every tick, since the master's may change.
#include "scenario/play/distances.h"
#include "scenario/play/positions.h"
#include "scenario/play/skills.h"

#define CRAWL 1e-3 // A master that is slower than this many m/s counts as going at that.

// Returns the speed after `soon` seconds of a plan that covers the metres in the seconds, and ends at the final speed.
// The plan has two phases of equal and opposite acceleration. If that would mean going backwards, it waits between
// them.
static double speed_on_plan(double speed, double final, double metres, double seconds, double soon) {
  double change = final - speed, excess = metres - (speed + final) * seconds / 2;
  double root = sqrt(4 * excess * excess + seconds * seconds * change * change);
  double acceleration = (2 * excess + copysign(root, excess)) / (seconds * seconds);
  if (acceleration == 0) return speed;
  double turning = (seconds + change / acceleration) / 2;
  if (speed + acceleration * turning >= 0)
    return soon < turning ? speed + acceleration * soon : final + acceleration * (seconds - soon);
  double braking = (speed * speed + final * final) / (2 * metres);
  return greater(greater(speed - braking * soon, final - braking * (seconds - soon)), 0);
}

// The speed is set for a moment `soon` seconds from now.
static bool synchronize(const Job *job, double soon) {
  Run *run = job->run;
  const Action *action = job->action;
  Body *body = job->body;
  Spot goal = resolve_position(run, action->position), masters_goal = resolve_position(run, action->master_position);
  double metres = distance_to_go(run, body, &goal), masters_metres = distance_to_go(run, job->other, &masters_goal);
  double masters_speed = fabs(job->other->speed), speed = fabs(body->speed), sign = job->task->side;
  double final = !action->is_relative ? fabs(action->value)
                 : action->is_factor  ? masters_speed * action->value
                                      : masters_speed + action->value;
  bool is_done = metres <= action->tolerances[0] || masters_metres <= action->tolerances[1];
  metres -= action->tolerances[0];
  double seconds = (masters_metres - action->tolerances[1]) / greater(masters_speed, CRAWL);
  if (isnan(final)) {
    // Without a final speed, one constant acceleration will do.
    if (!is_done && seconds > job->seconds)
      body->speed = sign * greater(speed + 2 * (metres / seconds - speed) / seconds * soon, 0);
    return is_done;
  }
  final = greater(final, 0);
  if (final > 0) {
    double steady = greater(action->steady_distance, action->steady_time * final);
    metres -= steady;
    seconds -= steady / final;
  }
  bool is_steady = is_done || metres <= 0 || seconds <= 2 * job->seconds;
  // At the start of a run there is no earlier speed to carry on from. One that has a steady state to catch up with then
  // sets off at the speed from which it only has to slow down.
  if (soon == 0 && !is_steady && 2 * metres / seconds - final > final)
    body->speed = sign * (2 * metres / seconds - final);
  if (soon > 0) body->speed = sign * (is_steady ? final : speed_on_plan(speed, final, metres, seconds, soon));
  return is_done;
}

bool continue_synchronizing(const Job *job) { return synchronize(job, job->seconds); }

// The task's `side` is the sign of its speeds.
bool begin_synchronizing(const Job *job) {
  job->task->side = job->body->speed < 0 ? -1 : 1;
  if (job->run->clock.ticks <= 1 && job->action->steady_distance + job->action->steady_time > 0) synchronize(job, 0);
  return false;
}
