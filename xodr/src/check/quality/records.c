// Finds records that are out of order, or that start outside their road or section.
#include "check/quality/pairing.h"
#include "document/staging.h"

enum { ORDER, OUTSIDE };

static const Rule RULES[] = {
    [ORDER] = {"laneway:record.order", XODR_ERROR, "Records of one kind are in the order of s."},
    [OUTSIDE] = {"laneway:record.out_of_range", XODR_WARNING, "A record starts within its road or section."},
};

typedef struct {
  Check *check;
  Listing listing, sections;
  bool reads_profiles; // The loader sees every fault in most profiles, so without a diagnostic those are sound.
} Walk;

// Each record takes the place of another, so that comments and other elements stay where they are.
static void stage_sorting(Document *document, Element parent, const char *name, Listing *listing) {
  sort_listing(document, listing);
  const Listed *sorted = listing->items;
  if (failed(&document->error)) return;
  FOR_CHILDREN(place, document, parent, name) {
    if (sorted->element != place) stage_replacement(document, place, source_of(document, sorted->element));
    sorted++;
  }
}

static void check_range(Check *check, const Listed *record, double length, bool is_in_section) {
  const char *name = name_of(check->document, record->element);
  if (record->s < -SAME_S)
    report_finding(check, &RULES[OUTSIDE], record->element, "<%s> starts at %.3f m, which is below zero.", name,
                   record->s);
  else if (record->s > length + SAME_S)
    report_finding(check, &RULES[OUTSIDE], record->element,
                   is_in_section ? "<%s> starts %.3f m past the end of its section."
                                 : "<%s> starts %.3f m past the end of its road.",
                   name, record->s - length);
}

static void check_list(Walk *walk, Element parent, const char *name, double length, bool is_in_section) {
  Check *check = walk->check;
  const char *attribute = is_named(check->document, parent, "roadMark") ? "ds" : is_in_section ? "sOffset" : "s";
  list_children(check->document, parent, name, attribute, &walk->listing);
  const Listed *records = walk->listing.items;
  bool wants_sorting = false, is_sortable = true;
  FOR_RANGE(i, SINCE(walk->listing, 0)) {
    check_range(check, &records[i], length, is_in_section);
    // A record that lies outside has a wrong s rather than a wrong place.
    is_sortable = is_sortable && records[i].s >= -SAME_S && records[i].s <= length + SAME_S;
  }
  for (uint32_t i = 1; i < walk->listing.count; i++) {
    if (records[i].s >= records[i - 1].s - SAME_S) continue;
    // The two sides' crossfalls are two profiles, and a record without an s is a matter of validity.
    if (attribute_id(check->document, records[i].element, "side") !=
            attribute_id(check->document, records[i - 1].element, "side") ||
        isnan(attribute_number(check->document, records[i].element, attribute))) {
      is_sortable = false;
      continue;
    }
    report_finding(check, &RULES[ORDER], records[i].element, "<%s> at %.3f m follows one at %.3f m.", name,
                   records[i].s, records[i - 1].s);
    wants_sorting |= is_sortable && offer_fix(check);
  }
  if (wants_sorting) stage_sorting(check->document, parent, name, &walk->listing);
}

static void check_lane(Walk *walk, Element lane, double length) {
  static const char *const NAMES[] = {"width",    "border", "roadMark", "height",    "speed",
                                      "material", "access", "rule",     "visibility"};
  Document *document = walk->check->document;
  uint32_t seen = 0; // It has a bit for each name.
  FOR_CHILDREN(child, document, lane, NULL) {
    if (walk->reads_profiles && is_named(document, child, "roadMark")) check_list(walk, child, "sway", length, true);
    for (uint32_t i = 0; i < LENGTH_OF(NAMES); i++) {
      if (!is_named(document, child, NAMES[i])) continue;
      if (!(seen >> i & 1)) check_list(walk, lane, NAMES[i], length, true);
      seen |= 1U << i;
      break;
    }
  }
}

static void check_lanes(Walk *walk, Element lanes, double length) {
  Document *document = walk->check->document;
  check_list(walk, lanes, "laneOffset", length, false);
  check_list(walk, lanes, "laneSection", length, false);
  list_children(document, lanes, "laneSection", "s", &walk->sections);
  sort_listing(document, &walk->sections);
  FOR_RANGE(i, SINCE(walk->sections, 0)) {
    const Listed *section = &walk->sections.items[i];
    // A singleSide section may carry the lanes on.
    bool runs_on = i + 1 < walk->sections.count && attribute_is(document, section[1].element, "singleSide", "true");
    double end = runs_on ? length : section_end(&walk->sections, i, length);
    FOR_LANES(lane, document, section->element) check_lane(walk, lane, greater(end - section->s, 0));
  }
}

static void check_profiles(Walk *walk, Element road, double length) {
  Document *document = walk->check->document;
  Element lateral = first_child(document, road, "lateralProfile");
  check_list(walk, road, "type", length, false);
  check_list(walk, first_child(document, road, "elevationProfile"), "elevation", length, false);
  check_list(walk, lateral, "superelevation", length, false);

  check_list(walk, lateral, "shape", length, false);
  FOR_CHILDREN(surface, document, lateral, "crossSectionSurface") {
    FOR_INNER(inner, document, surface) check_list(walk, inner, "coefficients", length, false);
  }
}

static void check_road(Walk *walk, Element road) {
  Document *document = walk->check->document;
  double length = road_extent(document, road);
  if (walk->reads_profiles) check_profiles(walk, road, length);
  check_list(walk, first_child(document, road, "lateralProfile"), "crossfall", length, false);
  FOR_CHILDREN(lanes, document, road, "lanes") check_lanes(walk, lanes, length);
}

static void run(Check *check) {
  const Map *map = document_map(check->document);
  Walk walk = {check, .reads_profiles =
                          !map || has_diagnostic(map, UNSORTED_RECORDS) || has_diagnostic(map, RECORD_OUT_OF_RANGE)};
  FOR_CHILDREN(road, check->document, ROOT, "road") check_road(&walk, road);
  free(walk.listing.items);
  free(walk.sections.items);
}

const RuleGroup RECORD_RULES = {RULES, LENGTH_OF(RULES), run};
