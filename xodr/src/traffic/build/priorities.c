// Decides which of two paths gives way: by the map's right of way where it has one, and else by the rule of the road.
#include <xodr/graph.h>

#include "traffic/build/steps.h"

// Two approaches are parallel if their headings differ by less than this, and opposite if by more than that.
#define PARALLEL (20 * PI / 180)
#define OPPOSITE (145 * PI / 180)
#define STRAIGHT (30 * PI / 180) // A path that bends by less than this goes straight on.
#define NEARBY 3.0F // A lane counts for a conflict within this many metres.

// What the map says of two lanes in a junction.
typedef struct {
  double order; // See lane_pair.
  Right right; // This is what the first of the two does.
} Ruling;

typedef ARRAY(Ruling) Rulings;

static double lane_pair(const Map *map, uint32_t key, uint32_t other) {
  return (double)key * (map->lanes.count + 1.0) + other;
}

static void collect_rulings(const Map *map, xodr_error *error, Rulings *rulings) {
  xodr_conflicts found = {0};
  for (uint32_t junction = 0; junction < map->junctions.count && !failed(error); junction++) {
    if (!xodr_junction_conflicts(map, junction, &found, error)) break;
    for (uint32_t i = 0; i < 2 * found.count; i++) {
      const xodr_conflict *conflict = &found.items[i / 2];
      uint32_t key = conflict->keys[i % 2], other = conflict->keys[1 - i % 2];
      Right right = !conflict->yields ? TAKES_TURNS : conflict->yields == key ? GIVES_WAY : GOES_FIRST;
      PUSH(error, *rulings, (Ruling){lane_pair(map, key, other), right});
    }
  }
  free(found.items);
  SORT_RECORDS(error, *rulings, SINCE(*rulings, 0));
}

// Returns the first ruling for the lanes on which two paths meet, or NULL. One that names who gives way outranks
// others.
static const Ruling *find_ruling(const Builder *builder, const Rulings *rulings, const PathFacts *const pair[2],
                                 const Overlap *meeting) {
  const PathLane *lanes = builder->lanes.items;
  const Ruling *best = NULL;
  uint32_t nearest = NONE;
  FOR_RANGE(i, pair[0]->lanes) {
    if (lanes[i].to < meeting->enter - NEARBY || lanes[i].from > meeting->leave + NEARBY) continue;
    FOR_RANGE(j, pair[1]->lanes) {
      if (lanes[j].to < meeting->other_enter - NEARBY || lanes[j].from > meeting->other_leave + NEARBY) continue;
      double order = lane_pair(builder->graph.map, lanes[i].key, lanes[j].key);
      uint32_t index = FIND_RECORD(*rulings, SINCE(*rulings, 0), order);
      if (index == NONE || rulings->items[index].order != order) continue;
      bool decides = rulings->items[index].right != TAKES_TURNS;
      if (decides ? i + j >= nearest : best != NULL) continue;
      best = &rulings->items[index];
      if (decides) nearest = i + j;
    }
  }
  return best;
}

// Returns what the first of two does, if the one for which a fact holds must give way.
static Right yielding_if(bool first, bool second) {
  return first == second ? TAKES_TURNS : first ? GIVES_WAY : GOES_FIRST;
}

static bool has_light(const Network *network, const Path *path) {
  FOR_RANGE(i, path->marks) {
    if (network->marks.items[i].phase != NONE) return true;
  }
  return false;
}

// Whoever turns across oncoming traffic gives way, even at green. So does whoever turns into the way of a neighbour.
static Right by_rule_of_the_road(const PathFacts *const pair[2], bool is_left_hand, bool is_controlled) {
  double inwards = is_left_hand ? -1 : 1, angle = wrap_angle(pair[1]->heading - pair[0]->heading) * inwards;
  if (fabs(angle) > OPPOSITE) {
    Right crossing = yielding_if(pair[0]->turn * inwards > STRAIGHT, pair[1]->turn * inwards > STRAIGHT);
    return crossing != TAKES_TURNS
               ? crossing
               : yielding_if(pair[0]->turn * inwards > OPPOSITE, pair[1]->turn * inwards > OPPOSITE);
  }
  if (fabs(angle) < PARALLEL) return yielding_if(fabs(pair[0]->turn) > STRAIGHT, fabs(pair[1]->turn) > STRAIGHT);
  return is_controlled ? TAKES_TURNS : yielding_if(angle > 0, angle < 0);
}

// Returns what the first path does. The caller gives each pair in the same order both times, so that they agree.
static Right right_between(const Builder *builder, const Rulings *rulings, uint32_t first, uint32_t second,
                           const Overlap *meeting) {
  const Network *network = builder->network;
  const Path *a = &network->paths.items[first], *b = &network->paths.items[second];
  const PathFacts *const pair[2] = {&builder->facts.items[first], &builder->facts.items[second]};
  if (a->from == b->from) return TAKES_TURNS;
  const Ruling *ruling = find_ruling(builder, rulings, pair, meeting);
  if (ruling && ruling->right != TAKES_TURNS) return ruling->right;
  if (!ruling && pair[0]->must_merge != pair[1]->must_merge) return pair[0]->must_merge ? GIVES_WAY : GOES_FIRST;
  bool is_lit[2] = {has_light(network, a), has_light(network, b)};
  Right by_signs = yielding_if(pair[0]->gives_way && !is_lit[0], pair[1]->gives_way && !is_lit[1]);
  if (by_signs != TAKES_TURNS) return by_signs;
  // A path that passes beside the lights gives way to those that they let through.
  if (is_lit[0] != is_lit[1]) return yielding_if(!is_lit[0], !is_lit[1]);
  bool is_controlled = is_lit[0] || pair[0]->gives_way || ruling;
  return by_rule_of_the_road(pair, network->links.items[a->from].is_left_hand, is_controlled);
}

void decide_right_of_way(Builder *builder) {
  Network *network = builder->network;
  Rulings rulings = {0};
  collect_rulings(network->map, network->error, &rulings);
  for (uint32_t path = 0; path < network->paths.count && !failed(network->error); path++) {
    FOR_RANGE(i, network->paths.items[path].conflicts) {
      Conflict *conflict = &network->conflicts.items[i];
      const Overlap *own = &conflict->overlaps[isinf(conflict->overlaps[LARGE].enter) ? SMALL : LARGE];
      Overlap other = {own->other_enter, own->other_leave, own->enter, own->leave};
      conflict->right = path <= conflict->other
                            ? right_between(builder, &rulings, path, conflict->other, own)
                            : GIVES_WAY - right_between(builder, &rulings, conflict->other, path, &other);
    }
  }
  free(rulings.items);
}
