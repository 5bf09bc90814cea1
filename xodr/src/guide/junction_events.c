#include "guide/junction_events.h"

#include "guide/event_list.h"
#include "rules/right_of_way.h"

static Range junction_conflicts(Guide *guide, uint32_t junction) {
  Range *known = &guide->junctions[junction];
  if (!known->first && !failed(&guide->error)) {
    xodr_conflicts found = {0};
    xodr_movement_conflicts(guide->map, junction, &found, &guide->error);
    uint32_t first = guide->conflicts.count;
    FOR_RANGE(i, SINCE(found, 0)) {
      if (found.items[i].yields) PUSH(&guide->error, guide->conflicts, found.items[i]);
    }
    free(found.items);
    *known = (Range){first + 1, guide->conflicts.count - first};
  }
  return (Range){known->first - 1, known->count};
}

// The path is in the junction on the pieces from `first` to `last`, and comes in on `first` at `s`.
static xodr_event junction_event(Guide *guide, uint32_t junction, const Piece *first, const Piece *last, double s) {
  Movement movement = {first->way, .entry_s = s};
  read_signs(guide->map, &movement);
  xodr_event event = {
      .type = XODR_EVENT_JUNCTION, .key = guide->keys.count, .index = junction, .turn = XODR_ARROW_STRAIGHT};
  event.rule = movement.has_light                        ? XODR_RULE_LIGHTS
               : movement.standing == STANDING_GIVES_WAY ? XODR_RULE_GIVE_WAY
               : movement.standing == STANDING_PRIORITY  ? XODR_RULE_PRIORITY
                                                         : XODR_RULE_NONE;
  Range conflicts = movement.has_light ? (Range){0} : junction_conflicts(guide, junction);
  FOR_RANGE(i, conflicts) {
    const xodr_conflict *conflict = &guide->conflicts.items[i];
    uint32_t other = conflict->keys[conflict->keys[0] == conflict->yields];
    bool is_new = false;
    for (const Piece *piece = first; piece <= last; piece++) is_new = is_new || way_key(piece->way) == conflict->yields;
    FOR_RANGE(j, SINCE(guide->keys, event.key)) is_new = is_new && guide->keys.items[j] != other;
    if (is_new) PUSH(&guide->error, guide->keys, other);
  }
  event.lane_count = guide->keys.count - event.key;
  return event;
}

void add_through_junction(Guide *guide, const Piece *piece, const Landmark *mark, double from, double to) {
  add_event(guide, junction_event(guide, mark->key, piece, piece, mark->s), from, to);
}

static const Branch *branch_between(Guide *guide, Way from, Way to) {
  Range branches = way_branches(guide, from);
  FOR_RANGE(i, branches) {
    if (guide->branches.items[i].passage.to == to) return &guide->branches.items[i];
  }
  return NULL;
}

const Branch *branch_taken(Guide *guide, const Piece *piece) {
  return piece + 1 < guide->path.items + guide->path.count ? branch_between(guide, piece->way, piece[1].way) : NULL;
}

// Returns the branch that has led onto a way in a junction, or NULL.
static const Branch *branch_into(Guide *guide, Way way) {
  enum { MAX_WAYS_BACK = 32 };
  for (int i = 0; i < MAX_WAYS_BACK; i++) {
    const Passage *passage = only_arrival(guide->map, way);
    const Branch *branch = passage ? branch_between(guide, passage->from, way) : NULL;
    if (!branch || branch->is_fork) return branch;
    way = passage->from;
  }
  return NULL;
}

// `first` is the first piece past the fork. A direct junction has no roads of its own, and is named by the road before.
static void add_junction(Guide *guide, const Piece *first, const Branch *branch) {
  const Map *map = guide->map;
  xodr_arrow turn = branch ? branch->direction : XODR_ARROW_STRAIGHT;
  uint32_t junction = way_road(map, first->way)->junction;
  const Piece *last = first, *end = guide->path.items + guide->path.count;
  double from = first->start, to = from, s = way_entry(map, first->way);
  if (junction == NONE) {
    const RoadLink *link = &way_road(map, first[-1].way)->links[first[-1].way % 2 ? START : END];
    if (link->kind != LINK_JUNCTION || first[-1].to != way_exit(map, first[-1].way)) return;
    junction = link->target;
    s = (--first)->to;
  } else {
    while (last + 1 < end && way_road(map, last[1].way)->junction == junction) last++;
    to = last->end;
  }
  xodr_event event = junction_event(guide, junction, first, last, s);
  event.turn = turn;
  add_event(guide, event, from, to);
}

static void add_branches(Guide *guide, const Piece *piece, Way taken) {
  const Map *map = guide->map;
  FOR_RANGE(i, way_section(map, piece->way)->lanes) {
    Way way = 2 * i + piece->way % 2;
    Range branches = use_carries_traffic(map->lanes.items[i].use) ? way_branches(guide, way) : (Range){0};
    FOR_RANGE(j, branches) {
      Branch branch = guide->branches.items[j];
      uint32_t road = way_section(map, branch.out)->road;
      // Where the path ends or changes lanes, nothing is decided yet.
      bool is_passed = branch.passage.from_s == piece->to
                           ? taken != NONE && (road != way_section(map, taken)->road || branch.out % 2 != taken % 2)
                           : piece_holds(piece, branch.passage.from_s);
      if (!branch.is_fork || !is_passed) continue;
      double u = piece_u(guide, piece, branch.passage.from_s);
      add_event(
          guide,
          (xodr_event){.type = XODR_EVENT_BRANCH, .key = way_key(branch.out), .index = road, .turn = branch.direction},
          u, u);
    }
  }
}

void add_forks(Guide *guide, const Piece *piece) {
  const Map *map = guide->map;
  if (piece == guide->path.items && is_in_junction(map, piece->way))
    add_junction(guide, piece, branch_into(guide, piece->way));
  const Branch *branch = branch_taken(guide, piece);
  Way taken = branch ? branch->out : NONE;
  if (branch && branch->is_fork) add_junction(guide, piece + 1, branch);
  // A path that turns off in the middle of its road does not take the rest of that.
  if (taken != NONE && piece->to != way_exit(map, piece->way)) {
    xodr_event rest = {.type = XODR_EVENT_BRANCH,
                       .key = way_key(piece->way),
                       .index = way_section(map, piece->way)->road,
                       .turn = XODR_ARROW_STRAIGHT};
    add_event(guide, rest, piece->end, piece->end);
  }
  add_branches(guide, piece, taken);
}
