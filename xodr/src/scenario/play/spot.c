#include "scenario/play/spot.h"

#include "sim/lane_walk.h"

#define BINDING_REACH 50.0 // A spot belongs to a road whose lanes come within this many metres.
#define ABREAST 0.5 // It is beyond that road's end if its s and t lead to a point this many metres away.
#define MIN_STRETCH 0.1

// Where the banking grows, a line at a constant t draws nearer to the reference line in plan. Returns the angle of
// that.
static double drift_by_banking(const Map *map, const Frame *frame, double t, double stretch) {
  if (!frame->road->superelevations.count) return 0;
  Cubic roll = profile_piece(&map->superelevations, frame->road->superelevations, frame->s);
  double rate = cubic_slope(&roll, frame->s);
  return rate == 0 ? 0 : atan2(-t * sin(cubic_value(&roll, frame->s)) * rate, stretch);
}

static Spot spot_in(const Map *map, const CrossSection *cross, uint32_t slot, double t) {
  double stretch = greater(1 - cross->frame.curvature * t * cross->frame.profile_axis.z, MIN_STRETCH);
  double heading = lane_heading(map, cross, slot, t) + drift_by_banking(map, &cross->frame, t, stretch);
  return (Spot){lane_surface(map, cross, slot, t),
                heading,
                NAN,
                NAN,
                cross->section->lanes.first + slot + 1,
                cross->frame.s,
                t,
                t - lane_middle(cross, slot),
                heading,
                stretch};
}

// The section must have a lane.
static uint32_t nearest_slot(const CrossSection *cross, double t) {
  uint32_t best = lane_slot_at(cross, t);
  if (best != NONE) return best;
  best = 0;
  for (uint32_t slot = 1; slot < cross->section->lanes.count; slot++) {
    if (fabs(t - lane_middle(cross, slot)) < fabs(t - lane_middle(cross, best))) best = slot;
  }
  return best;
}

Spot spot_on_lane(const Map *map, uint32_t key, double s, double offset) {
  CrossSection cross;
  const Section *section = lane_section(map, map_lane(map, key));
  uint32_t slot = key - 1 - section->lanes.first;
  cross_section_out_to(map, section, slot, s, &cross);
  Spot spot = spot_in(map, &cross, slot, lane_middle(&cross, slot) + offset);
  spot.offset = offset;
  return spot;
}

Spot spot_on_road(const Map *map, const Road *road, double s, double t) {
  CrossSection cross;
  cross_section_at(map, road_section_at(map, road, s), s, &cross);
  if (cross.section->lanes.count) return spot_in(map, &cross, nearest_slot(&cross, t), t);
  double heading = frame_heading(&cross.frame);
  return (Spot){frame_point(map, &cross.frame, t), heading, NAN, NAN, .lane_heading = heading};
}

void bind_spot(const Map *map, Spot *spot, uint32_t hint, bool is_grounded) {
  Vec3 *at = &spot->position;
  xodr_query query = {at->x, at->y, at->z, spot->heading, BINDING_REACH, hint};
  xodr_match match = {0};
  bool is_near = xodr_locate(map, &query, &match, 1);
  Spot place = {.position.z = or_else(at->z - spot->lift, 0)};
  if (is_near) place = spot_on_lane(map, match.key, match.s, match.offset);
  // A lane's slope is not carried on beyond it.
  if (is_near && match.distance > 0) place.position.z = height_of_lane_at(map, &match);
  spot->lane = is_near && plan_distance(match.position, *at) < ABREAST ? match.key : 0;
  spot->s = place.s;
  spot->t = place.t;
  spot->offset = place.offset;
  spot->lane_heading = spot->lane ? place.lane_heading : spot->heading;
  spot->stretch = place.stretch;
  if (is_grounded) at->z = place.position.z + spot->lift;
}

uint32_t lane_under(const Map *map, const Spot *spot) {
  return spot_on_road(map, spot_road(map, spot), spot->s, spot->t).lane;
}

uint32_t lane_to_the_left(const Map *map, uint32_t key, int32_t count) {
  Range lanes = lane_section(map, map_lane(map, key))->lanes;
  int64_t index = (int64_t)key - 1 + count;
  return index >= lanes.first && index < range_end(lanes) ? (uint32_t)index + 1 : 0;
}

Vec2 ground_tilt(const Map *map, const Spot *spot) {
  if (!spot->lane) return (Vec2){0, 0};
  CrossSection cross;
  cross_section_at(map, lane_section(map, spot_lane(map, spot)), spot->s, &cross);
  Vec3 up = lane_normal(map, &cross, spot->lane - 1 - cross.section->lanes.first, spot->t);
  Vec2 lean = rotate2((Vec2){up.x, up.y}, direction_of(-spot->heading));
  return (Vec2){atan2(lean.x, up.z) + 0.0, asin(clamp(-lean.y, -1, 1)) + 0.0};
}

Vec2 spot_tilt(const Map *map, const Spot *spot) {
  Vec2 ground = isnan(spot->pitch) || isnan(spot->roll) ? ground_tilt(map, spot) : (Vec2){0, 0};
  return (Vec2){or_else(spot->pitch, ground.x), or_else(spot->roll, ground.y)};
}
