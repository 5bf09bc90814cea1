// Reads a <road>: its links, types, reference line and profiles.
#include <stdio.h>

#include "model/vocabulary.h"
#include "parse/reader.h"

// An id that is made up keeps this many bytes of the file's own, and has room for a number after them.
enum { KEPT_ID_BYTES = 60, MADE_ID_SIZE = 100 };

// A road keeps its id if that is its own. Otherwise it gets one that no sound file would use.
static Text unique_road_id(Reader *reader) {
  Slice given = slice_trim(attribute(reader, N_id)), id = given;
  char made[MADE_ID_SIZE];
  for (int attempt = 2; !id.length || text_find(&reader->road_ids, id); attempt += (int)reader->roads_seen) {
    (void)snprintf(made, sizeof made, "%.*s#%d", given.length < KEPT_ID_BYTES ? (int)given.length : KEPT_ID_BYTES,
                   given.length ? given.chars : "", attempt);
    id = slice_of(made);
  }
  text_intern(reader->error, &reader->road_ids, id);
  Place place = {reader->line, text_intern(reader->error, &reader->map->texts, id), 0, 0};
  if (!given.length) report(reader->reporter, MISSING_ID, place, "A road has no id. It is loaded as \"%s\".", made);
  else if (id.chars == made)
    report(reader->reporter, DUPLICATE_ID, place,
           "An earlier road has the same id, and links lead to that one. This one is loaded as \"%s\".", made);
  return place.road;
}

void open_road(Reader *reader) {
  static const char *const RULES[] = {"RHT", "LHT", NULL};
  Map *map = reader->map;
  Road *road = &reader->records.road;
  reader->roads_seen++;
  *road = (Road){
      .id = unique_road_id(reader),
      .line = reader->line,
      .junction = NONE,
      .strip_surface = NONE,
      .grid = NONE,
      .roundabout = NONE,
      .first_platform = NONE,
      .curves = {map->curves.count, 0},
      .elevations = {map->elevations.count, 0},
      .superelevations = {map->superelevations.count, 0},
      .crossfalls = {{map->crossfalls[RIGHT].count, 0}, {map->crossfalls[LEFT].count, 0}},
      .road_types = {map->road_types.count, 0},
      .signal_uses = {map->signal_uses.count, 0},
  };
  road->name = text_attribute(reader, N_name);
  if (!slice_is(slice_trim(attribute(reader, N_junction)), "-1"))
    road->junction_id = trimmed_attribute(reader, N_junction);
  road->length = number_attribute(reader, N_length, 0);
  road->is_left_hand = enum_attribute(reader, N_rule, RULES, 0);
  reader->records.draft_sections.count = reader->records.draft_lanes.count = reader->records.shapes.count = 0;
  reader->records.first_object = map->objects.count;
  reader->records.first_object_use = map->object_uses.count;
  reader->records.first_signal = map->signals.count;
}

void close_road(Reader *reader) {
  reader->sink->road(&reader->records, here(reader));
  reader->records.road = (Road){0};
  reader->s = 0;
}

static void read_link(Reader *reader) {
  static const char *const KINDS[] = {"road", "junction", NULL}, *const ENDS[] = {"start", "end", NULL};
  RoadEnd end = reader->element == N_predecessor ? START : END;
  reader->s = end == START ? 0 : reader->records.road.length;
  RoadLink link = {.id = trimmed_attribute(reader, N_elementId), .target = NONE, .line = reader->line};
  link.kind = enum_attribute(reader, N_elementType, KINDS, 0) ? LINK_JUNCTION : LINK_ROAD;
  attribute(reader, N_contactPoint); // It means nothing on a link to a junction.
  link.contact =
      link.kind == LINK_ROAD ? (uint8_t)enum_attribute(reader, N_contactPoint, ENDS, UNKNOWN_END) : UNKNOWN_END;
  link.element_direction = sign_attribute(reader, N_elementDir);
  link.element_s = number_attribute(reader, N_elementS, NAN);
  if (!link.id) return;
  if (reader->records.road.links[end].kind == LINK_NONE) reader->records.road.links[end] = link;
  else
    report(reader->reporter, CONTRADICTORY_LINK, here(reader), "The road has a second <%s>. Only the first is used.",
           element_name(reader));
}

static void read_type(Reader *reader) {
  RoadType type = {.s = start_attribute(reader, N_s, 0), .max_speed = NAN};
  type.type = word_attribute(reader, N_type, ROAD_TYPES);
  type.country = trimmed_attribute(reader, N_country);
  PUSH(reader->error, reader->map->road_types, type);
}

static void read_type_speed(Reader *reader) { LAST(reader->map->road_types)->max_speed = speed_attributes(reader); }

static void open_plan_view(Reader *reader) { reader->plan_views_seen++; }

static void open_geometry(Reader *reader) {
  Curve *curve = &reader->curve;
  *curve = (Curve){.s = start_attribute(reader, N_s, 0), .line = reader->line};
  curve->start.x = required_attribute(reader, N_x);
  curve->start.y = required_attribute(reader, N_y);
  double heading = required_attribute(reader, N_hdg);
  curve->direction = (Vec2){cos(heading), sin(heading)};
  curve->length = required_attribute(reader, N_length);
  reader->has_curve_kind = false;
}

static void read_line(Reader *reader) {
  reader->curve.kind = CURVE_LINE;
  reader->has_curve_kind = true;
}

static void read_arc(Reader *reader) {
  reader->curve.kind = CURVE_ARC;
  reader->curve.curvature = required_attribute(reader, N_curvature);
  reader->curve.curvature_rate = 0;
  reader->has_curve_kind = true;
}

static void read_spiral(Reader *reader) {
  Curve *curve = &reader->curve;
  curve->kind = CURVE_SPIRAL;
  curve->curvature = required_attribute(reader, N_curvStart);
  curve->curvature_rate =
      (required_attribute(reader, N_curvEnd) - curve->curvature) / greater(curve->length, MIN_CURVE_LENGTH);
  reader->has_curve_kind = true;
}

static void read_poly3(Reader *reader) {
  Curve *curve = &reader->curve;
  curve->kind = CURVE_POLY3;
  curve->u = (Cubic){.b = 1};
  curve->v = cubic_attributes(reader, 0);
  curve->parameter_end = curve->length;
  reader->has_curve_kind = true;
}

static Cubic named_cubic(Reader *reader, const Name names[4]) {
  double terms[4];
  for (int i = 0; i < 4; i++) terms[i] = number_attribute(reader, names[i], 0);
  return (Cubic){0, terms[0], terms[1], terms[2], terms[3]};
}

static void read_param_poly3(Reader *reader) {
  static const char *const RANGES[] = {"normalized", "arcLength", NULL};
  Curve *curve = &reader->curve;
  curve->kind = CURVE_PARAM_POLY3;
  curve->u = named_cubic(reader, (const Name[]){N_aU, N_bU, N_cU, N_dU});
  curve->v = named_cubic(reader, (const Name[]){N_aV, N_bV, N_cV, N_dV});
  curve->parameter_end = enum_attribute(reader, N_pRange, RANGES, 0) ? curve->length : 1;
  reader->has_curve_kind = true;
}

static void close_geometry(Reader *reader) {
  reader->sink->curve(&reader->records, &reader->curve, reader->has_curve_kind, here(reader));
}

static void read_elevation(Reader *reader) {
  PUSH(reader->error, reader->map->elevations, cubic_attributes(reader, start_attribute(reader, N_s, 0)));
}

static void read_superelevation(Reader *reader) {
  PUSH(reader->error, reader->map->superelevations, cubic_attributes(reader, start_attribute(reader, N_s, 0)));
}

static void read_crossfall(Reader *reader) {
  enum { BOTH_SIDES = LEFT + 1 };
  static const char *const SIDES[] = {[RIGHT] = "right", [LEFT] = "left", [BOTH_SIDES] = "both", NULL};
  Cubic angle = cubic_attributes(reader, position_attribute(reader, N_s, 0));
  uint32_t side = enum_attribute(reader, N_side, SIDES, BOTH_SIDES);
  if (side != LEFT) PUSH(reader->error, reader->map->crossfalls[RIGHT], angle);
  if (side != RIGHT) PUSH(reader->error, reader->map->crossfalls[LEFT], angle);
}

static void read_shape(Reader *reader) {
  double s = start_attribute(reader, N_s, 0);
  PUSH(reader->error, reader->records.shapes,
       (ShapeRecord){s, cubic_attributes(reader, required_attribute(reader, N_t))});
}

static void open_strip_surface(Reader *reader) { reader->strip_surface = (StripSurface){0}; }

static void close_strip_surface(Reader *reader) {
  reader->records.road.strip_surface = reader->map->strip_surfaces.count;
  PUSH(reader->error, reader->map->strip_surfaces, reader->strip_surface);
}

static void open_strip(Reader *reader) {
  static const char *const MODES[] = {"independent", "relative", NULL};
  int32_t id = integer_attribute(reader, N_id, 0);
  if (abs(id) != 1 && abs(id) != 2) {
    report(reader->reporter, UNKNOWN_VALUE, here(reader),
           "<strip> has id %d, which is not 1, 2, -1 or -2. It is skipped.", id);
    reader->skips_children = true;
    return;
  }
  reader->strip = &reader->strip_surface.strips[id > 0 ? LEFT : RIGHT][abs(id) - 1];
  *reader->strip = (Strip){.exists = true, .is_relative = enum_attribute(reader, N_mode, MODES, 0)};
}

static void open_profile(Reader *reader) {
  static const Name TERMS[] = {N_constant, N_linear, N_quadratic, N_cubic};
  reader->profile = reader->element == N_tOffset ? &reader->strip_surface.t_offset : &reader->strip->width;
  for (size_t power = 0; power < LENGTH_OF(TERMS); power++) {
    if (reader->element == TERMS[power]) reader->profile = &reader->strip->terms[power];
  }
  *reader->profile = (Range){reader->map->coefficients.count, 0};
}

static void read_coefficients(Reader *reader) {
  // All four terms are optional here.
  Cubic cubic = named_cubic(reader, (const Name[]){N_a, N_b, N_c, N_d});
  cubic.s = start_attribute(reader, N_s, 0);
  PUSH(reader->error, reader->map->coefficients, cubic);
}

static void close_profile(Reader *reader) { CLOSE_RANGE(*reader->profile, reader->map->coefficients); }

static const Rule LINK_RULES[] = {{N_predecessor, read_link}, {N_successor, read_link}, {NO_NAME}};
static const Rule TYPE_RULES[] = {{N_speed, read_type_speed}, {NO_NAME}};
const Rule CURVE_RULES[] = {
    {N_line, read_line},   {N_arc, read_arc}, {N_spiral, read_spiral}, {N_paramPoly3, read_param_poly3},
    {N_poly3, read_poly3}, {NO_NAME},
};
static const Rule PLAN_VIEW_RULES[] = {{N_geometry, open_geometry, CURVE_RULES, close_geometry}, {NO_NAME}};
static const Rule ELEVATION_RULES[] = {{N_elevation, read_elevation}, {NO_NAME}};
static const Rule PROFILE_RULES[] = {{N_coefficients, read_coefficients}, {NO_NAME}};
static const Rule STRIP_RULES[] = {
    {N_width, open_profile, PROFILE_RULES, close_profile},  {N_constant, open_profile, PROFILE_RULES, close_profile},
    {N_linear, open_profile, PROFILE_RULES, close_profile}, {N_quadratic, open_profile, PROFILE_RULES, close_profile},
    {N_cubic, open_profile, PROFILE_RULES, close_profile},  {NO_NAME},
};
static const Rule STRIPS_RULES[] = {{N_strip, open_strip, STRIP_RULES}, {NO_NAME}};
static const Rule STRIP_SURFACE_RULES[] = {
    {N_tOffset, open_profile, PROFILE_RULES, close_profile},
    {N_surfaceStrips, NULL, STRIPS_RULES},
    {NO_NAME},
};
static const Rule LATERAL_RULES[] = {
    {N_superelevation, read_superelevation},
    {N_shape, read_shape},
    {N_crossfall, read_crossfall},
    {N_crossSectionSurface, open_strip_surface, STRIP_SURFACE_RULES, close_strip_surface},
    {NO_NAME},
};
const Rule ROAD_RULES[] = {
    {N_link, NULL, LINK_RULES},
    {N_type, read_type, TYPE_RULES},
    {N_planView, open_plan_view, PLAN_VIEW_RULES},
    {N_elevationProfile, NULL, ELEVATION_RULES},
    {N_lateralProfile, NULL, LATERAL_RULES},
    {N_lanes, open_lanes, LANES_RULES, close_lanes},
    {N_objects, NULL, OBJECTS_RULES},
    {N_signals, NULL, SIGNALS_RULES},
    {N_surface},
    {N_railroad, NULL, RAILROAD_RULES},
    {NO_NAME},
};
