// Checks how a road's sections and lanes are laid out: that they exist, are numbered in turn, and say one thing.
#include "check/quality/pairing.h"

enum { MISSING, NO_LENGTH, NUMBERING, NO_WIDTH, CONFLICT, BORDERS, LEVEL, DIRECTION };

static const Rule RULES[] = {
    [MISSING] = {"laneway:section.missing", XODR_ERROR, "A road has a lane section from its start."},
    [NO_LENGTH] = {"laneway:section.zero_length", XODR_WARNING, "A lane section has a length."},
    [NUMBERING] = {"laneway:lane.numbering", XODR_ERROR, "Lanes count outwards from the centre, each on its own side."},
    [NO_WIDTH] = {"laneway:lane.missing_width", XODR_ERROR, "A lane has a width or a border."},
    [CONFLICT] = {"laneway:record.conflict", XODR_WARNING, "Records that exclude each other are not used together."},
    [BORDERS] = {"laneway:lane.crossed_borders", XODR_ERROR,
                 "A lane's border lies outside that of the lane within it."},
    [LEVEL] = {"laneway:lane.level_order", XODR_WARNING, "On a tilted road, a lane outside a level lane is level too."},
    [DIRECTION] = {"laneway:lane.travel_direction", XODR_WARNING,
                   "RoadRunner's travelDir agrees with the traffic rule."},
};

// A shorter section has no length, as for the loader. Both are in metres.
#define SHORTEST_SECTION 1e-9
// Borders may cross by this much, since two cubics that are fitted to one line never quite agree.
#define BORDER_SLACK 0.01
enum { BORDER_SAMPLES = 16 };

typedef struct {
  Pairing pairing;
  Listing sections, lanes; // The `s` of a lane is its distance from the centre, in lanes.
  const Road *road; // This is NULL if the map lacks it.
} Walk;

static void check_records(Check *check, Element lane, int32_t id) {
  bool has_width = first_child(check->document, lane, "width") != NONE;
  Element border = first_child(check->document, lane, "border");
  if (!has_width && border == NONE)
    report_finding(check, &RULES[NO_WIDTH], lane, "Lane %d has neither <width> nor <border>, so it has no width.", id);
  if (has_width && border != NONE)
    report_finding(check, &RULES[CONFLICT], lane, "Lane %d has both <width> and <border>. The width is used.", id);
}

// `sign` is that of the ids on this side.
static void check_side(Walk *walk, Element side, int32_t sign) {
  Check *check = walk->pairing.check;
  Document *document = check->document;
  walk->lanes.count = 0;
  FOR_CHILDREN(lane, document, side, "lane") {
    int32_t id = lane_id(document, lane);
    if (sign ? id * sign <= 0 : id != 0)
      report_finding(check, &RULES[NUMBERING], lane, "A lane in <%s> cannot have the id \"%.20s\".",
                     name_of(document, side), attribute_text(document, lane, "id"));
    else PUSH(&document->error, walk->lanes, (Listed){id * sign, lane});
    if (sign) check_records(check, lane, id);
  }
  sort_listing(document, &walk->lanes);
  bool is_tilted = walk->road && (walk->road->superelevations.count || road_has_profile(walk->road)), is_level = false;
  int32_t before = sign ? 0 : -1;
  FOR_RANGE(i, SINCE(walk->lanes, 0)) {
    Element lane = walk->lanes.items[i].element;
    int32_t rank = (int32_t)walk->lanes.items[i].s;
    if (rank == before)
      report_finding(check, &RULES[NUMBERING], lane, "The section has a second lane %d.", rank * sign);
    if (rank > before + 1)
      report_finding(check, &RULES[NUMBERING], lane, "The section has lane %d, but no lane %d.", rank * sign,
                     (rank - 1) * sign);
    before = rank;
    if (!is_tilted) continue;
    if (attribute_is(document, lane, "level", "true") || attribute_is(document, lane, "level", "1")) is_level = true;
    else if (is_level)
      report_finding(check, &RULES[LEVEL], lane, "Lane %d is not level, but lies outside a lane that is.", rank * sign);
  }
}

static void check_sections(Walk *walk, Element road, Element lanes) {
  Check *check = walk->pairing.check;
  Document *document = check->document;
  double length = road_extent(document, road);
  list_children(document, lanes, "laneSection", "s", &walk->sections);
  sort_listing(document, &walk->sections);
  FOR_RANGE(i, SINCE(walk->sections, 0)) {
    const Listed *section = &walk->sections.items[i];
    if (!i && section->s > SAME_S && !attribute_is(document, lanes, "layer", "temporary"))
      report_finding(check, &RULES[MISSING], section->element, "The first section starts at s = %.3f, and not at 0.",
                     section->s);
    if (length > 0 && section->s <= length + SAME_S &&
        section_end(&walk->sections, i, length) - section->s < SHORTEST_SECTION)
      report_finding(check, &RULES[NO_LENGTH], section->element, "The section at s = %.3f has no length.", section->s);
    FOR_CHILDREN(side, document, section->element, NULL) {
      int32_t sign = is_named(document, side, "left") - is_named(document, side, "right");
      if (sign || is_named(document, side, "center")) check_side(walk, side, sign);
    }
  }
}

static void check_direction(const Walk *walk, const Lane *lane) {
  Check *check = walk->pairing.check;
  if (!use_carries_traffic(lane->use) || !lane->direction) return;
  Element element = element_of_lane(&walk->pairing, lane);
  FOR_CHILDREN(data, check->document, element, "userData") {
    Element note = first_child(check->document, data, "vectorLane");
    if (!attribute_is(check->document, note, "travelDir", lane->direction > 0 ? "backward" : "forward")) continue;
    report_finding(check, &RULES[DIRECTION], element,
                   "The travelDir of lane %d opposes the direction that the road's traffic rule gives it.", lane->id);
    return;
  }
}

static void check_borders(const Walk *walk, const Section *section, uint32_t slot) {
  const Map *map = walk->pairing.map;
  Check *check = walk->pairing.check;
  const Lane *lane = &map->lanes.items[section->lanes.first + slot];
  Element element = element_of_lane(&walk->pairing, lane), first = first_child(check->document, element, "border");
  // The loader has mirrored such borders, so the map no longer shows it.
  double written = stated_or_zero(check->document, first, "a");
  if (written > BORDER_SLACK && map->borders.items[lane->borders.first].a == -written) {
    report_finding(check, &RULES[BORDERS], first, "Lane %d has a border of %.3f m, which would put it on the left.",
                   lane->id, written);
    return;
  }
  double least = 0, worst_s = 0;
  for (int i = 0; i <= BORDER_SAMPLES; i++) {
    CrossSection cross;
    cross_section_at(map, section, mix(section->s, section->end, (double)i / BORDER_SAMPLES), &cross);
    if (cross.borders[slot + 1] - cross.borders[slot] >= least) continue;
    least = cross.borders[slot + 1] - cross.borders[slot];
    worst_s = cross.frame.s;
  }
  if (least >= -BORDER_SLACK) return;
  report_finding(check, &RULES[BORDERS], element, "Lane %d has a width of %.3f m at s = %.3f.", lane->id, least,
                 worst_s);
  place_on_lane(&walk->pairing, lane, worst_s);
}

static void check_road(Walk *walk, Element road) {
  Check *check = walk->pairing.check;
  Document *document = check->document;
  walk->road = road_from(&walk->pairing, road);
  if (first_child(document, lanes_of(document, road), "laneSection") == NONE)
    report_finding(check, &RULES[MISSING], road, "The road has no lane section.");
  FOR_CHILDREN(lanes, document, road, "lanes") check_sections(walk, road, lanes);
  Element lateral = first_child(document, road, "lateralProfile");
  if (first_child(document, lateral, "crossSectionSurface") != NONE &&
      (first_child(document, lateral, "shape") != NONE || first_child(document, lateral, "superelevation") != NONE))
    report_finding(check, &RULES[CONFLICT], lateral,
                   "The road has a <crossSectionSurface>, so its shape and superelevation are ignored.");
}

static void check_compiled_lanes(const Walk *walk, const Map *map) {
  bool has_opposed = has_diagnostic(map, LANE_DIRECTION);
  FOR_RANGE(i, SINCE(map->lanes, 0)) {
    const Lane *lane = &map->lanes.items[i];
    if (has_opposed) check_direction(walk, lane);
    if (lane->borders.count) check_borders(walk, lane_section(map, lane), i - lane_section(map, lane)->lanes.first);
  }
}

static void run(Check *check) {
  Walk walk = {0};
  if (pair_map(check, &walk.pairing)) check_compiled_lanes(&walk, walk.pairing.map);
  FOR_CHILDREN(road, check->document, ROOT, "road") check_road(&walk, road);
  free_pairing(&walk.pairing);
  free(walk.sections.items);
  free(walk.lanes.items);
}

const RuleGroup SECTION_RULES = {RULES, LENGTH_OF(RULES), run};
