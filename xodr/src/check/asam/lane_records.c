// Finds records of a road or a lane that contradict each other.
#include "check/asam/audits.h"

// An element with the number that it is sorted by.
typedef struct {
  double key;
  Element element;
} Keyed;

typedef struct {
  Audit *audit;
  ARRAY(Keyed) sorted;
  Cubics inner, outer;
} Search;

static void check_access(Search *search, Element lane) {
  Audit *audit = search->audit;
  Document *document = audit->document;
  search->sorted.count = 0;
  FOR_CHILDREN(access, document, lane, "access") {
    double s = attribute_number(document, access, "sOffset");
    if (isfinite(s)) PUSH(audit->error, search->sorted, (Keyed){s, access});
  }
  SORT_RECORDS(audit->error, search->sorted, SINCE(search->sorted, 0));
  double latest[] = {-INFINITY, -INFINITY}; // These are the places of the last denial and the last allowance.
  FOR_RANGE(i, SINCE(search->sorted, 0)) {
    Keyed access = search->sorted.items[i];
    bool allows = attribute_is(document, access.element, "rule", "allow");
    if (!allows && !attribute_is(document, access.element, "rule", "deny")) continue;
    if (access.key - latest[!allows] <= NEGLIGIBLE)
      REPORT(audit, ACCESS_MIX, access.element,
             "Lane %d has access records that allow and others that deny at sOffset = %g.", lane_id(document, lane),
             access.key);
    latest[allows] = access.key;
  }
}

static double next_start(const Cubics *profile, uint32_t index) {
  return index + 1 < profile->count ? profile->items[index + 1].s : INFINITY;
}

// Returns the least of `left` less `right`, where both are defined within a section of this length.
static Extremes clearance(const Cubics *left, const Cubics *right, double length) {
  Extremes least = {INFINITY};
  for (uint32_t i = 0, j = 0; i < left->count && j < right->count;) {
    double from = greater(left->items[i].s, right->items[j].s);
    double to = lesser(lesser(next_start(left, i), next_start(right, j)), length);
    Cubic difference = cubic_difference(&left->items[i], &right->items[j], from);
    Extremes extremes = cubic_extremes(&difference, from, to);
    if (from < to && extremes.min < least.min) least = extremes;
    if (next_start(left, i) < next_start(right, j)) i++;
    else j++;
  }
  return least;
}

// If each border lies outside the next one in, it lies outside them all. Returns whether the side has any border.
static bool check_borders(Search *search, Element side, Element road) {
  Audit *audit = search->audit;
  Document *document = audit->document;
  search->sorted.count = 0;
  FOR_CHILDREN(lane, document, side, "lane") {
    if (first_child(document, lane, "border") != NONE)
      PUSH(audit->error, search->sorted, (Keyed){abs(lane_id(document, lane)), lane});
  }
  if (search->sorted.count < 2) return search->sorted.count;
  SORT_RECORDS(audit->error, search->sorted, SINCE(search->sorted, 0));
  Element section = parent_of(document, side);
  double s = attribute_number(document, section, "s");
  double length = written_section_end(document, section, attribute_number(document, road, "length")) - s;
  for (uint32_t i = 1; i < search->sorted.count; i++) {
    Element inner = search->sorted.items[i - 1].element, outer = search->sorted.items[i].element;
    read_profile(document, inner, "border", "sOffset", &search->inner);
    read_profile(document, outer, "border", "sOffset", &search->outer);
    Extremes least = is_named(document, side, "left") ? clearance(&search->outer, &search->inner, length)
                                                      : clearance(&search->inner, &search->outer, length);
    if (least.min < -NEGLIGIBLE)
      REPORT(audit, BORDER_OVERLAP, outer, "The border of lane %d lies %.4g m inside that of lane %d at s = %.3f.",
             lane_id(document, outer), -least.min, lane_id(document, inner), s + least.s_of_min);
  }
  return true;
}

static void check_lanes(Search *search, Element lanes, Element road) {
  Audit *audit = search->audit;
  Document *document = audit->document;
  bool has_borders = false;
  FOR_CHILDREN(section, document, lanes, "laneSection") {
    has_borders |= check_borders(search, first_child(document, section, "left"), road);
    has_borders |= check_borders(search, first_child(document, section, "right"), road);
    if (!audit->rules[ACCESS_MIX]) continue;
    FOR_LANES(lane, document, section) check_access(search, lane);
  }
  if (!has_borders) return;
  FOR_CHILDREN(offset, document, lanes, "laneOffset") {
    REPORT(audit, OFFSET_WITH_BORDER, offset,
           "The road has a lane offset at s = %g, though its lanes are given by borders.",
           attribute_number(document, offset, "s"));
  }
}

static void check_lateral_profile(Audit *audit, Element profile) {
  Document *document = audit->document;
  if (first_child(document, profile, "crossSectionSurface") == NONE) return;
  FOR_CHILDREN(record, document, profile, NULL) {
    if (is_named(document, record, "shape") || is_named(document, record, "superelevation"))
      REPORT(audit, SURFACE_WITH_PROFILE, record, "A <%s> cannot be combined with a <crossSectionSurface>.",
             name_of(document, record));
  }
}

void audit_lane_records(Audit *audit) {
  Document *document = audit->document;
  Search search = {audit};
  FOR_CHILDREN(road, document, ROOT, "road") {
    check_lateral_profile(audit, first_child(document, road, "lateralProfile"));
    FOR_CHILDREN(lanes, document, road, "lanes") check_lanes(&search, lanes, road);
  }
  free(search.sorted.items);
  free(search.inner.items);
  free(search.outer.items);
}
