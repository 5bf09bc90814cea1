// Turns trajectories into lines of points, and finds places on those.
#pragma once

#include "scenario/play/run.h"

// Returns a trajectory's track, which is either the run's own or `spare`. The caller frees the items of that. A
// clothoid without a position starts at `start`, which may be NULL. The track is empty after a failure.
const Track *track_of_trajectory(Run *run, uint32_t index, const Spot *start, Track *spare);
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
