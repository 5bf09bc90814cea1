// Turns trajectories into lines of points, and finds places on those.
#pragma once

#include "scenario/play/run.h"

// `spots` has one for each vertex that has a position. A clothoid without one starts at `start`, which may be NULL. The
// track must be empty, and is so again after a failure.
void lay_track(Run *run, const Trajectory *trajectory, const Spot *spots, const Spot *start, Track *track);
// Returns the track that a body is following, or NULL.
const Track *track_followed(const Run *run, const Body *body);

static inline double track_length(const Track *track) { return track->items[track->count - 1].along; }
// The distance is clamped to the track.
TrackPoint point_along(const Track *track, const Trajectory *trajectory, double along);
// Returns how far along the track it is at a time, which is clamped. `speed` gets the metres for each unit of time.
double along_at_time(const Track *track, double time, double *speed);

// A point as seen from a track, which goes straight on beyond its ends.
typedef struct {
  double along, left;
  double tangent;
} TrackFoot;

// Searches from one distance along the track to another.
TrackFoot foot_on_track(const Track *track, Vec3 point, double from, double to);
