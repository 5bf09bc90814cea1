// Describes a lane's borders as lines with their marks, for the public API.
#include "model/stations.h"
#include "model/vocabulary.h"
#include "query/properties.h"

// No line is made finer than this, in metres.
#define MIN_TOLERANCE 1e-4

typedef struct {
  const Lane *lane;
  const RoadMark *mark; // NULL before the first
  double from, to;
} Piece;

// A piece starts at the section's start, and at each mark that starts within the section.
static bool find_piece(const Map *map, uint32_t key, xodr_side side, uint32_t index, Piece *piece) {
  const Lane *lane = map_lane(map, key);
  if (!lane) return false;
  const Section *section = lane_section(map, lane);
  Range marks = lane_border_marks(map, lane, side == XODR_SIDE_LEFT ? LEFT : RIGHT);
  uint32_t current = FIND_RECORD(map->marks, marks, section->s + S_TOLERANCE);
  uint32_t later = current == NONE ? marks.first : current + 1;
  if (index > range_end(marks) - later) return false;
  uint32_t next = later + index;
  const RoadMark *mark = next > marks.first ? &map->marks.items[next - 1] : NULL;
  *piece = (Piece){lane, mark, index && next > marks.first ? map->marks.items[next - 1].s : section->s, section->end};
  if (next < range_end(marks) && map->marks.items[next].s < section->end - S_TOLERANCE)
    piece->to = map->marks.items[next].s;
  return !index || piece->from < section->end - S_TOLERANCE;
}

bool xodr_get_border_piece(const xodr_map *map, uint32_t key, xodr_side side, uint32_t piece, xodr_border_piece *out) {
  Piece own;
  if (!find_piece(map, key, side, piece, &own)) return false;
  *out = (xodr_border_piece){own.from, own.to, describe_mark(map, own.mark)};
  return true;
}

bool xodr_get_mark_line(const xodr_map *map, uint32_t key, xodr_side side, uint32_t piece, uint32_t index,
                        xodr_mark_line *out) {
  Piece own;
  if (!find_piece(map, key, side, piece, &own) || !own.mark || index >= own.mark->mark_lines.count) return false;
  const MarkLine *line = &map->mark_lines.items[own.mark->mark_lines.first + index];
  double width = line->width > 0 ? line->width : own.mark->width;
  *out = (xodr_mark_line){line->s,
                          line->length,
                          line->space,
                          line->t_offset,
                          width > 0 ? width : NAN,
                          MARK_COLORS[line->color],
                          map_text(map, line->rule),
                          line->is_explicit};
  return true;
}

bool xodr_border_points(const xodr_map *map, uint32_t key, xodr_side side, uint32_t piece, double tolerance,
                        xodr_points *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  Piece own = {0};
  if (!require(error, find_piece(map, key, side, piece, &own) && tolerance >= MIN_TOLERANCE,
               "The border needs a lane, a piece, and a tolerance of at least 0.0001.") ||
      !own.lane)
    return false;
  const Section *section = lane_section(map, own.lane);
  uint32_t slot = key - 1 - section->lanes.first;
  Stations stations = {.map = map, .error = error};
  if (stations_build(&stations, section, own.from, own.to, (StationRules){tolerance, 4096, -1, true})) {
    uint32_t column = side == XODR_SIDE_LEFT ? left_column(&stations, slot) : right_column(&stations, slot);
    for (uint32_t i = 0; i < stations.kept.count; i++) PUSH(error, *out, station_point(&stations, i, column));
  }
  stations_free(&stations);
  return !failed(error);
}
