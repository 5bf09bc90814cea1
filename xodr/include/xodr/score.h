// Judges how the ego of a run drives: what it did wrong, how far it came, and one score for both.
//
// Every run with an ego is judged as it is stepped. docs/scoring.md gives each rule with its thresholds.
#ifndef XODR_SCORE_H
#define XODR_SCORE_H

#include "sim.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- The score

// Only a run with a route finishes. From then on its score stays as it is, although the run can go on.
typedef enum { XODR_FINISH_NONE, XODR_FINISH_GOAL, XODR_FINISH_BLOCKED, XODR_FINISH_OFF_ROUTE } xodr_finish;

// Accelerations are in m/s² and jerks in m/s³. Both are smoothed, and none is negative.
typedef struct {
  double time, distance; // These many seconds and metres have been judged.
  double max_speed;
  double min_time_to_collision, min_headway; // Each is in seconds, and infinite if there never was one.
  double max_acceleration, max_braking, max_lateral_acceleration;
  double max_jerk, max_lateral_jerk;
  double rms_acceleration, rms_jerk; // These are the root mean squares, of both directions together.
  uint64_t reserved[8];
} xodr_measures;

typedef struct {
  double score; // It is 100 times the completion times the penalty.
  double completion; // This share of the route has been driven. It is 1 without a route.
  double penalty; // This is the product of all events' penalties.
  xodr_finish finish;
  uint32_t event_count;
  uint32_t unlisted_count; // This many events came after the first XODR_MAX_SCORE_EVENTS. Their penalties count too.
  xodr_measures measures;
  uint64_t reserved[8];
} xodr_score;

// Returns false in a run without an ego.
XODR_API bool xodr_get_score(const xodr_sim *sim, xodr_score *out);

// ---- Events

#define XODR_MAX_SCORE_EVENTS 1000U

// The first four happen in a moment, and the others last.
typedef enum {
  XODR_SCORE_COLLISION,
  XODR_SCORE_RED_LIGHT,
  XODR_SCORE_STOP_SIGN,
  XODR_SCORE_GIVE_WAY,
  XODR_SCORE_OFF_ROAD,
  XODR_SCORE_WRONG_DIRECTION,
  XODR_SCORE_SPEEDING,
  XODR_SCORE_BLOCKED,
  XODR_SCORE_OFF_ROUTE
} xodr_score_event_kind;

// What was done wrong. In a collision it was done by whoever is at fault.
typedef enum {
  XODR_CAUSE_NONE,
  XODR_CAUSE_STRUCK, // One drove into the other, and no rule below explains it.
  XODR_CAUSE_REAR_END,
  XODR_CAUSE_REVERSING,
  XODR_CAUSE_CUT_IN,
  XODR_CAUSE_WRONG_SIDE,
  XODR_CAUSE_RED_LIGHT,
  XODR_CAUSE_YELLOW_LIGHT,
  XODR_CAUSE_STOP_SIGN,
  XODR_CAUSE_PRIORITY, // The map gives the right of way to the other.
  XODR_CAUSE_TURN, // One turned across oncoming traffic that had a green light too.
  XODR_CAUSE_PEDESTRIAN // A pedestrian was crossing.
} xodr_cause;

typedef struct {
  xodr_score_event_kind kind;
  xodr_cause cause; // Only a collision, a light, a stop sign and giving way have one.
  double time; // It began then.
  xodr_point position; // The ego's centre was here.
  xodr_match lane; // Its key is 0 beside the lanes.
  double penalty; // It multiplies the score, so 1 costs nothing.
  double duration, distance; // A lasting event has gone on for these many seconds and metres.
  double speed; // This is the ego's, or its highest while the event lasted.
  bool is_ongoing; // The four numbers above may still change.
  bool is_at_fault; // It is false only for a collision that somebody else caused.
  uint32_t other; // This is the id of whoever was hit or not given way to, as in xodr_collision, or 0.
  xodr_actor_kind other_kind;
  uint32_t signal; // This is the key of the light or the stop sign, or 0.
  double relative_speed; // Only a collision has one.
  double speed_limit; // Only speeding has one. It is the limit where that began.
  // It is 0 until neither this event nor any before it can change, and then a hash of them all. A reader who keeps
  // events can tell by the last one that they still hold, also after the run was put back to another moment.
  uint64_t seal;
  uint64_t reserved[6];
} xodr_score_event;

// Gives one event, from index 0, in the order in which they were found. An event keeps its index.
XODR_API bool xodr_get_score_event(const xodr_sim *sim, uint32_t index, xodr_score_event *out);

#ifdef __cplusplus
}
#endif
#endif
