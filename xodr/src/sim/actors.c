#include "sim/actors.h"

#include <string.h>

#include "query/points.h"

#define MAX_SIZE 100.0 // metres
#define MAX_SPEED 1000.0 // m/s
#define MAX_COORDINATE 1e9 // metres
#define GROUND_REACH 30.0 // Beside the lanes, an actor keeps to the height of one within this many metres.
#define MIN_STRETCH 0.1 // Inside the tightest bend, a metre of s still counts as this many metres of lane.

// These are the usual length, width and height of each kind.
static const double SIZES[][3] = {
    [XODR_ACTOR_CAR] = {4.5, 1.85, 1.48},        [XODR_ACTOR_TRUCK] = {9, 2.5, 3.4},
    [XODR_ACTOR_BUS] = {12, 2.55, 3.1},          [XODR_ACTOR_CYCLIST] = {1.8, 0.6, 1.75},
    [XODR_ACTOR_PEDESTRIAN] = {0.4, 0.55, 1.75}, [XODR_ACTOR_OTHER] = {1, 1, 1},
};

static bool is_size(double metres) { return metres >= 0 && metres <= MAX_SIZE; }

static bool require_actor(const Map *map, xodr_error *error, const xodr_actor *actor) {
  Vec3 at = actor->position;
  bool is_placed = fabs(at.x) <= MAX_COORDINATE && fabs(at.y) <= MAX_COORDINATE &&
                   ((isnan(at.z) && actor->keeps_to_surface) || fabs(at.z) <= MAX_COORDINATE) &&
                   isfinite(actor->heading);
  return require(error, (size_t)actor->kind < LENGTH_OF(SIZES), "An actor's kind must be an xodr_actor_kind.") &&
         (actor->lane.key ? require_place(map, error, &actor->lane) && require(error, fabs(actor->lane.offset) <= MAX_SIZE, "An actor's offset must be from -100 to 100 m.")
 : require(error, is_placed, "An actor needs a heading, and a position within 1e9 m of the origin.")) &&
         require(error, fabs(actor->speed) <= MAX_SPEED, "An actor's speed must be from -1000 to 1000 m/s.") &&
         require(error, is_size(actor->length) && is_size(actor->width) && is_size(actor->height),
                 "An actor's length, width and height must be from 0 to 100 m.");
}

// Of several levels, it keeps to the one nearest to its last height.
static void ground(const Map *map, Actor *actor) {
  Vec3 *at = &actor->given.position;
  xodr_query query = {at->x, at->y, at->z, actor->given.heading, GROUND_REACH, actor->lane};
  xodr_match match = {0};
  at->z = xodr_locate(map, &query, &match, 1) ? height_of_lane_at(map, &match) : or_else(at->z, 0);
  actor->lane = match.key;
}

// Sets the pose of one that keeps to a lane.
static void put_on_lane(const Map *map, Actor *actor) {
  xodr_actor *given = &actor->given;
  CrossSection cross;
  cross_section_at(map, way_section(map, actor->way), given->lane.s, &cross);
  uint32_t slot = actor->way / 2 - cross.section->lanes.first;
  double t = lane_middle(&cross, slot) + given->lane.offset;
  given->position = lane_surface(map, &cross, slot, t);
  given->heading = wrap_angle(lane_heading(map, &cross, slot, t) + (actor->way % 2) * PI);
  given->keeps_to_surface = true;
  actor->lane = given->lane.key;
}

void move_along_lane(const Map *map, Actor *actor, double seconds) {
  xodr_lane_place *place = &actor->given.lane;
  bool is_reversing = actor->given.speed < 0;
  CrossSection cross;
  cross_section_at(map, way_section(map, actor->way), place->s, &cross);
  double t = lane_middle(&cross, actor->way / 2 - cross.section->lanes.first) + place->offset;
  double stretch = greater(1 - cross.frame.curvature * t, MIN_STRETCH);
  LaneWalk walk = is_reversing ? walk_behind(map, actor->way, place->s) : walk_ahead(map, NULL, actor->way, place->s);
  if (!walk_on(&walk, fabs(actor->given.speed) * seconds / stretch)) actor->given.speed = 0;
  Way way = walk.way ^ is_reversing;
  // The offset keeps its side for the driver.
  *place = (xodr_lane_place){way_key(way), walk.s, way % 2 == actor->way % 2 ? place->offset : -place->offset};
  actor->way = way;
  put_on_lane(map, actor);
}

static void fill_in(const Map *map, Actor *actor, const xodr_actor *given) {
  const double *usual = SIZES[given->kind];
  if (given->lane.key && given->lane.key != actor->given.lane.key) actor->way = usual_way(map, given->lane.key);
  actor->given = (xodr_actor){actor->given.id,
                              given->kind,
                              given->position,
                              wrap_angle(given->heading),
                              given->speed,
                              given->length > 0 ? given->length : usual[0],
                              given->width > 0 ? given->width : usual[1],
                              given->height > 0 ? given->height : usual[2],
                              given->keeps_to_surface, given->lane.key ? given->lane : (xodr_lane_place){0}};
  if (given->lane.key) put_on_lane(map, actor);
  else if (given->keeps_to_surface) ground(map, actor);
}

Actor *actor_with_id(const Simulation *simulation, uint32_t id) {
  uint32_t low = 0, high = simulation->actors.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (simulation->actors.items[middle].given.id == id) return &simulation->actors.items[middle];
    if (simulation->actors.items[middle].given.id < id) low = middle + 1;
    else high = middle;
  }
  return NULL;
}

static Actor *find_actor(const Simulation *simulation, xodr_error *error, uint32_t id) {
  Actor *found = actor_with_id(simulation, id);
  if (!found) fail(error, "unknown-actor", 0, "There is no actor with the id %u.", id);
  return found;
}

void move_actors(Simulation *simulation) {
  FOR_RANGE(i, SINCE(simulation->actors, 0)) {
    Actor *actor = &simulation->actors.items[i];
    if (actor->given.speed == 0) continue;
    if (actor->given.lane.key) {
      move_along_lane(simulation->map, actor, simulation->tick);
      continue;
    }
    Vec2 ahead = direction_of(actor->given.heading);
    actor->given.position =
        moved(actor->given.position, (Vec3){ahead.x, ahead.y, 0}, actor->given.speed * simulation->tick);
    if (actor->given.keeps_to_surface) ground(simulation->map, actor);
  }
}

uint32_t xodr_sim_add_actor(xodr_sim *sim, const xodr_actor *actor, xodr_error *error) {
  error = CLEARED(error);
  if (!is_sound(sim, error) || !require_actor(sim->map, error, actor)) return 0;
  if (sim->actors.count == XODR_MAX_ACTORS || sim->actors_added == XODR_FIRST_OBJECT_KEY - XODR_FIRST_ACTOR_ID) {
    fail(error, "limit-actors", 0, "A run holds at most %u actors.", XODR_MAX_ACTORS);
    return 0;
  }
  Actor added = {.given.id = XODR_FIRST_ACTOR_ID + sim->actors_added++};
  fill_in(sim->map, &added, actor);
  PUSH(&sim->error, sim->actors, added);
  return is_sound(sim, error) ? added.given.id : 0;
}

bool xodr_sim_set_actor(xodr_sim *sim, uint32_t id, const xodr_actor *actor, xodr_error *error) {
  error = CLEARED(error);
  Actor *found = is_sound(sim, error) ? find_actor(sim, error, id) : NULL;
  if (!found || !require_actor(sim->map, error, actor)) return false;
  fill_in(sim->map, found, actor);
  return true;
}

bool xodr_sim_find_actor(const xodr_sim *sim, uint32_t id, xodr_actor *out, xodr_error *error) {
  const Actor *found = find_actor(sim, CLEARED(error), id);
  if (found) *out = found->given;
  return found != NULL;
}

bool xodr_sim_remove_actor(xodr_sim *sim, uint32_t id, xodr_error *error) {
  error = CLEARED(error);
  Actor *found = is_sound(sim, error) ? find_actor(sim, error, id) : NULL;
  if (!found) return false;
  sim->actors.count--;
  memmove(found, found + 1, (size_t)(sim->actors.items + sim->actors.count - found) * sizeof *found);
  return true;
}

bool xodr_get_actor(const xodr_sim *sim, uint32_t index, xodr_actor *out) {
  if (index >= sim->actors.count) return false;
  *out = sim->actors.items[index].given;
  return true;
}
