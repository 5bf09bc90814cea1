// Describes the ego's lane and its neighbours, with who is nearest on each.
#include "query/properties.h"
#include "route/permissions.h"
#include "sim/lane_strip.h"

// Files give the centre line laneChange="none" or "both" as a matter of course, so its paint decides for overtaking.
static bool may_cross_to(const Map *map, Way way, Side side, double s) {
  Way other = traffic_beside(map, way, side, s);
  if (other == NONE) return false;
  bool is_allowed = mark_allows_change(map, way, side, s);
  const RoadMark *mark = lane_mark_at(map, way_lane(map, way), (side == LEFT) == (way % 2 == 0) ? LEFT : RIGHT, s);
  if (!mark || way_exists(map, other) == way_exists(map, way)) return is_allowed;
  if (mark->type == MARK_BROKEN || mark->type == MARK_BROKEN_BROKEN) return true;
  return is_allowed && mark->type != MARK_SOLID && mark->type != MARK_SOLID_SOLID && mark->type != MARK_CURB &&
         mark->type != MARK_GRASS;
}

static double change_length(const Map *map, const LaneStrip *own, Side side) {
  double length = 0;
  for (int i = own->origin; i < own->end && may_cross_to(map, own->points[i].way, side, own->points[i].s); i++)
    length = own->points[i].along;
  return length;
}

static void find_nearest_users(const Footprint *ego, const LaneStrip *strip, const RoadUsers *users,
                               xodr_sensed_lane *lane) {
  double own_half = footprint_reach(ego, strip->points[strip->origin].direction);
  FOR_RANGE(i, SINCE(*users, 0)) {
    const RoadUser *user = &users->items[i];
    StripPlace place = place_on_strip(strip, &user->box);
    xodr_lane_user *nearest = place.along >= 0 ? &lane->ahead : &lane->behind;
    double gap = fabs(place.along) - place.half_length - own_half;
    if (place.holds_part && (!nearest->id || gap < nearest->gap))
      *nearest = (xodr_lane_user){user->id, user->kind, gap, xodr_vec2_dot(user->velocity, place.direction)};
  }
}

// The strip is left on that lane.
static xodr_sensed_lane sense_lane(const Simulation *simulation, Way way, const RoadUsers *users, LaneStrip *strip) {
  if (way == NONE) return (xodr_sensed_lane){0};
  const Footprint *ego = &simulation->footprint;
  lay_strip(simulation->map, &simulation->known_route, way, simulation->lane.s, STRIP_BEHIND, STRIP_AHEAD, strip);
  const StripPoint *origin = &strip->points[strip->origin];
  xodr_sensed_lane lane = {.key = way_key(way),
                           .is_oncoming = !way_exists(simulation->map, way),
                           .offset = -point_seen_from(&(Footprint){origin->centre, origin->direction}, ego->centre).y,
                           .width = 2 * origin->half_width};
  for (int i = strip->origin; i < strip->end && lane.point_total < XODR_LANE_LINE_POINTS; i++)
    lane.centre[lane.point_total++] = point_seen_from(ego, strip->points[i].centre);
  find_nearest_users(ego, strip, users, &lane);
  return lane;
}

bool xodr_sim_neighbours(xodr_sim *sim, xodr_sensed_lanes *out, xodr_error *error) {
  error = CLEARED(error);
  *out = (xodr_sensed_lanes){0};
  if (!require_ego(sim, error) || !sim->lane.key) return !failed(error);
  RoadUsers users = {0};
  LaneStrip own, beside;
  Way way = sim->lane_trail.way;
  find_lane_users(sim, error, STRIP_AHEAD, &users);
  out->own = sense_lane(sim, way, &users, &own);
  for (int side = RIGHT; side <= LEFT; side++) {
    xodr_sensed_lane *lane = side == LEFT ? &out->left : &out->right;
    *lane = sense_lane(sim, traffic_beside(sim->map, way, side, sim->lane.s), &users, &beside);
    if (lane->key) lane->change_length = change_length(sim->map, &own, side);
  }
  free(users.items);
  return !failed(error);
}
