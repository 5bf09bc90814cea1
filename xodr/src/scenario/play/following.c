// FollowTrajectoryAction. The task's `progress` is the distance along the track, and its `side` the direction in which
// the body goes along it. With times, `from` is the time of the run at which the trajectory's own is 0.
#include "scenario/play/moving.h"
#include "scenario/play/positions.h"
#include "scenario/play/skills.h"
#include "scenario/play/tracks.h"

#define SEARCH_REACH 10.0 // A driver's place on the track is sought within this many metres of the last.
#define STEEPEST_PACE 3.0 // A cubic whose ends have at most this many times its mean pace never goes backwards.

bool is_timed(const Run *run, const Action *action) {
  return action->kind == DO_TRAJECTORY && !isnan(action->time_scale) &&
         !isnan(run->script->vertices.items[run->script->trajectories.items[action->target].vertices.first].time);
}

static const Trajectory *trajectory_of(const Job *job) {
  return &job->run->script->trajectories.items[job->action->target];
}

// Returns 1 if the body faces along the track there, and -1 if it faces backwards. Without a heading in the file, it
// goes forwards along the track, and faces backwards if it is reversing.
static int facing_at(const Job *job, const TrackPoint *point) {
  if (isnan(point->heading)) return job->body->speed < 0 && !is_timed(job->run, job->action) ? -1 : 1;
  return fabs(wrap_angle(point->heading - point->tangent)) > PI / 2 + 1e-3 ? -1 : 1;
}

// Returns the sign of the body's speed when it goes forwards along the track.
static int put_on_track(const Job *job, const Track *track) {
  Body *body = job->body;
  TrackPoint point = point_along(track, trajectory_of(job), job->task->progress);
  int facing = facing_at(job, &point);
  Spot spot = {point.position, or_else(point.heading, point.tangent + (facing < 0) * PI), point.pitch, point.roll};
  bind_spot(job->run->map, &spot, body->spot.lane, point.is_grounded);
  set_spot(job->run, body, spot);
  return facing;
}

static double mean_pace(const TrackPoint *piece) {
  double span = piece[1].time - piece->time;
  return span > 0 ? (piece[1].along - piece->along) / span : 0;
}

// Returns the pace at a piece's end. That is what a constant acceleration leads to, but between the mean paces of the
// two pieces that meet there, or an error would swing back and forth for ever.
static double pace_at_end(const Track *track, uint32_t index, double pace) {
  double own = mean_pace(&track->items[index]), reached = greater(2 * own - pace, 0);
  if (index + 2 == track->count) return reached;
  double next = mean_pace(&track->items[index + 1]), least = lesser(own, next);
  return clamp(reached, least, lesser(greater(own, next), STEEPEST_PACE * least));
}

// A polyline that is followed has no jumps in speed. The task's `span` is the piece, and its `rate` the pace at the
// start of that. A cubic in time joins that to the pace at its end.
static double along_smoothly(Task *task, const Track *track, double time, double *pace) {
  uint32_t index = (uint32_t)task->span;
  for (; index + 2 < track->count && track->items[index + 1].time <= time; index++)
    task->rate = pace_at_end(track, index, task->rate);
  task->span = index;
  const TrackPoint *piece = &track->items[index];
  double span = piece[1].time - piece->time, u = span > 0 ? clamp((time - piece->time) / span, 0, 1) : 1;
  double mean = mean_pace(piece), first = lesser(task->rate, STEEPEST_PACE * mean),
         last = pace_at_end(track, index, first);
  double square = 3 * mean - 2 * first - last, cube = first + last - 2 * mean;
  *pace = first + u * (2 * square + 3 * u * cube);
  return span > 0 ? piece->along + span * u * (first + u * (square + u * cube)) : piece[1].along;
}

static bool keep_time(const Job *job, const Track *track) {
  const Action *action = job->action;
  double time = (now(job->run) - job->task->from) / action->time_scale, pace = 0;
  // Until the trajectory's first time, the body goes on as it did.
  if (time < track->items[0].time - 1e-9) {
    move_on_lane(job->run, job->body, job->metres, 0);
    return false;
  }
  bool is_smooth = action->has_limits && trajectory_of(job)->shape == POLYLINE;
  job->task->progress = is_smooth ? along_smoothly(job->task, track, time, &pace) : along_at_time(track, time, &pace);
  job->body->speed = put_on_track(job, track) * pace / action->time_scale;
  return time >= track->items[track->count - 1].time - 1e-9;
}

static bool has_usable_times(const Track *track) {
  for (uint32_t i = 1; i < track->count; i++) {
    if (!(track->items[i].time >= track->items[i - 1].time - 1e-9)) return false;
  }
  return true;
}

bool begin_trajectory(const Job *job) {
  Run *run = job->run;
  const Action *action = job->action;
  Task *task = job->task;
  const Track *track =
      track_of_trajectory(run, action->target, &job->body->spot, &run->own_tracks[entity_of(run, job->body)]);
  if (!track->count) return true;
  task->progress = lesser(action->offset, track_length(track));
  task->side = 1;
  run->clock.has_new_plan = true;
  if (!isnan(action->time_scale) && !(is_timed(run, action) && has_usable_times(track))) {
    if (is_timed(run, action))
      ABANDON(run, "invalid-scenario", action->source, "The trajectory's times must all be given, and must not fall.");
    add_note(&run->notes, &run->error, NOTE_AMBIGUOUS, action->source,
             "The trajectory has no times, so its timing has no effect.");
  }
  if (is_driven(run, job->body, LATERAL)) return false;
  job->body->has_jumped = true;
  if (!is_timed(run, action) || is_driven(run, job->body, LONGITUDINAL)) {
    put_on_track(job, track);
    return false;
  }
  double skipped =
      action->offset > 0 ? point_along(track, trajectory_of(job), task->progress).time - track->items[0].time : 0;
  task->from = action->time_offset + (action->is_relative ? now(run) : 0) - skipped * action->time_scale;
  task->rate = fabs(job->body->speed) * action->time_scale;
  if (!job->body->is_placed) put_on_track(job, track);
  return keep_time(job, track);
}

bool continue_trajectory(const Job *job) {
  const Track *track = track_followed(job->run, job->body);
  Body *body = job->body;
  Task *task = job->task;
  if (!track) return true;
  double length = track_length(track);
  if (is_driven(job->run, body, LATERAL)) {
    task->progress =
        foot_on_track(track, body->spot.position, task->progress - SEARCH_REACH, task->progress + SEARCH_REACH).along;
    return task->progress >= length;
  }
  if (is_timed(job->run, job->action) && !is_driven(job->run, body, LONGITUDINAL)) return keep_time(job, track);
  TrackPoint here = point_along(track, trajectory_of(job), task->progress);
  double step = job->metres * facing_at(job, &here), beyond = task->progress + step;
  if (step != 0) task->side = step < 0 ? -1 : 1;
  bool goes_round = trajectory_of(job)->is_closed && length > 0;
  task->progress = goes_round ? beyond - length * floor(beyond / length) : clamp(beyond, 0, length);
  put_on_track(job, track);
  bool is_done = !goes_round && (step < 0 ? beyond <= 0 : beyond >= length && (step > 0 || length == 0));
  if (is_done) move_on_lane(job->run, body, copysign(beyond - task->progress, job->metres), 0);
  return is_done;
}
