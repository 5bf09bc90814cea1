// Says which layer of an export each of the mesher's triangles and instances belongs to.
#pragma once

#include "mesh/parts.h"
#include "mesh/tiling.h"

static inline bool has_layer(uint32_t layers, xodr_layer layer) { return layers >> layer & 1; }

static inline bool is_ribbon(const Mesher *mesher) { return mesher->pixel >= RIBBON_CELL_SIZE / CELL_PIXELS; }

static inline xodr_layer layer_of(const Mesher *mesher, MeshKind kind, uint32_t key) {
  if (kind == MESH_MARKS && is_ribbon(mesher)) return XODR_LAYER_LANES;
  return kind == MESH_OBJECTS && key >= SIGNAL_KEY_BASE && key < OBJECT_KEY_BASE ? XODR_LAYER_SIGNALS
                                                                                 : (xodr_layer)kind;
}

// Drops the marks of a coarse cell. Without a shader to widen them, lines far below a pixel would only sparkle.
static inline uint32_t visible_layers(const Mesher *mesher, uint32_t layers) {
  return mesher->pixel > MAX_FINE_PIXEL ? layers & ~(1U << XODR_LAYER_MARKS) : layers;
}
