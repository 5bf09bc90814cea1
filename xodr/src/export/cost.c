#include "export/cost.h"

#include "export/crosswalks.h"
#include "export/layers.h"

// A triangle of a dash, or of an instance that is written out, counts this many times. It shares hardly any vertices,
// and a few bytes of a map can ask for millions. With the default limit, such a file stays under 2 GiB.
enum { WRITTEN_OUT_WEIGHT = 6 };
// These are the triangles of the unit shapes in web/surfaces/shapes.ts. The smaller shapes count as a box.
enum { BOX_TRIANGLES = 12, CYLINDER_TRIANGLES = 36, CROWN_TRIANGLES = 100, DASH_TRIANGLES = 2 };
// A letter of a painted word has about this many.
enum { LETTER_TRIANGLES = 48 };

// Returns the number of dashes in one stretch of a line, given as the two triangles that stroke_to made.
static double dash_count(const Mesh *mesh, const uint32_t *triangles) {
  double from = mesh->coords.items[triangles[0]].x, to = mesh->coords.items[triangles[1]].x,
         period = mesh->dashes.items[triangles[0]].y;
  return greater(ceil(to / period) - floor(from / period), 0);
}

static double mesh_cost(const Mesher *mesher, MeshKind kind, uint32_t layers) {
  const Mesh *mesh = &mesher->meshes[kind];
  double cost = 0;
  for (uint32_t i = 0; i < mesh->indices.count; i += 3) {
    const uint32_t *triangle = &mesh->indices.items[i];
    if (!has_layer(layers, layer_of(mesher, kind, mesh->keys.items[triangle[0]]))) continue;
    if (kind == MESH_MARKS && mesh->dashes.items[triangle[0]].y > 0) {
      cost += WRITTEN_OUT_WEIGHT * DASH_TRIANGLES * dash_count(mesh, triangle);
      i += 3;
    } else {
      cost++;
    }
  }
  return cost;
}

static double copies_cost(const Mesher *mesher, xodr_shape shape, uint32_t layers, bool keeps_copies) {
  // The arrows for the driving direction belong to the viewer, and painted ones are always written out.
  if (shape == XODR_SHAPE_ARROW) return 0;
  bool is_paint = shape == XODR_SHAPE_STENCIL;
  double count = 0;
  for (uint32_t i = 0; i < mesher->instances[shape].count; i++) {
    const xodr_instance *instance = &mesher->instances[shape].items[i];
    if (!has_layer(layers, is_paint ? XODR_LAYER_MARKS : layer_of(mesher, MESH_OBJECTS, instance->key))) continue;
    const Face *face = is_paint ? &mesher->map->faces.items[instance->face] : NULL;
    bool is_word = face && face->kind == XODR_FACE_WORD;
    count += is_word ? (double)map_slice(mesher->map, face->label).length * LETTER_TRIANGLES / BOX_TRIANGLES : 1;
  }
  double triangles = BOX_TRIANGLES;
  if (shape == XODR_SHAPE_CYLINDER) triangles = CYLINDER_TRIANGLES;
  if (shape == XODR_SHAPE_CROWN) triangles = CROWN_TRIANGLES;
  return count * triangles * (keeps_copies && !is_paint ? 1 : WRITTEN_OUT_WEIGHT);
}

double export_cost(const Mesher *mesher, uint32_t layers, bool keeps_copies) {
  double cost = has_layer(layers, XODR_LAYER_CROSSWALKS) ? WRITTEN_OUT_WEIGHT * crosswalk_triangles(mesher) : 0;
  for (MeshKind kind = 0; kind < MESH_COUNT; kind++) cost += mesh_cost(mesher, kind, visible_layers(mesher, layers));
  for (int shape = 0; shape < SHAPE_COUNT; shape++) cost += copies_cost(mesher, shape, layers, keeps_copies);
  return cost;
}
