#include "sim/lane_strip.h"

#include "guide/memos.h"

// All of these are in metres.
#define MIN_LANE_WIDTH 1.5 // A narrower lane is no neighbour,
#define NO_WIDTH 0.2 // and one that is narrower than this is not even in between.
#define INTRUSION 0.3 // A body is in a lane once it reaches this far into it.
#define MIN_CHORD 0.01

static StripPoint strip_point(const Map *map, Way way, double s) {
  CrossSection cross;
  cross_section_at(map, way_section(map, way), s, &cross);
  uint32_t slot = way / 2 - cross.section->lanes.first;
  return (StripPoint){lane_surface(map, &cross, slot, lane_middle(&cross, slot)),
                      xodr_vec2_scale(cross.frame.direction, way_sign(way)),
                      0,
                      lane_width(&cross, slot) / 2,
                      way,
                      s};
}

// Adds points on one side of the origin, and returns the index of the last. `step` is 1 ahead, and -1 behind.
static int extend_strip(LaneStrip *strip, LaneWalk walk, int step, double metres) {
  int last = strip->origin;
  for (int left = (int)(metres / XODR_SENSOR_SPACING); left > 0 && walk_on(&walk, XODR_SENSOR_SPACING); left--) {
    const StripPoint *before = &strip->points[last];
    StripPoint *point = &strip->points[last += step];
    *point = strip_point(walk.map, walk.way ^ (step < 0), walk.s);
    point->along = before->along + step * plan_distance(before->centre, point->centre);
  }
  return last;
}

void lay_strip(const Map *map, const KnownRoute *route, Way way, double s, double behind, double ahead,
               LaneStrip *strip) {
  strip->first = strip->origin = strip->end = (int)(STRIP_BEHIND / XODR_SENSOR_SPACING);
  if (way == NONE) return;
  strip->points[strip->origin] = strip_point(map, way, s);
  strip->first = extend_strip(strip, walk_behind(map, way, s), -1, lesser(behind, STRIP_BEHIND));
  strip->end = extend_strip(strip, walk_ahead(map, route, way, s), 1, lesser(ahead, STRIP_AHEAD)) + 1;
  // A lane that shifts sideways does not run as its road does.
  for (int i = strip->first + 1; i + 1 < strip->end; i++) {
    Vec3 chord = subtract(strip->points[i + 1].centre, strip->points[i - 1].centre);
    double length = norm2(chord.x, chord.y);
    if (length > MIN_CHORD) strip->points[i].direction = (Vec2){chord.x / length, chord.y / length};
  }
}

static double squared_gap(const StripPoint *point, Vec3 to) {
  Vec3 away = subtract(to, point->centre);
  return dot(away, away);
}

// Lanes may lead round in a circle, and then the first pass counts. So a point that does not follow on from the best
// must be clearly nearer.
static int nearest_on_side(const LaneStrip *strip, Vec3 to, int step) {
  int best = strip->origin;
  double least = squared_gap(&strip->points[best], to);
  for (int i = best + step; i >= strip->first && i < strip->end; i += step) {
    double gap = squared_gap(&strip->points[i], to);
    if (gap >= least - (i == best + step ? 0 : XODR_SENSOR_SPACING * XODR_SENSOR_SPACING)) continue;
    least = gap;
    best = i;
  }
  return best;
}

StripPlace place_on_strip(const LaneStrip *strip, const Footprint *body) {
  const StripPoint *ahead = &strip->points[nearest_on_side(strip, body->centre, 1)];
  const StripPoint *behind = &strip->points[nearest_on_side(strip, body->centre, -1)];
  double lead = squared_gap(behind, body->centre) - squared_gap(ahead, body->centre);
  const StripPoint *origin = &strip->points[strip->origin];
  bool is_ring = ahead != origin && behind != origin && fabs(lead) < XODR_SENSOR_SPACING * XODR_SENSOR_SPACING;
  const StripPoint *point = (is_ring ? ahead->along < -behind->along : lead > 0) ? ahead : behind;
  Vec2 local = point_seen_from(&(Footprint){point->centre, point->direction}, body->centre);
  double half_length = footprint_reach(body, point->direction);
  double half_width = footprint_reach(body, (Vec2){-point->direction.y, point->direction.x});
  bool is_abreast =
      fabs(local.x) <= XODR_SENSOR_SPACING + half_length && fabs(body->centre.z - point->centre.z) <= LEVEL_HEIGHT;
  bool holds_centre = is_abreast && fabs(local.y) <= point->half_width;
  return (StripPlace){point->along + local.x,
                      local.y,
                      half_length,
                      point->direction,
                      holds_centre,
                      holds_centre || (is_abreast && fabs(local.y) - half_width <= point->half_width - INTRUSION)};
}

Way traffic_beside(const Map *map, Way way, Side side, double s) {
  for (way = way_beside(map, way, side); way != NONE; way = way_beside(map, way, side)) {
    double width = way_width(map, way, s);
    if (width >= NO_WIDTH) return width >= MIN_LANE_WIDTH && use_carries_traffic(way_lane(map, way)->use) ? way : NONE;
  }
  return NONE;
}

void find_lane_users(const Simulation *simulation, xodr_error *error, double reach, RoadUsers *users) {
  SensorMemory *memory = simulation->sensors;
  Vec3 ego = simulation->footprint.centre;
  find_road_users(simulation, error, reach, users);
  find_solids(simulation->map, error, &memory->solids, ego, reach, &memory->near);
  FOR_RANGE(i, SINCE(memory->near, 0)) {
    Solid solid = memory->near.items[i];
    solid.box.centre.z = solid.ground;
    if (solid.is_in_lane)
      PUSH(error, *users, (RoadUser){solid.key, XODR_ACTOR_OTHER, solid.box, solid.top - solid.ground, .vehicle = NONE});
  }
}
