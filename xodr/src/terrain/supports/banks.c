// Puts earth under the strips that are no spans. From each open edge a verge and a slope lead down to the land. Where
// that would cover a lower road the bank is steeper, and at last a retaining wall.
#include "terrain/supports/site.h"

#define RUN 1.8 // A slope is this many times as wide as it is high.
#define MIN_SLOPE_SPREAD 0.3 // A bank with less than this share of its usual width is a wall.
// A bank's ground plan widens by this share of its reach at each side, since roads bend.
#define SPLAY 0.2

// These are in metres.
#define VERGE 1.5
#define FULL_VERGE_HEIGHT 1.5 // A lower bank has a narrower verge, so that it tapers away.
#define LOW_BANK 0.5
#define TUCK 0.04 // A bank starts this far under the road, since a strip's edge is a chord of the road's.
#define PROBE 0.25 // What lies this far beyond an edge is its neighbour.
#define ROAD_CLEARANCE 0.3 // A bank is down at a lower road's height this far before it.
#define SAME_CORNER 0.1
#define MAX_STEP_UP 1.0 // A neighbour that is higher by more than this stands on a bank of its own.

// An edge is closed where a road on earth goes on at its level, and where it lies within a road that is a little lower.
static bool is_closed_at(const Site *site, const Strip *strip, Vec3 place, Vec3 out) {
  Vec3 beyond = moved(place, out, PROBE);
  const Strip *other = strip_at(site, strip, beyond, ROAD_THICKNESS, MAX_STEP_UP);
  if (other && !other->is_span) return true;
  other = strip_at(site, strip, beyond, MIN_HEADROOM, -ROAD_THICKNESS);
  return other && strip_holds(other, moved(place, out, -PROBE));
}

static bool is_open(const Site *site, const Strip *strip, int edge) {
  static const double SHARES[] = {0.5, 0.04, 0.96};
  int next = (edge + 1) % EDGE_COUNT;
  Vec3 from = strip->corners[edge], to = strip->corners[next];
  if (plan_distance(from, to) < TUCK || strip->heights[edge] + strip->heights[next] == 0) return false;
  for (size_t i = 0; i < LENGTH_OF(SHARES); i++) {
    if (!is_closed_at(site, strip, between(from, to, SHARES[i]), outwards_at(strip, edge, edge))) return true;
  }
  return false;
}

// Returns the widest spread at which the bank of an edge stays under a part of another road.
static double spread_under(Vec3 from, Vec3 to, const Convex *part) {
  double spread = 1, length = plan_distance(from, to), drops[MAX_CLIPPED], distances[MAX_CLIPPED];
  for (uint32_t i = 0; i < part->count; i++) {
    Vec3 point = part->points[i];
    drops[i] = mix(from.z, to.z, share_along(from, to, point)) - ROAD_THICKNESS - point.z;
    distances[i] = -side_of(from, to, point) / length - ROAD_CLEARANCE;
  }
  for (uint32_t i = 0; i < part->count; i++) {
    uint32_t next = (i + 1) % part->count;
    if (drops[i] > 0) spread = lesser(distances[i] / (VERGE + RUN * drops[i]), spread);
    // The verge must also end before the place where the other road falls below it.
    if (drops[i] * drops[next] < 0)
      spread = lesser(mix(distances[i], distances[next], drops[i] / (drops[i] - drops[next])) / VERGE, spread);
  }
  return greater(spread, 0);
}

static double room_for_bank(const Site *site, const Strip *strip, int edge) {
  int next = (edge + 1) % EDGE_COUNT;
  Vec3 from = strip->corners[edge], to = strip->corners[next];
  double reach = VERGE + RUN * greater(strip->heights[edge], strip->heights[next]) + ROAD_CLEARANCE;
  Vec3 along = scaled(unit((Vec3){to.x - from.x, to.y - from.y, 0}), reach), out = {along.y, -along.x, 0};
  // Where two banks meet at a corner, each answers for half of the ground between them.
  double splay_back = strip->is_open[(edge + EDGE_COUNT - 1) % EDGE_COUNT] ? 1 : SPLAY;
  double splay_on = strip->is_open[next] ? 1 : SPLAY;
  const Vec3 plan[] = {from, moved(add(from, out), along, -splay_back), moved(add(to, out), along, splay_on), to};
  Box box = empty_box();
  for (int i = 0; i < 4; i++) box_include(&box, plan[i]);
  double spread = 1;
  Nearby nearby;
  start_nearby(&nearby, site, &box, 0);
  for (const Strip *other = next_nearby(&nearby); other && spread > 0; other = next_nearby(&nearby)) {
    if (other == strip || other->box.min.z > box.max.z - ROAD_THICKNESS) continue;
    Convex part = strip_within(other, plan);
    spread = lesser(spread_under(from, to, &part), spread);
  }
  return spread;
}

void measure_banks(Site *site, Strip *strip) {
  if (strip->is_span || !strip->is_near) return;
  for (int i = 0; i < EDGE_COUNT; i++)
    strip->heights[i] = clamp(height_over_land(site, strip->corners[i]) - ROAD_THICKNESS, 0, MAX_BANK_HEIGHT);
  for (int edge = 0; edge < EDGE_COUNT; edge++) strip->is_open[edge] = is_open(site, strip, edge);
  for (int edge = 0; edge < EDGE_COUNT; edge++)
    strip->spreads[edge] = strip->is_open[edge] ? room_for_bank(site, strip, edge) : 1;
}

// All banks that meet at a corner take the narrowest spread among them there, so that they join.
static double spread_at(const Site *site, Vec3 corner) {
  double spread = 1;
  Nearby nearby;
  start_nearby(&nearby, site, &(Box){corner, corner}, SAME_CORNER);
  for (const Strip *other = next_nearby(&nearby); other; other = next_nearby(&nearby)) {
    for (int i = 0; i < EDGE_COUNT && other->is_near && !other->is_span; i++) {
      if (xodr_distance(other->corners[i], corner) < SAME_CORNER)
        spread = lesser(lesser(other->spreads[i], other->spreads[(i + EDGE_COUNT - 1) % EDGE_COUNT]), spread);
    }
  }
  return spread;
}

// A bank's cross-section.
typedef struct {
  Vec3 edge;
  Vertex inner, brow, foot; // The verge runs from the first to the second, and the slope on to the third.
  double spread;
} Profile;

static Profile profile_at(const Site *site, const Strip *strip, int edge, int corner) {
  Vec3 at = strip->corners[corner], out = outwards_at(strip, edge, corner), up = {0, 0, 1};
  Vec3 inner = raised(moved(at, out, -TUCK), -ROAD_THICKNESS);
  double spread = spread_at(site, at), height = strip->heights[corner];
  Vec3 brow = moved(inner, out, spread * VERGE * lesser(height / FULL_VERGE_HEIGHT, 1)),
       normal = unit(raised(out, spread * RUN));
  return (Profile){moved(at, out, -TUCK),
                   {inner, up},
                   {brow, normal},
                   {raised(moved(brow, out, spread * RUN * height), -height), normal},
                   spread};
}

static void join_profiles(Site *site, Profile *from, Profile *to) {
  bool is_wall = from->spread + to->spread < 2 * MIN_SLOPE_SPREAD;
  for (int i = 0; i < 2; i++) {
    Profile *profile = i ? to : from;
    profile->inner.finish = profile->brow.finish = is_wall ? XODR_FINISH_CONCRETE : XODR_FINISH_EARTH;
    profile->foot.finish = is_wall ? XODR_FINISH_CONCRETE : XODR_FINISH_TOE;
    // A bank that has tapered away is all toe.
    if (!is_wall && profile->brow.position.z - profile->foot.position.z < LOW_BANK)
      profile->inner.finish = profile->brow.finish = XODR_FINISH_TOE;
  }
  add_flat_face(site, (const Vec3[]){from->edge, from->inner.position, to->inner.position, to->edge});
  add_smooth_face(site, (const Vertex[]){from->inner, from->brow, to->brow, to->inner});
  add_smooth_face(site, (const Vertex[]){from->brow, from->foot, to->foot, to->brow});
}

void mesh_banks(Site *site, Strip *strip) {
  for (int edge = 0; edge < EDGE_COUNT && strip->is_own; edge++) {
    if (!strip->is_open[edge]) continue;
    int next = (edge + 1) % EDGE_COUNT;
    Profile from = profile_at(site, strip, edge, edge), to = profile_at(site, strip, edge, next);
    join_profiles(site, &from, &to);
    if (!strip->is_open[next]) continue;
    Profile round_corner = profile_at(site, strip, next, next);
    join_profiles(site, &to, &round_corner);
  }
}
