// Finds where vehicles on two paths would touch. This goes by the ground alone, whatever junctions the map declares.
#include "traffic/build/corridors.h"

#define END_MARGIN 0.3 // A conflict begins this many metres before its first slice, and ends as far after its last.
// Two paths that part for more samples than this, as in a roundabout, have a further conflict where they meet again.
enum { MEETINGS_APART = 8 };

typedef struct {
  double path; // The records are sorted by this.
  Conflict conflict;
} Found;

typedef ARRAY(Found) Finds;

static const Overlap APART = {INFINITY, -INFINITY, INFINITY, -INFINITY, -INFINITY, -INFINITY};

static void include_touch(Overlap *overlap, double at, double other_at) {
  *overlap = (Overlap){fminf(overlap->enter, (float)at),
                       fmaxf(overlap->leave, (float)at),
                       fminf(overlap->other_enter, (float)other_at),
                       fmaxf(overlap->other_leave, (float)other_at),
                       fmaxf(overlap->lead, (float)(other_at - at)),
                       fmaxf(overlap->other_lead, (float)(at - other_at))};
}

// A vehicle swings out onto an apron only while it is on the path too, so an overlap ends where the path does.
static void finish_overlap(Overlap *overlap, const Line *own, const Line *other) {
  if (isinf(overlap->enter)) return;
  double own_margin = 0.5 / own->samples_per_metre + END_MARGIN;
  double other_margin = 0.5 / other->samples_per_metre + END_MARGIN;
  overlap->enter = (float)clamp(overlap->enter - own_margin, 0, own->length);
  overlap->leave = (float)clamp(overlap->leave + own_margin, 0, own->length);
  overlap->other_enter = (float)clamp(overlap->other_enter - other_margin, 0, other->length);
  overlap->other_leave = (float)clamp(overlap->other_leave + other_margin, 0, other->length);
}

// Returns whether the two slices touch for any size.
static bool compare_slices(const Builder *builder, const Line *const lines[2], const uint32_t samples[2],
                           const Footprint own[SIZE_COUNT], Conflict pair[2]) {
  double at[2] = {sample_at(lines[0], samples[0]), sample_at(lines[1], samples[1])};
  // Two paths from one link, or to one, share their aprons there, where its queue keeps the order.
  bool is_inside = at[0] >= 0 && at[1] >= 0 && samples[0] < range_end(lines[0]->samples) &&
                   samples[1] < range_end(lines[1]->samples);
  bool has_large = (lines[0]->kinds | lines[1]->kinds) & FOR_LARGE;
  bool touches = false;
  for (int size = has_large ? LARGE : SMALL; size >= (is_inside ? SMALL : LARGE); size--) {
    Footprint other = slice_at(builder, lines[1], samples[1], size);
    if (!footprints_overlap(&own[size], &other)) break;
    for (int side = 0; side < 2; side++) include_touch(&pair[side].overlaps[size], at[side], at[!side]);
    touches = true;
  }
  return touches;
}

// Keeps the meeting that has been collected, if any, and starts the next.
static void end_meeting(const Network *network, const uint32_t paths[2], Conflict pair[2], Finds *finds) {
  if (isinf(pair[0].overlaps[SMALL].enter) && isinf(pair[0].overlaps[LARGE].enter)) return;
  for (int side = 0; side < 2; side++) {
    for (Size size = SMALL; size <= LARGE; size++)
      finish_overlap(&pair[side].overlaps[size], path_line(network, paths[side]), path_line(network, paths[!side]));
    PUSH(network->error, *finds, (Found){paths[side], pair[side]});
    pair[side].overlaps[SMALL] = pair[side].overlaps[LARGE] = APART;
  }
}

// An apron counts only if the other path does not simply run on the same link.
static Range compared_samples(const Network *network, uint32_t index, uint32_t other_index) {
  const Path *path = &network->paths.items[index], *other = &network->paths.items[other_index];
  Range own = path_line(network, index)->samples;
  uint32_t before = path->from == other->from || path->from == other->to ? 0 : APRON;
  uint32_t after = path->to == other->to || path->to == other->from || path->to == NONE ? 0 : APRON;
  return (Range){own.first - before, own.count + before + after};
}

static void compare_paths(const Builder *builder, const uint32_t paths[2], const double *reaches, Finds *finds) {
  const Network *network = builder->network;
  const Line *lines[2] = {path_line(network, paths[0]), path_line(network, paths[1])};
  Range ranges[2] = {compared_samples(network, paths[0], paths[1]), compared_samples(network, paths[1], paths[0])};
  Conflict pair[2] = {{paths[1], TAKES_TURNS, {APART, APART}}, {paths[0], TAKES_TURNS, {APART, APART}}};
  double reach = reaches[paths[0]] + reaches[paths[1]];
  uint32_t last_touch = ranges[0].first;
  for (uint32_t i = ranges[0].first; i < range_end(ranges[0]); i++) {
    Vec3 point = subtract(sample_point(lines[0], &network->samples.items[i]), lines[1]->origin);
    const Footprint own[SIZE_COUNT] = {slice_at(builder, lines[0], i, SMALL), slice_at(builder, lines[0], i, LARGE)};
    if (i - last_touch > MEETINGS_APART) end_meeting(network, paths, pair, finds);
    // Samples that are far apart show how many can be passed over.
    for (uint32_t j = ranges[1].first; j < range_end(ranges[1]); j++) {
      const Sample *sample = &network->samples.items[j];
      double spare = norm2(sample->x - point.x, sample->y - point.y) - reach;
      if (spare > 0) j += (uint32_t)lesser(spare * lines[1]->samples_per_metre, ranges[1].count);
      else if (compare_slices(builder, lines, (const uint32_t[]){i, j}, own, pair)) last_touch = i;
    }
  }
  end_meeting(network, paths, pair, finds);
}

// Returns the box of the path's samples, and tells how far its slices reach from them.
static Box measure_path(const Builder *builder, uint32_t path, double *reach) {
  const Network *network = builder->network;
  const Line *line = path_line(network, path);
  Box box = empty_box();
  FOR_RANGE(i, samples_with_aprons(network, line_of_path(network, path))) {
    Vec3 point = sample_point(line, &network->samples.items[i]);
    Footprint slice = slice_at(builder, line, i, LARGE);
    box_include(&box, point);
    *reach = greater(*reach, norm2(slice.half_length, slice.half_width + plan_distance(point, slice.centre)));
  }
  return box_grown(&box, *reach);
}

static void store_conflicts(Network *network, Finds *finds) {
  SORT_RECORDS(network->error, *finds, SINCE(*finds, 0));
  if (!RESERVE(network->error, network->conflicts, finds->count)) return;
  FOR_RANGE(i, SINCE(*finds, 0)) {
    Range *range = &network->paths.items[(uint32_t)finds->items[i].path].conflicts;
    if (!range->count++) range->first = i;
    network->conflicts.items[network->conflicts.count++] = finds->items[i].conflict;
  }
}

void find_path_conflicts(Builder *builder) {
  Network *network = builder->network;
  double *reaches = allocate_zeroed(network->error, network->paths.count, sizeof *reaches);
  Box *boxes = allocate_zeroed(network->error, network->paths.count, sizeof *boxes);
  RTree tree = {0};
  Finds finds = {0};
  for (uint32_t i = 0; i < network->paths.count && reaches && boxes; i++) {
    boxes[i] = measure_path(builder, i, &reaches[i]);
    rtree_add(network->error, &tree, &boxes[i], 0);
  }
  rtree_pack(network->error, &tree);
  for (uint32_t i = 0; i < network->paths.count && reaches && boxes && !failed(network->error); i++) {
    // Vehicles on one path simply follow each other.
    float length = (float)path_line(network, i)->length;
    Overlap whole = {0, length, 0, length, 0, 0};
    PUSH(network->error, finds, (Found){i, {i, TAKES_TURNS, {whole, whole}}});
    RTreeSearch search;
    rtree_search_box(&search, &tree, &boxes[i]);
    for (uint32_t j = rtree_next(&search); j != NONE; j = rtree_next(&search)) {
      if (j > i) compare_paths(builder, (const uint32_t[]){i, j}, reaches, &finds);
    }
  }
  store_conflicts(network, &finds);
  free(reaches);
  free(boxes);
  free(tree.nodes.items);
  free(finds.items);
}
