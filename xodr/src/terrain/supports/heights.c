// Estimates how high a road lies above the land. A map has no land, so only its other roads can tell: those that pass
// under a bridge, and those nearby that are lower than any grade explains. A road with neither lies on the land.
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
  double height = 0;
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
