#include "mesh/tiling.h"

#include "mesh/tile_items.h"

#define MIN_TILE_SIZE 128.0
#define ORIGIN_GRID 4.0 // a road texture repeats at this spacing, so it has no seam between tiles
#define MAX_ROOT_SIZE 1e12
enum { MAX_TILE_WEIGHT = 1500 };

// The items whose centres lie in a square.
typedef struct {
  Range items;
  Vec2 corner;
  double size;
} Square;

// Moves the items below `middle` to the front, and gives their number.
static uint32_t partition(Map *map, Range range, bool is_by_y, double middle) {
  TileItem *items = &map->tile_items.items[range.first];
  uint32_t below = 0;
  for (uint32_t i = 0; i < range.count; i++) {
    if ((is_by_y ? items[i].centre.y : items[i].centre.x) >= middle) continue;
    TileItem item = items[i];
    items[i] = items[below];
    items[below++] = item;
  }
  return below;
}

// Gives the number of quarters that are not empty.
static uint32_t quarter(Map *map, Square square, Square quarters[4]) {
  double half = square.size / 2;
  uint32_t count = 0, south = partition(map, square.items, true, square.corner.y + half);
  const Range rows[] = {{square.items.first, south}, {square.items.first + south, square.items.count - south}};
  for (int row = 0; row < 2; row++) {
    uint32_t west = partition(map, rows[row], false, square.corner.x + half);
    const Range parts[] = {{rows[row].first, west}, {rows[row].first + west, rows[row].count - west}};
    for (int column = 0; column < 2; column++) {
      if (parts[column].count)
        quarters[count++] =
            (Square){parts[column], {square.corner.x + column * half, square.corner.y + row * half}, half};
    }
  }
  return count;
}

static bool is_one_tile(const Map *map, Square square) {
  uint64_t weight = 0;
  FOR_RANGE(i, square.items) weight += map->tile_items.items[i].weight;
  return square.size <= MIN_TILE_SIZE || (square.size < RIBBON_CELL_SIZE && weight <= MAX_TILE_WEIGHT);
}

static Box centres_box(const Map *map, Range items) {
  Box box = empty_box();
  FOR_RANGE(i, items) box_include(&box, map->tile_items.items[i].centre);
  return box;
}

static double on_grid(double value) { return rint(value / ORIGIN_GRID) * ORIGIN_GRID; }

static void build_cell(Map *map, xodr_error *error, uint32_t index, Square square) {
  Box centres = centres_box(map, square.items);
  Vec3 centre = box_centre(&centres);
  Cell cell = {.box = empty_box(), .origin = {on_grid(centre.x), on_grid(centre.y), rint(centre.z)}};
  FOR_RANGE(i, square.items) box_join(&cell.box, &map->tile_items.items[i].box);
  // A lone child replaces its parent, but every map keeps the level at which ribbons start.
  Square quarters[4];
  uint32_t count = 0, first_tile = map->tiles.count;
  while (!is_one_tile(map, square)) {
    count = quarter(map, square, quarters);
    if (count > 1 || square.size == RIBBON_CELL_SIZE) break;
    square = quarters[0];
    count = 0;
  }
  if (count) cell.pixel = square.size / CELL_PIXELS;
  else PUSH(error, map->tiles, (Tile){cell.origin, square.items});
  if (!RESERVE(error, map->cells, count)) return;
  cell.children = (Range){map->cells.count, count};
  map->cells.count += count;
  for (uint32_t i = 0; i < count && !failed(error); i++) build_cell(map, error, cell.children.first + i, quarters[i]);
  cell.tiles = SINCE(map->tiles, first_tile);
  map->cells.items[index] = cell;
}

void tiling_build(Map *map, xodr_error *error) {
  tile_items_build(map, error);
  if (!map->tile_items.count || failed(error) || !RESERVE(error, map->cells, 1)) return;
  Box box = centres_box(map, SINCE(map->tile_items, 0));
  Square root = {SINCE(map->tile_items, 0), {box.min.x, box.min.y}, RIBBON_CELL_SIZE};
  while (root.size < lesser(greater(box.max.x - box.min.x, box.max.y - box.min.y), MAX_ROOT_SIZE)) root.size *= 2;
  map->cells.count = 1;
  build_cell(map, error, 0, root);
}
