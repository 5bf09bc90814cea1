// Finds the stretches of other roads that belong to a junction.
#pragma once

#include "model/map.h"

typedef enum {
  JOINT_MAIN_ROAD, // A connecting road of a virtual junction meets its side.
  JOINT_DIRECT, // It ends at a direct junction.
  JOINT_CROSSING // It is a <roadSection> of a crossing.
} JointKind;

// A joint has no length, except at a crossing.
typedef struct {
  JointKind kind;
  const Road *road;
  double from, to;
} Joint;

// Calls `visit` for each place where a road outside meets the junction. It may name one place several times.
void visit_joints(const Map *map, uint32_t junction, void (*visit)(void *context, const Joint *joint), void *context);

// Fails with "unknown-junction" for an index that is none. Returns whether nothing has failed so far.
bool require_junction(const Map *map, xodr_error *error, uint32_t junction);
