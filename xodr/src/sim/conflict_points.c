#include "sim/conflict_points.h"

#include "guide/frame.h"
#include "sim/known_conflicts.h"
#include "sim/lane_strip.h"

#define OPPOSITE (145 * PI / 180) // Two approaches are opposite if their headings differ by more than this.
#define TURNING (30 * PI / 180) // A movement that bends by more than this turns.
#define SAME_WAY 0.7 // A road user travels a lane if the cosine between their headings is above this.
#define CRAWL 0.1 // One who stands counts as coming at this many m/s.
#define WATCHED 60.0 // Who is coming is sought only for conflicts within this many metres.
enum { MAX_WAYS_BACK = 32 };

// Returns the way before this one on the same road, or NONE.
static Way earlier_on_road(const Map *map, Way way) {
  const Passage *passage = only_arrival(map, way);
  return passage && way_road(map, passage->from) == way_road(map, way) ? passage->from : NONE;
}

// Returns the first piece of the guide's path that lies on the lane, or on what follows it on its road. NULL for none.
static const Piece *piece_on(const Guide *guide, uint32_t key) {
  const Map *map = guide->map;
  const Road *road = way_road(map, usual_way(map, key));
  FOR_RANGE(i, SINCE(guide->path, 0)) {
    Way way = guide->path.items[i].way;
    for (int back = 0; back < MAX_WAYS_BACK && way != NONE && way_road(map, way) == road; back++) {
      if (way_key(way) == key) return &guide->path.items[i];
      way = earlier_on_road(map, way);
    }
  }
  return NULL;
}

// Returns the distance to an s of the piece's road, which may lie beyond the piece.
static double distance_to_s(Guide *guide, const Piece *piece, double s) {
  double own = clamp(s, lesser(piece->from, piece->to), greater(piece->from, piece->to));
  return distance_at(guide, piece_u(guide, piece, own)) +
         (s - own) * way_sign(piece->way) * way_stretch(guide->map, piece->way);
}

// Gives the heading with which a way's road is entered, and returns whether it turns across oncoming traffic.
static bool turns_across(const Map *map, Way way, double *heading) {
  for (int i = 0; i < MAX_WAYS_BACK && earlier_on_road(map, way) != NONE; i++) way = earlier_on_road(map, way);
  *heading = way_heading(map, way, way_entry(map, way));
  double turn = 0, running = *heading;
  for (int i = 0; i < MAX_WAYS_BACK && way != NONE && is_in_junction(map, way); i++) {
    add_turn(map, way, way_entry(map, way), way_exit(map, way), &running, &turn);
    if (way_road(map, way)->is_left_hand ? turn < -TURNING : turn > TURNING) return true;
    const Passage *next = next_departure(map, way, NULL);
    way = next ? next->to : NONE;
  }
  return false;
}

// Lights part the approaches that cross, but opposite ones may have green together.
static bool yields_on_green(const Map *map, Way own, Way other) {
  double own_heading = 0, other_heading = 0;
  return turns_across(map, own, &own_heading) && !turns_across(map, other, &other_heading) &&
         fabs(wrap_angle(own_heading - other_heading)) > OPPOSITE;
}

static xodr_lane_user find_approaching(const Map *map, const RoadUsers *users, Way way, xodr_stretch stretch) {
  LaneStrip strip;
  double length = stretch.to - stretch.from, soonest = INFINITY;
  lay_strip(map, NULL, way, way % 2 ? stretch.to : stretch.from, STRIP_BEHIND, length + XODR_SENSOR_SPACING, &strip);
  xodr_lane_user first = {0};
  FOR_RANGE(i, SINCE(*users, 0)) {
    const RoadUser *user = &users->items[i];
    if (user->kind == XODR_ACTOR_PEDESTRIAN || user->kind == XODR_ACTOR_OTHER ||
        plan_distance(user->box.centre, strip.points[strip.origin].centre) > STRIP_BEHIND + length)
      continue;
    StripPlace place = place_on_strip(&strip, &user->box);
    if (!place.holds_centre || place.along - place.half_length > length ||
        xodr_vec2_dot(user->box.direction, place.direction) < SAME_WAY)
      continue;
    double gap = greater(-place.along - place.half_length, 0), speed = xodr_vec2_dot(user->velocity, place.direction);
    if (gap / greater(speed, CRAWL) >= soonest) continue;
    soonest = gap / greater(speed, CRAWL);
    first = (xodr_lane_user){user->id, user->kind, gap, speed};
  }
  return first;
}

static void add_conflict_point(const Simulation *simulation, xodr_error *error, const RoadUsers *users,
                               const xodr_conflict *conflict, int side, bool has_lights) {
  const Map *map = simulation->map;
  SensorMemory *memory = simulation->sensors;
  const Piece *piece = piece_on(memory->guide, conflict->keys[side]);
  if (!piece) return;
  double ends[2] = {distance_to_s(memory->guide, piece, conflict->stretches[side].from),
                    distance_to_s(memory->guide, piece, conflict->stretches[side].to)};
  double from = greater(lesser(ends[0], ends[1]), 0), to = greater(ends[0], ends[1]);
  if (to < 0 || from > memory->guide->length) return;
  Way other = usual_way(map, conflict->keys[1 - side]);
  bool gives_way = conflict->yields ? conflict->yields == conflict->keys[side]
                                    : has_lights && yields_on_green(map, piece->way, other);
  PUSH(error, memory->conflicts,
       (xodr_sensed_conflict){
           from, to - from, point_seen_from(&simulation->footprint, conflict->position), conflict->kind, gives_way,
           from <= WATCHED ? find_approaching(map, users, other, conflict->stretches[1 - side]) : (xodr_lane_user){0}});
}

static bool is_first_visit(const xodr_horizon *horizon, const xodr_event *junction) {
  for (const xodr_event *event = horizon->events; event < junction; event++) {
    if (event->type == XODR_EVENT_JUNCTION && event->index == junction->index) return false;
  }
  return true;
}

void list_conflict_points(const Simulation *simulation, xodr_error *error, const xodr_horizon *horizon) {
  SensorMemory *memory = simulation->sensors;
  RoadUsers users = {0};
  find_road_users(simulation, error, WATCHED + STRIP_BEHIND, &users);
  for (const xodr_event *event = horizon->events; event < horizon->events + horizon->event_count; event++) {
    if (event->type != XODR_EVENT_JUNCTION || !is_first_visit(horizon, event)) continue;
    Range conflicts = conflicts_in(simulation->map, error, memory, event->index);
    FOR_RANGE(i, conflicts) {
      if (memory->known_conflicts.items[i].kind == XODR_CONFLICT_SPLIT) continue;
      for (int side = 0; side < 2; side++)
        add_conflict_point(simulation, error, &users, &memory->known_conflicts.items[i], side,
                           event->rule == XODR_RULE_LIGHTS);
    }
  }
  free(users.items);
  SORT_RECORDS(error, memory->conflicts, SINCE(memory->conflicts, 0));
}
