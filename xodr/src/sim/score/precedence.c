#include "sim/score/precedence.h"

#include "rules/right_of_way.h"
#include "sim/known_conflicts.h"
#include "sim/score/lights_and_signs.h"
#include "sim/score/whereabouts.h"

enum { GUESS_SPACING = 3 }; // The other's lane is looked up once in this many metres of its way.

// The roads of a direct junction do not belong to it, but end at it.
static uint32_t junction_of(const Map *map, Way way) {
  const Road *road = way_road(map, way);
  const RoadLink *link = &road->links[way % 2 ? START : END];
  if (road->junction != NONE || link->kind != LINK_JUNCTION || link->target == NONE) return road->junction;
  return map->junctions.items[link->target].junction_roads.count ? NONE : link->target;
}

bool is_at_junction(const Simulation *sim) {
  const Whereabouts *where = &sim->score.state.where;
  return where->is_in_junction ||
         (where->guesses.count && junction_of(sim->map, guess_origin(sim->map, where->guesses.items)) != NONE);
}

static bool is_way_of(const Map *map, uint32_t key, Way way) {
  const Lane *lane = map_lane(map, key);
  return use_carries_traffic(lane->use) && way_road(map, way_of(key, false)) == way_road(map, way) &&
         way_exists(map, way_of(key, way % 2));
}

// Returns the conflict between the roads of two ways, or NULL.
static const xodr_conflict *find_conflict(Simulation *sim, uint32_t junction, const Way ways[2]) {
  Range conflicts = conflicts_in(sim->map, &sim->error, sim->sensors, junction);
  FOR_RANGE(i, conflicts) {
    const xodr_conflict *conflict = &sim->sensors->known_conflicts.items[i];
    for (int side = 0; side < 2; side++) {
      if (is_way_of(sim->map, conflict->keys[side], ways[0]) && is_way_of(sim->map, conflict->keys[1 - side], ways[1]))
        return conflict;
    }
  }
  return NULL;
}

// Describes the whole road of a way as a movement that has neither lights nor signs.
static Movement unsigned_movement(const Map *map, Way way) {
  const Road *road = way_road(map, way);
  Frame start, middle, end;
  frame_at(map, road, way % 2 ? road->length : 0, &start);
  frame_at(map, road, road->length / 2, &middle);
  frame_at(map, road, way % 2 ? 0 : road->length, &end);
  Way first = way;
  for (const Passage *passage = only_arrival(map, first); passage; passage = only_arrival(map, first)) {
    bool is_earlier = way_sign(way) * (way_entry(map, first) - way_entry(map, passage->from)) > 0;
    if (!share_road_and_direction(map, passage->from, way) || !is_earlier) break;
    first = passage->from;
  }
  double turn = wrap_angle(frame_heading(&middle) - frame_heading(&start)) +
                wrap_angle(frame_heading(&end) - frame_heading(&middle));
  double s = way_entry(map, first);
  return (Movement){
      first, NONE, NONE, s, way_point(map, first, s), way_heading(map, first, s), turn, .standing = STANDING_UNSIGNED};
}

// The map leaves it to the lights. They let oncoming traffic go together, and then the rule of the road holds.
static Precedence by_lights(const Simulation *sim, uint32_t junction, const Way ways[2]) {
  const Map *map = sim->map;
  Movement ego = unsigned_movement(map, ways[0]), other = unsigned_movement(map, ways[1]);
  if (enters_on_red(sim, other.start, direction_of(other.heading))) return (Precedence){XODR_CAUSE_RED_LIGHT, false};
  if (cos(ego.heading - other.heading) > -SAME_WAY_COSINE) return (Precedence){XODR_CAUSE_NONE};
  int yielding =
      who_yields(map, &map->junctions.items[junction], (const Movement *const[]){&ego, &other}, (const double[]){0, 0});
  return (Precedence){yielding < 0 ? XODR_CAUSE_NONE : XODR_CAUSE_TURN, yielding == 0};
}

// Returns false if the two ways have nothing to do with each other.
static bool decide(Simulation *sim, const Way ways[2], Precedence *out) {
  const Map *map = sim->map;
  *out = (Precedence){XODR_CAUSE_NONE};
  if (share_road_and_direction(map, ways[0], ways[1])) return true;
  uint32_t junction = junction_of(map, ways[junction_of(map, ways[0]) == NONE]);
  const xodr_conflict *conflict = junction == NONE ? NULL : find_conflict(sim, junction, ways);
  if (!conflict) return false;
  if (conflict->yields) *out = (Precedence){XODR_CAUSE_PRIORITY, is_way_of(map, conflict->yields, ways[0])};
  else if (conflict->kind != XODR_CONFLICT_SPLIT) *out = by_lights(sim, junction, ways);
  return true;
}

static Guesses guess_along(const Map *map, const Footprint *way, uint32_t count) {
  Guesses guesses = {0};
  for (uint32_t i = 0; i + 1 < count; i += GUESS_SPACING) guess_lanes(map, &guesses, &way[i], GUESS_SPACING);
  guess_lanes(map, &guesses, &way[count - 1], GUESS_SPACING);
  return guesses;
}

Precedence foresee_precedence(Simulation *sim, const Way *own, uint32_t own_count, const Footprint *way,
                              uint32_t count) {
  Guesses others = guess_along(sim->map, way, count);
  Precedence best = {XODR_CAUSE_NONE}, found;
  double least = INFINITY;
  for (const Guess *other = others.items; other < others.items + others.count; other++) {
    for (uint32_t i = 0; i < own_count && other->misfit < least; i++) {
      const Way ways[2] = {own[i], guess_origin(sim->map, other)};
      if (!decide(sim, ways, &found) || found.cause == XODR_CAUSE_NONE) continue;
      least = other->misfit;
      best = found;
    }
  }
  return best;
}

// Of the lanes that each may be following, the pair decides that fits them best.
Precedence find_precedence(Simulation *sim, const Footprint *way, uint32_t count) {
  const Guesses *own = &sim->score.state.where.guesses;
  Guesses others = guess_along(sim->map, way, count);
  Precedence best = {XODR_CAUSE_NONE}, found;
  double least = INFINITY;
  for (const Guess *ego = own->items; ego < own->items + own->count; ego++) {
    for (const Guess *other = others.items; other < others.items + others.count; other++) {
      const Way ways[2] = {guess_origin(sim->map, ego), guess_origin(sim->map, other)};
      if (ego->misfit + other->misfit >= least || !decide(sim, ways, &found)) continue;
      least = ego->misfit + other->misfit;
      best = found;
    }
  }
  return best;
}
