// The kinds of vehicle in the traffic, and the two sizes that junctions are worked out for.
#pragma once

#include <xodr/sim.h>

// A set of kinds has a bit for each xodr_actor_kind.
typedef uint8_t Kinds;

enum {
  KIND_COUNT = XODR_ACTOR_CYCLIST + 1,
  FOR_CARS = 1 << XODR_ACTOR_CAR,
  FOR_CYCLISTS = 1 << XODR_ACTOR_CYCLIST,
  FOR_LARGE = 1 << XODR_ACTOR_TRUCK | 1 << XODR_ACTOR_BUS
};

// Cars and cyclists are small. Lorries and buses are large.
typedef enum { SMALL, LARGE, SIZE_COUNT } Size;

// No vehicle of a size is longer or wider than this many metres.
#define SMALL_LENGTH 4.9
#define SMALL_WIDTH 1.9
#define LARGE_LENGTH 11.0
#define LARGE_WIDTH 2.5
#define CYCLE_WIDTH 0.7

// A small vehicle has its centre on its line. A large one has two points on it, this share of its length before and
// behind its centre, so that it swings out of a bend about as far as it cuts in.
#define GUIDE_SHARE 0.34

static inline Size size_of_kind(xodr_actor_kind kind) { return FOR_LARGE >> kind & 1 ? LARGE : SMALL; }
static inline bool admits(Kinds kinds, xodr_actor_kind kind) { return kinds >> kind & 1; }
