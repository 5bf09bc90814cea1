#include "positions.h"

static ARRAY(Position) positions;

EXPORT(positions) const Position *last_positions(void) { return positions.items; }

void begin_positions(void) {
  positions.count = 0;
  last_error.code = NULL;
}

void add_position(const xodr_match *match, double confidence) {
  const Lane *lane = map_lane(current_map, match->key);
  Position position = {0};
  if (lane) {
    const Section *section = lane_section(current_map, lane);
    uint32_t section_index = lane->section - section_road(current_map, section)->sections.first;
    double lateral = lane->direction < 0 ? 0 - match->offset : match->offset;
    position = (Position){match->key,    section->road, section_index,   lane->id,        match->s,  match->t,
                          match->offset, lateral,       match->distance, match->position, confidence};
  }
  PUSH(&last_error, positions, position);
}

int32_t end_positions(void) { return failed(&last_error) ? -1 : (int32_t)positions.count; }

int32_t list_positions(const xodr_match *matches, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) add_position(&matches[i], 1);
  return end_positions();
}
