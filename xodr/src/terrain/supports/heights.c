// Estimates how high a road lies above the land. A map has no land, so only its other roads can tell: those that pass
// under a bridge, those nearby that are lower than any grade explains, and on a plain all that are clearly lower.
#include "terrain/supports/site.h"

// The land is level round an underpass at first, and then rises with the cube of the distance. So the banks of a ramp
// go on until it has come down, and those of a road that climbs on up a hill come to an end.
#define UNDERPASS_REACH 230.0
// Two places under bridges count as one if they are nearer than this many metres.
#define UNDERPASS_SPACING 10.0
// The land under a declared bridge is as low as the lowest road within this many metres.
#define BRIDGE_REACH 120.0

// A road that is lower by up to this for each metre of distance is on the same hillside. From twice that, the whole
// difference in height counts.
#define NATURAL_GRADE 0.12
// A neighbour counts within this many metres, and less and less over the last of those.
#define NEIGHBOUR_REACH 50.0
#define NEIGHBOUR_FADE 20.0

// A map is a plain if its heights differ by less than the first of these, in metres, and hilly from the second.
#define PLAIN_RELIEF 20.0
#define HILLY_RELIEF 30.0
// A plain slopes by up to this for each metre, as far as the reach of an underpass. A road must be the first of these
// many metres above it to count as raised, and from the second all its height counts.
#define PLAIN_GRADE 0.005
#define MIN_RISE 2.0
#define FULL_RISE 3.0
#define PLAIN_FADE 50.0 // A low place counts less and less over the last so many metres of its reach.
// Of two places on a plain that are nearer than this many metres, and about as low, one is enough.
#define LOW_PLACE_SPACING 25.0
#define LOW_PLACE_STEP 0.25

_Static_assert((int)UNDERPASS_REACH < XODR_SUPPORT_REACH, "a region must see every underpass that bears on it");

void add_underpass(Site *site, Vec3 place) {
  FOR_RANGE(i, SINCE(site->underpasses, 0)) {
    Vec3 other = site->underpasses.items[i];
    if (plan_distance(other, place) < UNDERPASS_SPACING && other.z < place.z + MIN_HEADROOM) return;
  }
  PUSH(&site->error, site->underpasses, place);
}

void add_land_under_bridge(Site *site, const Strip *strip) {
  Vec3 place = strip->middle;
  Nearby nearby;
  start_nearby(&nearby, site, &strip->box, BRIDGE_REACH);
  for (const Strip *other = next_nearby(&nearby); other; other = next_nearby(&nearby))
    place.z = lesser(other->middle.z, place.z);
  add_underpass(site, place);
}

// Returns how surely the map lies on a plain, from 0 to 1.
static double flatness(const Site *site) {
  return clamp((HILLY_RELIEF - (site->region.max.z - site->region.min.z)) / (HILLY_RELIEF - PLAIN_RELIEF), 0, 1);
}

void note_low_place(Site *site, Strip *strip) {
  Vec3 place = strip->middle;
  if (flatness(site) == 0 || place.z > site->region.max.z - MIN_RISE) return;
  // Strips that follow each other lie near each other, so the latest places are tried first.
  for (uint32_t i = site->low_places.count; i-- > 0;) {
    Vec3 other = site->low_places.items[i];
    if (other.z < place.z + LOW_PLACE_STEP && plan_distance(other, place) < LOW_PLACE_SPACING) return;
  }
  PUSH(&site->error, site->low_places, place);
}

static double height_over_plain(const Site *site, Vec3 place) {
  double height = 0;
  for (uint32_t i = 0; i < site->low_places.count && place.z > site->region.min.z + MIN_RISE; i++) {
    Vec3 low = site->low_places.items[i];
    if (place.z - low.z <= greater(height, MIN_RISE)) continue;
    double distance = plan_distance(low, place), weight = clamp((UNDERPASS_REACH - distance) / PLAIN_FADE, 0, 1);
    height = greater(weight * (place.z - low.z - PLAIN_GRADE * distance), height);
  }
  return flatness(site) * height * clamp((height - MIN_RISE) / (FULL_RISE - MIN_RISE), 0, 1);
}

static double height_over_neighbour(const Strip *other, Vec3 place) {
  double height = 0;
  for (int edge = RIGHT_EDGE; edge <= LEFT_EDGE; edge += 2) {
    Vec3 from = other->corners[edge], to = other->corners[edge + 1];
    Vec3 nearest = between(from, to, share_along(from, to, place));
    double drop = place.z - nearest.z, distance = plan_distance(place, nearest);
    double weight = clamp((NEIGHBOUR_REACH - distance) / NEIGHBOUR_FADE, 0, 1);
    height = greater(weight * lesser(2 * (drop - NATURAL_GRADE * distance), drop), height);
  }
  return height;
}

double height_over_land(const Site *site, Vec3 place) {
  double height = height_over_plain(site, place);
  FOR_RANGE(i, SINCE(site->underpasses, 0)) {
    Vec3 below = site->underpasses.items[i];
    double share = plan_distance(below, place) / UNDERPASS_REACH;
    double drop = place.z - below.z;
    if (share < 1) height = greater(drop - greater(drop, MAX_BANK_HEIGHT) * share * share * share, height);
  }
  Nearby nearby;
  start_nearby(&nearby, site, &(Box){place, place}, NEIGHBOUR_REACH);
  for (const Strip *other = next_nearby(&nearby); other; other = next_nearby(&nearby)) {
    if (place.z - other->box.min.z > greater(height, ROAD_THICKNESS))
      height = greater(height_over_neighbour(other, place), height);
  }
  return height;
}
