// Reads what gives an object its shape: outlines and skeletons, and the markings and borders that follow them.
#include "parse/reader.h"

// A curved edge that is shorter than this, in metres, is taken as straight.
#define MIN_CURVED_EDGE 1e-6
// A curved edge gets this many steps for each half turn, which is one in ten degrees, and for at most a whole turn.
enum { STEPS_PER_HALF_TURN = 18, MAX_HALF_TURNS = 2 };

void open_outline(Reader *reader) {
  reader->in_outline = true;
  reader->outline = (Outline){
      .corners = {reader->map->corners.count, 0}, .fill = trimmed_attribute(reader, N_fillType), .around = NONE};
  reader->outline.id = integer_attribute(reader, N_id, -1);
  reader->outline.is_closed = flag_attribute(reader, N_closed, reader->element == N_outline);
  reader->outline.is_outer = flag_attribute(reader, N_outer, true);
}

void close_outline(Reader *reader) {
  Outline *outline = &reader->outline;
  reader->in_outline = false;
  CLOSE_RANGE(outline->corners, reader->map->corners);
  if (outline->corners.count == 1 || outline->corners.count > MAX_OUTLINE_CORNERS) {
    report(reader->reporter, INVALID_OUTLINE, here(reader),
           "<%s> has %u corners, where 2 to %d are accepted. It is skipped.", element_name(reader),
           outline->corners.count, MAX_OUTLINE_CORNERS);
  } else if (outline->corners.count && reader->element == N_outline) {
    PUSH(reader->error, reader->map->outlines, *outline);
  } else if (outline->corners.count) {
    PUSH(reader->error, reader->map->polylines, *outline);
  }
}

static Corner corner_attributes(Reader *reader) {
  bool is_local = reader->element != N_cornerRoad && reader->element != N_vertexRoad;
  Corner corner = {.is_local = is_local,
                   .along = is_local ? required_attribute(reader, N_u) : position_attribute(reader, N_s, 0)};
  corner.across = required_attribute(reader, is_local ? N_v : N_t);
  corner.up = number_attribute(reader, is_local ? N_z : N_dz, 0);
  corner.height = size_attribute(reader, N_height);
  corner.id = integer_attribute(reader, N_id, -1);
  return corner;
}

static void read_corner(Reader *reader) { PUSH(reader->error, reader->map->corners, corner_attributes(reader)); }

static void read_vertex(Reader *reader) {
  Corner vertex = corner_attributes(reader);
  // A member with a square section is drawn as a round one of the same width.
  double width = size_attribute(reader, N_width);
  vertex.height = or_else(size_attribute(reader, N_radius), width / 2);
  // Where it meets the ground follows from its height.
  attribute(reader, N_intersectionPoint);
  PUSH(reader->error, reader->map->corners, vertex);
}

static void open_local_curve(Reader *reader) {
  reader->corner = corner_attributes(reader);
  double heading = number_attribute(reader, N_hdg, 0);
  reader->curve =
      (Curve){.start = {reader->corner.along, reader->corner.across}, .direction = {cos(heading), sin(heading)}};
  reader->curve.length = or_else(size_attribute(reader, N_length), 0);
}

// A curved edge becomes a row of corners, of which only the first has the id.
static void close_local_curve(Reader *reader) {
  Curve *curve = &reader->curve;
  Corner corner = reader->corner;
  if (curve->length < MIN_CURVED_EDGE || !curve_prepare(reader->error, curve, &reader->map->knots))
    curve->kind = CURVE_LINE;
  int steps =
      curve->kind == CURVE_LINE
          ? 1
          : STEPS_PER_HALF_TURN * (int)clamp(ceil(curve_max_curvature(curve) * curve->length / PI), 1, MAX_HALF_TURNS);
  for (int step = 0; step <= steps; step++, corner.id = -1) {
    Vec2 position = curve_pose(curve, &reader->map->knots, curve->length * step / steps).position;
    corner.along = position.x;
    corner.across = position.y;
    PUSH(reader->error, reader->map->corners, corner);
  }
}

static void open_marking(Reader *reader) {
  static const char *const SIDES[] = {"left", "right", "front", "rear", NULL}, *const WEIGHTS[] = {"standard", "bold",
                                                                                                   NULL};
  Marking *marking = &reader->marking;
  *marking = (Marking){.corner_ids = {reader->map->corner_ids.count, 0},
                       .outline = reader->in_outline ? reader->map->outlines.count : NONE};
  marking->side = (uint8_t)enum_attribute(reader, N_side, SIDES, SIDE_NONE);
  marking->color = color_attribute(reader, N_color, COLOR_WHITE);
  marking->width = or_else(size_attribute(reader, N_width), 0);
  marking->outline_id = integer_attribute(reader, N_outlineId, -1);
  marking->is_bold = enum_attribute(reader, N_weight, WEIGHTS, 0);
  marking->height = or_else(size_attribute(reader, N_zOffset), 0);
  marking->line_length = or_else(size_attribute(reader, N_lineLength), 0);
  marking->space_length = or_else(size_attribute(reader, N_spaceLength), 0);
  marking->start_offset = number_attribute(reader, N_startOffset, 0);
  marking->stop_offset = number_attribute(reader, N_stopOffset, 0);
}

static void open_border(Reader *reader) {
  open_marking(reader);
  reader->marking.is_border = true;
  reader->marking.border_type = trimmed_attribute(reader, N_type);
  // It follows the whole outline unless it names corners, as this attribute must agree.
  attribute(reader, N_useCompleteOutline);
}

static void close_marking(Reader *reader) {
  CLOSE_RANGE(reader->marking.corner_ids, reader->map->corner_ids);
  PUSH(reader->error, reader->map->markings, reader->marking);
}

static void read_corner_reference(Reader *reader) {
  PUSH(reader->error, reader->map->corner_ids, integer_attribute(reader, N_id, -1));
}

static const Rule MARKING_RULES[] = {{N_cornerReference, read_corner_reference}, {NO_NAME}};
const Rule MARKINGS_RULES[] = {{N_marking, open_marking, MARKING_RULES, close_marking}, {NO_NAME}};
const Rule OUTLINE_RULES[] = {
    {N_cornerLocal, read_corner},
    {N_cornerRoad, read_corner},
    {N_curveLocal, open_local_curve, CURVE_RULES, close_local_curve},
    {N_markings, NULL, MARKINGS_RULES},
    {NO_NAME},
};
const Rule OUTLINES_RULES[] = {{N_outline, open_outline, OUTLINE_RULES, close_outline}, {NO_NAME}};
const Rule BORDERS_RULES[] = {{N_border, open_border, MARKING_RULES, close_marking}, {NO_NAME}};
static const Rule POLYLINE_RULES[] = {{N_vertexRoad, read_vertex}, {N_vertexLocal, read_vertex}, {NO_NAME}};
const Rule SKELETON_RULES[] = {{N_polyline, open_outline, POLYLINE_RULES, close_outline}, {NO_NAME}};
