#include "sketch/stretches.h"

static uint32_t junction_beyond(const Sketch *sketch, uint32_t quad, int way) {
  uint32_t next = next_quad(sketch, quad, way);
  return next == NONE ? NONE : sketch->cuts.items[next].junction;
}

// The first stretch of each sketched road has that road's own id.
static void add_stretch(Sketch *sketch, uint32_t first_quad, uint32_t last_quad) {
  const Cut *cuts = sketch->cuts.items;
  uint32_t count = sketch->stretches.count, road = cuts[first_quad].road;
  bool is_first = !count || cuts[sketch->stretches.items[count - 1].cuts.first + 1].road != road;
  PUSH(&sketch->error, sketch->stretches,
       (Stretch){is_first ? road + 1 : ++sketch->last_id, {first_quad - 1, last_quad - first_quad + 2}});
}

static void add_stretches(Sketch *sketch) {
  const Cut *cuts = sketch->cuts.items;
  for (uint32_t last = 0; last < sketch->cuts.count; last++) {
    if (!ends_quad(sketch, last) || cuts[last].junction != NONE) continue;
    uint32_t first = last;
    while (!ends_road(sketch, last, 1) && cuts[last + 1].junction == NONE) last++;
    // A connection names its incoming road but not which end, so no road may have both ends at one junction.
    uint32_t junction = junction_beyond(sketch, first, -1);
    if (junction != NONE && junction == junction_beyond(sketch, last, 1) && first < last) {
      uint32_t middle = first + (last - first) / 2;
      add_stretch(sketch, first, middle);
      first = middle + 1;
    }
    add_stretch(sketch, first, last);
  }
}

// Returns the id of the stretch that holds a quad.
static uint32_t id_at(const Sketch *sketch, uint32_t quad) {
  uint32_t low = 0, high = sketch->stretches.count - 1;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (range_end(sketch->stretches.items[middle].cuts) <= quad) low = middle + 1;
    else high = middle;
  }
  return sketch->stretches.items[low].id;
}

static Link link_beyond(const Sketch *sketch, uint32_t quad, int way) {
  uint32_t next = next_quad(sketch, quad, way), junction = junction_beyond(sketch, quad, way);
  if (next == NONE) return (Link){LINK_NONE};
  return junction == NONE ? (Link){LINK_ROAD, id_at(sketch, next), way < 0} : (Link){LINK_JUNCTION, junction};
}

void cut_stretches(Sketch *sketch) {
  sketch->last_id = sketch->roads.count;
  add_stretches(sketch);
  if (failed(&sketch->error)) return;
  FOR_RANGE(i, SINCE(sketch->stretches, 0)) {
    Stretch *stretch = &sketch->stretches.items[i];
    stretch->links[0] = link_beyond(sketch, stretch->cuts.first + 1, -1);
    stretch->links[1] = link_beyond(sketch, range_end(stretch->cuts) - 1, 1);
  }
  FOR_RANGE(i, SINCE(sketch->arms, 0)) sketch->arms.items[i].road_id = id_at(sketch, sketch->arms.items[i].quad);
}
