#include "route/stops.h"

#include "model/placement.h"
#include "query/addressing.h"
#include "query/furniture.h"
#include "route/ways.h"

#define MAX_SETBACK 30.0
#define MAX_LINKED_SETBACK 200.0
#define MAX_OVERSHOOT 5.0 // a line may lie this far past the signal's own s
// Without a line, traffic stops at a light that stands at least this far before where it applies, and no further to the
// side than that.
#define MIN_LIGHT_SETBACK 0.5
#define MAX_LIGHT_OFFSET 15.0
enum { MAX_LANES_BACK = 16 };

// One lane of the walk upstream. `travelled` is the distance back from the signal at `s`.
typedef struct {
  const Map *map;
  const Signal *signal;
  Way way;
  double s, travelled;
  StopPlace best;
  StopPlace at_light; // Where the light itself stands, if that is before the place where it applies.
} Walk;

static void offer(Walk *walk, double s, bool is_linked) {
  const Section *section = way_section(walk->map, walk->way);
  double setback = walk->travelled + (walk->s - s) * way_sign(walk->way), score = fabs(setback) - (is_linked ? 1e3 : 0);
  if (s < section->s - S_TOLERANCE || s > section->end + S_TOLERANCE || score >= walk->best.score) return;
  if (is_linked || (setback >= -MAX_OVERSHOOT && setback <= MAX_SETBACK))
    walk->best = (StopPlace){walk->way, clamp(s, section->s, section->end), score};
}

static bool links_to(const Walk *walk, Text id, const char *kind) {
  FOR_RANGE(i, walk->signal->references) {
    const Reference *link = &walk->map->references.items[i];
    if (link->id == id && slice_is(map_slice(walk->map, link->element_type), kind)) return true;
  }
  return false;
}

static void offer_signal_lines(Walk *walk) {
  const Map *map = walk->map;
  FOR_RANGE(i, way_road(map, walk->way)->signal_uses) {
    const Use *use = &map->signal_uses.items[i];
    if (!signal_use_governs(map, use, way_lane(map, walk->way))) continue;
    const Signal *line = &map->signals.items[use->target];
    bool is_waiting_line = line->meaning == XODR_MEANING_WAITING_LINE && walk->signal->kind == XODR_SIGNAL_GIVE_WAY;
    if (line->kind == XODR_SIGNAL_STOP_LINE || is_waiting_line) offer(walk, use->s, links_to(walk, line->id, "signal"));
  }
}

static bool is_stop_line(const Map *map, const Object *object) {
  Slice name = map_slice(map, object->name), subtype = map_slice(map, object->subtype);
  return object->kind == OBJECT_PAINT && !object->is_invalidated &&
         (slice_contains(name, "stop") || slice_contains(subtype, "stop") || slice_contains(subtype, "signalLines"));
}

// A painted line may belong to any road, so it is found by place.
static void offer_object_lines(Walk *walk) {
  const Map *map = walk->map;
  Vec3 centre = way_point(map, walk->way, walk->s);
  RTreeSearch search;
  rtree_search(&search, &map->anchor_index, (Vec2){centre.x, centre.y}, MAX_SETBACK + 10);
  for (uint32_t i = rtree_next(&search); i != NONE; i = rtree_next(&search)) {
    const Anchor *anchor = &map->anchors.items[i];
    const Object *line = anchor->key >= OBJECT_KEY_BASE ? &map->objects.items[anchor->key - OBJECT_KEY_BASE] : NULL;
    if (!line || !is_stop_line(map, line)) continue;
    Vec3 middle = object_placement(map, line, line->s, line->t, 0).origin;
    double s = road_coordinates(map, way_road(map, walk->way), middle, walk->s).x,
           heading = way_heading(map, walk->way, s);
    Vec3 away = subtract(middle, way_point(map, walk->way, s));
    double along = away.x * cos(heading) + away.y * sin(heading),
           half = greater(or_else(line->length, 0), or_else(line->width, 0)) / 2;
    if (fabs(along) < 1 && fabs(away.z) < 2 && norm2(away.x, away.y) < greater(half, 1.5))
      offer(walk, s, links_to(walk, line->id, "object"));
  }
}

// A driver who had passed the light could not see it change.
static void offer_light(Walk *walk) {
  const Map *map = walk->map;
  const Section *section = way_section(map, walk->way);
  Vec3 light = signal_placement(map, walk->signal).origin;
  double s = road_coordinates(map, way_road(map, walk->way), light, walk->s).x;
  double setback = walk->travelled + (walk->s - s) * way_sign(walk->way), heading = way_heading(map, walk->way, s);
  if (s < section->s || s > section->end || setback < MIN_LIGHT_SETBACK || setback > MAX_SETBACK) return;
  Vec3 away = subtract(light, way_point(map, walk->way, s));
  if (fabs(away.x * cos(heading) + away.y * sin(heading)) < 1 && norm2(away.x, away.y) < MAX_LIGHT_OFFSET &&
      setback < walk->at_light.score)
    walk->at_light = (StopPlace){walk->way, s, setback};
}

StopPlace stop_for(const Map *map, const Signal *signal, Way way, double s) {
  Walk walk = {map, signal, way, s, 0, {way, s, INFINITY}, {way, s, INFINITY}};
  for (int i = 0; i < MAX_LANES_BACK && walk.travelled < MAX_LINKED_SETBACK; i++) {
    offer_signal_lines(&walk);
    offer_object_lines(&walk);
    if (signal->kind == XODR_SIGNAL_TRAFFIC_LIGHT) offer_light(&walk);
    Range arrivals = way_lane(map, walk.way)->arrivals;
    // Where lanes merge, a line further back belongs to something else.
    if (arrivals.count != 1 || map->passages.items[arrivals.first].to != walk.way) break;
    const Passage *passage = &map->passages.items[arrivals.first];
    walk.travelled += fabs(walk.s - passage->to_s);
    walk.way = passage->from;
    walk.s = passage->from_s;
  }
  return isfinite(walk.best.score) ? walk.best : walk.at_light;
}

static void add_stop(const Map *map, xodr_error *error, StopPlace stop, xodr_matches *stops) {
  FOR_RANGE(i, SINCE(*stops, 0)) {
    if (stops->items[i].key == way_key(stop.way) && fabs(stops->items[i].s - stop.s) < S_TOLERANCE) return;
  }
  xodr_surface_point point = {0};
  xodr_lane_point(map, way_key(stop.way), stop.s, 0, &point);
  PUSH(error, *stops, (xodr_match){way_key(stop.way), stop.s, point.t, 0, 0, point.position});
}

void find_stops(const Map *map, xodr_error *error, const Signal *signal, xodr_matches *stops) {
  stops->count = 0;
  // A sign with a plate such as "in 100 m" only announces one.
  if (signal->scope.starts_after != 0) return;
  FOR_USES(use, map->signal_uses, signal->first_use) {
    const Section *section = road_section_at(map, &map->roads.items[use->road], use->s);
    FOR_RANGE(j, section->lanes) {
      const Lane *lane = &map->lanes.items[j];
      // A light for walkers may name the lanes that they cross, but it does not stop the traffic there.
      if (!signal_use_addresses(map, use, lane) ||
          (use_carries_traffic(lane->use) && !lane_serves_signal(map, lane, signal)))
        continue;
      Way way = lane->direction ? usual_way(map, j + 1) : way_of(j + 1, use->orientation < 0);
      add_stop(map, error, stop_for(map, signal, way, clamp(use->s, section->s, section->end)), stops);
    }
  }
}

bool xodr_signal_stops(const xodr_map *map, uint32_t key, xodr_matches *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  const Signal *signal = require_signal(map, error, key);
  if (signal) find_stops(map, error, signal, out);
  return !failed(error);
}
