// Puts noisy position fixes on the lanes for traffic: one by one for a live vehicle, or a whole trace at once.
//
// Unlike xodr_locate, it weighs each fix against the others and against how the lanes connect, and it allows
// for an error that drifts slowly, as a GNSS receiver's does. The functions fail with
// "invalid-argument" for a fix that is not finite, or with "out-of-memory".
#ifndef XODR_MATCH_H
#define XODR_MATCH_H

#include "xodr.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  double x, y;
  double z, heading; // They are NaN where unknown.
  double accuracy; // The standard deviation of x and of y; 0.5 m by default. More than 1 km counts as 1 km.
  double max_distance; // How far from a lane it may be. The default of NaN means 5 m, or four accuracies if more.
  double time; // In seconds. Where it is NaN or does not advance, it is guessed from the distance between fixes.
  uint64_t reserved[1];
} xodr_fix;

typedef struct {
  xodr_match match; // Its key is 0 where no lane for traffic is near.
  double confidence; // From 0 to 1.
  uint64_t reserved[2];
} xodr_matched_fix;

// Returns a fix at this point, with the defaults for everything else.
XODR_API xodr_fix xodr_fix_at(double x, double y);

// ---- A whole trace

// Finds the likeliest sequence of lanes, and writes one of `results` for each fix. `out` lists every lane that was
// driven, each linked to or beside the one before, with a 0 wherever the trace jumps.
XODR_API bool xodr_match_trace(const xodr_map *map, const xodr_fix *fixes, uint32_t fix_count,
                               xodr_matched_fix *results, xodr_keys *out, xodr_error *error);

// ---- A live vehicle

typedef struct xodr_matcher xodr_matcher;

// Returns NULL when out of memory. The map must outlive the matcher.
XODR_API xodr_matcher *xodr_matcher_create(const xodr_map *map);
XODR_API void xodr_matcher_free(xodr_matcher *matcher);
// Gives the likeliest lane, in the light of all fixes so far. It allocates nothing.
XODR_API bool xodr_matcher_update(xodr_matcher *matcher, const xodr_fix *fix, xodr_matched_fix *out, xodr_error *error);
// Forgets the past, for a vehicle that has been put somewhere else.
XODR_API void xodr_matcher_reset(xodr_matcher *matcher);

#ifdef __cplusplus
}
#endif
#endif
