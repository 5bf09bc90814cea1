#include "scenario/play/distances.h"

#include "scenario/play/lanes.h"
#include "scenario/play/tracks.h"

// How a target lies in some coordinates, and how the two are turned in those.
typedef struct {
  Vec2 shift;
  double own_turn, other_turn;
} Placing;

static Placing place_by_axes(const Body *body, const Spot *to, double heading) {
  Vec3 away = subtract(to->position, body->spot.position);
  return (Placing){rotate2((Vec2){away.x, away.y}, direction_of(-heading)), body->spot.heading - heading,
                   to->heading - heading};
}

static bool place_on_roads(Run *run, const Body *body, const Spot *to, bool is_along_lane, Placing *out) {
  const Spot *from = &body->spot;
  RoadGap gap = {0};
  if (!from->lane || !to->lane || !find_road_gap(run, from, to, &run->courses[entity_of(run, body)], body->leg, &gap))
    return false;
  const Map *map = run->map;
  const Road *road = spot_road(map, from);
  double t = gap.is_flipped ? -to->t : to->t, sign = facing_sign(body), half_turn = body->is_against * PI;
  // The reference lines of two roads need not meet, so a spot that is abreast of this road is measured on it.
  if (road != spot_road(map, to) && road->junction != NONE && road->junction == spot_road(map, to)->junction)
    t = road_coordinates(map, road, to->position, from->s).y;
  *out = (Placing){{sign * (is_along_lane ? gap.along_lane : gap.along), sign * (t - from->t)},
                   from->heading - from->lane_heading + half_turn,
                   to->heading - to->lane_heading + half_turn + gap.is_flipped * PI};
  return true;
}

static Placing place_on_track(const Track *track, const Body *body, const Spot *to) {
  double along = body->tasks[LATERAL].progress;
  TrackFoot own = foot_on_track(track, body->spot.position, along - 1, along + 1);
  TrackFoot other = foot_on_track(track, to->position, 0, INFINITY);
  return (Placing){
      {other.along - own.along, other.left - own.left}, body->spot.heading - own.tangent, to->heading - other.tangent};
}

static void cover(const Run *run, const Body *body, double turn, Axis axis, double at, double span[2]) {
  double reach = 0;
  if (body) {
    const EntitySpec *spec = spec_of(run, body);
    Vec2 direction = direction_of(turn), centre = rotate2((Vec2){spec->centre.x, spec->centre.y}, direction);
    at += axis == LATERAL ? centre.y : centre.x;
    reach = footprint_reach(&(Footprint){.direction = direction, spec->size.x / 2, spec->size.y / 2},
                            (Vec2){axis != LATERAL, axis == LATERAL});
  }
  span[0] = at - reach;
  span[1] = at + reach;
}

double slip_of(const Run *run, const Body *body) {
  bool keeps_lane =
      body && body->spot.lane && body->tractor == NONE && !track_followed(run, body) && !is_driven(run, body, LATERAL);
  return keeps_lane ? body->turn : 0;
}

// An entity that follows no trajectory has that of its lane.
bool measure_spans(Run *run, const Body *body, const Target *target, Measure measure, Spans *out) {
  const Track *track = measure.coordinates == IN_TRAJECTORY ? track_followed(run, body) : NULL;
  Placing placing;
  if (track) placing = place_on_track(track, body, &target->spot);
  else if (measure.coordinates == IN_ENTITY) placing = place_by_axes(body, &target->spot, body->spot.heading);
  else if (measure.coordinates == IN_WORLD) placing = place_by_axes(body, &target->spot, 0);
  else if (!place_on_roads(run, body, &target->spot, measure.coordinates != IN_ROAD, &placing)) return false;
  bool is_across = measure.axis == LATERAL;
  cover(run, measure.is_freespace ? body : NULL, placing.own_turn, measure.axis, 0, out->own);
  cover(run, measure.is_freespace ? target->body : NULL, placing.other_turn, measure.axis,
        is_across ? placing.shift.y : placing.shift.x, out->other);
  double own = placing.own_turn - slip_of(run, body), other = placing.other_turn - slip_of(run, target->body);
  out->own_cosine = is_across ? sin(own) : cos(own);
  out->other_cosine = is_across ? sin(other) : cos(other);
  return true;
}

static double gap_from_corners(const Footprint *box, const Footprint *other) {
  double least = INFINITY;
  for (int corner = 0; corner < 4; corner++) {
    Vec2 own = rotate2(
        (Vec2){corner & 1 ? box->half_length : -box->half_length, corner & 2 ? box->half_width : -box->half_width},
        box->direction);
    Vec2 seen = rotate2((Vec2){box->centre.x + own.x - other->centre.x, box->centre.y + own.y - other->centre.y},
                        (Vec2){other->direction.x, -other->direction.y});
    least = lesser(least,
                   norm2(greater(fabs(seen.x) - other->half_length, 0), greater(fabs(seen.y) - other->half_width, 0)));
  }
  return least;
}

double measure_distance(Run *run, const Body *body, const Target *target, Measure measure) {
  Spans spans;
  if (measure.axis != EUCLIDEAN) return measure_spans(run, body, target, measure, &spans) ? signed_gap(&spans) : NAN;
  double ahead = place_by_axes(body, &target->spot, body->spot.heading).shift.x;
  if (!measure.is_freespace) return copysign(plan_distance(body->spot.position, target->spot.position), ahead + 0.0);
  Footprint own = footprint_of(run, body);
  Footprint other = target->body ? footprint_of(run, target->body) : (Footprint){target->spot.position, {1, 0}};
  other.centre.z = own.centre.z;
  if (footprints_overlap(&own, &other)) return 0;
  return copysign(lesser(gap_from_corners(&own, &other), gap_from_corners(&other, &own)), ahead + 0.0);
}

double distance_to_go(Run *run, const Body *body, const Spot *spot) {
  const Track *track = track_followed(run, body);
  Placing placing;
  if (track) return place_on_track(track, body, spot).shift.x * body->tasks[LATERAL].side;
  if (!place_on_roads(run, body, spot, true, &placing)) placing = place_by_axes(body, spot, body->spot.heading);
  return body->speed < 0 ? -placing.shift.x : placing.shift.x;
}
