// Checks the cubics that give widths, lane offsets, elevation and banking: their values, and the joints between them.
#include "base/number.h"
#include "check/quality/pairing.h"

enum { NEGATIVE, WIDE, NARROW, WIDTH_JUMP, OFFSET_JUMP, ELEVATION_JUMP, BANKING_JUMP, SLOPE, BANKING, RUNAWAY };

static const Rule RULES[] = {
    [NEGATIVE] = {"laneway:lane.negative_width", XODR_ERROR, "A lane's width is not negative."},
    [WIDE] = {"laneway:lane.too_wide", XODR_WARNING, "A driving lane is not implausibly wide."},
    [NARROW] = {"laneway:lane.too_narrow", XODR_WARNING, "A driving lane is wide enough, unless it opens or closes."},
    [WIDTH_JUMP] = {"laneway:lane.width_jump", XODR_WARNING,
                    "A lane's width or border does not jump within its section."},
    [OFFSET_JUMP] = {"laneway:road.offset_jump", XODR_WARNING, "The lane offset does not jump within a section."},
    [ELEVATION_JUMP] = {"laneway:road.elevation_jump", XODR_ERROR, "A road's elevation does not jump."},
    [BANKING_JUMP] = {"laneway:road.banking_jump", XODR_WARNING, "A road's banking does not jump."},
    [SLOPE] = {"laneway:road.too_steep", XODR_WARNING, "A road is not implausibly steep."},
    [BANKING] = {"laneway:road.too_banked", XODR_WARNING, "A road is not implausibly banked."},
    [RUNAWAY] = {"laneway:record.runaway_profile", XODR_ERROR, "No profile reaches values beyond all reason."},
};

// These are the loader's bounds, in metres.
#define LARGEST_LATERAL 1e4
#define LARGEST_ELEVATION 1e6
// A jump in banking is judged by the step that it makes this many metres from the reference line.
#define BANKING_ARM 3.5
// A width that is below zero by no more than this many metres is taken for rounding.
#define WIDTH_ROUNDING 1e-3
// A lane that is narrower than this many metres is closed, and only keeps its number.
#define CLOSED_WIDTH 0.1
// A lane whose width changes by less than this many metres in one neither opens nor closes.
#define LEAST_TAPER 0.002

// A record that is in force over some length.
typedef struct {
  Cubic cubic;
  double end;
  Extremes values;
  Element element;
} Piece;

typedef struct {
  Check *check;
  Listing listing, sections;
  ARRAY(Piece) pieces;
  Pairing pairing; // This has no map if the loader has had to change a profile.
} Walk;

// Reads the four coefficients in one pass, since most of a file is such records.
static Cubic read_cubic(Document *document, const Listed *record) {
  double terms[4] = {0};
  RawAttribute attribute;
  for (Slice rest = attributes_of(document, record->element); take_attribute(&rest, &attribute);) {
    char name = attribute.name.chars[0];
    double value = 0;
    if (attribute.name.length != 1 || name < 'a' || name > 'd') continue;
    number_parse(attribute.value, &value);
    if (fabs(value) <= LARGEST_NUMBER) terms[name - 'a'] = value;
  }
  return (Cubic){record->s, terms[0], terms[1], terms[2], terms[3]};
}

// Turns the listing into pieces. Those that run away are reported, and then it returns false.
static bool read_pieces(Walk *walk, double length, double largest) {
  Document *document = walk->check->document;
  bool is_sound = true;
  sort_listing(document, &walk->listing);
  walk->pieces.count = 0;
  FOR_RANGE(i, SINCE(walk->listing, 0)) {
    const Listed *record = &walk->listing.items[i];
    double from = greater(record->s, 0), to = section_end(&walk->listing, i, length);
    if (to - from < SAME_S) continue;
    Piece piece = {read_cubic(document, record), to, .element = record->element};
    piece.values = cubic_extremes(&piece.cubic, from, to);
    double worst = piece.values.max > -piece.values.min ? piece.values.max : piece.values.min;
    if (fabs(worst) > largest) {
      report_finding(walk->check, &RULES[RUNAWAY], piece.element,
                     "<%s> reaches %g m, beyond the %g m that is accepted.", name_of(document, piece.element), worst,
                     largest);
      is_sound = false;
    }
    PUSH(&document->error, walk->pieces, piece);
  }
  return is_sound;
}

// A road's profile is zero before its first record.
static double jump_at(const Walk *walk, uint32_t index) {
  const Piece *piece = &walk->pieces.items[index];
  if (index) return fabs(piece->cubic.a - cubic_value(&piece[-1].cubic, piece[-1].end));
  return piece->cubic.s > walk->check->tolerances.geometry_gap ? fabs(piece->cubic.a) : 0;
}

static double largest_size(Extremes extremes) { return greater(extremes.max, -extremes.min); }

static double steepest_slope(const Cubic *cubic, double end) {
  Cubic derivative = {cubic->s, cubic->b, 2 * cubic->c, 3 * cubic->d};
  return largest_size(cubic_extremes(&derivative, greater(cubic->s, 0), end));
}

// Elevations are the most numerous records, so they are read again only where the map shows that it may pay.
static bool is_smooth(const Walk *walk, const Road *road) {
  Cubic before = {0};
  FOR_RANGE(i, road->elevations) {
    const Cubic *own = &walk->pairing.map->elevations.items[i];
    double end = i + 1 < range_end(road->elevations) ? own[1].s : road->length;
    bool is_start = i == road->elevations.first && own->s <= walk->check->tolerances.geometry_gap;
    if (!is_start && fabs(own->a - cubic_value(&before, own->s)) > walk->check->tolerances.step) return false;
    if (steepest_slope(own, greater(end, own->s)) > walk->check->tolerances.max_slope) return false;
    before = *own;
  }
  return true;
}

static void check_elevation(Walk *walk, Element road, double length) {
  Check *check = walk->check;
  list_children(check->document, first_child(check->document, road, "elevationProfile"), "elevation", "s",
                &walk->listing);
  if (!read_pieces(walk, length, LARGEST_ELEVATION)) return;
  FOR_RANGE(i, SINCE(walk->pieces, 0)) {
    const Piece *piece = &walk->pieces.items[i];
    const Cubic *own = &piece->cubic;
    if (jump_at(walk, i) > check->tolerances.step)
      report_finding(check, &RULES[ELEVATION_JUMP], piece->element, "The elevation jumps by %.3f m at s = %.3f.",
                     jump_at(walk, i), own->s);
    double slope = steepest_slope(own, piece->end);
    if (slope > check->tolerances.max_slope && piece->values.max - piece->values.min > check->tolerances.step)
      report_finding(check, &RULES[SLOPE], piece->element,
                     "The slope reaches %.1f percent between s = %.3f and %.3f, where at most %.1f are plausible.",
                     100 * slope, own->s, piece->end, 100 * check->tolerances.max_slope);
  }
}

static void check_banking(Walk *walk, double length) {
  Check *check = walk->check;
  read_pieces(walk, length, INFINITY);
  FOR_RANGE(i, SINCE(walk->pieces, 0)) {
    const Piece *piece = &walk->pieces.items[i];
    if (jump_at(walk, i) * BANKING_ARM > check->tolerances.step)
      report_finding(check, &RULES[BANKING_JUMP], piece->element, "The banking jumps by %.1f degrees at s = %.3f.",
                     jump_at(walk, i) * DEGREES_PER_RADIAN, piece->cubic.s);
    if (largest_size(piece->values) > check->tolerances.max_banking)
      report_finding(check, &RULES[BANKING], piece->element,
                     "The banking reaches %.1f degrees between s = %.3f and %.3f, where at most %.1f are plausible.",
                     largest_size(piece->values) * DEGREES_PER_RADIAN, piece->cubic.s, piece->end,
                     check->tolerances.max_banking * DEGREES_PER_RADIAN);
  }
}

// Each side has a crossfall of its own. Where all records are for both, one pass does.
static void check_crossfalls(Walk *walk, Element lateral, double length) {
  static const char *const LEFT_OUT[] = {"left", "right"};
  Document *document = walk->check->document;
  bool has_sides = false;
  for (size_t pass = 0; pass == 0 || (pass == 1 && has_sides); pass++) {
    list_children(document, lateral, "crossfall", "s", &walk->listing);
    uint32_t kept = 0;
    FOR_RANGE(i, SINCE(walk->listing, 0)) {
      Listed record = walk->listing.items[i];
      has_sides = has_sides || attribute_is(document, record.element, "side", "left") ||
                  attribute_is(document, record.element, "side", "right");
      if (!attribute_is(document, record.element, "side", LEFT_OUT[pass])) walk->listing.items[kept++] = record;
    }
    walk->listing.count = kept;
    check_banking(walk, length);
  }
}

// Where a section starts, the offset may jump so that the lanes do not. The rules about links judge that.
static void check_offsets(Walk *walk, Element lanes, double length) {
  Check *check = walk->check;
  list_children(check->document, lanes, "laneOffset", "s", &walk->listing);
  if (!read_pieces(walk, length, LARGEST_LATERAL)) return;
  FOR_RANGE(i, SINCE(walk->pieces, 0)) {
    const Piece *piece = &walk->pieces.items[i];
    double s = piece->cubic.s, slack = check->tolerances.geometry_gap;
    uint32_t section = FIND_RECORD(walk->sections, SINCE(walk->sections, 0), s + slack);
    if (section != NONE && walk->sections.items[section].s < s - slack && jump_at(walk, i) > check->tolerances.gap)
      report_finding(check, &RULES[OFFSET_JUMP], piece->element, "The lane offset jumps by %.3f m at s = %.3f.",
                     jump_at(walk, i), s);
  }
}

// A lane is too narrow where it is pinched between two wide ends, or where it stays narrow throughout.
static void check_narrowness(Walk *walk, Element lane, double start) {
  Check *check = walk->check;
  const Piece *first = walk->pieces.items, *last = &first[walk->pieces.count - 1], *narrowest = first;
  double widest = 0, least = check->tolerances.min_width;
  for (const Piece *piece = first; piece <= last; piece++) {
    widest = greater(piece->values.max, widest);
    if (piece->values.min < narrowest->values.min) narrowest = piece;
  }
  double width = narrowest->values.min;
  bool is_pinched = first->cubic.a >= least && cubic_value(&last->cubic, last->end) >= least;
  bool stays = widest < least && width >= CLOSED_WIDTH && widest - width < LEAST_TAPER * (last->end - first->cubic.s);
  if (width < least - WIDTH_ROUNDING && width >= -WIDTH_ROUNDING && (is_pinched || stays) &&
      is_traffic_lane(check->document, lane))
    report_finding(check, &RULES[NARROW], narrowest->element,
                   "Lane %d is only %.2f m wide at s = %.3f, where at least %.2f m are plausible.",
                   lane_id(check->document, lane), width, start + narrowest->values.s_of_min, least);
}

static void check_widths(Walk *walk, Element lane, double start, double length) {
  Check *check = walk->check;
  Document *document = check->document;
  bool has_widths = first_child(document, lane, "width") != NONE;
  list_children(document, lane, has_widths ? "width" : "border", "sOffset", &walk->listing);
  if (!read_pieces(walk, length, LARGEST_LATERAL) || !walk->pieces.count) return;
  const Piece *widest = walk->pieces.items;
  FOR_RANGE(i, SINCE(walk->pieces, 0)) {
    const Piece *piece = &walk->pieces.items[i];
    if (i && jump_at(walk, i) > check->tolerances.width_change)
      report_finding(check, &RULES[WIDTH_JUMP], piece->element, "The <%s> of lane %d jumps by %.3f m at s = %.3f.",
                     name_of(document, piece->element), lane_id(document, lane), jump_at(walk, i),
                     start + piece->cubic.s);
    if (has_widths && piece->values.min < -WIDTH_ROUNDING)
      report_finding(check, &RULES[NEGATIVE], piece->element, "Lane %d has a width of %.3f m at s = %.3f.",
                     lane_id(document, lane), piece->values.min, start + piece->values.s_of_min);
    if (piece->values.max > widest->values.max) widest = piece;
  }
  if (!has_widths) return;
  if (widest->values.max > check->tolerances.max_width + WIDTH_ROUNDING && is_traffic_lane(document, lane))
    report_finding(check, &RULES[WIDE], widest->element,
                   "Lane %d is up to %.2f m wide, where at most %.2f m are plausible.", lane_id(document, lane),
                   widest->values.max, check->tolerances.max_width);
  check_narrowness(walk, lane, start);
}

static void check_road(Walk *walk, Element road) {
  Document *document = walk->check->document;
  double length = road_extent(document, road);
  Element lateral = first_child(document, road, "lateralProfile");
  const Road *compiled = road_from(&walk->pairing, road);
  if (!compiled || !is_smooth(walk, compiled)) check_elevation(walk, road, length);
  if (!compiled || compiled->superelevations.count) {
    list_children(document, lateral, "superelevation", "s", &walk->listing);
    check_banking(walk, length);
  }
  check_crossfalls(walk, lateral, length);
  FOR_CHILDREN(lanes, document, road, "lanes") {
    list_children(document, lanes, "laneSection", "s", &walk->sections);
    sort_listing(document, &walk->sections);
    check_offsets(walk, lanes, length);
    FOR_RANGE(i, SINCE(walk->sections, 0)) {
      const Listed *section = &walk->sections.items[i];
      // A temporary section may state a length, and so end before the next.
      double own = lesser(attribute_number(document, section->element, "length"),
                          section_end(&walk->sections, i, length) - section->s);
      FOR_LANES(lane, document, section->element) {
        if (!is_named(document, parent_of(document, lane), "center")) check_widths(walk, lane, section->s, own);
      }
    }
  }
}

static void run(Check *check) {
  Walk walk = {check};
  if (pair_map(check, &walk.pairing) && has_diagnostic(walk.pairing.map, VALUE_OUT_OF_RANGE)) walk.pairing.map = NULL;
  FOR_CHILDREN(road, check->document, ROOT, "road") check_road(&walk, road);
  free_pairing(&walk.pairing);
  free(walk.listing.items);
  free(walk.sections.items);
  free(walk.pieces.items);
}

const RuleGroup PROFILE_RULES = {RULES, LENGTH_OF(RULES), run};
