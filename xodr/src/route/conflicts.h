// The extent of a junction, and which of its lanes get in each other's way.
#pragma once

#include "route/permissions.h"

typedef enum { CONFLICT_CROSS, CONFLICT_MERGE, CONFLICT_SPLIT } ConflictKind;

typedef struct {
  ConflictKind kind;
  uint32_t keys[2];
  Stretch stretches[2]; // where each lane overlaps the other
  Vec3 position; // where their centre lines are nearest
} Conflict;

typedef ARRAY(Conflict) Conflicts;

// Of its own roads, and of the ends of the roads that it joins. Empty if it has neither.
Box junction_bounds(const Map *map, xodr_error *error, uint32_t junction);
void find_conflicts(const Map *map, xodr_error *error, uint32_t junction, Conflicts *conflicts);
