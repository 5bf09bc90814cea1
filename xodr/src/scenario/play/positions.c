#include "scenario/play/positions.h"

#include "scenario/play/courses.h"
#include "scenario/play/moving.h"
#include "scenario/play/tracks.h"

#define S_SLACK 0.01 // An s may lie this many metres beyond its road or route without a word.
#define LANE_STEP 1.0 // A distance along a lane is walked in steps of this many metres, or longer ones.
#define SAME_LEVEL 1.0 // Roads within this many metres of each other's height are on one level.
#define ON_GROUND 0.5 // A z within this many metres of the road, or one of 0, is taken to mean the road.
enum { MAX_LANE_STEPS = 1000, MAX_LEVELS = 16, MAX_LEGS = 100000 };

// Until the angles are applied, a spot has the heading that a relative one counts from.

static Spot free_spot(const Map *map, Vec3 point, double heading) {
  Spot spot = {point, heading, NAN, NAN};
  bind_spot(map, &spot, 0, true);
  if (!isnan(point.z) && (!spot.lane || (point.z != 0 && fabs(point.z - spot.position.z) > ON_GROUND))) {
    spot.lift = spot.lane ? point.z - spot.position.z : 0;
    spot.position.z = point.z;
  }
  return spot;
}

// Players differ in whether world coordinates have the header's offset, which shows when a point misses every road.
static Spot world_spot(Run *run, const Position *position) {
  const Header *header = &run->map->header;
  Spot spot = free_spot(run->map, position->at, or_else(position->heading, 0));
  bool is_shifted = header->offset.x != 0 || header->offset.y != 0 || header->offset_heading != 0;
  if (is_shifted &&
      !xodr_locate(run->map, (xodr_query[]){xodr_query_at(spot.position.x, spot.position.y)}, &(xodr_match){0}, 1))
    add_note(&run->notes, &run->error, NOTE_AMBIGUOUS, position->source,
             "The position is on no road. It is read in the map's own coordinates, without the header's <offset>.");
  return spot;
}

// The altitude counts from the road, and `lane` counts the levels down from the top one.
static Spot geo_spot(Run *run, const Position *position) {
  xodr_query query = xodr_query_at(position->at.x, position->at.y);
  xodr_match matches[MAX_LEVELS];
  uint32_t count = xodr_locate(run->map, &query, matches, MAX_LEVELS);
  double level = INFINITY;
  for (int32_t down = 0; down >= position->lane && down > -MAX_LEVELS; down--) {
    double highest = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
      if (matches[i].position.z < level - SAME_LEVEL) highest = greater(highest, matches[i].position.z);
    }
    if (isfinite(highest)) level = highest;
  }
  if (isnan(position->east))
    ABANDON(run, "invalid-scenario", position->source, "The <GeoPosition> has not been placed on the map.");
  Spot spot = {
      {query.x, query.y, isfinite(level) ? level : NAN}, or_else(position->east, 0), NAN, NAN, .lift = position->at.z};
  bind_spot(run->map, &spot, 0, true);
  spot.heading = spot.lane_heading;
  return spot;
}

static double s_on_road(Run *run, const Position *position, const Road *road) {
  double s = position->at.x;
  if (s < -S_SLACK || s > road->length + S_SLACK)
    REPORT(run, position->source, "Road %.60s is %.2f m long, and has no s of %g.", map_text(run->map, road->id),
           road->length, s);
  return clamp(s, 0, road->length);
}

// The spot faces the way that its lane's traffic does.
static Spot lane_spot(Run *run, const Position *position, const Road *road, double s, int32_t id, double offset) {
  const Map *map = run->map;
  const Section *section = road_section_at(map, road, s);
  uint32_t key = section_lane_key(map, section, id);
  if (!key) {
    CrossSection cross;
    cross_section_at(map, section, s, &cross);
    uint32_t border = id == 0 ? section->centre : id > 0 ? section->lanes.count : 0;
    if (id) REPORT(run, position->source, "Road %.60s has no lane %d at s = %g.", map_text(map, road->id), id, s);
    return spot_on_road(map, road, s, cross.borders[border] + offset);
  }
  Spot spot = spot_on_lane(map, key, s, offset);
  int direction = map_lane(map, key)->direction;
  if (direction ? direction < 0 : (id > 0) != road->is_left_hand) spot.heading += PI;
  return spot;
}

// Where a route runs against s, some files name a lane as the road does and others as the route's driver would. The
// one that lies on the route's own side is meant, and the offset is read in the same way.
static Spot spot_on_course(Run *run, const Position *position, const Course *course) {
  const Map *map = run->map;
  double along = position->at.x;
  uint32_t index = FIND_RECORD(*course, SINCE(*course, 0), along);
  const CourseLeg *leg = &course->items[index == NONE ? 0 : index];
  double span = fabs(leg->to - leg->from), sign = way_sign(leg->way);
  const Road *road = way_road(map, leg->way);
  // Files take a route to go on to the end of its last road.
  double s = leg->from + sign * (along - leg->along);
  if (s < -S_SLACK || s > road->length + S_SLACK)
    REPORT(run, position->source, "The route is %.2f m long, and has no s of %g.", leg->along + span, along);
  s = clamp(s, 0, road->length);
  bool is_mirrored =
      sign < 0 && (position->kind == AT_ROUTE_ROAD || (position->lane > 0) != (way_lane(map, leg->way)->id > 0));
  double across = is_mirrored ? -position->at.y : position->at.y;
  Spot spot = position->kind == AT_ROUTE_ROAD
                  ? spot_on_road(map, road, s, across)
                  : lane_spot(run, position, road, s, is_mirrored ? -position->lane : position->lane, across);
  spot.heading = spot.lane_heading + (sign < 0) * PI;
  return spot;
}

static Spot route_spot(Run *run, const Position *position) {
  Course spare = {0};
  const Course *course = course_of_route(run, position->target, &spare);
  const RouteSpec *route = &run->script->routes.items[position->target];
  Spot spot = position->kind == BY_ROUTE ? run->bodies[position->entity].spot
              : course->count            ? spot_on_course(run, position, course)
                              : resolve_position(run, run->script->waypoints.items[route->waypoints.first].position);
  free(spare.items);
  return spot;
}

static Spot trajectory_spot(Run *run, const Position *position) {
  Track spare = {0};
  const Track *track = track_of_trajectory(run, position->target, NULL, &spare);
  Spot spot = {.pitch = NAN, .roll = NAN};
  if (track->count) {
    const Trajectory *trajectory = &run->script->trajectories.items[position->target];
    if (position->at.x < -S_SLACK || position->at.x > track_length(track) + S_SLACK)
      REPORT(run, position->source, "The trajectory is %.2f m long, and has no s of %g.", track_length(track),
             position->at.x);
    TrackPoint point = point_along(track, trajectory, position->at.x);
    Vec2 ahead = direction_of(point.tangent);
    spot.position = moved(point.position, (Vec3){-ahead.y, ahead.x, 0}, position->at.y);
    spot.heading = point.tangent;
    bind_spot(run->map, &spot, 0, point.is_grounded);
  }
  free(spare.items);
  return spot;
}

// `ds`, `dt`, the lanes and the heading count along the s and the t of the entity's road. `dsLane` and all that goes
// with it count in the direction that the entity faces, and the heading from the lane's traffic.
static Spot spot_along_road(Run *run, const Position *position, const Body *body) {
  const Map *map = run->map;
  if (!body->spot.lane) {
    REPORT(run, position->source, "\"%.60s\" is not on a road.", name_of(run, body));
    return body->spot;
  }
  Body copy = *body;
  refer_to_lane(map, &copy, lane_under(map, &body->spot));
  bool is_mirrored = body->is_against && !position->is_along_lane, goes_backwards = (position->at.x < 0) != is_mirrored;
  Cursor cursor = cursor_at(run, body, goes_backwards);
  cursor.way = way_faced(&copy) ^ goes_backwards;
  cursor.left = position->kind == BY_ROAD ? copy.spot.offset * way_sign(cursor.way) : 0;
  int steps = position->is_along_lane ? (int)clamp(ceil(fabs(position->at.x) / LANE_STEP), 1, MAX_LANE_STEPS) : 1;
  double rest = 0;
  for (int i = 0; i < steps; i++) {
    double stretch = position->is_along_lane ? spot_at_cursor(map, &cursor).stretch : 1;
    rest += advance_cursor(map, &cursor, fabs(position->at.x) / steps / stretch);
  }
  if (rest > S_SLACK) REPORT(run, position->source, "The road ends before this position.");
  Spot spot = spot_at_cursor(map, &cursor);
  int sign = (cursor.way % 2 != goes_backwards) != is_mirrored ? -1 : 1;
  if (position->kind == BY_ROAD) {
    spot = spot_on_road(map, spot_road(map, &spot), spot.s, spot.t + sign * position->at.y);
    spot.heading += (sign < 0) * PI;
    return spot;
  }
  uint32_t key = lane_to_the_left(map, spot.lane, sign * position->lane);
  if (!key)
    REPORT(run, position->source, "There is no lane %d to the left of \"%.60s\".", position->lane, name_of(run, body));
  spot = lane_spot(run, position, spot_road(map, &spot), spot.s, map_lane(map, key ? key : spot.lane)->id,
                   sign * position->at.y);
  if (!position->is_along_lane) spot.heading = spot.lane_heading + (sign < 0) * PI;
  return spot;
}

static Spot spot_beside(Run *run, const Position *position, const Body *body) {
  Vec2 shift = {position->at.x, position->at.y};
  if (position->kind == BY_OBJECT) shift = rotate2(shift, direction_of(body->spot.heading));
  Spot spot = {add(body->spot.position, (Vec3){shift.x, shift.y, 0}), body->spot.heading, NAN, NAN,
               .lift = body->spot.lift};
  bind_spot(run->map, &spot, body->spot.lane, true);
  spot.lift += or_else(position->at.z, 0);
  spot.position.z += or_else(position->at.z, 0);
  return spot;
}

static Spot unturned_spot(Run *run, const Position *position) {
  const Map *map = run->map;
  if (position->entity != NONE && !run->bodies[position->entity].is_placed)
    REPORT(run, position->source, "\"%.60s\" has no position yet.", entity_name(run->script, position->entity));
  switch (position->kind) {
  case AT_WORLD: return world_spot(run, position);
  case AT_GEO: return geo_spot(run, position);
  case AT_ROAD:
  case AT_LANE: {
    const Road *road = &map->roads.items[position->target];
    double s = s_on_road(run, position, road);
    return position->kind == AT_ROAD ? spot_on_road(map, road, s, position->at.y)
                                     : lane_spot(run, position, road, s, position->lane, position->at.y);
  }
  case AT_TRAJECTORY: return trajectory_spot(run, position);
  case BY_WORLD:
  case BY_OBJECT: return spot_beside(run, position, &run->bodies[position->entity]);
  case BY_ROAD:
  case BY_LANE: return spot_along_road(run, position, &run->bodies[position->entity]);
  default: return route_spot(run, position);
  }
}

Spot resolve_position(Run *run, uint32_t index) {
  const Position *position = &run->script->positions.items[index];
  if (run->has_fixed_spot[index]) return run->fixed_spots[index];
  Spot spot = unturned_spot(run, position);
  double base = position->is_relative ? spot.heading : position->kind == AT_GEO ? or_else(position->east, 0) : 0;
  spot.heading = wrap_angle(isnan(position->heading) ? spot.heading : base + position->heading);
  if (!spot.lane) spot.lane_heading = spot.heading;
  // Files write a pitch and a roll of 0 where they mean none, so those follow the ground too.
  bool is_tilted = or_else(position->pitch, 0) != 0 || or_else(position->roll, 0) != 0;
  Vec2 ground = is_tilted && position->is_relative ? ground_tilt(run->map, &spot) : (Vec2){0, 0};
  spot.pitch = is_tilted ? ground.x + or_else(position->pitch, 0) : NAN;
  spot.roll = is_tilted ? ground.y + or_else(position->roll, 0) : NAN;
  run->has_fixed_spot[index] = position->is_fixed;
  run->fixed_spots[index] = spot;
  return spot;
}

// ---- Routes and trajectories

const Course *course_of_route(Run *run, uint32_t index, Course *spare) {
  const RouteSpec *route = &run->script->routes.items[index];
  const RoutePoint *points = FIRST_OF(run->script->waypoints, route->waypoints);
  Course *course = route->is_fixed ? &run->fixed_courses[index] : spare;
  if (route->is_fixed && course->count) return course;
  course->count = 0;
  Spot from = resolve_position(run, points[0].position);
  for (uint32_t i = 1; i < route->waypoints.count + route->is_closed && !failed(&run->error); i++) {
    const RoutePoint *point = &points[i % route->waypoints.count];
    Spot to = resolve_position(run, point->position);
    if (!extend_course(run, course, &from, &to, point->strategy)) {
      REPORT(run, run->script->positions.items[point->position].source, "No way leads to this waypoint.");
      break;
    }
    if (course->count > MAX_LEGS)
      ABANDON(run, "limit-scenario", route->source, "There are more than %u %s.", MAX_LEGS, "lane sections in a route");
    from = to;
  }
  return course;
}

const Track *track_of_trajectory(Run *run, uint32_t index, const Spot *start, Track *spare) {
  const Trajectory *trajectory = &run->script->trajectories.items[index];
  Track *track = trajectory->is_fixed ? &run->fixed_tracks[index] : spare;
  if (trajectory->is_fixed && track->count) return track;
  track->count = 0;
  Spot *spots = allocate_zeroed(&run->error, trajectory->vertices.count, sizeof *spots);
  if (!spots) return track;
  FOR_RANGE(i, trajectory->vertices) {
    uint32_t position = run->script->vertices.items[i].position;
    if (position != NONE && !failed(&run->error))
      spots[i - trajectory->vertices.first] = resolve_position(run, position);
  }
  lay_track(run, trajectory, spots, start, track);
  free(spots);
  return track;
}
