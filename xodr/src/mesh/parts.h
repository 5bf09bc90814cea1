// Each kind of thing that goes into a tile.
#pragma once

#include "mesh/buffers.h"

#define MAX_FINE_PIXEL 0.5 // metres: beyond this, kerbs, arrows and signals cannot be made out

static inline StationRules surface_rules(double tolerance) {
  return (StationRules){.tolerance = tolerance, .max_length = 4096, .min_turn_cosine = -1, .follows_profile = true};
}

// These work on the stations that the mesher holds.
void mesh_lane_surfaces(Mesher *mesher);
void mesh_kerbs(Mesher *mesher);
void mesh_platforms(Mesher *mesher);
void mesh_direction_arrows(Mesher *mesher);
void mesh_marks(Mesher *mesher);

// Goes into MESH_MARKS, with the section's first key, and its number of lanes for a dash.
void mesh_ribbon(Mesher *mesher, const TileItem *piece);
void mesh_junction_fill(Mesher *mesher, const Junction *junction);
void fill_scratch_free(struct FillScratch *scratch);
void mesh_object(Mesher *mesher, uint32_t index);
void mesh_structure(Mesher *mesher, uint32_t index);
void mesh_signal(Mesher *mesher, uint32_t index);

// Fills the mesher's buffers with one tile. With `lanes_only`, all but MESH_LANES stay empty.
bool mesher_build(Mesher *mesher, uint32_t tile, bool lanes_only);
// The same for a cell. A coarse one has the contents that suit the size of its pixels, and raises the tolerance to
// match.
bool mesher_build_cell(Mesher *mesher, uint32_t cell, bool is_coarse);
