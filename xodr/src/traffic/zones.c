// Groups shared tracks into zones, and finds where cars on two of them would touch.
#include "traffic/building.h"
#include "traffic/sets.h"

#define SWEEP_STEP 0.75 // metres
#define SIDE_MARGIN 0.15
#define END_MARGIN 0.6 // covers the step, too

typedef struct {
  double zone; // the order
  uint32_t track;
  Range sweep;
  Box box;
} Member;

typedef ARRAY(Footprint) Footprints;

static void number_zones(Network *network, uint32_t *parents, uint32_t *firsts) {
  const Map *map = network->map;
  Track *tracks = network->tracks.items;
  uint32_t count = network->tracks.count, *into = firsts + map->junctions.count, *by_signal = into + count;
  FOR_RANGE(i, SINCE(network->tracks, 0)) parents[i] = i;
  for (uint32_t i = 0; i < map->junctions.count + count + map->signals.count; i++) firsts[i] = NONE;
#define JOIN_WITH_FIRST(first, track) sets_join(parents, (first) == NONE ? (first) = (track) : (first), track)
  FOR_RANGE(index, SINCE(network->tracks, 0)) {
    uint32_t junction = way_road(map, tracks[index].way)->junction;
    if (junction != NONE) JOIN_WITH_FIRST(firsts[junction], index);
    FOR_RANGE(i, tracks[index].next) {
      uint32_t next = network->next.items[i];
      if (tracks[next].is_shared)
        sets_join(parents, tracks[index].is_shared ? index : network->next.items[tracks[index].next.first], next);
      else if (tracks[index].is_shared) JOIN_WITH_FIRST(into[next], index);
    }
  }
  FOR_RANGE(i, SINCE(network->light_stops, 0))
    JOIN_WITH_FIRST(by_signal[network->light_stops.items[i].signal], network->light_stops.items[i].track);
  FOR_RANGE(i, SINCE(network->tracks, 0)) tracks[i].zone = set_root(parents, i);
}

static Member sweep(Network *network, uint32_t index, Footprints *all) {
  const Track *track = &network->tracks.items[index];
  Member member = {track->zone, index, {all->count, 0}, empty_box()};
  uint32_t cursor = 0;
  for (uint32_t i = 0; i <= ceil(track->length / SWEEP_STEP); i++) {
    Footprint box = track_footprint(network, track, i * SWEEP_STEP, &cursor);
    box.half_length += END_MARGIN;
    box.half_width += SIDE_MARGIN;
    box_include(&member.box, box.centre);
    PUSH(network->error, *all, box);
  }
  member.sweep = SINCE(*all, member.sweep.first);
  member.box = box_grown(&member.box, MAX_CAR_LENGTH);
  return member;
}

// The last place on `other` at which a car touches any on `own`, or NONE.
static uint32_t last_touch(const Footprints *all, const Member *own, const Member *other) {
  for (uint32_t j = other->sweep.count; j-- > 0;) {
    const Footprint *box = &all->items[other->sweep.first + j];
    if (!boxes_overlap(&own->box, &(Box){subtract(box->centre, (Vec3){3, 3, 0}), add(box->centre, (Vec3){3, 3, 0})}))
      continue;
    FOR_RANGE(i, own->sweep) {
      if (footprints_overlap(&all->items[i], box)) return j;
    }
  }
  return NONE;
}

static void add_crossings(Network *network, const Footprints *all, const Member *members, uint32_t count) {
  for (const Member *own = members; own < members + count; own++) {
    uint32_t first = network->crossings.count;
    for (const Member *other = members; other < members + count; other++) {
      uint32_t last = boxes_overlap(&own->box, &other->box) ? last_touch(all, own, other) : NONE;
      if (last == NONE) continue;
      // At the track's end, the car's tail is still in the way.
      double clear = last + 1 == other->sweep.count ? network->tracks.items[other->track].length + CLEAR_DISTANCE
                                                    : (last + 1) * SWEEP_STEP;
      PUSH(network->error, network->crossings, (Rival){other->track, (float)clear});
    }
    network->tracks.items[own->track].crossings = SINCE(network->crossings, first);
  }
}

void build_zones(Network *network) {
  const Map *map = network->map;
  uint32_t *scratch =
      calloc(2 * (size_t)network->tracks.count + map->junctions.count + map->signals.count + 1, sizeof *scratch);
  if (scratch) number_zones(network, scratch, scratch + network->tracks.count);
  else fail_out_of_memory(network->error);
  free(scratch);
  Footprints all = {0};
  ARRAY(Member) members = {0};
  FOR_RANGE(i, SINCE(network->tracks, 0)) {
    const Track *track = &network->tracks.items[i];
    if (track->is_shared && !track->is_removed) PUSH(network->error, members, sweep(network, i, &all));
  }
  SORT_RECORDS(network->error, members, SINCE(members, 0));
  for (uint32_t first = 0, end = 0; first < members.count && !failed(network->error); first = end) {
    while (end < members.count && members.items[end].zone == members.items[first].zone) end++;
    add_crossings(network, &all, &members.items[first], end - first);
  }
  free(all.items);
  free(members.items);
}
