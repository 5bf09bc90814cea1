// Finds where each speed sign holds. It starts on the lanes that it governs, and follows their links until another
// sign, a junction, or a road that states its own limit. A zone also holds through junctions.
#include "query/addressing.h"
#include "query/speeds.h"
#include "route/ways.h"
#include "rules/rules.h"

enum { VEHICLE_COUNT = XODR_VEHICLE_BICYCLE + 1 };

// A post that may be carried on, with the speed that orders it among the others.
typedef struct {
  double speed;
  SpeedPost post;
} Seed;

// One pass carries the posts of one role for one set of road users. The map's posts stay as they are meanwhile.
typedef struct {
  Map *map;
  xodr_error *error;
  SpeedRole role;
  uint16_t users;
  ARRAY(Seed) seeds;
  ARRAY(SpeedPost) carried;
  bool *is_reached; // by way
} Pass;

static int compare_posts(const void *first, const void *second) {
  const SpeedPost *a = first, *b = second;
  if (a->way != b->way) return a->way < b->way ? -1 : 1;
  if (a->is_carried != b->is_carried) return a->is_carried ? -1 : 1;
  if (a->s != b->s) return (a->s - b->s) * way_sign(a->way) < 0 ? -1 : 1;
  return (a->signal > b->signal) - (a->signal < b->signal);
}

static void sort_posts(Map *map) {
  if (map->speed_posts.count) qsort(map->speed_posts.items, map->speed_posts.count, sizeof(SpeedPost), compare_posts);
}

static void post_use(Map *map, xodr_error *error, const Use *use, bool is_against) {
  const Signal *signal = &map->signals.items[use->target];
  const Road *road = &map->roads.items[use->road];
  int direction = is_against ? -1 : 1;
  double s = clamp(use->s, 0, road->length) + direction * signal->scope.starts_after;
  // A sign that only announces a limit beyond its road is left to the sign that stands there.
  if (!(s >= 0 && s <= road->length)) return;
  const Section *section = road_section_at(map, road, s);
  SpeedPost post = {.signal = use->target,
                    .s = s,
                    .reach = or_else(signal->scope.lasts_for, INFINITY),
                    .users = (uint16_t)signal_users(signal),
                    .roles = signal->speed_roles};
  // RoadRunner's validity of 0..0 names no lane either.
  const Validity *first = FIRST_OF(map->validities, use->validities);
  post.spans_road = !first || (use->validities.count == 1 && !first->from && !first->to);
  FOR_RANGE(i, section->lanes) {
    post.way = 2 * i + is_against;
    if (way_exists(map, post.way) && signal_use_covers(map, use, &map->lanes.items[i], direction))
      PUSH(error, map->speed_posts, post);
  }
}

// Whether traffic on the way passes the back of a sign that starts a zone, which is where that zone ends.
static bool leaves_zone(const Map *map, Way way) {
  Range lanes = way_section(map, way)->lanes;
  for (Way other = 2 * lanes.first + (way + 1) % 2; other < 2 * range_end(lanes); other += 2) {
    Range posts = way_posts(map, other);
    FOR_RANGE(i, posts) {
      if (map->signals.items[map->speed_posts.items[i].signal].is_zone) return true;
    }
  }
  return false;
}

static double limit_at_entry(const Map *map, Way way) {
  return unposted_limit(map, way_lane(map, way), section_clamp(way_section(map, way), way_entry(map, way))).max;
}

// Whether a sign that holds at the end of one way still does on the next.
static bool goes_on(const Map *map, const SpeedPost *post, Way to) {
  const Road *from_road = way_road(map, post->way), *to_road = way_road(map, to);
  const Signal *signal = &map->signals.items[post->signal];
  if (signal->is_zone && leaves_zone(map, post->way)) return false;
  if (from_road == to_road) return true;
  if (!signal->is_zone &&
      (to_road->junction != NONE || from_road->links[post->way % 2 ? START : END].kind == LINK_JUNCTION))
    return false;
  // A road that states a limit has the last word, since files that do so rarely have the sign that ends the old one.
  // Within a zone, every road may repeat the general limit of its town.
  double next = limit_at_entry(map, to);
  return isnan(next) || (signal->is_zone && (to_road->junction != NONE || next == post->unposted));
}

static void carry(Pass *pass, SpeedPost post, Way to) {
  const Map *map = pass->map;
  if (pass->is_reached[to] || !goes_on(map, &post, to)) return;
  pass->is_reached[to] = true;
  post.reach -= fabs(way_exit(map, post.way) - post.s);
  post.way = to;
  post.s = way_entry(map, to);
  post.is_carried = true;
  if (post.reach > 0) PUSH(pass->error, pass->carried, post);
}

// A lane that opens has no link to follow. Nor has any lane in a file without links, and there the same id goes on.
static void carry_unlinked(Pass *pass, const SpeedPost *post, const Section *section, bool is_against) {
  const Map *map = pass->map;
  const Lane *own = way_lane(map, post->way);
  for (Way way = 2 * section->lanes.first + is_against; way < 2 * range_end(section->lanes); way += 2) {
    const Lane *lane = way_lane(map, way);
    bool keeps_id = section->road == way_section(map, post->way)->road && lane->id == own->id && !own->departures.count;
    if (way_exists(map, way) && !lane->arrivals.count && (post->spans_road || keeps_id)) carry(pass, *post, way);
  }
}

static void carry_onward(Pass *pass, SpeedPost post) {
  const Map *map = pass->map;
  const Section *section = way_section(map, post.way);
  if (way_road(map, post.way)->junction == NONE)
    post.unposted =
        or_else(unposted_limit(map, way_lane(map, post.way), section_clamp(section, way_exit(map, post.way))).max,
                post.unposted);
  FOR_DEPARTURES(passage, map, post.way) {
    if (passage->from_s != way_exit(map, post.way) || passage->to_s != way_entry(map, passage->to)) continue;
    carry(pass, post, passage->to);
    carry_unlinked(pass, &post, way_section(map, passage->to), passage->to % 2);
  }
  if (section != road_end_section(map, section_road(map, section), post.way % 2 ? START : END))
    carry_unlinked(pass, &post, post.way % 2 ? section - 1 : section + 1, post.way % 2);
}

static const SpeedPost *last_post(const Pass *pass, Way way) {
  return post_in_force(pass->map, way, way_exit(pass->map, way), pass->role, pass->users);
}

// Whether a sign on the way itself replaces one from further back. It does so even if it has run out before the way's
// end.
static bool has_own_post(const Pass *pass, Way way) {
  Range posts = way_posts(pass->map, way);
  FOR_RANGE(i, posts) {
    const SpeedPost *post = &pass->map->speed_posts.items[i];
    if (post->roles >> pass->role & 1 && post->users & pass->users) return true;
  }
  return false;
}

static void run_pass(Pass *pass) {
  const Map *map = pass->map;
  pass->seeds.count = 0;
  FOR_RANGE(i, SINCE(map->speed_posts, 0)) {
    SpeedPost post = map->speed_posts.items[i];
    double speed = post_speed(map, &post, pass->role);
    if (isnan(speed) || last_post(pass, post.way) != &map->speed_posts.items[i]) continue;
    post.users = pass->users;
    post.roles = (uint8_t)(1 << pass->role);
    post.unposted = NAN;
    PUSH(pass->error, pass->seeds, (Seed){speed, post});
  }
  if (!pass->seeds.count) return;
  for (Way way = 0; way < 2 * map->lanes.count; way++) pass->is_reached[way] = false;
  // Where lanes merge, the lower speed comes first and keeps the lane.
  SORT_RECORDS(pass->error, pass->seeds, SINCE(pass->seeds, 0));
  FOR_RANGE(seed, SINCE(pass->seeds, 0)) {
    uint32_t next = pass->carried.count;
    carry_onward(pass, pass->seeds.items[seed].post);
    for (; next < pass->carried.count; next++) {
      if (!has_own_post(pass, pass->carried.items[next].way)) carry_onward(pass, pass->carried.items[next]);
    }
  }
}

void post_speeds(Map *map, xodr_error *error) {
  bool is_same_for_all = true;
  FOR_RANGE(i, SINCE(map->signal_uses, 0)) {
    const Use *use = &map->signal_uses.items[i];
    const Signal *signal = use->target == NONE ? NULL : &map->signals.items[use->target];
    if (!signal || !signal->speed_roles || signal->is_invalidated || signal->scope.conditions) continue;
    is_same_for_all = is_same_for_all && signal_users(signal) == ALL_VEHICLES;
    post_use(map, error, use, false);
    post_use(map, error, use, true);
  }
  if (!map->speed_posts.count) return;
  sort_posts(map);
  Pass pass = {map, error, .is_reached = calloc(2 * (size_t)map->lanes.count, sizeof(bool))};
  if (!pass.is_reached) fail_out_of_memory(error);
  for (pass.role = 0; pass.role < SPEED_ROLES && pass.is_reached; pass.role++) {
    for (int vehicle = 0; vehicle < (is_same_for_all ? 1 : VEHICLE_COUNT); vehicle++) {
      pass.users = (uint16_t)(is_same_for_all ? ALL_VEHICLES : 1 << vehicle);
      run_pass(&pass);
    }
  }
  FOR_RANGE(i, SINCE(pass.carried, 0)) PUSH(error, map->speed_posts, pass.carried.items[i]);
  sort_posts(map);
  free(pass.is_reached);
  free(pass.seeds.items);
  free(pass.carried.items);
}
