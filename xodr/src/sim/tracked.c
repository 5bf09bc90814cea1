// Tracks the objects around the ego: where each is, on which lane, whether it is in sight, and where it will be.
#include "sim/actors.h"
#include "sim/lane_strip.h"

#define EYE_HEIGHT 1.2 // The ego sees over what is lower than this many metres.
#define SIGHT_INSET 0.9 // It looks for an object's centre, and for this share of the way to each end.
#define SPEEDING_UP 2.0 // A vehicle is taken to keep its acceleration for this many seconds.
#define STOPPING (-0.3) // One that brakes harder than this many m/s² stops before a junction that has not let it in.
#define STANDING 0.1 // So does one that is slower than this many m/s.
enum { MAX_WAY_AHEAD = 256 };

// ---- Prediction

static double metres_after(const Vehicle *vehicle, double seconds) {
  double push = greater(vehicle->acceleration, 0), pushed = lesser(seconds, SPEEDING_UP);
  return vehicle->speed * seconds + push * pushed * (seconds - pushed / 2);
}

// Beyond what it has planned, a vehicle goes straight on.
static void predict_vehicle(const Simulation *simulation, const RoadUser *user, Vec2 path[XODR_PREDICTION_POINTS]) {
  Vehicle vehicle = {0};
  Footprint way[MAX_WAY_AHEAD];
  double cleared = INFINITY;
  traffic_vehicle(simulation->traffic, user->vehicle, &vehicle);
  double furthest = metres_after(&vehicle, XODR_PREDICTION_POINTS * XODR_PREDICTION_STEP);
  uint32_t count = traffic_way_ahead(simulation->traffic, user->vehicle, way,
                                     (uint32_t)clamp(furthest + 2, 2, MAX_WAY_AHEAD), &cleared);
  if (!count) way[count++] = user->box;
  double stop = vehicle.acceleration < STOPPING || vehicle.speed < STANDING ? greater(cleared, 0) : INFINITY;
  for (int i = 0; i < XODR_PREDICTION_POINTS; i++) {
    double metres = clamp(metres_after(&vehicle, (i + 1) * XODR_PREDICTION_STEP), 0, stop);
    uint32_t index = (uint32_t)lesser(metres, count - 1);
    const Footprint *box = &way[index];
    Vec3 step = index + 1 < count ? subtract(box[1].centre, box->centre) : (Vec3){box->direction.x, box->direction.y};
    path[i] = point_seen_from(&simulation->footprint, moved(box->centre, step, metres - index));
  }
}

static void predict(const Simulation *simulation, const RoadUser *user, Vec2 path[XODR_PREDICTION_POINTS]) {
  if (user->vehicle != NONE) {
    predict_vehicle(simulation, user, path);
    return;
  }
  const Actor *found = actor_with_id(simulation, user->id);
  Actor actor = found ? *found : (Actor){0};
  for (int i = 0; i < XODR_PREDICTION_POINTS; i++) {
    Vec3 point = moved(user->box.centre, (Vec3){user->velocity.x, user->velocity.y}, (i + 1) * XODR_PREDICTION_STEP);
    if (actor.given.lane.key) {
      move_along_lane(simulation->map, &actor, XODR_PREDICTION_STEP);
      point = actor.given.position;
    }
    path[i] = point_seen_from(&simulation->footprint, point);
  }
}

// ---- Sight

static bool is_on_level(const Simulation *simulation, Vec3 point) {
  Vec3 away = subtract(point, simulation->footprint.centre);
  double rise = away.x * simulation->slope.x + away.y * simulation->slope.y;
  return lesser(fabs(away.z), fabs(away.z - rise)) <= LEVEL_HEIGHT + SIGHT_GRADE * norm2(away.x, away.y);
}

// Whether a body, which reaches from its centre's z up to `top`, stands in a line of sight.
static bool blocks(const Footprint *body, double top, Vec3 eye, Vec3 target, Vec2 ray, double length) {
  double facing = 0, range = ray_to_footprint(eye, ray, body, &facing);
  if (range >= length) return false;
  double height = mix(eye.z, target.z, range / length);
  return body->centre.z <= height && height < top;
}

static bool is_in_sight(const Simulation *simulation, const RoadUsers *users, const RoadUser *user, double share) {
  const SolidList *solids = &simulation->sensors->near;
  Vec3 eye = raised(simulation->footprint.centre, EYE_HEIGHT);
  Vec3 target = moved(raised(user->box.centre, user->height), (Vec3){user->box.direction.x, user->box.direction.y},
                      share * user->box.half_length);
  double length = plan_distance(eye, target);
  if (length == 0) return true;
  Vec2 ray = {(target.x - eye.x) / length, (target.y - eye.y) / length};
  FOR_RANGE(i, SINCE(*users, 0)) {
    const RoadUser *other = &users->items[i];
    if (other->id != user->id && blocks(&other->box, other->box.centre.z + other->height, eye, target, ray, length))
      return false;
  }
  FOR_RANGE(i, SINCE(*solids, 0)) {
    const Solid *solid = &solids->items[i];
    if (solid->key != user->id && blocks(&solid->box, solid->top, eye, target, ray, length)) return false;
  }
  return true;
}

// ---- The list

// The strips are the ego's own lane, and those to its left and right.
static xodr_tracked_object track(const Simulation *simulation, const LaneStrip strips[3], const RoadUsers *users,
                                 const RoadUser *user) {
  static const xodr_lane_relation RELATIONS[] = {XODR_RELATION_OWN, XODR_RELATION_LEFT, XODR_RELATION_RIGHT};
  const Footprint *ego = &simulation->footprint;
  Vec2 facing = vector_seen_from(ego, user->box.direction);
  xodr_tracked_object object = {user->id,
                                user->kind,
                                point_seen_from(ego, user->box.centre),
                                atan2(facing.y, facing.x),
                                vector_seen_from(ego, user->velocity),
                                2 * user->box.half_length,
                                2 * user->box.half_width,
                                user->height,
                                .along = NAN,
                                .lateral = NAN};
  for (int i = 0; i < 3 && object.lane == XODR_RELATION_OTHER; i++) {
    if (strips[i].first == strips[i].end) continue;
    StripPlace place = place_on_strip(&strips[i], &user->box);
    if (place.holds_centre) object.lane = RELATIONS[i];
    if (i) continue;
    object.along = place.along;
    object.lateral = place.lateral;
  }
  object.is_hidden = !is_in_sight(simulation, users, user, 0) && !is_in_sight(simulation, users, user, SIGHT_INSET) &&
                     !is_in_sight(simulation, users, user, -SIGHT_INSET);
  predict(simulation, user, object.path);
  return object;
}

// The order is total, so that it does not depend on the C library's way of sorting.
static int compare_nearness(const void *first, const void *second) {
  const xodr_tracked_object *a = first, *b = second;
  double lead = xodr_vec2_dot(a->position, a->position) - xodr_vec2_dot(b->position, b->position);
  if (lead == 0) lead = a->position.y != b->position.y ? a->position.y - b->position.y : a->position.x - b->position.x;
  return lead != 0 ? (lead > 0) - (lead < 0) : (a->id > b->id) - (a->id < b->id);
}

bool xodr_sim_objects(xodr_sim *sim, double range, xodr_tracked_objects *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  if (!require_ego(sim, error) || !require_sensor_range(error, "range", range)) return false;
  LaneStrip strips[3];
  Way own = sim->lane.key ? sim->lane_trail.way : NONE;
  for (int i = 0; i < 3; i++) {
    Way way = !i || own == NONE ? own : traffic_beside(sim->map, own, i == 1 ? LEFT : RIGHT, sim->lane.s);
    // Round a bend, a lane is longer than the straight line.
    lay_strip(sim->map, &sim->known_route, way, sim->lane.s, PI / 2 * range, PI / 2 * range, &strips[i]);
  }
  RoadUsers users = {0};
  find_lane_users(sim, error, range, &users);
  FOR_RANGE(i, SINCE(users, 0)) {
    const RoadUser *user = &users.items[i];
    if (plan_distance(user->box.centre, sim->footprint.centre) <= range && is_on_level(sim, user->box.centre))
      PUSH(error, *out, track(sim, strips, &users, user));
  }
  free(users.items);
  if (out->count) qsort(out->items, out->count, sizeof *out->items, compare_nearness);
  return !failed(error);
}
