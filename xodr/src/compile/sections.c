#include "compile/sections.h"

#include "compile/profiles.h"
#include "model/surface.h"

// No width, border or lane offset is larger than this. All four lengths are in metres.
#define MAX_LATERAL 1e4
// No mark sways further from its border than this.
#define MAX_SWAY 100.0
// A fault that is smaller than this is taken for rounding, and is not reported.
#define NEGLIGIBLE 1e-3
// A section that is shorter than this has no length.
#define MIN_SECTION_LENGTH 1e-9

static Place lane_place(const Records *records, const Lane *lane, double s) {
  return (Place){lane->line, records->road.id, s, 0};
}

static int by_id_then_line(const void *a, const void *b) {
  const Lane *first = a, *second = b;
  if (first->id != second->id) return first->id < second->id ? -1 : 1;
  return (first->line > second->line) - (first->line < second->line);
}

// Files list lanes from left to right, so a reversal usually is all that is needed.
static void sort_lanes(Lane *lanes, uint32_t count) {
  uint32_t descending = 1;
  while (descending < count && lanes[descending].id < lanes[descending - 1].id) descending++;
  if (descending < count) {
    qsort(lanes, count, sizeof *lanes, by_id_then_line);
    return;
  }
  for (uint32_t i = 0; i < count / 2; i++) {
    Lane swapped = lanes[i];
    lanes[i] = lanes[count - 1 - i];
    lanes[count - 1 - i] = swapped;
  }
}

static void order_lanes(Records *records, Section *section) {
  if (!section->lanes.count) return;
  Lane *lanes = &records->draft_lanes.items[section->lanes.first];
  sort_lanes(lanes, section->lanes.count);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < section->lanes.count; i++) {
    if (kept && lanes[kept - 1].id == lanes[i].id) {
      report(records->reporter, DUPLICATE_ID, lane_place(records, &lanes[i], section->s),
             "The section has a second lane %d. It is skipped.", lanes[i].id);
      continue;
    }
    section->centre += lanes[i].id < 0;
    lanes[kept++] = lanes[i];
  }
  section->lanes.count = kept;
  if ((section->centre && lanes[0].id != -(int32_t)section->centre) ||
      (kept > section->centre && lanes[kept - 1].id != (int32_t)(kept - section->centre))) {
    report(records->reporter, LANE_NUMBERING, (Place){section->line, records->road.id, section->s, 0},
           "The section's lane ids skip a number. The lanes lie side by side all the same.");
  }
}

static void check_width(Records *records, Lane *lane, const Section *section) {
  Map *map = records->map;
  ProfileCheck check = {"width", lane->line, MAX_LATERAL, section->s, section->end};
  Extremes widths = bound_profile(records, &map->widths, lane->widths, check);
  if (widths.min < -NEGLIGIBLE) {
    report(records->reporter, NEGATIVE_WIDTH, lane_place(records, lane, widths.s_of_min),
           "Lane %d has a width of %.3f m at s = %.3f. There it lies on the other side of its inner border.", lane->id,
           widths.min, widths.s_of_min);
  }
  check.element = "border";
  bound_profile(records, &map->borders, lane->borders, check);
}

static double border_start(const Map *map, const Lane *lane, double s) {
  Cubic piece = held_profile_piece(&map->borders, lane->borders, s);
  return cubic_value(&piece, s);
}

// One survey writes the right borders as distances. That shows as borders which all lie left of the centre.
static void repair_border_signs(Records *records, const Section *section) {
  Map *map = records->map;
  const Lane *lanes = &map->lanes.items[section->lanes.first];
  double middle = (section->s + section->end) / 2,
         inner = greater(profile_value(&map->lane_offsets, section->lane_offsets, middle), 0);
  bool spreads = false;
  for (uint32_t slot = section->centre; slot-- > 0;) {
    double outer = border_start(map, &lanes[slot], middle);
    if (!lanes[slot].borders.count || outer < inner - NEGLIGIBLE) return;
    spreads = spreads || outer > inner + NEGLIGIBLE;
    inner = outer;
  }
  if (!spreads) return;
  report(records->reporter, BORDER_SIGN, lane_place(records, &lanes[0], section->s),
         "The right lanes have positive borders, which would put them on the left. The signs are reversed.");
  for (uint32_t slot = 0; slot < section->centre; slot++) {
    FOR_RANGE(i, lanes[slot].borders) {
      Cubic *piece = &map->borders.items[i];
      *piece = (Cubic){piece->s, -piece->a, -piece->b, -piece->c, -piece->d};
    }
  }
}

static void bound_sways(Records *records, Range marks, uint32_t line, const Section *section) {
  uint32_t first = FIND_RECORD(records->map->marks, marks, section->s);
  for (uint32_t i = first == NONE ? marks.first : first;
       i < range_end(marks) && records->map->marks.items[i].s < section->end; i++) {
    const RoadMark *mark = &records->map->marks.items[i];
    double end = i + 1 < range_end(marks) ? lesser(mark[1].s, section->end) : section->end;
    bound_profile(records, &records->map->sways, mark->sways,
                  (ProfileCheck){"sway", line, MAX_SWAY, greater(mark->s, section->s), end});
  }
}

static void find_level_lanes(Records *records, Section *section, Side side) {
  uint32_t count = side == RIGHT ? section->centre : section->lanes.count - section->centre;
  const Road *road = &records->road;
  bool is_tilted = road->superelevations.count || road_has_profile(road), is_level = false;
  for (uint32_t step = 0; step < count; step++) {
    uint32_t slot = side == RIGHT ? section->centre - 1 - step : section->centre + step;
    Lane *lane = &records->map->lanes.items[section->lanes.first + slot];
    if (is_level && !lane->is_level) {
      report(records->reporter, LEVEL_ORDER, lane_place(records, lane, section->s),
             "Lane %d lies outside a level lane, so it is level too.", lane->id);
    }
    if (!is_level) section->level_from[side] = side == RIGHT ? slot + 1 : slot;
    is_level = lane->is_level = is_tilted && (is_level || lane->is_level);
  }
  section->has_level_lanes = section->has_level_lanes || is_level;
}

static void check_section(Records *records, Section *section) {
  Map *map = records->map;
  bound_profile(records, &map->lane_offsets, section->lane_offsets,
                (ProfileCheck){"laneOffset", section->line, MAX_LATERAL, section->s, section->end});
  bound_sways(records, section->marks, section->line, section);
  FOR_RANGE(i, section->lanes) {
    Lane *lane = &map->lanes.items[i];
    check_width(records, lane, section);
    bound_sways(records, lane->marks, lane->line, section);
    section->has_heights = section->has_heights || lane->heights.count;
  }
  if (section->centre) repair_border_signs(records, section);
  find_level_lanes(records, section, RIGHT);
  find_level_lanes(records, section, LEFT);
}

static Range side_lanes(const Section *section, Side side) {
  return side == RIGHT ? (Range){section->lanes.first, section->centre}
                       : (Range){section->lanes.first + section->centre, section->lanes.count - section->centre};
}

// Gives a singleSide section the side that it leaves out, as copies of the lanes before it.
static void carry_lanes(Records *records, DraftSection *draft, const Section *before) {
  Section *section = &draft->section;
  uint32_t first = records->draft_lanes.count, centre = 0;
  for (int side = RIGHT; side <= LEFT; side++) {
    bool carries = !draft->has_side[side];
    Range lanes = side_lanes(carries ? before : section, side);
    if (side == RIGHT) centre = lanes.count;
    FOR_RANGE(i, lanes) {
      Lane lane = records->draft_lanes.items[i];
      lane.is_carried = carries;
      PUSH(records->error, records->draft_lanes, lane);
    }
  }
  section->lanes = SINCE(records->draft_lanes, first);
  section->centre = centre;
  if (!section->marks.count) section->marks = before->marks;
}

static void add_section(Records *records, Section section, double from, double to) {
  Map *map = records->map;
  if (failed(records->error) || !RESERVE(records->error, map->lanes, section.lanes.count + 1)) return;
  Range drafts = section.lanes;
  section.s = from;
  section.end = to;
  section.road = map->roads.count;
  section.lanes.first = map->lanes.count;
  FOR_RANGE(i, drafts) {
    map->lanes.items[map->lanes.count] = records->draft_lanes.items[i];
    map->lanes.items[map->lanes.count++].section = map->sections.count;
  }
  check_section(records, &section);
  PUSH(records->error, map->sections, section);
}

// A record past the end of the road has been reported where it was read.
static void check_last_start(Records *records, const Lane *lane, const Section *section, const char *element,
                             double s) {
  if (s <= section->end + NEGLIGIBLE || s > records->road.length) return;
  report(records->reporter, RECORD_OUT_OF_RANGE, lane_place(records, lane, section->end),
         "A <%s> of lane %d starts %.4g m past the end of its section.", element, lane->id, s - section->end);
}

// Nothing is checked if `next` is a singleSide section, since that may carry the lanes on.
static void check_record_starts(Records *records, const Section *section, const DraftSection *next) {
  const Map *map = records->map;
  for (uint32_t i = 0; i < section->lanes.count && !next->is_single_side; i++) {
    const Lane *lane = &records->draft_lanes.items[section->lanes.first + i];
#define CHECK_LAST(kind, element) \
  if (lane->kind.count) check_last_start(records, lane, section, element, map->kind.items[range_end(lane->kind) - 1].s)
    CHECK_LAST(widths, "width");
    CHECK_LAST(borders, "border");
    CHECK_LAST(heights, "height");
    CHECK_LAST(marks, "roadMark");
    CHECK_LAST(speeds, "speed");
    CHECK_LAST(accesses, "access");
  }
}

// Gives the drafts of one layer their lanes and their ends.
static void prepare_layer(Records *records, bool is_temporary) {
  DraftSection *before = NULL;
  double length = records->road.length;
  for (uint32_t i = 0; i < records->draft_sections.count && !failed(records->error); i++) {
    DraftSection *draft = &records->draft_sections.items[i];
    Section *section = &draft->section;
    if (section->is_temporary != is_temporary) continue;
    section->s = clamp(section->s, 0, length);
    section->end = clamp(or_else(section->s + draft->length, length), section->s, length);
    if (before) {
      before->section.end = lesser(before->section.end, section->s);
      check_record_starts(records, &before->section, draft);
    }
    if (!before && !is_temporary) {
      if (section->s > NEGLIGIBLE) {
        report(records->reporter, MISSING_LANES, (Place){section->line, records->road.id, 0, 0},
               "The first section starts at s = %g. It is extended back to the start of the road.", section->s);
      }
      section->s = 0;
    }
    order_lanes(records, section);
    if (before && draft->is_single_side) carry_lanes(records, draft, &before->section);
    if (section->lanes.count > MAX_SECTION_LANES) {
      fail(records->error, "limit-lanes", section->line, "A section has more than %d lanes.", MAX_SECTION_LANES);
    }
    before = draft;
  }
}

// Adds the permanent sections between `from` and `to`. Returns the index of the draft to go on from.
static uint32_t add_permanent(Records *records, uint32_t next, double from, double to) {
  bool is_last = to >= records->road.length;
  for (; next < records->draft_sections.count; next++) {
    const Section *section = &records->draft_sections.items[next].section;
    if (section->is_temporary) continue;
    if (section->s >= to && !is_last) break;
    bool is_empty = section->end - section->s < MIN_SECTION_LENGTH;
    if (is_empty)
      report(records->reporter, ZERO_LENGTH, (Place){section->line, records->road.id, section->s, 0},
             "<laneSection> has no length.");
    if (is_empty ? section->s >= from : section->end > from)
      add_section(records, *section, greater(section->s, from), lesser(section->end, to));
    if (section->end > to) break;
  }
  return next;
}

void compile_sections(Records *records) {
  Map *map = records->map;
  Road *road = &records->road;
  uint32_t first = map->sections.count, next_permanent = 0;
  bool has_permanent = false;
  FOR_RANGE(i, SINCE(records->draft_sections, 0))
    has_permanent = has_permanent || !records->draft_sections.items[i].section.is_temporary;
  if (!has_permanent) {
    report(records->reporter, MISSING_LANES, (Place){road->line, road->id, 0, 0}, "The road has no lane section.");
    PUSH(records->error, records->draft_sections, (DraftSection){.section = {.line = road->line}, .length = NAN});
  }
  SORT_RECORDS(records->error, records->draft_sections, SINCE(records->draft_sections, 0));
  prepare_layer(records, false);
  prepare_layer(records, true);
  double covered = 0;
  FOR_RANGE(i, SINCE(records->draft_sections, 0)) {
    const Section *section = &records->draft_sections.items[i].section;
    if (!section->is_temporary || section->end - section->s <= NEGLIGIBLE) continue;
    bool has_gap = section->s > covered + NEGLIGIBLE;
    if (has_gap) next_permanent = add_permanent(records, next_permanent, covered, section->s);
    double end = section->end > road->length - NEGLIGIBLE ? road->length : section->end;
    add_section(records, *section, has_gap ? section->s : covered, end);
    covered = end;
  }
  if (covered < road->length) add_permanent(records, next_permanent, covered, road->length);
  road->sections = SINCE(map->sections, first);
}
