// All that the judge of a run remembers. It *looks* at the run about ten times a second, whatever the tick is.
#pragma once

#include <xodr/graph.h>
#include <xodr/score.h>

#include "route/ways.h"
#include "traffic/footprint.h"

enum { MAX_GUESSES = 8, MAX_WATCHES = 24, MAX_NOTES = 48, PATH_POINTS = 42 };
enum { FIRST_LASTING = XODR_SCORE_OFF_ROAD, EVENT_KINDS = XODR_SCORE_OFF_ROUTE + 1 };

// A lane that a vehicle may be following. Where lanes overlap, there are several.
typedef struct {
  Way way;
  double s;
  Vec2 direction; // The way has this direction there.
  double misfit; // It grows with how far the vehicle has lately been from the lane's middle and direction.
  Way via; // The vehicle came by this way of another road, `since_via` metres ago. It is NONE once that is far behind.
  double since_via;
} Guess;

// The one that fits best is first.
typedef struct {
  Guess items[MAX_GUESSES];
  uint32_t count;
} Guesses;

// How the ego stands on the map.
typedef struct {
  Guesses guesses;
  Guess own; // This is the best guess, or else the nearest lane of its road that runs its way. Its way may be NONE.
  Vec3 to_own; // If the ego is beside that lane, this leads to the lane's middle.
  bool is_on_road, is_in_junction;
  bool is_opposed; // All lanes for traffic at its place run against it.
  double drift; // It moves to the left of its lane at this many m/s.
  double shift; // It has lately moved this many metres to the left of its lane.
  double reversed; // It has backed this many metres since it last drove forwards.
  double overtaking; // It has been in an oncoming lane for this many seconds with nobody to pass.
} Whereabouts;

typedef struct {
  Vec2 direction;
  double length;
} PathLeg;

// The middle of the lanes ahead of the ego, at even steps.
typedef struct {
  Vec3 points[PATH_POINTS];
  PathLeg legs[PATH_POINTS - 1]; // Each leads from a point to the next, in plan.
  uint32_t count;
  Way first;
  double odometer; // The ego had come this far when the path was laid.
} LanePath;

// A light's stop line that the ego is coming to.
typedef struct {
  uint32_t line;
  xodr_light shown; // The light showed this when the ego's front was last before the line.
  bool could_stop; // The ego has been able to stop at some moment since the light was green.
} Watch;

typedef struct {
  Watch watches[MAX_WATCHES];
  uint32_t watch_count;
  bool is_held; // A light just ahead is not green.
  bool is_at_line; // There is a stop line of any kind just ahead.
  // The odometer read this when the ego last stood still, passed a stop sign, and ran a light.
  double stood_at, passed_sign_at, ran_light_at;
  // Where a lane with a red light overlaps one with a green light, the event waits until it is clear which the ego
  // took.
  bool is_in_doubt;
  xodr_score_event doubtful;
  Way red_way, green_way;
} LineMemory;

typedef enum {
  NOTE_IN_VIEW, // It is in the ego's path, and the ego has had room to stop for it.
  NOTE_CROSSING, // It is a pedestrian who was crossing while the ego could still stop.
  NOTE_CUT_OFF, // The ego moved into its lane, too close ahead of it.
  NOTE_WRONGED, // The ego did not give way to it.
  NOTE_HIT
} NoteKind;

// Something that held of another road user at `time`.
typedef struct {
  uint32_t id;
  NoteKind kind;
  xodr_cause cause;
  double time;
} Note;

// An offence that lasts. It is listed only once it has lasted long enough.
typedef struct {
  bool has_begun, is_listed;
  uint32_t index; // It has this place among the events, or NONE if they were full.
  double extent; // Its penalty grows with these metres.
  xodr_score_event event;
} Offence;

typedef struct {
  double reached; // The ego has come to this many metres along the route.
  double skipped; // This many of them do not count.
  double away; // It is this many metres from the route.
  bool is_lost; // It was not near the route when that was last searched.
  double searched_at; // The odometer read this then.
} Progress;

// The two stages of a low-pass filter.
typedef struct {
  double first, second;
} Smoother;

typedef struct {
  double speed, side_speed, heading; // The ego had these at the last look.
  Smoother along, across;
  double acceleration_squares, jerk_squares; // These are integrals over time.
} Comfort;

typedef struct {
  Vec3 place; // The ego has been near this place since `since`.
  double since;
  double unexcused; // It had no reason to wait for this many of those seconds.
  double moved_at; // It last drove at this time.
} Standstill;

// It holds no pointers, so a copy saves it.
typedef struct {
  uint32_t ticks_per_look, ticks_left;
  uint64_t looks;
  double period; // This many seconds lie between two looks.
  Vec3 was_at; // The ego's centre was here at the last look.
  double moved; // It has come this many metres since.
  xodr_finish finish;
  xodr_measures measures; // Its distance is the odometer.
  double penalty; // This is the product for the events that are over.
  uint32_t unlisted_count, sealed_count;
  double last_found[EVENT_KINDS]; // An event of each kind was last found at this time.
  Offence offences[EVENT_KINDS - FIRST_LASTING];
  Note notes[MAX_NOTES];
  Whereabouts where;
  LanePath path;
  double room_ahead; // The nearest road user in the ego's path is this many metres from its front.
  LineMemory lines;
  Progress progress;
  Comfort comfort;
  Standstill standstill;
} ScoreState;

// A point of the route, this many metres from its start.
typedef struct {
  double along;
  Vec3 position;
} Milestone;

typedef struct {
  ScoreState state;
  ARRAY(xodr_score_event) events;
  ARRAY(Milestone) route;
} Score;
