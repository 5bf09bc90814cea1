// The order is the law's: lights, signs, the junction's <priority>, the kind of road, and last the rule of the road.
#include "rules/right_of_way.h"

#include "catalog/catalog.h"
#include "query/addressing.h"
#include "query/speeds.h"

// A light, or a sign to stop or give way, stands within this many metres of its junction. Outside towns a sign for
// priority stands further back.
#define SIGN_REACH 60.0
#define PRIORITY_REACH 250.0
// Two approaches are parallel if their headings differ by less than this, and opposite if by more than that.
#define PARALLEL (20 * PI / 180)
#define OPPOSITE (145 * PI / 180)
// A movement that bends by less than this goes straight on.
#define STRAIGHT (30 * PI / 180)
enum { MAX_WAYS_BACK = 32, NEITHER = -1, UNDECIDED = -2 };

typedef struct {
  Movement *movement;
  double nearest; // The distance of the sign that has set the standing.
} Reading;

static void read_sign(Reading *reading, const Signal *signal, double distance) {
  Movement *movement = reading->movement;
  if (!signal_holds_here(signal) || !(signal_users(signal) & (USER_SET(PASSENGER_CAR) | TRAMS))) return;
  if (signal->kind == XODR_SIGNAL_TRAFFIC_LIGHT && distance <= SIGN_REACH) movement->has_light = true;
  bool gives_way = signal->kind == XODR_SIGNAL_STOP || signal->kind == XODR_SIGNAL_GIVE_WAY ||
                   signal->meaning == XODR_MEANING_WAITING_LINE;
  bool has_priority = signal->kind == XODR_SIGNAL_PRIORITY;
  bool cancels = signal->meaning == XODR_MEANING_PRIORITY_END || signal->meaning == XODR_MEANING_PRIORITY_TO_THE_RIGHT;
  if (!(gives_way ? distance <= SIGN_REACH : has_priority || cancels) || distance > reading->nearest) return;
  reading->nearest = distance;
  movement->standing = gives_way ? STANDING_GIVES_WAY : has_priority ? STANDING_PRIORITY : STANDING_UNSIGNED;
  movement->is_all_way = signal->meaning == XODR_MEANING_ALL_WAY_STOP;
}

// Reads the signs on a way up to `s`, where it is `distance` from the junction.
static void read_way(const Map *map, Reading *reading, Way way, double s, double distance) {
  const Road *road = way_road(map, way);
  const Section *section = way_section(map, way);
  bool leaves_junction = road->junction == NONE && road->links[way % 2 ? END : START].kind == LINK_JUNCTION &&
                         !reading->movement->is_through;
  uint32_t before = FIND_RECORD(map->signal_uses, road->signal_uses, section->s - S_TOLERANCE);
  for (uint32_t i = before == NONE ? road->signal_uses.first : before + 1; i < range_end(road->signal_uses); i++) {
    const Use *use = &map->signal_uses.items[i];
    if (use->s > section->end + S_TOLERANCE && section != road_end_section(map, road, END)) break;
    double back = (s - clamp(use->s, 0, road->length)) * way_sign(way),
           driven = way % 2 ? road->length - use->s : use->s;
    if (back < -S_TOLERANCE || distance + back > PRIORITY_REACH || !signal_use_governs(map, use, way_lane(map, way)) ||
        !signal_use_covers(map, use, way_lane(map, way), (int)way_sign(way)))
      continue;
    // A light just past one junction is that junction's, and not the next one's.
    const Signal *signal = &map->signals.items[use->target];
    if (leaves_junction && signal->kind == XODR_SIGNAL_TRAFFIC_LIGHT &&
        driven < lesser(distance + back, SIGN_REACH / 4))
      continue;
    read_sign(reading, signal, greater(distance + back, 0));
  }
}

void read_signs(const Map *map, Movement *movement) {
  Reading reading = {movement, INFINITY};
  Way way = movement->first;
  const Road *own = way_road(map, way);
  const RoadType *type = road_type_at(map, own, movement->entry_s);
  movement->standing = STANDING_UNSIGNED;
  // A signal that applies within the junction counts as one at its mouth.
  for (int i = 0; i < MAX_WAYS_BACK && own->junction != NONE && way != NONE && way_road(map, way) == own; i++) {
    read_way(map, &reading, way, way_exit(map, way), -own->length);
    const Passage *next = next_departure(map, way, NULL);
    way = next ? next->to : NONE;
  }
  double s = movement->entry_s, distance = 0;
  way = movement->first;
  for (int i = 0; i < MAX_WAYS_BACK && distance < PRIORITY_REACH; i++) {
    if (i || own->junction == NONE) read_way(map, &reading, way, s, distance);
    if (!type) type = road_type_at(map, way_road(map, way), s);
    const Passage *passage = only_arrival(map, way);
    // A turning lane opens beside the lane that the signs further back were for.
    for (int side = RIGHT; side <= LEFT && !passage && i && !way_lane(map, way)->arrivals.count; side++) {
      Way beside = way_beside(map, way, side);
      if (beside != NONE && use_carries_traffic(way_lane(map, beside)->use)) passage = only_arrival(map, beside);
    }
    if (!passage || way_road(map, passage->from)->junction != NONE) break;
    if (i && way_road(map, passage->from) != way_road(map, way) &&
        way_road(map, way)->links[way % 2 ? END : START].kind == LINK_JUNCTION)
      break;
    distance += fabs(s - way_entry(map, way));
    way = passage->from;
    s = passage->from_s;
  }
  if (isinf(reading.nearest) && type) movement->is_all_way = is_regulated_all_way(map, type->type);
}

// Returns the one of the two for which the fact is true, unless it is for both or neither.
static int the_one(bool first, bool second) { return first == second ? UNDECIDED : second; }

static int by_signs(const Movement *const pair[2]) {
  bool gives_way[2] = {pair[0]->standing == STANDING_GIVES_WAY, pair[1]->standing == STANDING_GIVES_WAY};
  // A slip lane that passes beside the lights has a sign of its own.
  if (pair[0]->has_light != pair[1]->has_light && gives_way[pair[0]->has_light]) return pair[0]->has_light;
  if (pair[0]->has_light || pair[1]->has_light) return NEITHER;
  return the_one(pair[0]->standing < pair[1]->standing, pair[1]->standing < pair[0]->standing);
}

// The standard means the connecting roads, but files also name those that lead in.
static bool comes_by(const Map *map, const Movement *movement, Text road) {
  return way_road(map, movement->first)->id == road ||
         (movement->entry != NONE && way_road(map, movement->entry)->id == road);
}

static int by_priority(const Map *map, const Junction *junction, const Movement *const pair[2]) {
  bool is_low[2] = {false, false};
  FOR_RANGE(i, junction->priorities) {
    const Priority *priority = &map->priorities.items[i];
    for (int low = 0; low < 2; low++)
      is_low[low] =
          is_low[low] || (comes_by(map, pair[low], priority->low) && comes_by(map, pair[1 - low], priority->high));
  }
  return the_one(is_low[0], is_low[1]);
}

static bool is_ramp(const Map *map, Way way) {
  Slice type = way == NONE ? slice_of("") : map_slice(map, way_lane(map, way)->type);
  return slice_is(type, "entry") || slice_is(type, "onRamp") || slice_is(type, "mwyEntry") ||
         slice_is(type, "slipLane");
}

// Ranks what a movement is, from what has the least right to what has the most.
static int rank(const Map *map, const Junction *junction, const Movement *movement) {
  enum { RAMP, ROAD, MAIN_ROAD, CROSS_PATH, RAILWAY };
  LaneUse use = way_lane(map, movement->first)->use;
  if (use == USE_RAIL) return RAILWAY;
  // Those who walk or cycle on a road that merely crosses have no more right than its cars.
  if (!use_carries_traffic(use) && !junction->road_sections.count) return CROSS_PATH;
  bool circulates = way_road(map, movement->first)->roundabout != NONE ||
                    (movement->entry != NONE && way_road(map, movement->entry)->roundabout != NONE);
  if (circulates || (movement->is_through && !junction->road_sections.count)) return MAIN_ROAD;
  return is_ramp(map, movement->first) || is_ramp(map, movement->entry) ? RAMP : ROAD;
}

// Traffic gives way to that from its kerb's side, and whoever turns across oncoming traffic gives way to that.
static int by_rule_of_road(const Map *map, const Movement *const pair[2]) {
  double inwards = way_road(map, pair[0]->first)->is_left_hand ? -1 : 1;
  double angle = wrap_angle(pair[1]->heading - pair[0]->heading) * inwards;
  double turns[2] = {pair[0]->turn * inwards, pair[1]->turn * inwards};
  if (fabs(angle) > OPPOSITE) {
    int crosser = the_one(turns[0] > STRAIGHT, turns[1] > STRAIGHT);
    // Of two that both cross, one that turns back gives way.
    return crosser != UNDECIDED ? crosser : the_one(turns[0] > OPPOSITE, turns[1] > OPPOSITE);
  }
  if (pair[0]->is_all_way && pair[1]->is_all_way) return NEITHER;
  if (fabs(angle) >= PARALLEL) return angle < 0;
  int turner = the_one(fabs(turns[0]) > STRAIGHT, fabs(turns[1]) > STRAIGHT);
  bool share_road = pair[0]->entry != NONE && pair[1]->entry != NONE &&
                    way_road(map, pair[0]->entry) == way_road(map, pair[1]->entry);
  if (turner != UNDECIDED || share_road) return turner;
  Vec2 ahead = direction_of(pair[0]->heading);
  Vec3 away = subtract(pair[1]->start, pair[0]->start);
  return (ahead.x * away.y - ahead.y * away.x) * inwards > 0;
}

int who_yields(const Map *map, const Junction *junction, const Movement *const pair[2], const double driven[2]) {
  int found = by_signs(pair);
  if (found == UNDECIDED) found = by_priority(map, junction, pair);
  int ranks[2] = {rank(map, junction, pair[0]), rank(map, junction, pair[1])};
  if (found == UNDECIDED) found = the_one(ranks[0] < ranks[1], ranks[1] < ranks[0]);
  bool are_apart = pair[0]->entry == NONE || pair[1]->entry == NONE ||
                   way_road(map, pair[0]->entry) != way_road(map, pair[1]->entry);
  // Where the whole roundabout is one junction, whoever has come further through it is on the ring already.
  if (found == UNDECIDED && junction->roundabout != NONE && are_apart) found = driven[1] < driven[0];
  if (found == UNDECIDED) found = by_rule_of_road(map, pair);
  return found == UNDECIDED ? NEITHER : found;
}
