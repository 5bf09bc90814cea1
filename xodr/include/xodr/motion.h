// Tells from a vehicle's noisy fixes how fast it goes and which way it faces. It needs no map.
//
// A parked vehicle reads a speed of exactly 0 and keeps its heading. The noise is measured from the fixes themselves,
// so exact poses are followed without lag. One fix that does not fit is put aside until the next one confirms it.
#ifndef XODR_MOTION_H
#define XODR_MOTION_H

#include "match.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  double speed; // In metres a second, and never negative. It is NaN while the fixes' times are missing or implausible.
  double course; // The direction in which it moves, or last moved. It is NaN until it has moved.
  double heading; // The direction in which it faces, which opposes the course when reversing. NaN if nothing tells.
  bool is_parked; // Whether it has stood in one place for several fixes.
  bool is_stray; // Whether this fix was put aside. Everything else is then as it was.
  uint64_t reserved[4];
} xodr_motion;

typedef struct xodr_tracker xodr_tracker;

// Returns NULL when out of memory.
XODR_API xodr_tracker *xodr_tracker_create(void);
XODR_API void xodr_tracker_free(xodr_tracker *tracker);
// Takes the next fix, which needs a `time` to give a speed. `lane_heading` is the direction of traffic on the lane that
// it was matched to, or NaN unless that is one-way. Without a heading of its own, the vehicle faces along that lane,
// one way or the other. It allocates nothing, and fails with "invalid-argument" for a fix that is not finite.
XODR_API bool xodr_tracker_update(xodr_tracker *tracker, const xodr_fix *fix, double lane_heading, xodr_motion *out,
                                  xodr_error *error);
// Forgets the past, for a vehicle that has been put somewhere else.
XODR_API void xodr_tracker_reset(xodr_tracker *tracker);

#ifdef __cplusplus
}
#endif
#endif
