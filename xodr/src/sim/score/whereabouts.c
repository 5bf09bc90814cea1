#include "sim/score/whereabouts.h"

#include "route/permissions.h"

// A vehicle is on a lane while its centre is within this many metres of it. Drivers cut the corners of a junction, and
// its lanes leave gaps that are paved all the same.
#define LANE_SLACK 0.2
#define JUNCTION_SLACK 2.0
#define OPPOSED_COSINE (-0.5) // A lane runs against the ego if the cosine between them is below this.
#define VIA_REACH 20.0 // A vehicle has left a junction behind after this many metres.
#define SHORT_LANE 10.0 // A lane of fewer metres than this can be passed between two looks.
#define MISFIT_PER_SINE 4.0 // A lane across the vehicle's heading fits as badly as one this many metres aside.
#define MISFIT_METRES 5.0 // A misfit fades over about this many metres.
#define SHIFT_SECONDS 3.0 // A shift across the road fades over about this long.
#define MAX_REVERSING 15.0 // After backing this many metres, the ego counts as driving the other way.
enum { MAX_MATCHES = 24, MAX_ONWARD = 32 };

typedef struct {
  xodr_match items[MAX_MATCHES];
  uint32_t count;
} NearLanes;

static bool is_junction_lane(const Map *map, uint32_t key) {
  return way_road(map, way_of(key, false))->junction != NONE;
}

static bool is_for_driving(const Map *map, uint32_t key, double s) {
  const Lane *lane = map_lane(map, key);
  return use_carries_traffic(lane->use) || lane_is_open(map, lane, XODR_VEHICLE_PASSENGER_CAR, s, s);
}

static void find_near_lanes(const Map *map, Vec3 centre, NearLanes *near) {
  xodr_query query = {centre.x, centre.y, centre.z, NAN, JUNCTION_SLACK};
  uint32_t found = xodr_locate(map, &query, near->items, MAX_MATCHES);
  near->count = 0;
  for (const xodr_match *match = near->items; match < near->items + found; match++) {
    if (fabs(match->position.z - centre.z) > LEVEL_HEIGHT) continue;
    if (match->distance <= LANE_SLACK || is_junction_lane(map, match->key)) near->items[near->count++] = *match;
  }
}

// The way is the one that traffic takes. On a lane for both directions, it is the one nearer to the pose's.
static Guess guess_on(const Map *map, const xodr_match *match, const Footprint *pose) {
  Way way = usual_way(map, match->key);
  Vec2 direction = direction_of(way_heading(map, way, match->s));
  if (way_exists(map, way ^ 1) && xodr_vec2_dot(direction, pose->direction) < 0) {
    way ^= 1;
    direction = xodr_vec2_scale(direction, -1);
  }
  double misfit = fabs(match->offset) + MISFIT_PER_SINE * fabs(in_frame(pose->direction, direction).y);
  return (Guess){way, match->s, direction, misfit, NONE};
}

static bool goes_on_to(const Map *map, Way from, Way to) {
  Way onward[MAX_ONWARD] = {from};
  for (uint32_t i = 0, count = 1; i < count; i++) {
    if (share_road_and_direction(map, onward[i], to)) return true;
    if (i && way_lane(map, onward[i])->length > SHORT_LANE) continue;
    FOR_DEPARTURES(passage, map, onward[i]) {
      if (count < MAX_ONWARD) onward[count++] = passage->to;
    }
  }
  return false;
}

static Guess continued(const Map *map, Guess next, const Guess *before, double moved) {
  bool is_new_road = !share_road_and_direction(map, before->way, next.way);
  next.since_via = is_new_road ? 0 : before->since_via + moved;
  next.via = is_new_road ? before->way : next.since_via < VIA_REACH ? before->via : NONE;
  next.misfit = mix(before->misfit, next.misfit, moved / (moved + MISFIT_METRES));
  return next;
}

static void insert_guess(Guesses *guesses, Guess guess) {
  if (guesses->count < MAX_GUESSES) guesses->count++;
  else if (guess.misfit >= guesses->items[MAX_GUESSES - 1].misfit) return;
  uint32_t at = guesses->count - 1;
  for (; at > 0 && guesses->items[at - 1].misfit > guess.misfit; at--) guesses->items[at] = guesses->items[at - 1];
  guesses->items[at] = guess;
}

// Returns the cosine between the pose and the lane for traffic that agrees best with it, or NaN if there is none.
static double guess_among(const Map *map, Guesses *guesses, const NearLanes *near, const Footprint *pose,
                          double moved) {
  Guesses linked = {0}, unlinked = {0};
  double agreement = NAN;
  for (const xodr_match *match = near->items; match < near->items + near->count; match++) {
    if (!is_for_driving(map, match->key, match->s)) continue;
    Guess guess = guess_on(map, match, pose);
    double cosine = xodr_vec2_dot(guess.direction, pose->direction);
    agreement = greater(agreement, cosine);
    if (cosine < SAME_WAY_COSINE) continue;
    const Guess *before = guesses->items, *end = before + guesses->count;
    while (before < end && !goes_on_to(map, before->way, guess.way)) before++;
    if (before < end) insert_guess(&linked, continued(map, guess, before, moved));
    else insert_guess(&unlinked, guess);
  }
  *guesses = linked.count ? linked : unlinked;
  return agreement;
}

void guess_lanes(const Map *map, Guesses *guesses, const Footprint *pose, double moved) {
  NearLanes near;
  find_near_lanes(map, pose->centre, &near);
  guess_among(map, guesses, &near, pose, moved);
}

// Most of the time the ego simply stays on a lane outside junctions, and then nothing need be searched.
static bool keeps_to_plain_lane(Simulation *sim, const Footprint *pose) {
  Whereabouts *where = &sim->score.state.where;
  Guess *only = where->guesses.items;
  if (where->guesses.count != 1 || way_key(only->way) != sim->lane.key || is_junction_lane(sim->map, sim->lane.key))
    return false;
  Guess next = guess_on(sim->map, &sim->lane, pose);
  if (next.way != only->way || xodr_vec2_dot(next.direction, pose->direction) < SAME_WAY_COSINE) return false;
  *only = continued(sim->map, next, only, sim->score.state.moved);
  where->is_on_road = true;
  where->is_in_junction = where->is_opposed = false;
  return true;
}

static void search_ground(Simulation *sim, const Footprint *pose) {
  const Map *map = sim->map;
  Whereabouts *where = &sim->score.state.where;
  NearLanes near;
  find_near_lanes(map, pose->centre, &near);
  where->is_opposed = guess_among(map, &where->guesses, &near, pose, sim->score.state.moved) < OPPOSED_COSINE;
  bool is_on_lane = false, is_on_pavement = false;
  where->is_in_junction = false;
  for (const xodr_match *match = near.items; match < near.items + near.count; match++) {
    const Lane *lane = map_lane(map, match->key);
    bool is_driven = is_for_driving(map, match->key, match->s);
    if (is_driven && is_junction_lane(map, match->key)) where->is_in_junction = true;
    if (match->distance <= LANE_SLACK && (is_driven || is_for_standing(lane))) is_on_lane = true;
    if (match->distance == 0 && lane->use == USE_WALKING) is_on_pavement = true;
  }
  where->is_on_road = is_on_lane || (where->is_in_junction && !is_on_pavement);
}

// An ego on the shoulder or in an oncoming lane is still bound by the signs of the lanes that run its way.
static void find_own_lane(Simulation *sim, const Footprint *pose) {
  const Map *map = sim->map;
  Whereabouts *where = &sim->score.state.where;
  where->own = where->guesses.count ? where->guesses.items[0] : (Guess){.way = NONE};
  where->to_own = (Vec3){0, 0, 0};
  if (where->guesses.count || !sim->lane.key) return;
  Range lanes = way_section(map, way_of(sim->lane.key, false))->lanes;
  double nearest = INFINITY;
  FOR_RANGE(i, lanes) {
    if (!is_for_driving(map, i + 1, sim->lane.s)) continue;
    Guess guess = guess_on(map, &(xodr_match){i + 1, sim->lane.s}, pose);
    Vec3 away = subtract(way_point(map, guess.way, guess.s), pose->centre);
    if (xodr_vec2_dot(guess.direction, pose->direction) < SAME_WAY_COSINE || norm(away) >= nearest) continue;
    nearest = norm(away);
    where->own = guess;
    where->to_own = away;
  }
}

void find_whereabouts(Simulation *sim) {
  ScoreState *state = &sim->score.state;
  Whereabouts *where = &state->where;
  if (sim->motion.speed < 0) where->reversed += state->moved;
  else if (sim->motion.speed > STANDING_SPEED) where->reversed = 0;
  Footprint pose = sim->footprint;
  if (where->reversed > MAX_REVERSING) pose.direction = xodr_vec2_scale(pose.direction, -1);
  if (!keeps_to_plain_lane(sim, &pose)) search_ground(sim, &pose);
  find_own_lane(sim, &pose);
  where->drift = where->own.way == NONE ? 0 : in_frame(ego_velocity(sim), where->own.direction).y;
  where->shift += (where->drift - where->shift / SHIFT_SECONDS) * state->period;
}
