#include "sim/known_conflicts.h"

Range conflicts_in(const Map *map, xodr_error *error, SensorMemory *memory, uint32_t junction) {
  if (!memory->junctions) memory->junctions = calloc(map->junctions.count, sizeof *memory->junctions);
  if (!memory->junctions) {
    fail_out_of_memory(error);
    return (Range){0};
  }
  Range *known = &memory->junctions[junction];
  if (!known->first && !failed(error)) {
    xodr_conflicts found = {0};
    uint32_t first = memory->known_conflicts.count;
    xodr_movement_conflicts(map, junction, &found, error);
    FOR_RANGE(i, SINCE(found, 0)) PUSH(error, memory->known_conflicts, found.items[i]);
    free(found.items);
    if (!failed(error)) *known = (Range){first + 1, memory->known_conflicts.count - first};
  }
  return known->first ? (Range){known->first - 1, known->count} : (Range){0};
}
