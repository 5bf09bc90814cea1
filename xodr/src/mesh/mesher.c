// Meshes a tile or a cell, item by item.
#include "mesh/parts.h"
#include "mesh/tiling.h"

#define TOLERANCE_PIXELS 0.125 // well under a pixel, since errors in height decide which surface hides which

#define MESH_ARRAYS(X) X(positions) X(normals) X(keys) X(coords) X(dashes) X(indices)

uint32_t xodr_tile_count(const xodr_map *map) { return map->tiles.count; }

xodr_mesher *xodr_mesher_create(const xodr_map *map, double tolerance) {
  Mesher *mesher = calloc(1, sizeof *mesher);
  if (!mesher) return NULL;
  mesher->map = mesher->stations.map = map;
  mesher->stations.error = &mesher->error;
  mesher->tolerance = tolerance;
  return mesher;
}

void xodr_mesher_restart(xodr_mesher *mesher, double tolerance, double triangles) {
  mesher->error = (xodr_error){0};
  mesher->tolerance = tolerance;
  mesher->triangles = triangles;
  mesher->stations.work = 0;
}

double xodr_mesher_triangles(const xodr_mesher *mesher) { return mesher->triangles; }

void xodr_mesher_free(xodr_mesher *mesher) {
  if (!mesher) return;
#define FREE_ARRAY(name) free(mesher->meshes[kind].name.items);
  for (int kind = 0; kind < MESH_COUNT; kind++) {
    MESH_ARRAYS(FREE_ARRAY)
  }
  for (int shape = 0; shape < SHAPE_COUNT; shape++) free(mesher->instances[shape].items);
  stations_free(&mesher->stations);
  fill_scratch_free(mesher->fill);
  free(mesher->outline.items);
  free(mesher->tops.items);
  free(mesher->roof.items);
  free(mesher->scratch.items);
  free(mesher->plans.items);
  free(mesher->plan_points.items);
  free(mesher);
}

static void mesh_piece(Mesher *mesher, const TileItem *piece, bool lanes_only) {
  const Section *section = &mesher->map->sections.items[piece->index];
  if (!stations_build(&mesher->stations, section, piece->s_from, piece->s_to, surface_rules(mesher->tolerance))) return;
  mesh_lane_surfaces(mesher);
  if (lanes_only) return;
  mesh_marks(mesher);
  if (mesher->pixel > MAX_FINE_PIXEL) return;
  mesh_kerbs(mesher);
  mesh_platforms(mesher);
  mesh_direction_arrows(mesher);
}

static void start_buffers(Mesher *mesher, Vec3 origin, double pixel) {
#define EMPTY_ARRAY(name) mesher->meshes[kind].name.count = 0;
  for (int kind = 0; kind < MESH_COUNT; kind++) {
    MESH_ARRAYS(EMPTY_ARRAY)
  }
  for (int shape = 0; shape < SHAPE_COUNT; shape++) mesher->instances[shape].count = 0;
  mesher->plans.count = mesher->plan_points.count = 0;
  mesher->origin = origin;
  mesher->pixel = pixel;
}

static void mesh_item(Mesher *mesher, const TileItem *item) {
  const Map *map = mesher->map;
  mesher->item = item;
  switch (item->kind) {
  case ITEM_LANES: mesh_piece(mesher, item, false); break;
  case ITEM_JUNCTION: mesh_junction_fill(mesher, &map->junctions.items[item->index]); break;
  case ITEM_SIGNAL:
    if (mesher->pixel <= MAX_FINE_PIXEL) mesh_signal(mesher, item->index);
    break;
  case ITEM_OBJECT:
    if (map->objects.items[item->index].kind >= OBJECT_BRIDGE) mesh_structure(mesher, item->index);
    else mesh_object(mesher, item->index);
  }
  mesher->item = NULL;
}

typedef enum { EVERYTHING, LANES_ONLY, RIBBONS } Contents;

static bool mesh_tiles(Mesher *mesher, Range tiles, Contents contents) {
  FOR_RANGE(tile, tiles) {
    mesher->items = mesher->map->tiles.items[tile].tile_items;
    FOR_RANGE(i, mesher->items) {
      const TileItem *item = &mesher->map->tile_items.items[i];
      if (failed(&mesher->error)) return false;
      if (contents == EVERYTHING) mesh_item(mesher, item);
      else if (item->kind != ITEM_LANES) continue;
      else if (contents == LANES_ONLY) mesh_piece(mesher, item, true);
      else mesh_ribbon(mesher, item);
    }
  }
  return !failed(&mesher->error);
}

bool mesher_build(Mesher *mesher, uint32_t tile, bool lanes_only) {
  const Map *map = mesher->map;
  if (tile >= map->tiles.count) fail(&mesher->error, "invalid-argument", 0, "There is no tile %u.", tile);
  if (!(mesher->tolerance > 0)) fail(&mesher->error, "invalid-argument", 0, "The tolerance must be positive.");
  if (failed(&mesher->error)) return false;
  start_buffers(mesher, map->tiles.items[tile].origin, 0);
  return mesh_tiles(mesher, (Range){tile, 1}, lanes_only ? LANES_ONLY : EVERYTHING);
}

bool mesher_build_cell(Mesher *mesher, uint32_t cell, bool is_coarse) {
  if (cell >= mesher->map->cells.count) fail(&mesher->error, "invalid-argument", 0, "There is no cell %u.", cell);
  if (failed(&mesher->error)) return false;
  const Cell *own = &mesher->map->cells.items[cell];
  start_buffers(mesher, own->origin, is_coarse ? own->pixel : 0);
  mesher->tolerance = greater(mesher->pixel * TOLERANCE_PIXELS, mesher->tolerance);
  return mesh_tiles(mesher, own->tiles, is_coarse && cell_has_ribbons(own) ? RIBBONS : EVERYTHING);
}
