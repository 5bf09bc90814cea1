// Joins the tracks that are not shared into links, and works the speeds back from each bend.
#include "traffic/building.h"

#define STOP_MARGIN 0.5 // metres between a zone and the obstacle that IDM keeps its own gap from
#define CAR_ROOM (MAX_CAR_LENGTH + STANDING_GAP + 0.5)
// A car that has cleared the zone behind it must still be able to stand before the next.
#define MIN_LINK_LENGTH (CLEAR_DISTANCE + MAX_CAR_LENGTH / 2 + STANDING_GAP + STOP_MARGIN + 1)

// A way into a zone must lead out of it again.
static void remove_shared_dead_ends(Network *network) {
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    FOR_RANGE(index, SINCE(network->tracks, 0)) {
      Track *track = &network->tracks.items[index];
      uint32_t kept = track->next.first;
      FOR_RANGE(i, track->next) {
        if (!network->tracks.items[network->next.items[i]].is_removed)
          network->next.items[kept++] = network->next.items[i];
      }
      track->next.count = kept - track->next.first;
      if (!track->is_shared || track->next.count || track->is_removed) continue;
      track->is_removed = has_changed = true;
    }
  }
}

// The track that continues it on the same link, or NONE.
static uint32_t chained(const Network *network, const Track *track) {
  uint32_t next = track->next.count == 1 ? network->next.items[track->next.first] : NONE;
  return next != NONE && !network->tracks.items[next].is_shared && network->tracks.items[next].arrivals == 1 ? next
                                                                                                             : NONE;
}

// Any fork that is left between plain tracks becomes a zone too.
static void share_forks(Network *network) {
  Track *tracks = network->tracks.items;
  FOR_RANGE(index, SINCE(network->tracks, 0)) {
    FOR_RANGE(i, tracks[index].next) tracks[network->next.items[i]].arrivals++;
  }
  FOR_RANGE(index, SINCE(network->tracks, 0)) {
    FOR_RANGE(i, tracks[index].next) {
      Track *next = &tracks[network->next.items[i]];
      if (tracks[index].is_shared || next->is_shared) continue;
      if (next->arrivals > 1) tracks[index].is_shared = true;
      else if (tracks[index].next.count > 1) next->is_shared = true;
    }
  }
}

static void add_link(Network *network, uint32_t first) {
  Track *tracks = network->tracks.items;
  Link link = {.first_track = first, .is_source = !tracks[first].arrivals, .hold = INFINITY};
  double last_change = -INFINITY;
  uint32_t index = first;
  do {
    Track *track = &tracks[link.last_track = index];
    track->link = network->links.count;
    track->offset = link.length;
    link.length += track->length;
    link.gives_way = track->gives_way || (link.gives_way && track->length < 30);
    for (Side side = RIGHT; side <= LEFT; side++) {
      if (track->changes[side].track != NONE)
        last_change = greater(last_change, track->offset + track->changes[side].to);
    }
    index = chained(network, track);
  } while (index != NONE && index != first);
  link.end = index == first ? END_LOOP : tracks[link.last_track].next.count ? END_ZONE : END_DEAD;
  if (link.end == END_ZONE) link.hold = link.length - STOP_MARGIN;
  // build_links keeps this only for a lane whose neighbour goes on.
  if (link.end == END_DEAD && last_change > 0) link.hold = last_change - MIN_CHANGE_LENGTH;
  link.capacity =
      link.end == END_DEAD ? UINT32_MAX : (uint32_t)(greater(link.length - MIN_LINK_LENGTH, 0) / CAR_ROOM) + 1;
  bool is_short = link.end == END_ZONE && link.length < MIN_LINK_LENGTH;
  for (index = first; is_short && index != NONE;) {
    Track *track = &tracks[index];
    index = chained(network, track);
    track->link = NONE;
    track->is_shared = true;
  }
  if (!is_short) PUSH(network->error, network->links, link);
}

// A lane that ends must be left, if the lane beside it goes on and there is room to wait for a gap.
static void choose_merges(Network *network) {
  if (!network->links.items) return;
  Track *tracks = network->tracks.items;
  FOR_RANGE(index, SINCE(network->tracks, 0)) {
    Link *link = tracks[index].link == NONE ? NULL : &network->links.items[tracks[index].link];
    for (Side side = RIGHT; side <= LEFT; side++) {
      Change *change = &tracks[index].changes[side];
      if (change->track != NONE && (!link || tracks[change->track].link == NONE)) change->track = NONE;
      if (!link || change->track == NONE || link->end != END_DEAD || link->hold < MIN_LINK_LENGTH) continue;
      const Link *beside = &network->links.items[tracks[change->track].link];
      double start = tracks[index].offset + change->from, end = tracks[index].offset + change->to;
      const Track *other = &tracks[change->track];
      double level = other->offset + track_distance_at(network, other, track_s_at(network, &tracks[index], change->to));
      double onward = (beside->end == END_ZONE ? beside->hold : beside->length) - level;
      bool goes_on = beside->end == END_ZONE || beside->end == END_LOOP || onward > link->length - end + 2 * CAR_ROOM;
      if (goes_on && beside->end != END_MERGE && onward > 2 * CAR_ROOM && end - MIN_CHANGE_LENGTH >= link->hold &&
          start < link->hold - 2 * MAX_CAR_LENGTH)
        link->end = END_MERGE;
    }
  }
  FOR_RANGE(i, SINCE(network->links, 0)) {
    Link *link = &network->links.items[i];
    if (link->end == END_DEAD) link->hold = INFINITY;
    if (link->end == END_MERGE) link->capacity = (uint32_t)((link->hold - MIN_LINK_LENGTH) / CAR_ROOM) + 1;
  }
}

// Gives whether the speed at the track's start has dropped.
static bool brake_for_bends(Network *network, const Track *track) {
  Sample *samples = &network->samples.items[track->samples.first], *last = samples + track->samples.count - 1;
  float before = samples->speed;
  // Where paths part, a car looks ahead along the one that it takes.
  if (track->next.count == 1) {
    const Track *next = &network->tracks.items[network->next.items[track->next.first]];
    last->speed = fminf(last->speed, network->samples.items[next->samples.first].speed);
  }
  for (Sample *b = last, *a = b - 1; b > samples; a--, b--)
    a->speed =
        (float)lesser(a->speed, sqrt((double)b->speed * b->speed + 2 * GENTLE_BRAKING * (b->distance - a->distance)));
  return samples->speed < before;
}

void build_links(Network *network) {
  remove_shared_dead_ends(network);
  share_forks(network);
  remove_shared_dead_ends(network);
  bool *is_chained = calloc(network->tracks.count + 1, sizeof *is_chained);
  if (!is_chained) {
    fail_out_of_memory(network->error);
    return;
  }
  FOR_RANGE(i, SINCE(network->tracks, 0)) {
    uint32_t next = network->tracks.items[i].is_shared ? NONE : chained(network, &network->tracks.items[i]);
    if (next != NONE) is_chained[next] = true;
  }
  // What is left for the second pass is rings.
  for (int pass = 0; pass < 2; pass++) {
    FOR_RANGE(i, SINCE(network->tracks, 0)) {
      const Track *track = &network->tracks.items[i];
      if (!track->is_shared && track->link == NONE && (pass || !is_chained[i])) add_link(network, i);
    }
  }
  free(is_chained);
  if (failed(network->error)) return;
  choose_merges(network);
  for (bool has_dropped = true; has_dropped;) {
    has_dropped = false;
    FOR_RANGE(i, SINCE(network->tracks, 0)) has_dropped |= brake_for_bends(network, &network->tracks.items[i]);
  }
}
