// Decides which strips are spans, and gives those a deck with parapets.
#include "geom/polygon.h"
#include "terrain/supports/site.h"

// A strip passes over a road if it covers this many square metres of it. Roads side by side may overlap by less.
#define MIN_OVERLAP 0.5
// A span goes on for this many metres past the road below, which leaves room for the slope of the abutment.
#define SIDE_SPAN 15.0

// These sizes of a deck's cross-section are in metres.
#define PARAPET_HEIGHT 0.8
#define PARAPET_WIDTH 0.3
#define FASCIA_DEPTH 0.35
#define OVERHANG 1.4 // The underside slopes up to the fascia over this width, or over a quarter of the road's.
// A road that is within this many metres in height, and as near as one of the probes, leaves no room for a parapet.
#define SAME_LEVEL 1.0
// The further probes are for the holes in a junction, which are paved.
static const double PROBES[] = {0.15, 0.6, 3, 6};
enum { PROBES_OUTSIDE_JUNCTIONS = 2 };

void find_road_below(Site *site, Strip *strip) {
  Nearby nearby;
  start_nearby(&nearby, site, &strip->box, 0);
  for (const Strip *other = next_nearby(&nearby); other; other = next_nearby(&nearby)) {
    if (strip->box.max.z - other->box.min.z < MIN_HEADROOM) continue;
    Convex part = strip_within(other, strip->corners);
    if (part.count < 3) continue;
    double covered = fabs(polygon_area(part.points, part.count));
    // A strip may be so short that all of it covers little.
    if (covered <= lesser(MIN_OVERLAP, polygon_area(strip->corners, EDGE_COUNT) / 4) ||
        strip_height(strip, part.points[0]) - part.points[0].z < MIN_HEADROOM)
      continue;
    strip->is_over_road = true;
    add_underpass(site, part.points[0]);
  }
}

void decide_span(Site *site, Strip *strip) {
  strip->is_span = strip->is_over_road || strip->source->is_bridge;
  if (strip->source->is_bridge && !strip->is_over_road) add_land_under_bridge(site, strip);
  Nearby nearby;
  start_nearby(&nearby, site, &(Box){strip->middle, strip->middle}, SIDE_SPAN);
  for (const Strip *other = next_nearby(&nearby); other && !strip->is_span; other = next_nearby(&nearby)) {
    strip->is_span = other->is_over_road && plan_distance(other->middle, strip->middle) < SIDE_SPAN &&
                     fabs(other->middle.z - strip->middle.z) < MIN_HEADROOM / 2 + SAME_LEVEL / 2;
  }
}

static bool has_parapet(const Site *site, const Strip *strip, int edge) {
  if (strip->source->is_bridge) return false;
  size_t probes = strip->source->is_in_junction ? LENGTH_OF(PROBES) : PROBES_OUTSIDE_JUNCTIONS;
  for (int quarter = 0; quarter < 4; quarter++) {
    Vec3 place = between(strip->corners[edge], strip->corners[edge + 1], (quarter + 0.5) / 4);
    for (size_t i = 0; i < probes; i++) {
      if (strip_at(site, strip, moved(place, outwards_at(strip, edge, edge), PROBES[i]), SAME_LEVEL, SAME_LEVEL))
        return false;
    }
  }
  return true;
}

// The points of half a cross-section run from the road's edge, over any parapet, to the level part of the underside.
enum { ROAD_EDGE, PARAPET_INSIDE, PARAPET_OUTSIDE, FASCIA_FOOT, UNDERSIDE, PROFILE_POINTS };

static void profile_at(const Strip *strip, int edge, int corner, bool is_walled, Vec3 profile[PROFILE_POINTS]) {
  Vec3 at = strip->corners[corner], opposite = strip->corners[EDGE_COUNT - 1 - corner];
  Vec3 outside = moved(at, outwards_at(strip, edge, corner), is_walled ? PARAPET_WIDTH : 0);
  double top = is_walled ? PARAPET_HEIGHT : 0, width = plan_distance(at, opposite);
  profile[ROAD_EDGE] = raised(at, is_walled ? -FASCIA_DEPTH : 0);
  profile[PARAPET_INSIDE] = raised(at, top);
  profile[PARAPET_OUTSIDE] = raised(outside, top);
  profile[FASCIA_FOOT] = raised(outside, -FASCIA_DEPTH);
  profile[UNDERSIDE] = raised(between(at, opposite, OVERHANG / greater(width, 4 * OVERHANG)), -DECK_DEPTH);
}

static void add_concrete(Site *site, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  add_flat_face(site, (const Vec3[]){a, b, c, d});
}

void mesh_deck(Site *site, Strip *strip) {
  if (!strip->is_span || !strip->is_own) return;
  Vec3 profiles[EDGE_COUNT][PROFILE_POINTS]; // One for each corner.
  for (int edge = RIGHT_EDGE; edge <= LEFT_EDGE; edge += 2) {
    bool is_walled = has_parapet(site, strip, edge);
    Vec3 *from = profiles[edge], *to = profiles[edge + 1];
    profile_at(strip, edge, edge, is_walled, from);
    profile_at(strip, edge, edge + 1, is_walled, to);
    for (int i = 0; i + 1 < PROFILE_POINTS; i++) add_concrete(site, from[i], from[i + 1], to[i + 1], to[i]);
    add_concrete(site, from[ROAD_EDGE], from[FASCIA_FOOT], from[PARAPET_OUTSIDE], from[PARAPET_INSIDE]);
    add_concrete(site, to[ROAD_EDGE], to[PARAPET_INSIDE], to[PARAPET_OUTSIDE], to[FASCIA_FOOT]);
  }
  add_concrete(site, profiles[3][UNDERSIDE], profiles[2][UNDERSIDE], profiles[1][UNDERSIDE], profiles[0][UNDERSIDE]);
  for (int edge = FRONT_EDGE; edge <= REAR_EDGE; edge += 2) {
    int next = (edge + 1) % EDGE_COUNT;
    Vec3 from = strip->corners[edge], to = strip->corners[next];
    Vec3 beyond = moved(between(from, to, 0.5), outwards_at(strip, edge, edge), PROBES[0]);
    if (!strip_at(site, strip, beyond, SAME_LEVEL, SAME_LEVEL))
      add_concrete(site, from, profiles[edge][UNDERSIDE], profiles[next][UNDERSIDE], to);
  }
}
