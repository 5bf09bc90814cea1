#include "mesh/tile_items.h"

#include "model/placement.h"

#define PIECE_LENGTH 200.0 // metres; a longer section is cut where it bends
#define MAX_PIECE_LENGTH 2048.0 // keeps a float within a quarter of a millimetre
#define MARK_REACH 2.5 // how far paint and platforms may lie beside its lanes
#define FURNITURE_REACH 25.0 // covers masts, piers, and the usual sizes of objects that give none

static void include_slab(Box *box, const Slab *slab) {
  double reach = greater(fabsf(slab->right), fabsf(slab->left)) + MARK_REACH;
  for (const SlabEnd *end = slab->ends; end < slab->ends + 2; end++) {
    box_include(box, (Vec3){end->origin.x - reach, end->origin.y - reach, slab->low});
    box_include(box, (Vec3){end->origin.x + reach, end->origin.y + reach, slab->high});
  }
}

static void include_road(const Map *map, Box *box, uint32_t road, double from, double to) {
  FOR_RANGE(i, map->roads.items[road].sections) {
    FOR_RANGE(j, map->sections.items[i].slabs) {
      const Slab *slab = &map->slabs.items[j];
      if (slab->ends[1].s >= from && slab->ends[0].s <= to) include_slab(box, slab);
    }
  }
}

static void add_piece(Map *map, xodr_error *error, uint32_t index, uint32_t first, uint32_t last) {
  const Section *section = &map->sections.items[index];
  TileItem piece = {.kind = ITEM_LANES, .index = index, .weight = (last + 1 - first) * (section->lanes.count + 1)};
  piece.box = empty_box();
  for (uint32_t i = first; i <= last; i++) include_slab(&piece.box, &map->slabs.items[i]);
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

static void add_item(Map *map, xodr_error *error, TileItem item, uint32_t road, double s) {
  const Road *own = &map->roads.items[road];
  item.centre = placement_on_road(map, own, clamp(s, 0, own->length), 0, 0).origin;
  item.weight = 1;
  box_include(&item.box, item.centre);
  PUSH(error, map->tile_items, item);
}

static void add_junction(Map *map, xodr_error *error, uint32_t index) {
  Range roads = map->junctions.items[index].junction_roads;
  Range boundary = map->junctions.items[index].boundary_points;
  if (roads.count < (boundary.count ? 1 : 2)) return;
  TileItem item = {.kind = ITEM_JUNCTION, .index = index, .box = empty_box()};
  FOR_RANGE(i, boundary) box_include(&item.box, map->boundary_points.items[i]);
  if (boundary.count) item.box = box_grown(&item.box, MARK_REACH);
  FOR_RANGE(i, roads) include_road(map, &item.box, map->junction_roads.items[i], 0, INFINITY);
  add_item(map, error, item, map->junction_roads.items[roads.first], 0);
}

// Anchors are in the order of their keys, so one cursor serves all signals and then all objects.
static Box anchors_box(const Map *map, uint32_t *cursor, uint32_t key) {
  Box box = empty_box();
  for (; *cursor < map->anchors.count && map->anchors.items[*cursor].key == key; ++*cursor) {
    const Anchor *anchor = &map->anchors.items[*cursor];
    Box own = box_grown(&(Box){anchor->position, anchor->position}, anchor->reach);
    box_join(&box, &own);
  }
  return box;
}

// How far an object may rise above its anchors. fmax passes over sizes that are not given.
static double object_height(const Map *map, const Object *object) {
  double height = fmax(object->height, 0);
  FOR_RANGE(i, object->repeats)
    height = fmax(height, fmax(map->repeats.items[i].height.start, map->repeats.items[i].height.end));
  FOR_RANGE(i, object->outlines) {
    FOR_RANGE(j, map->outlines.items[i].corners) height = fmax(height, map->corners.items[j].height);
  }
  return height;
}

static void add_object(Map *map, xodr_error *error, uint32_t index, Box box) {
  const Object *object = &map->objects.items[index];
  bool is_structure = object->kind >= OBJECT_BRIDGE;
  if (is_structure) include_road(map, &box, object->road, object->s, object->s + fmax(object->length, 0));
  box = box_grown(&box, FURNITURE_REACH + (is_structure ? 0 : object_height(map, object)));
  add_item(map, error, (TileItem){.kind = ITEM_OBJECT, .index = index, .box = box}, object->road, object->s);
}

void tile_items_build(Map *map, xodr_error *error) {
  FOR_RANGE(i, SINCE(map->sections, 0)) add_pieces(map, error, i);
  FOR_RANGE(i, SINCE(map->junctions, 0)) add_junction(map, error, i);
  uint32_t cursor = 0;
  FOR_RANGE(i, SINCE(map->signals, 0)) {
    const Signal *signal = &map->signals.items[i];
    Box box = anchors_box(map, &cursor, SIGNAL_KEY_BASE + i);
    box = box_grown(&box, FURNITURE_REACH + fmax(signal->mount.z_offset, 0));
    add_item(map, error, (TileItem){.kind = ITEM_SIGNAL, .index = i, .box = box}, signal->road, signal->s);
  }
  FOR_RANGE(i, SINCE(map->objects, 0)) add_object(map, error, i, anchors_box(map, &cursor, OBJECT_KEY_BASE + i));
}
