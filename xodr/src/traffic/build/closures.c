// Keeps lorries and buses off the lines on which they would touch a queue, and every kind off those that trap it.
#include "traffic/build/corridors.h"

#define SAME_QUEUE 14.0 // Slices within this many metres along the lanes are of one queue, even where they overlap.
#define SCRAP_LENGTH 30.0 // This is in metres.

static bool are_one_queue(const Network *network, const uint32_t lines[2], const double at[2]) {
  if (lines[0] == lines[1]) return fabs(at[0] - at[1]) < SAME_QUEUE;
  int link = lines[0] < network->links.count ? 0 : 1;
  if (lines[!link] < network->links.count) return false;
  const Path *path = &network->paths.items[lines[!link] - network->links.count];
  double link_length = network->lines.items[lines[link]].length,
         path_length = network->lines.items[lines[!link]].length;
  return (path->from == lines[link] && link_length - at[link] + at[!link] < SAME_QUEUE) ||
         (path->to == lines[link] && path_length - at[!link] + at[link] < SAME_QUEUE);
}

// A link's two end slices reach into the zones, and are left out.
static bool is_link_end(const Network *network, uint32_t line, uint32_t sample) {
  Range samples = network->lines.items[line].samples;
  return line < network->links.count && (sample == samples.first || sample + 1 == range_end(samples));
}

static bool touches_run(const Builder *builder, uint32_t index, uint32_t first, const Footprint *slices, uint32_t count,
                        const LineRun *run) {
  const Network *network = builder->network;
  const Line *own = &network->lines.items[index], *other = &network->lines.items[run->line];
  FOR_RANGE(j, run->samples) {
    if (is_link_end(network, run->line, j)) continue;
    // Of a link and a path that touch, it is the path that closes.
    Footprint slice = slice_at(builder, other, j, run->line < network->links.count ? LARGE : SMALL);
    for (uint32_t i = 0; i < count; i++) {
      if (footprints_overlap(&slices[i], &slice) && !is_link_end(network, index, first + i) &&
          !are_one_queue(network, (const uint32_t[]){index, run->line},
                         (const double[]){sample_at(own, first + i), sample_at(other, j)}))
        return true;
    }
  }
  return false;
}

// Vehicles on two paths keep apart by their grants. Those on a link have none, so nothing may reach them.
static bool fits_large(const Builder *builder, uint32_t index) {
  enum { BATCH = 4 };
  const Network *network = builder->network;
  const Line *line = &network->lines.items[index];
  Range range = samples_with_aprons(network, index);
  for (uint32_t first = range.first; first < range_end(range); first += BATCH) {
    Footprint slices[BATCH];
    uint32_t count = 0;
    Box box = empty_box();
    for (; count < BATCH && first + count < range_end(range); count++) {
      slices[count] = slice_at(builder, line, first + count, LARGE);
      Box around =
          box_grown(&(Box){slices[count].centre, slices[count].centre}, slices[count].half_width + MAX_REACH - 1);
      box_join(&box, &around);
    }
    RTreeSearch search;
    rtree_search_box(&search, &network->index, &box);
    for (uint32_t i = rtree_next(&search); i != NONE; i = rtree_next(&search)) {
      const LineRun *run = &network->runs.items[i];
      bool is_granted = index >= network->links.count && run->line >= network->links.count;
      bool is_own = run->line == index && run->samples.first < first + BATCH + 2 && first < range_end(run->samples) + 2;
      if (!is_granted && !is_own && touches_run(builder, index, first, slices, count, run)) return false;
    }
  }
  return true;
}

// Returns whether that has closed the link to any further kind. A car that finds no way on simply leaves the map.
static bool close_traps(Network *network, uint32_t index) {
  const Link *link = &network->links.items[index];
  Line *line = &network->lines.items[index];
  Kinds before = line->kinds, onward = link->paths.count ? FOR_CARS : before;
  FOR_RANGE(i, link->paths) {
    Line *way = &network->lines.items[line_of_path(network, i)];
    uint32_t to = network->paths.items[i].to;
    way->kinds &= to == NONE ? before : before & network->lines.items[to].kinds;
    onward |= way->kinds;
  }
  line->kinds &= onward;
  return line->kinds != before;
}

static bool is_scrap(const Network *network, uint32_t index) {
  const Link *link = &network->links.items[index];
  return link->is_entrance && !link->paths.count && network->lines.items[index].length < SCRAP_LENGTH;
}

// Cars would only flicker on a short piece of lane that is joined to nothing. It is used if the map has no better.
static void close_scraps(Network *network) {
  bool has_better = false;
  FOR_RANGE(i, SINCE(network->links, 0))
    has_better =
        has_better || (network->lines.items[i].kinds & FOR_CARS && network->lines.items[i].length >= SCRAP_LENGTH);
  for (uint32_t i = 0; i < network->links.count && has_better; i++) {
    if (is_scrap(network, i)) network->lines.items[i].kinds = 0;
  }
}

void close_lines(Builder *builder) {
  Network *network = builder->network;
  FOR_RANGE(i, SINCE(network->lines, 0)) {
    Line *line = &network->lines.items[i];
    bool is_queue = i < network->links.count && network->links.items[i].paths.count;
    if (line->kinds & FOR_LARGE &&
        ((is_queue && line->length + SPARE_ROOM < LARGE_LENGTH + ROOM_GAP) || !fits_large(builder, i)))
      line->kinds &= ~FOR_LARGE;
  }
  close_scraps(network);
  // A closure spreads against the traffic, which runs with the links' order as often as against it.
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    FOR_RANGE(i, SINCE(network->links, 0)) has_changed |= close_traps(network, i);
    FOR_RANGE(i, SINCE(network->links, 0)) has_changed |= close_traps(network, network->links.count - 1 - i);
  }
}
