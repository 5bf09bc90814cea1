// Reads <lanes>: sections, lanes and their records. They stay drafts until the sink puts them in order.
#include "model/vocabulary.h"
#include "parse/reader.h"

// No lane is raised or lowered by more than this, in metres.
#define MAX_LANE_HEIGHT 100.0

void open_lanes(Reader *reader) {
  reader->in_temporary_layer = layer_attribute(reader, N_layer) == LAYER_TEMPORARY;
  reader->records.first_layer_section = reader->records.draft_sections.count;
  reader->records.first_lane_offset = reader->map->lane_offsets.count;
  if (reader->in_temporary_layer && !reader->wants_temporary_layer) {
    report_habit(
        reader->reporter, TEMPORARY_LAYER, NULL, here(reader),
        "The road has temporary lanes. The permanent ones are loaded, unless the temporary layer is asked for.");
    reader->skips_children = true;
  }
}

void close_lanes(Reader *reader) { reader->sink->layer(&reader->records); }

static void read_lane_offset(Reader *reader) {
  PUSH(reader->error, reader->map->lane_offsets, cubic_attributes(reader, start_attribute(reader, N_s, 0)));
}

static void open_section(Reader *reader) {
  DraftSection *draft = &reader->section;
  *draft = (DraftSection){.section = {.s = start_attribute(reader, N_s, 0),
                                      .line = reader->line,
                                      .lanes = {reader->records.draft_lanes.count, 0},
                                      .is_temporary = reader->in_temporary_layer}};
  draft->is_single_side = flag_attribute(reader, N_singleSide, false);
  draft->length = reader->in_temporary_layer ? number_attribute(reader, N_length, NAN) : NAN;
}

static void close_section(Reader *reader) {
  CLOSE_RANGE(reader->section.section.lanes, reader->records.draft_lanes);
  PUSH(reader->error, reader->records.draft_sections, reader->section);
}

static void open_side(Reader *reader) {
  reader->side = reader->element == N_left ? LEFT : RIGHT;
  reader->section.has_side[reader->side] = true;
}

static void read_lane_type(Reader *reader, Lane *lane) {
  enum { STANDARD, REVERSED, BOTH_WAYS };
  static const char *const DIRECTIONS[] = {"standard", "reversed", "both", NULL};
  Slice word = slice_trim(attribute(reader, N_type));
  const LaneType *type = find_lane_type(word.length ? word : slice_of("none"));
  lane->type = text_intern(reader->error, &reader->map->texts, type ? slice_of(type->name) : word);
  lane->use = (uint8_t)(type ? type->use : USE_OTHER);
  if (!type) {
    report_habit(reader->reporter, UNKNOWN_VALUE, element_name(reader), here(reader),
                 "Lane %d has type \"%.40s\", which the standard does not define. The name is kept, and the lane "
                 "carries no traffic.",
                 lane->id, map_text(reader->map, lane->type));
  }
  uint32_t direction = enum_attribute(reader, N_direction, DIRECTIONS, STANDARD);
  bool runs_with_s = ((lane->id < 0) != reader->records.road.is_left_hand) != (direction == REVERSED);
  lane->direction = runs_with_s ? 1 : -1;
  if (direction == BOTH_WAYS || slice_is(word, "bidirectional")) lane->direction = 0;
}

static void start_lane(Reader *reader) {
  const Map *map = reader->map;
  reader->lane = (Lane){
      .line = reader->line,
      .widths = {map->widths.count, 0},
      .borders = {map->borders.count, 0},
      .heights = {map->heights.count, 0},
      .marks = {map->marks.count, 0},
      .speeds = {map->speeds.count, 0},
      .accesses = {map->accesses.count, 0},
      .materials = {map->materials.count, 0},
      .lane_rules = {map->lane_rules.count, 0},
      .lane_links = {map->lane_links.count, 0},
  };
  reader->s = reader->section.section.s;
}

// The centre lane has no width, so only its marks matter.
static void open_centre_lane(Reader *reader) {
  start_lane(reader);
  pass_over(reader, (const Name[]){N_id, N_type, N_level, NO_NAME});
}

static void read_lane_flags(Reader *reader, Lane *lane) {
  static const char *const ADVISORIES[] = {"none", "inner", "outer", "both", NULL};
  lane->advisory = (uint8_t)enum_attribute(reader, N_advisory, ADVISORIES, XODR_ADVISORY_NONE);
  lane->has_dynamic_type = flag_attribute(reader, N_dynamicLaneType, false);
  lane->has_dynamic_direction = flag_attribute(reader, N_dynamicLaneDirection, false);
  lane->has_road_works = flag_attribute(reader, N_roadWorks, false);
  if (lane->has_road_works && lane->use < USE_RESTRICTED) lane->use = USE_RESTRICTED;
}

static void open_lane(Reader *reader) {
  start_lane(reader);
  Lane *lane = &reader->lane;
  lane->id = integer_attribute(reader, N_id, 0);
  if (!lane->id) {
    report(reader->reporter, LANE_NUMBERING, here(reader), "A left or right lane has id 0, or none. It is skipped.");
    reader->skips_children = true;
    return;
  }
  if ((lane->id > 0) != (reader->side == LEFT)) {
    report(reader->reporter, LANE_NUMBERING, here(reader),
           "Lane %d is listed on the wrong side. The sign of its id decides where it lies.", lane->id);
  }
  read_lane_type(reader, lane);
  lane->is_level = flag_attribute(reader, N_level, false);
  if (has_unread_attributes(reader)) read_lane_flags(reader, lane);
}

static void close_lane(Reader *reader) {
  const Map *map = reader->map;
  Lane *lane = &reader->lane;
  CLOSE_RANGE(lane->widths, map->widths);
  CLOSE_RANGE(lane->borders, map->borders);
  CLOSE_RANGE(lane->heights, map->heights);
  CLOSE_RANGE(lane->marks, map->marks);
  CLOSE_RANGE(lane->speeds, map->speeds);
  CLOSE_RANGE(lane->accesses, map->accesses);
  CLOSE_RANGE(lane->materials, map->materials);
  CLOSE_RANGE(lane->lane_rules, map->lane_rules);
  CLOSE_RANGE(lane->lane_links, map->lane_links);
  reader->sink->lane(&reader->records, lane, here(reader));
  if (lane->id) PUSH(reader->error, reader->records.draft_lanes, *lane);
  else reader->section.section.marks = lane->marks;
}

static double record_start(Reader *reader) { return start_attribute(reader, N_sOffset, reader->section.section.s); }

static void read_lane_link(Reader *reader) {
  LaneLink link = {integer_attribute(reader, N_id, 0), reader->line, reader->element == N_predecessor ? START : END};
  link.layer = (uint8_t)layer_attribute(reader, N_layer);
  if (link.id && (link.layer != LAYER_TEMPORARY || reader->wants_temporary_layer))
    PUSH(reader->error, reader->map->lane_links, link);
}

static void read_width(Reader *reader) {
  PUSH(reader->error, reader->map->widths, cubic_attributes(reader, record_start(reader)));
}
static void read_border(Reader *reader) {
  PUSH(reader->error, reader->map->borders, cubic_attributes(reader, record_start(reader)));
}

static void read_height(Reader *reader) {
  LaneHeight height = {.s = record_start(reader)};
  // Files from before version 1.3 have the longer names.
  height.inner = number_attribute(reader, spelling(reader, N_inner, N_heightInner), 0);
  height.outer = number_attribute(reader, spelling(reader, N_outer, N_heightOuter), 0);
  if (fabs(height.inner) <= MAX_LANE_HEIGHT && fabs(height.outer) <= MAX_LANE_HEIGHT)
    PUSH(reader->error, reader->map->heights, height);
  else
    report(reader->reporter, VALUE_OUT_OF_RANGE, here(reader), "<height> is beyond %g m. It is skipped.",
           MAX_LANE_HEIGHT);
}

static void read_speed(Reader *reader) {
  double s = record_start(reader);
  PUSH(reader->error, reader->map->speeds, (LaneSpeed){s, speed_attributes(reader)});
}

static void add_access(Reader *reader, Name name) {
  Text restriction = word_attribute(reader, name, RESTRICTIONS);
  if (restriction)
    PUSH(reader->error, reader->map->accesses, (LaneAccess){reader->s, restriction, reader->allows_access});
}

static void open_access(Reader *reader) {
  static const char *const RULES[] = {"deny", "allow", NULL};
  reader->s = record_start(reader);
  reader->allows_access = enum_attribute(reader, N_rule, RULES, 0); // Version 1.4 has no rule, and only denies.
  add_access(reader, N_restriction);
}

static void read_restriction(Reader *reader) { add_access(reader, N_type); }

static void read_material(Reader *reader) {
  LaneMaterial material = {.s = record_start(reader)};
  material.friction = number_attribute(reader, N_friction, NAN);
  material.roughness = number_attribute(reader, N_roughness, NAN);
  material.surface = trimmed_attribute(reader, N_surface);
  PUSH(reader->error, reader->map->materials, material);
}

static void read_rule(Reader *reader) {
  double s = record_start(reader);
  PUSH(reader->error, reader->map->lane_rules, (LaneRule){s, trimmed_attribute(reader, N_value)});
}

// RoadRunner notes each lane's direction in its own data. In a file of version 1.4, that is the only sign of left-hand
// traffic. It is not followed, since other files have it wrong.
static void check_travel_direction(Reader *reader) {
  const Lane *lane = &reader->lane;
  reader->skips_children = true;
  if (!lane->id || !use_carries_traffic(lane->use) || !lane->direction) return;
  if (!slice_is(attribute(reader, N_travelDir), lane->direction > 0 ? "backward" : "forward")) return;
  report_habit(reader->reporter, LANE_DIRECTION, NULL, here(reader),
               "The travelDir in lane %d's <userData> opposes the direction that the standard gives it, which is used. "
               "If traffic keeps left, give the road rule=\"LHT\".",
               lane->id);
}

static void open_user_data(Reader *reader) { reader->read_attributes = UINT64_MAX; }

static const Rule USER_DATA_RULES[] = {{N_vectorLane, check_travel_direction}, {NO_NAME}};
static const Rule LINK_RULES[] = {{N_predecessor, read_lane_link}, {N_successor, read_lane_link}, {NO_NAME}};
static const Rule ACCESS_RULES[] = {{N_restriction, read_restriction}, {NO_NAME}};
static const Rule LANE_RULES[] = {
    {N_width, read_width},
    {N_roadMark, open_mark, MARK_RULES, close_mark},
    {N_link, NULL, LINK_RULES},
    {N_userData, open_user_data, USER_DATA_RULES},
    {N_speed, read_speed},
    {N_height, read_height},
    {N_border, read_border},
    {N_access, open_access, ACCESS_RULES},
    {N_material, read_material},
    {N_rule, read_rule},
    {NO_NAME},
};
static const Rule SIDE_RULES[] = {{N_lane, open_lane, LANE_RULES, close_lane}, {NO_NAME}};
static const Rule CENTRE_RULES[] = {{N_lane, open_centre_lane, LANE_RULES, close_lane}, {NO_NAME}};
static const Rule SECTION_RULES[] = {
    {N_left, open_side, SIDE_RULES},
    {N_center, NULL, CENTRE_RULES},
    {N_right, open_side, SIDE_RULES},
    {NO_NAME},
};
const Rule LANES_RULES[] = {
    {N_laneSection, open_section, SECTION_RULES, close_section}, {N_laneOffset, read_lane_offset}, {NO_NAME}};
