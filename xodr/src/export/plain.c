#include "export/plain.h"

#include <string.h>

#include "export/crosswalks.h"
#include "export/layers.h"

// Paint is lifted by the tolerance, so that no lane hides it, but within these bounds in metres.
#define MIN_LIFT 0.003
#define MAX_LIFT 0.02
// A ribbon that stands for a whole road is at least this many pixels wide.
#define RIBBON_PIXELS 1.5
// A piece of a dash that is shorter than this, in metres, is left out.
#define MIN_DASH 1e-3
// A surface counts as level where the z of its normal is above this, which is a slope of 60 degrees.
#define LEVEL_NORMAL 0.5

#define PLAIN_ARRAYS(X) X(positions) X(normals) X(uvs) X(keys) X(indices)

static Vec3 widened(Float3 v) { return (Vec3){v.x, v.y, v.z}; }
static Vec3 unpacked(PackedNormal normal) { return unit((Vec3){normal.x, normal.y, normal.z}); }

// Returns texture coordinates in metres, in the plane of two axes that the surface lies nearest to.
static Float2 projected(Vec3 at, Vec3 normal) {
  if (fabs(normal.z) > LEVEL_NORMAL) return (Float2){(float)at.x, (float)at.y};
  return (Float2){(float)(fabs(normal.x) > fabs(normal.y) ? at.y : at.x), (float)at.z};
}

static PlainVertex surface_vertex(const Mesh *source, MeshKind kind, uint32_t index) {
  PlainVertex vertex = {widened(source->positions.items[index]), unpacked(source->normals.items[index]),
                        .key = source->keys.items[index]};
  if (kind == MESH_LANES) vertex.uv = (Float2){source->coords.items[index].y, source->coords.items[index].x};
  else vertex.uv = projected(vertex.position, vertex.normal);
  return vertex;
}

static PlainVertex paint_vertex(const Mesher *mesher, uint32_t index, Vec3 normal) {
  const Mesh *source = &mesher->meshes[MESH_MARKS];
  Float2 coords = source->coords.items[index];
  PlainVertex vertex = {
      widened(source->positions.items[index]), normal, {(float)(coords.y > 0), coords.x}, source->keys.items[index]};
  if (is_ribbon(mesher)) {
    double missing = greater(RIBBON_PIXELS * mesher->pixel / 2 - fabsf(coords.y), 0);
    vertex.position = moved(vertex.position, unpacked(source->normals.items[index]), missing);
    vertex.key = 0; // A ribbon stands for all of a road's lanes, so it has no lane's key.
    return vertex;
  }
  if (coords.y == 0) vertex.uv = projected(vertex.position, normal);
  vertex.position.z += mesher->pixel > 0 ? mesher->tolerance : clamp(mesher->tolerance, MIN_LIFT, MAX_LIFT);
  return vertex;
}

static PlainVertex vertex_between(PlainVertex from, PlainVertex to, double along) {
  from.position = between(from.position, to.position, (along - from.uv.y) / (to.uv.y - from.uv.y));
  from.uv.y = (float)along;
  return from;
}

// Cuts the dashes out of one stretch of a line, given as the two triangles that stroke_to made. A dot becomes a square.
static void cut_dashes(Plain *plain, PlainMesh *mesh, const uint32_t *triangles, Vec3 normal) {
  const uint32_t corners[] = {triangles[0], triangles[1], triangles[2], triangles[5]};
  PlainVertex quad[4];
  for (int i = 0; i < 4; i++) quad[i] = paint_vertex(plain->mesher, corners[i], normal);
  Float2 pattern = plain->mesher->meshes[MESH_MARKS].dashes.items[corners[0]];
  double from = quad[0].uv.y, to = quad[1].uv.y, period = pattern.y, first = floor(from / period);
  for (uint32_t i = 0; (first + i) * period < to && count_triangles(plain->mesher, 1); i++) {
    double start = greater((first + i) * period, from), end = lesser((first + i) * period + fabsf(pattern.x), to);
    if (end - start < MIN_DASH) continue;
    const PlainVertex dash[] = {vertex_between(quad[0], quad[1], start), vertex_between(quad[0], quad[1], end),
                                vertex_between(quad[3], quad[2], end), vertex_between(quad[3], quad[2], start)};
    plain_face(plain, mesh, dash, 4);
  }
}

static Vec3 upward_normal(const Mesh *source, const uint32_t *triangle) {
  const Float3 *at = source->positions.items;
  Vec3 first = widened(at[triangle[0]]);
  Vec3 normal = unit(cross(subtract(widened(at[triangle[1]]), first), subtract(widened(at[triangle[2]]), first)));
  return normal.z < LEVEL_NORMAL ? (Vec3){0, 0, 1} : normal;
}

// Sorts the triangles of one of the mesher's meshes by layer and material.
static void split_mesh(Plain *plain, MeshKind kind, uint32_t layers) {
  Mesher *mesher = plain->mesher;
  const Mesh *source = &mesher->meshes[kind];
  if (!source->indices.count || !RESERVE(&mesher->error, plain->copies, source->positions.count)) return;
  uint32_t *copies = plain->copies.items;
  memset(copies, 0xff, source->positions.count * sizeof *copies);
  for (uint32_t i = 0; i < source->indices.count && !failed(&mesher->error); i += 3) {
    const uint32_t *triangle = &source->indices.items[i];
    xodr_layer layer = layer_of(mesher, kind, source->keys.items[triangle[0]]);
    if (!has_layer(layers, layer)) continue;
    PlainMesh *mesh = &plain->meshes[layer][source->normals.items[triangle[0]].material];
    Vec3 normal = kind == MESH_MARKS ? upward_normal(source, triangle) : (Vec3){0};
    if (kind == MESH_MARKS && source->dashes.items[triangle[0]].y > 0) {
      cut_dashes(plain, mesh, triangle, normal);
      i += 3;
    } else if (plain_reserve(plain, mesh, 3, 1)) {
      for (int j = 0; j < 3; j++) {
        uint32_t index = triangle[j];
        if (copies[index] == NONE)
          copies[index] = plain_vertex(mesh, kind == MESH_MARKS ? paint_vertex(mesher, index, normal)
                                                                : surface_vertex(source, kind, index));
        mesh->indices.items[mesh->indices.count++] = copies[index];
      }
    }
  }
}

bool plain_build(Plain *plain, uint32_t layers) {
  Mesher *mesher = plain->mesher;
#define EMPTY_ARRAY(name) plain->meshes[i / MATERIAL_COUNT][i % MATERIAL_COUNT].name.count = 0;
  for (int i = 0; i < LAYER_COUNT * MATERIAL_COUNT; i++) {
    PLAIN_ARRAYS(EMPTY_ARRAY)
  }
  layers = visible_layers(mesher, layers);
  for (MeshKind kind = 0; kind < MESH_COUNT; kind++) split_mesh(plain, kind, layers);
  if (has_layer(layers, XODR_LAYER_CROSSWALKS)) plain_crosswalks(plain);
  return !failed(&mesher->error);
}

void plain_free(Plain *plain) {
#define FREE_ARRAY(name) free(plain->meshes[i / MATERIAL_COUNT][i % MATERIAL_COUNT].name.items);
  for (int i = 0; i < LAYER_COUNT * MATERIAL_COUNT; i++) {
    PLAIN_ARRAYS(FREE_ARRAY)
  }
  free(plain->copies.items);
}
