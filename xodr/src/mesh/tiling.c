#include "mesh/tiling.h"

#include "model/placement.h"

#define PIECE_LENGTH 200.0 // metres; a longer section is cut where it bends
#define MAX_PIECE_LENGTH 2048.0 // keeps a float within a quarter of a millimetre
#define MIN_TILE_SIZE 100.0
#define MAX_TILE_SIZE 2048.0
enum { MAX_TILE_WEIGHT = 3000 };

static void add_piece(Map *map, xodr_error *error, uint32_t index, uint32_t first, uint32_t last) {
  const Section *section = &map->sections.items[index];
  TileItem piece = {.kind = ITEM_LANES, .index = index, .weight = (last + 1 - first) * (section->lanes.count + 1)};
  piece.s_from = first == section->slabs.first ? section->s : map->slabs.items[first].ends[0].s;
  piece.s_to = last + 1 == range_end(section->slabs) ? section->end : map->slabs.items[last + 1].ends[0].s;
  piece.centre = placement_on_road(map, section_road(map, section), (piece.s_from + piece.s_to) / 2, 0, 0).origin;
  PUSH(error, map->tile_items, piece);
}

static void add_pieces(Map *map, xodr_error *error, uint32_t index) {
  Range slabs = map->sections.items[index].slabs;
  uint32_t first = slabs.first;
  FOR_RANGE(i, slabs) {
    const SlabEnd *start = &map->slabs.items[first].ends[0], *end = &map->slabs.items[i].ends[1];
    bool bends = fabs(start->ahead.x - end->ahead.x) + fabs(start->ahead.y - end->ahead.y) > 1e-6;
    if (i + 1 < range_end(slabs) && end->s - start->s < (bends ? PIECE_LENGTH : MAX_PIECE_LENGTH)) continue;
    add_piece(map, error, index, first, i);
    first = i + 1;
  }
}

static void add_item(Map *map, xodr_error *error, TileItemKind kind, uint32_t index, uint32_t road, double s) {
  const Road *own = &map->roads.items[road];
  Vec3 centre = placement_on_road(map, own, clamp(s, 0, own->length), 0, 0).origin;
  PUSH(error, map->tile_items, (TileItem){.centre = centre, .kind = kind, .index = index, .weight = 1});
}

// Halves the items' extent along its longer side until each part is small or light.
static void split(Map *map, xodr_error *error, Range range) {
  TileItem *items = &map->tile_items.items[range.first];
  Box box = empty_box();
  uint64_t weight = 0;
  for (uint32_t i = 0; i < range.count; i++) {
    box_include(&box, items[i].centre);
    weight += items[i].weight;
  }
  Vec3 size = subtract(box.max, box.min), centre = box_centre(&box);
  double extent = greater(size.x, size.y);
  if (extent <= (weight > MAX_TILE_WEIGHT ? MIN_TILE_SIZE : MAX_TILE_SIZE)) {
    PUSH(error, map->tiles, (Tile){{rint(centre.x), rint(centre.y), rint(centre.z)}, range});
    return;
  }
  uint32_t below = 0;
  for (uint32_t i = 0; i < range.count; i++) {
    TileItem item = items[i];
    if (size.x >= size.y ? item.centre.x >= centre.x : item.centre.y >= centre.y) continue;
    items[i] = items[below];
    items[below++] = item;
  }
  split(map, error, (Range){range.first, below});
  split(map, error, (Range){range.first + below, range.count - below});
}

void tiling_build(Map *map, xodr_error *error) {
  FOR_RANGE(i, SINCE(map->sections, 0)) add_pieces(map, error, i);
  FOR_RANGE(i, SINCE(map->junctions, 0)) {
    Range roads = map->junctions.items[i].junction_roads;
    if (roads.count > 1) add_item(map, error, ITEM_JUNCTION, i, map->junction_roads.items[roads.first], 0);
  }
  FOR_RANGE(i, SINCE(map->objects, 0))
    add_item(map, error, ITEM_OBJECT, i, map->objects.items[i].road, map->objects.items[i].s);
  FOR_RANGE(i, SINCE(map->signals, 0))
    add_item(map, error, ITEM_SIGNAL, i, map->signals.items[i].road, map->signals.items[i].s);
  if (map->tile_items.count && !failed(error)) split(map, error, SINCE(map->tile_items, 0));
}
