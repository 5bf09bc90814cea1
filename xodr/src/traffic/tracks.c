// Cuts the lanes that cars may use into tracks, samples them, and joins them.
#include "query/speeds.h"
#include "route/stops.h"
#include "traffic/building.h"

#define MIN_WIDTH 2.2
#define MAX_JOIN_GAP 1.0 // lanes that are linked but lie further apart are not followed
#define FORK_LENGTH 30.0 // is shared where lanes part or merge outside a junction
#define LIGHT_LENGTH 1.0 // is shared after a light's stop line
#define BEND_ACCELERATION 2.2 // m/s², sideways
#define MIN_SPEED 2.0
#define MAX_STRETCH 50.0
enum { MAX_CUTS = 16 };

typedef struct {
  double way; // the order
  double s;
  uint32_t signal;
} Stop;

typedef ARRAY(Stop) Stops;

// A lane that runs both ways is used with s only, and not at all beside others: it is then a turning lane.
static bool is_used(const Map *map, Way way) {
  const Lane *lane = way_lane(map, way);
  const Section *section = way_section(map, way);
  if (!way_exists(map, way) || !lane_is_open(map, lane, XODR_VEHICLE_PASSENGER_CAR, section->s, section->end))
    return false;
  if (lane->direction) return true;
  FOR_RANGE(i, section->lanes) {
    if (map->lanes.items[i].direction && use_carries_traffic(map->lanes.items[i].use)) return false;
  }
  return way % 2 == 0;
}

// The longest stretch that is wide enough, in the direction of travel. A junction's lanes count as wide.
static bool find_wide_stretch(const Map *map, Way way, double ends[2]) {
  double entry = ends[0] = way_entry(map, way), exit = ends[1] = way_exit(map, way), best = -1;
  if (way_road(map, way)->junction != NONE) return true;
  uint32_t steps = (uint32_t)clamp(fabs(exit - entry) / 4, 1, 2000), start = 0;
  for (uint32_t i = 0; i <= steps; i++) {
    CrossSection cross;
    cross_section_at(map, way_section(map, way), mix(entry, exit, (double)i / steps), &cross);
    if (lane_width(&cross, way / 2 - cross.section->lanes.first) < MIN_WIDTH) start = i + 1;
    if (i <= start || i - start <= best) continue;
    best = i - start;
    ends[0] = mix(entry, exit, (double)start / steps);
    ends[1] = i == steps ? exit : mix(entry, exit, (double)i / steps);
  }
  return best > 0;
}

static void add_samples(Network *network, Track *track) {
  const Map *map = network->map;
  double span = fabs(track->s_to - track->s_from), spacing = track->is_shared || span < 60 ? 1 : 2;
  uint32_t count = (uint32_t)greater(ceil(span / spacing), 1) + 1;
  if (!RESERVE(network->error, network->samples, count)) return;
  Sample *samples = &network->samples.items[network->samples.count];
  track->samples = (Range){network->samples.count, count};
  network->samples.count += count;
  Vec3 before = track->origin = way_point(map, track->way, track->s_from);
  for (uint32_t i = 0; i < count; i++) {
    double s = mix(track->s_from, track->s_to, i / (count - 1.0));
    double limit = way_speed_limit(map, track->way, s, XODR_VEHICLE_PASSENGER_CAR).max;
    Vec3 point = way_point(map, track->way, s), local = subtract(point, track->origin);
    Vec2 along = direction_of(way_heading(map, track->way, s));
    track->length += norm(subtract(point, before));
    before = point;
    samples[i] = (Sample){(float)local.x,
                          (float)local.y,
                          (float)local.z,
                          (float)along.x,
                          (float)along.y,
                          (float)track->length,
                          (float)(limit > 0 ? lesser(limit, TOP_SPEED) : USUAL_LIMIT)};
  }
  for (Sample *a = samples, *b = a + 1; b < samples + count; a++, b++) {
    double turn = norm2(b->along_x - a->along_x, b->along_y - a->along_y);
    double speed = greater(sqrt(BEND_ACCELERATION * (b->distance - a->distance) / greater(turn, 1e-9)), MIN_SPEED);
    if (turn < 1e-6) continue;
    a->speed = (float)lesser(a->speed, speed);
    b->speed = (float)lesser(b->speed, speed);
  }
}

// Whether a link outside junctions has a fork at this end: `way`, or the way at its other side, has several there.
static bool forks_at(const Map *map, Way way, RoadEnd end) {
  const Lane *lane = way_lane(map, way);
  Range own = end == START ? lane->arrivals : lane->departures;
  FOR_RANGE(i, own) {
    const Passage *passage = &map->passages.items[i];
    Way other = end == START ? passage->from : passage->to;
    Range siblings = end == START ? way_lane(map, other)->departures : way_lane(map, other)->arrivals;
    FOR_RANGE(j, siblings) {
      const Passage *sibling = &map->passages.items[j];
      Way rival = end == START ? sibling->to : sibling->from;
      if (rival == way || !is_used(map, rival)) continue;
      Vec3 here = way_point(map, way, end == START ? passage->to_s : passage->from_s);
      if (plan_distance(here, way_point(map, rival, end == START ? sibling->to_s : sibling->from_s)) <=
          2 * MAX_JOIN_GAP)
        return true;
    }
  }
  return false;
}

// Distances here are in s, from the start of the wide stretch.
static void add_way(Network *network, Way way, const Stop *stops, uint32_t stop_count) {
  const Map *map = network->map;
  double ends[2], sign = way_sign(way);
  if (!is_used(map, way) || !find_wide_stretch(map, way, ends)) return;
  double span = fabs(ends[1] - ends[0]);
  bool is_junction = way_road(map, way)->junction != NONE, gives_way = false;
  Stretch shared[MAX_CUTS];
  uint32_t count = 0;
  if (is_junction) shared[count++] = (Stretch){0, span};
  if (!is_junction && forks_at(map, way, START)) shared[count++] = (Stretch){0, FORK_LENGTH};
  if (!is_junction && forks_at(map, way, END)) shared[count++] = (Stretch){greater(span - FORK_LENGTH, 0), span};
  for (const Stop *stop = stops; stop < stops + stop_count; stop++) {
    double at = clamp(sign * (stop->s - ends[0]), 0, greater(span - LIGHT_LENGTH, 0));
    if (!is_light(map, stop->signal)) gives_way = true;
    else if (count < MAX_CUTS) shared[count++] = (Stretch){at, at + LIGHT_LENGTH};
  }
  double from = 0;
  do {
    // Up to the next start of a shared stretch, or else to the end of all those that overlap here.
    double to = from, next_start = span;
    for (uint32_t pass = 0; pass < count; pass++) {
      for (const Stretch *it = shared; it < shared + count; it++) {
        if (it->from <= to) to = greater(to, lesser(it->to, span));
        else next_start = lesser(next_start, it->from);
      }
    }
    Track track = {.way = way,
                   .is_shared = is_junction || to > from,
                   .gives_way = gives_way,
                   .link = NONE,
                   .phase = NONE,
                   .changes = {{NONE}, {NONE}}};
    if (to <= from) to = next_start;
    track.s_from = ends[0] + sign * from;
    track.s_to = to < span ? ends[0] + sign * to : ends[1];
    add_samples(network, &track);
    for (const Stop *stop = stops; stop < stops + stop_count && track.is_shared && !failed(network->error); stop++) {
      double at = clamp(sign * (stop->s - ends[0]), 0, span);
      if (!is_light(map, stop->signal) || at < from || at > to) continue;
      track.light_distance = greater(track.light_distance, track_distance_at(network, &track, stop->s));
      PUSH(network->error, network->light_stops, (LightStop){stop->signal, network->tracks.count});
    }
    PUSH(network->error, network->tracks, track);
    from = to;
  } while (from < span && !failed(network->error));
}

static void collect_stops(const Map *map, xodr_error *error, Stops *stops) {
  xodr_matches found = {0};
  FOR_RANGE(signal, SINCE(map->signals, 0)) {
    xodr_signal_kind kind = map->signals.items[signal].kind;
    found.count = 0;
    bool is_for_cars = signal_users(&map->signals.items[signal]) & USER_SET(PASSENGER_CAR);
    if (is_for_cars && (kind == XODR_SIGNAL_TRAFFIC_LIGHT || kind == XODR_SIGNAL_STOP || kind == XODR_SIGNAL_GIVE_WAY))
      find_stops(map, error, &map->signals.items[signal], &found);
    FOR_RANGE(i, SINCE(found, 0))
      PUSH(error, *stops, (Stop){usual_way(map, found.items[i].key), found.items[i].s, signal});
  }
  free(found.items);
  SORT_RECORDS(error, *stops, SINCE(*stops, 0));
}

static void join_track(Network *network, uint32_t index, const Range *by_way) {
  const Map *map = network->map;
  Track *track = &network->tracks.items[index];
  uint32_t first = network->next.count;
  // Wild polynomials can make a lane far longer than its road. A shared track that leads nowhere is removed.
  if (!(track->length <= MAX_STRETCH * (fabs(track->s_to - track->s_from) + 1))) track->is_shared = true;
  else if (index + 1 < range_end(by_way[track->way])) PUSH(network->error, network->next, index + 1);
  else {
    FOR_DEPARTURES(passage, map, track->way) {
      const Track *next = by_way[passage->to].count ? &network->tracks.items[by_way[passage->to].first] : NULL;
      if (next && fabs(passage->from_s - track->s_to) < S_TOLERANCE &&
          fabs(passage->to_s - next->s_from) < S_TOLERANCE &&
          plan_distance(way_point(map, track->way, track->s_to), next->origin) <= MAX_JOIN_GAP)
        PUSH(network->error, network->next, by_way[passage->to].first);
    }
  }
  track->next = SINCE(network->next, first);
}

// Keeps the longest stretch to each side.
static void find_changes(Network *network, Track *track, const Range *by_way, Stretches *stretches) {
  for (Side side = RIGHT; side <= LEFT && !track->is_shared; side++) {
    Way beside = way_beside(network->map, track->way, side);
    if (beside == NONE) continue;
    stretches->count = 0;
    find_change_stretches(network->map, network->error, track->way, side, stretches);
    FOR_RANGE(index, by_way[beside]) {
      const Track *other = &network->tracks.items[index];
      for (uint32_t i = 0; i < stretches->count && !other->is_shared; i++) {
        const Stretch *it = &stretches->items[i];
        double low = greater(it->from, greater(lesser(track->s_from, track->s_to), lesser(other->s_from, other->s_to))),
               high = lesser(it->to, lesser(greater(track->s_from, track->s_to), greater(other->s_from, other->s_to)));
        double a = track_distance_at(network, track, low), b = track_distance_at(network, track, high);
        Change *best = &track->changes[side];
        if (high > low && fabs(b - a) > greater(best->to - best->from, MIN_CHANGE_LENGTH))
          *best = (Change){index, lesser(a, b), greater(a, b)};
      }
    }
  }
}

void build_tracks(Network *network) {
  const Map *map = network->map;
  Stops stops = {0};
  Stretches stretches = {0};
  Range *by_way = calloc(2 * (size_t)map->lanes.count + 1, sizeof *by_way);
  if (!by_way) {
    fail_out_of_memory(network->error);
    return;
  }
  collect_stops(map, network->error, &stops);
  for (uint32_t way = 0, stop = 0; way < 2 * map->lanes.count && !failed(network->error); way++) {
    uint32_t first = network->tracks.count, first_stop = stop;
    while (stop < stops.count && stops.items[stop].way == way) stop++;
    add_way(network, way, stop > first_stop ? &stops.items[first_stop] : &(Stop){0}, stop - first_stop);
    by_way[way] = SINCE(network->tracks, first);
  }
  for (uint32_t i = 0; i < network->tracks.count && !failed(network->error); i++) {
    join_track(network, i, by_way);
    find_changes(network, &network->tracks.items[i], by_way, &stretches);
  }
  free(by_way);
  free(stops.items);
  free(stretches.items);
}
