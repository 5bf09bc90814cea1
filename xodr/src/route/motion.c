// Decides which of a vehicle's fixes to believe, and which way it faces.
#include <xodr/motion.h>
#include <xodr/unstable/viewer.h>

#include "route/match_model.h"
#include "route/velocity.h"

// A receiver's fix may be sent again and again until there is a new one, which takes between these many seconds.
#define MIN_RENEWAL 0.01
#define MAX_RENEWAL 1.3
#define MIN_SECONDS 1e-4
// Times that give more metres a second than this are those of a replay, and the vehicle is taken to go at a usual
// speed.
#define TOP_SPEED 150.0
#define USUAL_SPEED 10.0
#define USUAL_SECONDS 0.1
#define TOP_REVERSING_SPEED 7.0
#define MAX_REVERSING_METRES 60.0 // One that has backed further beside the lanes was facing the other way all along.
#define WITH_TRAFFIC 0.7 // A course whose angle to the lane has a larger cosine than this is never reversing.
#define MISFIT_NOISE 1.3
#define PARKED_FIXES 5
#define MAX_STRAY 50.0 // A fix this many metres beyond the vehicle's reach is a new start.

struct xodr_tracker {
  bool has_started;
  xodr_fix last; // This is the last fix that was no repeat.
  double since, renewal; // The last position came at this time, and the one before it had lasted this long.
  bool was_repeated; // Whether the last position came more than once.
  uint32_t renewals; // This many positions in a row came more than once, and were then renewed.
  Vec2 stride; // With `interval`, it is the mean of the recent steps from fix to fix.
  double interval;
  uint32_t steps, standing_fixes;
  double reversed_metres;
  Sample stray; // It is valid while the motion says that the last fix was put aside.
  VelocityFilter filter;
  xodr_motion motion;
};

xodr_tracker *xodr_tracker_create(void) { return calloc(1, sizeof(xodr_tracker)); }

void xodr_tracker_free(xodr_tracker *tracker) { free(tracker); }

void xodr_tracker_reset(xodr_tracker *tracker) { *tracker = (xodr_tracker){0}; }

uint32_t xodr_tracker_size(void) { return sizeof(xodr_tracker); }

// Tells an old fix that is sent again from the exact pose of a vehicle that stands.
static bool is_repeat(xodr_tracker *tracker, const xodr_fix *fix) {
  bool is_same = fix->x == tracker->last.x && fix->y == tracker->last.y;
  double age = fix->time - tracker->since;
  if (!is_same) {
    tracker->renewals = tracker->was_repeated && age > MIN_RENEWAL && age < MAX_RENEWAL ? tracker->renewals + 1 : 0;
    tracker->renewal = age;
    tracker->since = fix->time;
  }
  tracker->was_repeated = is_same;
  return is_same && tracker->renewals > 1 && fabs(age) < 2 * tracker->renewal;
}

// Returns whether the recent times are plausible. A step that is far longer than those before is a jump, and says
// nothing.
static bool check_clock(xodr_tracker *tracker, Vec2 step, double seconds) {
  if (tracker->steps < 3 || tracker->motion.is_stray ||
      norm2(step.x, step.y) < 3 * norm2(tracker->stride.x, tracker->stride.y) + 10 * tracker->last.accuracy) {
    tracker->steps += tracker->steps < 10;
    double rate = 1.0 / tracker->steps;
    tracker->stride = (Vec2){mix(tracker->stride.x, step.x, rate), mix(tracker->stride.y, step.y, rate)};
    tracker->interval = mix(tracker->interval, clamp(seconds, 0, PAUSE_SECONDS), rate);
  }
  return norm2(tracker->stride.x, tracker->stride.y) < TOP_SPEED * tracker->interval;
}

// Returns whether the vehicle has been put somewhere else. A sample that does not fit waits for the next one.
static bool take_sample(xodr_tracker *tracker, Sample sample) {
  VelocityFilter *filter = &tracker->filter;
  bool follows_stray = tracker->motion.is_stray;
  Sample skipping = sample;
  skipping.seconds += follows_stray ? tracker->stray.seconds : 0;
  bool fits = is_foreseen(filter, &skipping);
  tracker->motion.is_stray = !fits && !follows_stray;
  if (fits) {
    add_sample(filter, &skipping);
  } else if (follows_stray) {
    jump_to(filter, &tracker->stray);
    if (is_foreseen(filter, &sample)) add_sample(filter, &sample);
    else jump_to(filter, &sample);
  }
  // Where fixes often do not fit, they are noisier than they seemed.
  if (!fits) filter->noise *= MISFIT_NOISE;
  tracker->stray = sample;
  return !fits && follows_stray;
}

// It is false if either is NaN.
static bool opposes(double a, double b) { return cos(a - b) < 0; }

// A vehicle cannot turn on the spot, so one that slowly moves against its heading is reversing.
static double heading_of(xodr_tracker *tracker, double lane_heading, double speed, double seconds) {
  const xodr_motion *motion = &tracker->motion;
  bool is_on_lane = !isnan(lane_heading);
  if (motion->is_parked && !isnan(motion->heading)) return motion->heading;
  double before = or_else(motion->heading, lane_heading), faces = before;
  if (speed > 0) {
    bool goes_with_traffic = cos(motion->course - lane_heading) > WITH_TRAFFIC;
    bool reverses = opposes(motion->course, before) && speed < TOP_REVERSING_SPEED && !goes_with_traffic &&
                    (is_on_lane || tracker->reversed_metres < MAX_REVERSING_METRES);
    tracker->reversed_metres = reverses ? tracker->reversed_metres + speed * seconds : 0;
    faces = motion->course + PI * reverses;
  }
  return is_on_lane ? lane_heading + PI * opposes(faces, lane_heading) : faces;
}

static void track(xodr_tracker *tracker, const xodr_fix *fix, double lane_heading) {
  xodr_motion *motion = &tracker->motion;
  Vec2 step = {fix->x - tracker->last.x, fix->y - tracker->last.y};
  double seconds = or_else(fix->time - tracker->last.time, 0);
  Sample sample = {{fix->x, fix->y}, greater(seconds, MIN_SECONDS), fix->accuracy};
  bool is_timed = true, has_jumped = false;
  double reach = MAX_STRAY + 10 * fix->accuracy + TOP_SPEED / 2 * sample.seconds;
  if (!tracker->has_started || norm2(step.x, step.y) > reach) {
    *tracker = (xodr_tracker){.motion = {.course = NAN, .heading = NAN}};
    start_velocity(&tracker->filter, &sample);
  } else if (is_repeat(tracker, fix)) {
    return;
  } else {
    is_timed = check_clock(tracker, step, seconds);
    if (!is_timed) sample.seconds = greater(norm2(tracker->stride.x, tracker->stride.y) / USUAL_SPEED, USUAL_SECONDS);
    // Fixes that come too seldom to follow the manoeuvres give the mean velocity between them.
    if (sample.seconds > PAUSE_SECONDS) {
      start_velocity(&tracker->filter, &(Sample){{tracker->last.x, tracker->last.y}, 0, fix->accuracy});
      motion->is_stray = false;
    }
    has_jumped = take_sample(tracker, sample);
  }
  tracker->has_started = true;
  tracker->last = *fix;
  if (motion->is_stray) return;
  Vec2 velocity = tracker->filter.velocity;
  double speed = norm2(velocity.x, velocity.y);
  tracker->standing_fixes = speed > 0 || has_jumped ? 0 : tracker->standing_fixes + !motion->is_parked;
  motion->is_parked = tracker->standing_fixes >= PARKED_FIXES;
  motion->speed = is_timed ? speed : NAN;
  if (speed > 0) motion->course = atan2(velocity.y, velocity.x);
  // Until it has moved, and where it has been put down, the lane knows best.
  if (!isnan(lane_heading) && !motion->is_parked && (isnan(motion->course) || has_jumped)) motion->heading = NAN;
  double heading = heading_of(tracker, lane_heading, speed, sample.seconds);
  if (!isnan(heading)) motion->heading = wrap_angle(heading);
}

bool xodr_tracker_update(xodr_tracker *tracker, const xodr_fix *fix, double lane_heading, xodr_motion *out,
                         xodr_error *error) {
  xodr_fix completed;
  error = CLEARED(error);
  if (!complete_fix(error, fix, &completed) || !require(error, !isinf(lane_heading), "A heading must be finite."))
    return false;
  double before = tracker->has_started ? tracker->motion.heading : NAN;
  track(tracker, &completed, lane_heading);
  if (!isnan(fix->heading) && !(tracker->motion.is_stray && opposes(fix->heading, before)))
    tracker->motion.heading = fix->heading;
  *out = tracker->motion;
  return true;
}
