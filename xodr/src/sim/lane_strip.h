// A stretch of lanes around one place, as a row of points, on which the sensors find who is where.
#pragma once

#include "sim/world.h"

// A strip reaches at most this many metres ahead and behind.
#define STRIP_AHEAD 250.0
#define STRIP_BEHIND 100.0
enum { MAX_STRIP_POINTS = 141 };

typedef struct {
  Vec3 centre;
  Vec2 direction;
  double along, half_width; // `along` is in true metres from the strip's origin.
  Way way;
  double s;
} StripPoint;

typedef struct {
  StripPoint points[MAX_STRIP_POINTS];
  int first, origin, end; // These are indices. It is empty if `first` is `end`.
} LaneStrip;

// Lays the strip through a place on a way, which may run against its lane's traffic. A way of NONE leaves it empty.
// `route` may be NULL.
void lay_strip(const Map *map, const KnownRoute *route, Way way, double s, double behind, double ahead,
               LaneStrip *strip);

typedef struct {
  double along, lateral; // These are of the body's centre.
  double half_length; // The body reaches this far along the strip.
  Vec2 direction; // This is the strip's there.
  bool holds_centre, holds_part; // A part counts if it reaches far enough in to be in a car's way.
} StripPlace;

// The strip must not be empty. Beyond its ends it goes straight on, and holds nothing.
StripPlace place_on_strip(const LaneStrip *strip, const Footprint *body);

// Returns the lane for traffic that borders on a way, or NONE. Lanes without width are passed over.
Way traffic_beside(const Map *map, Way way, Side side, double s);
// Lists road users as find_road_users does, and then those boxes of the map's objects that stand in a lane.
// The sensor memory's `near` then holds all boxes within reach.
void find_lane_users(const Simulation *simulation, xodr_error *error, double reach, RoadUsers *users);
