// The strips of a region, what is known about each, and the mesh that is built on them.
//
// A strip is a span if the file declares a bridge there, or if it passes over another road or is near a strip that
// does. A span gets a deck and piers. Every other strip rests on earth, however high it lies, so a hill gets no stilts.
#pragma once

#include <xodr/unstable/supports.h>

#include "geom/rtree.h"
#include "terrain/clip.h"

// A road that lies at least this many metres under another passes beneath it.
#define MIN_HEADROOM 2.5
// A deck is this many metres deep. That is a little less than the deck of a declared bridge, which so hides it.
#define DECK_DEPTH 0.85
// A verge lies this many metres under its road's edge.
#define ROAD_THICKNESS 0.15
#define MAX_BANK_HEIGHT 25.0

// Edge `i` of a strip runs from its corner `i` to the next.
enum { RIGHT_EDGE, FRONT_EDGE, LEFT_EDGE, REAR_EDGE, EDGE_COUNT };

typedef struct {
  const xodr_strip *source;
  Vec3 corners[EDGE_COUNT]; // They run anticlockwise from the rear right.
  Vec3 middle, normal;
  Box box;
  bool is_own; // It lies in the region. The others only bear on those that do.
  bool is_near; // It lies in the region, or so near that its banks and piers must match those that do.
  bool is_over_road, is_span;
  double heights[EDGE_COUNT]; // Of the bank at each corner.
  bool is_open[EDGE_COUNT]; // No other road on earth goes on beyond this edge, so it needs a bank.
  double spreads[EDGE_COUNT]; // The share of its usual width that each bank has room for. At 0 it is a wall.
} Strip;

typedef struct {
  Vec3 position, normal;
  xodr_support_finish finish;
} Vertex;

typedef struct {
  Vec3 place; // On the road's surface.
  double height; // From there to the land.
  double girth; // As a share of the usual one.
  const Strip *strip;
} Pier;

struct xodr_supports {
  xodr_error error;
  Box region;
  ARRAY(Strip) strips;
  RTree index; // Of the strips.
  ARRAY(Vec3) underpasses; // Places on the land under bridges.
  ARRAY(Vec3) low_places; // Samples of the roads, which show how low the land of a plain is.
  ARRAY(Pier) piers;
  uint32_t pass, cursor; // The next step starts this pass at this strip.
  ARRAY(float) positions;
  ARRAY(int8_t) normals;
  ARRAY(uint32_t) indices;
  uint32_t first_bridge_index, first_earthwork_index;
};

typedef xodr_supports Site;

// A walk over the strips whose boxes come near another box in plan.
typedef struct {
  const Site *site;
  RTreeSearch search;
} Nearby;

void start_nearby(Nearby *nearby, const Site *site, const Box *box, double margin);
// Returns NULL after the last.
const Strip *next_nearby(Nearby *nearby);

// Returns the height of the strip's plane at a place, which may lie outside it.
double strip_height(const Strip *strip, Vec3 place);
bool strip_holds(const Strip *strip, Vec3 place);
// Returns the part of the strip that lies over an anticlockwise quad.
Convex strip_within(const Strip *strip, const Vec3 quad[4]);
// Returns the level unit vector that points away from the strip, at one of an edge's two corners.
Vec3 outwards_at(const Strip *strip, int edge, int corner);
// Returns another strip that holds the place, and is between `below` metres lower and `above` metres higher, or NULL.
const Strip *strip_at(const Site *site, const Strip *own, Vec3 place, double below, double above);

// Returns the share of the way along a line at which a place lies in plan, from 0 to 1.
double share_along(Vec3 from, Vec3 to, Vec3 place);

void add_underpass(Site *site, Vec3 place);
void add_land_under_bridge(Site *site, const Strip *strip);
// This needs all underpasses and low places to have been added.
double height_over_land(const Site *site, Vec3 place);

// The corners run anticlockwise seen from the front. Two of them may be the same.
void add_smooth_face(Site *site, const Vertex corners[4]);
// This one is of concrete.
void add_flat_face(Site *site, const Vec3 corners[4]);

// ---- The passes, in their order. Each sees all strips before the next starts.

void note_low_place(Site *site, Strip *strip);
void find_road_below(Site *site, Strip *strip);
void decide_span(Site *site, Strip *strip);
void place_flanking_piers(Site *site, Strip *strip);
void place_regular_piers(Site *site, Strip *strip);
void mesh_piers(Site *site); // This one runs once, and meshes the footings first.
void mesh_deck(Site *site, Strip *strip);
void measure_banks(Site *site, Strip *strip);
void mesh_banks(Site *site, Strip *strip);
