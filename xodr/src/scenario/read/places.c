// Reads positions, routes and trajectories, each of which may hold the others.
#include "scenario/read/parts.h"

#define DEGREES (180 / PI)
enum { MAX_POSITIONS = 500000, MAX_ORDER = 16 };

static bool is_fixed(const Reader *reader, uint32_t position) {
  return !failed(reader->error) && position != NONE && reader->script->positions.items[position].is_fixed;
}

// ---- Positions

static uint32_t read_road(Reader *reader, const Tag *tag) {
  Text text = read_text(reader, tag, "roadId");
  const char *id = script_text(reader->script, text);
  uint32_t road = map_find_id(reader->script->map, ID_ROAD, id);
  if (road == NONE) REFUSE(reader, tag, "The map has no road \"%.60s\".", id);
  return road;
}

static void read_angles(Reader *reader, const Tag *tag, Position *position) {
  position->heading = optional_number(reader, tag, "h", NAN);
  position->pitch = optional_number(reader, tag, "p", NAN);
  position->roll = optional_number(reader, tag, "r", NAN);
}

static Vec3 read_point(Reader *reader, const Tag *tag, const char *x, const char *y, const char *z) {
  return (Vec3){read_number(reader, tag, x), optional_number(reader, tag, y, 0),
                z ? optional_number(reader, tag, z, NAN) : NAN};
}

// The first version gave the angles in radians, and later ones in degrees.
static void read_geo(Reader *reader, const Tag *tag, Position *position) {
  bool has_degrees = is_written(reader, tag, "latitudeDeg") || !is_written(reader, tag, "latitude");
  double scale = has_degrees ? 1 : DEGREES;
  position->at = (Vec3){scale * read_number(reader, tag, has_degrees ? "longitudeDeg" : "longitude"),
                        scale * read_number(reader, tag, has_degrees ? "latitudeDeg" : "latitude"),
                        optional_number(reader, tag, "altitude", optional_number(reader, tag, "height", 0))};
  position->lane = (int32_t)clamp(optional_number(reader, tag, "verticalRoadSelection", 0), INT16_MIN, 0);
  position->east = NAN;
  if (fabs(position->at.y) > 90 || fabs(position->at.x) > 360)
    REFUSE(reader, tag,
           "The latitude or the longitude is out of range. Only latitudeDeg and longitudeDeg are in degrees.");
}

static void read_in_route(Reader *reader, const Tag *tag, Position *position) {
  position->target = read_route(reader, required_child(reader, tag, "RouteRef"));
  const Tag *place = chosen_child(reader, required_child(reader, tag, "InRoutePosition"),
                                  "FromCurrentEntity FromLaneCoordinates FromRoadCoordinates");
  if (tag_is(reader, place, "FromCurrentEntity")) {
    position->kind = BY_ROUTE;
    position->entity = read_entity(reader, place, "entityRef");
  } else if (tag_is(reader, place, "FromLaneCoordinates")) {
    position->kind = AT_ROUTE_LANE;
    position->lane = read_integer(reader, place, "laneId");
    position->at = read_point(reader, place, "pathS", "laneOffset", NULL);
  } else {
    position->at = read_point(reader, place, "pathS", "t", NULL);
  }
}

static void read_coordinates(Reader *reader, const Tag *tag, Position *position) {
  switch (position->kind) {
  case AT_WORLD: position->at = read_point(reader, tag, "x", "y", "z"); break;
  case AT_GEO: read_geo(reader, tag, position); break;
  case AT_LANE:
  case AT_ROAD:
    if (position->kind == AT_LANE) position->lane = read_integer(reader, tag, "laneId");
    position->target = read_road(reader, tag);
    position->at = read_point(reader, tag, "s", position->kind == AT_LANE ? "offset" : "t", NULL);
    break;
  case AT_TRAJECTORY:
    position->target = read_trajectory(reader, required_child(reader, tag, "TrajectoryRef"));
    position->at = read_point(reader, tag, "s", "t", NULL);
    break;
  case BY_WORLD:
  case BY_OBJECT: position->at = read_point(reader, tag, "dx", "dy", "dz"); break;
  case BY_ROAD: position->at = read_point(reader, tag, "ds", "dt", NULL); break;
  case BY_LANE:
    position->lane = read_integer(reader, tag, "dLane");
    position->is_along_lane = is_written(reader, tag, "dsLane");
    position->at = (Vec3){optional_number(reader, tag, position->is_along_lane ? "dsLane" : "ds", 0),
                          optional_number(reader, tag, "offset", 0), NAN};
    break;
  default: read_in_route(reader, tag, position);
  }
}

uint32_t read_position(Reader *reader, const Tag *holder) {
  static const PositionKind KINDS[] = {AT_WORLD,      AT_GEO,   AT_ROAD,   AT_LANE, AT_ROUTE_ROAD,
                                       AT_TRAJECTORY, BY_WORLD, BY_OBJECT, BY_ROAD, BY_LANE};
  Script *script = reader->script;
  const Tag *tag = required_child(reader, holder, NULL);
  int kind = name_among(reader, tag,
                        "WorldPosition GeoPosition RoadPosition LanePosition RoutePosition TrajectoryPosition "
                        "RelativeWorldPosition RelativeObjectPosition RelativeRoadPosition RelativeLanePosition");
  if (tag && kind < 0) REFUSE(reader, tag, "<%.60s> is no position.", tag_name(reader->files, tag));
  if (!tag || !require_few(reader, tag, script->positions.count + 1, MAX_POSITIONS, "positions")) return NONE;
  Position position = {tag->source, KINDS[kind], NONE, NONE};
  if (position.kind >= BY_WORLD) position.entity = read_entity(reader, tag, "entityRef");
  read_coordinates(reader, tag, &position);
  const Tag *orientation = position.kind == AT_WORLD ? tag : child(reader, tag, "Orientation");
  read_angles(reader, orientation, &position);
  // The standard has not always said what a missing type means. Version 1.3 reads it as relative.
  position.is_relative = position.kind != AT_WORLD && read_choice(reader, orientation, "type", "absolute relative",
                                                                  !orientation || reader->minor_version >= 3);
  if (orientation && orientation != tag) position.heading = or_else(position.heading, 0);
  if (failed(reader->error)) return NONE;
  position.is_fixed = position.kind == AT_TRAJECTORY ? script->trajectories.items[position.target].is_fixed
                      : position.kind == AT_ROUTE_ROAD || position.kind == AT_ROUTE_LANE
                          ? script->routes.items[position.target].is_fixed
                          : position.entity == NONE;
  if (position.kind == AT_GEO) PUSH(reader->error, script->geo_positions, script->positions.count);
  return APPEND(reader, positions, position);
}

// ---- Routes

// Any way is a possible outcome of chance, so a random strategy takes the shortest.
uint32_t read_route(Reader *reader, const Tag *holder) {
  Entry entry = enter_entry(reader, entry_in(reader, holder, "Route"), "Route");
  uint32_t count = count_tags(reader, entry.tag, "Waypoint");
  if (entry.tag && count < 2) REFUSE(reader, entry.tag, "<%.60s> needs at least two of <%s>.", "Route", "Waypoint");
  RouteSpec route = {source_of(entry.tag), CLAIM(reader, waypoints, count),
                     optional_boolean(reader, entry.tag, "closed", false), true};
  uint32_t index = route.waypoints.first;
  FOR_CHILDREN(tag, reader, entry.tag, "Waypoint") {
    RoutePoint point = {
        read_position(reader, required_child(reader, tag, "Position")),
        (Strategy)read_choice(reader, tag, "routeStrategy", "shortest|random fastest leastIntersections", BY_LENGTH)};
    route.is_fixed = route.is_fixed && is_fixed(reader, point.position);
    reader->script->waypoints.items[index++] = point;
  }
  leave_entry(reader, entry);
  return APPEND(reader, routes, route);
}

// ---- Trajectories

static Vertex read_vertex(Reader *reader, const Tag *tag) {
  Vertex vertex = {NONE};
  if (tag_is(reader, tag, "ClothoidSplineSegment")) {
    const Tag *start = child(reader, tag, "PositionStart");
    vertex = (Vertex){start ? read_position(reader, start) : NONE,
                      optional_number(reader, tag, "timeStart", NAN),
                      .length = read_size(reader, tag, "length"),
                      {read_number(reader, tag, "curvatureStart"), read_number(reader, tag, "curvatureEnd")},
                      optional_number(reader, tag, "hOffset", 0)};
    return vertex;
  }
  vertex.position = read_position(reader, required_child(reader, tag, "Position"));
  if (!tag_is(reader, tag, "Clothoid")) {
    vertex.time = optional_number(reader, tag, "time", NAN);
    vertex.weight = tag_is(reader, tag, "ControlPoint") ? optional_size(reader, tag, "weight", 1) : 1;
    return vertex;
  }
  double rate = optional_number(reader, tag, "curvaturePrime", optional_number(reader, tag, "curvatureDot", 0));
  vertex.time = optional_number(reader, tag, "startTime", NAN);
  vertex.length = read_size(reader, tag, "length");
  vertex.curvatures[0] = read_number(reader, tag, "curvature");
  vertex.curvatures[1] = vertex.curvatures[0] + rate * vertex.length;
  return vertex;
}

static void read_knots(Reader *reader, const Tag *shape, Trajectory *trajectory) {
  Script *script = reader->script;
  int32_t order = read_integer(reader, shape, "order");
  uint32_t first = script->knots.count;
  FOR_CHILDREN(tag, reader, shape, "Knot") {
    double knot = read_number(reader, tag, "value");
    if (script->knots.count > first && knot < script->knots.items[script->knots.count - 1])
      REFUSE(reader, tag, "A knot must not be below the one before it.");
    PUSH(reader->error, script->knots, knot);
  }
  trajectory->knots = SINCE(script->knots, first);
  trajectory->order = (uint32_t)order;
  if (order < 2 || order > MAX_ORDER || trajectory->order > trajectory->vertices.count ||
      trajectory->knots.count != trajectory->vertices.count + trajectory->order)
    REFUSE(reader, shape,
           "<Nurbs> needs an order from 2 to %d, at least as many control points, and as many knots as both together.",
           MAX_ORDER);
}

uint32_t read_trajectory(Reader *reader, const Tag *holder) {
  static const char *const PARTS[] = {"Vertex", "ClothoidSplineSegment", "ControlPoint", "Clothoid"};
  static const TrajectoryShape SHAPES[] = {POLYLINE, CLOTHOIDS, NURBS, CLOTHOIDS};
  Entry entry = enter_entry(reader, entry_in(reader, holder, "Trajectory"), "Trajectory");
  const Tag *outer = required_child(reader, entry.tag, "Shape"), *shape = required_child(reader, outer, NULL);
  int kind = name_among(reader, shape, "Polyline ClothoidSpline Nurbs Clothoid");
  if (shape && kind < 0) REFUSE(reader, shape, "<%.60s> is not played.", tag_name(reader->files, shape));
  if (kind < 0) kind = 0;
  // A lone clothoid is its own only piece.
  bool is_lone = tag_is(reader, shape, "Clothoid");
  uint32_t count = count_tags(reader, is_lone ? outer : shape, PARTS[kind]);
  if (shape && !count) required_child(reader, shape, PARTS[kind]);
  Trajectory trajectory = {source_of(entry.tag),
                           SHAPES[kind],
                           CLAIM(reader, vertices, count),
                           .end_time = optional_number(reader, shape, is_lone ? "stopTime" : "timeEnd", NAN),
                           optional_boolean(reader, entry.tag, "closed", false),
                           true};
  uint32_t index = trajectory.vertices.first;
  FOR_CHILDREN(tag, reader, is_lone ? outer : shape, PARTS[kind]) {
    Vertex vertex = read_vertex(reader, tag);
    bool goes_on = vertex.position == NONE && index > trajectory.vertices.first;
    trajectory.is_fixed = trajectory.is_fixed && (goes_on || is_fixed(reader, vertex.position));
    reader->script->vertices.items[index++] = vertex;
  }
  if (shape && trajectory.shape == NURBS) read_knots(reader, shape, &trajectory);
  leave_entry(reader, entry);
  return APPEND(reader, trajectories, trajectory);
}
