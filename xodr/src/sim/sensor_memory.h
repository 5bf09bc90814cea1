// What the ego's sensors have learnt about the map, and their last answers. None of it is part of a run's state.
#pragma once

#include <xodr/sensors.h>

#include "sim/solids.h"

// A zeroed one is ready for use.
typedef struct {
  Solids solids;
  SolidList near; // These are the boxes that the last search found.
  xodr_guide *guide;
  Range *junctions; // Each is a range of `known_conflicts`, whose `first` is one too high, and 0 until it is known.
  xodr_conflicts known_conflicts;

  ARRAY(xodr_route_step) steps; // These are the lanes that the horizon runs along.
  ARRAY(xodr_sensed_point) points;
  ARRAY(xodr_event) events;
  ARRAY(xodr_sensed_stop_line) stop_lines;
  ARRAY(xodr_sensed_conflict) conflicts;
} SensorMemory;

static inline void sensor_memory_free(SensorMemory *memory) {
  if (!memory) return;
  solids_free(&memory->solids);
  xodr_guide_free(memory->guide);
  void *const blocks[] = {memory->near.items,       memory->junctions,       memory->known_conflicts.items,
                          memory->steps.items,      memory->points.items,    memory->events.items,
                          memory->stop_lines.items, memory->conflicts.items, memory};
  for (size_t i = 0; i < LENGTH_OF(blocks); i++) free(blocks[i]);
}
