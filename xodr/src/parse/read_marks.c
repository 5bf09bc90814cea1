// Reads a lane's <roadMark>, with its lines and its sway.
#include "model/vocabulary.h"
#include "parse/reader.h"

void open_mark(Reader *reader) {
  static const char *const WEIGHTS[] = {"standard", "bold", NULL};
  RoadMark *mark = &reader->mark;
  *mark = (RoadMark){.s = start_attribute(reader, N_sOffset, reader->section.section.s),
                     .mark_lines = {reader->map->mark_lines.count, 0},
                     .sways = {reader->map->sways.count, 0}};
  mark->type = (uint8_t)enum_attribute(reader, N_type, MARK_TYPES, MARK_NONE);
  mark->color = color_attribute(reader, N_color, COLOR_WHITE);
  mark->lane_change = (uint8_t)enum_attribute(reader, N_laneChange, LANE_CHANGES, CHANGE_BOTH);
  mark->is_bold = enum_attribute(reader, N_weight, WEIGHTS, 0);
  mark->width = or_else(size_attribute(reader, N_width), 0);
  mark->height = or_else(size_attribute(reader, N_height), 0);
  if (!slice_is(attribute(reader, N_material), "standard")) mark->material = trimmed_attribute(reader, N_material);
  reader->mark_type_width = 0;
}

// The width of a <type> is that of all its lines with the gaps between them. Returns the width of one line.
static double width_from_type(const Reader *reader) {
  const RoadMark *mark = &reader->mark;
  // A double line without <line> elements has a gap as wide as each line.
  if (!mark->mark_lines.count)
    return reader->mark_type_width / (mark->type >= MARK_SOLID_SOLID && mark->type <= MARK_BROKEN_BROKEN ? 3 : 1);
  double low = INFINITY, high = -INFINITY;
  FOR_RANGE(i, mark->mark_lines) {
    low = lesser(reader->map->mark_lines.items[i].t_offset, low);
    high = greater(reader->map->mark_lines.items[i].t_offset, high);
  }
  // Some files give the width of one line all the same.
  return reader->mark_type_width - (high - low) > S_TOLERANCE ? reader->mark_type_width - (high - low)
                                                              : reader->mark_type_width;
}

void close_mark(Reader *reader) {
  CLOSE_RANGE(reader->mark.mark_lines, reader->map->mark_lines);
  CLOSE_RANGE(reader->mark.sways, reader->map->sways);
  if (reader->mark_type_width > 0) reader->mark.width = width_from_type(reader);
  PUSH(reader->error, reader->map->marks, reader->mark);
}

static void open_mark_lines(Reader *reader) {
  reader->in_explicit_lines = reader->element == N_explicit;
  if (!reader->in_explicit_lines) reader->mark_type_width = or_else(size_attribute(reader, N_width), 0);
  attribute(reader, N_name); // It only names the pattern that the lines give.
}

static void read_mark_line(Reader *reader) {
  MarkLine line = {.s = reader->mark.s + number_attribute(reader, N_sOffset, 0),
                   .is_explicit = reader->in_explicit_lines};
  line.length = greater(number_attribute(reader, N_length, 0), 0);
  line.space = greater(number_attribute(reader, N_space, 0), 0);
  line.t_offset = number_attribute(reader, N_tOffset, 0);
  line.width = or_else(size_attribute(reader, N_width), 0);
  line.rule = trimmed_attribute(reader, N_rule);
  line.color = color_attribute(reader, N_color, reader->mark.color);
  PUSH(reader->error, reader->map->mark_lines, line);
}

static void read_sway(Reader *reader) {
  PUSH(reader->error, reader->map->sways, cubic_attributes(reader, start_attribute(reader, N_ds, reader->mark.s)));
}

static const Rule LINE_RULES[] = {{N_line, read_mark_line}, {NO_NAME}};
const Rule MARK_RULES[] = {
    {N_type, open_mark_lines, LINE_RULES},
    {N_explicit, open_mark_lines, LINE_RULES},
    {N_sway, read_sway},
    {NO_NAME},
};
