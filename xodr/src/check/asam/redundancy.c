// Finds records that say nothing new.
#include "check/asam/audits.h"
#include "document/staging.h"

// A record is removed only if that moves nothing by more than this many metres, which no other rule can notice.
static const double UNNOTICED = 1e-8;
// Coefficients that are nearly equal can add up along a road. A record that differs by this many metres is needed.
static const double SIGNIFICANT = 0.001;

typedef struct {
  Cubic cubic;
  Element element;
} Record;

typedef struct {
  Audit *audit;
  ARRAY(Record) records;
  Geometries geometries;
} Search;

static bool is_same_cubic(const Cubic *first, const Cubic *second) {
  Cubic difference = cubic_difference(first, second, 0);
  return fabs(difference.a) < NEGLIGIBLE && fabs(difference.b) < NEGLIGIBLE && fabs(difference.c) < NEGLIGIBLE &&
         fabs(difference.d) < NEGLIGIBLE;
}

// Returns the most by which two cubics differ from the start of the later up to `end`.
static double deviation(const Cubic *earlier, const Cubic *later, double end) {
  Cubic difference = cubic_difference(earlier, later, later->s);
  Extremes extremes = cubic_extremes(&difference, later->s, fmax(end, later->s));
  return greater(fabs(extremes.min), fabs(extremes.max));
}

static void check_profile(Search *search, Element parent, const char *name, const char *start, double end) {
  Audit *audit = search->audit;
  Document *document = audit->document;
  if (count_children(document, parent, name) < 2) return;
  search->records.count = 0;
  FOR_CHILDREN(element, document, parent, name)
  PUSH(audit->error, search->records, (Record){read_cubic(document, element, start), element});
  const Record *records = search->records.items, *kept = records;
  uint32_t count = search->records.count;
  bool is_sorted = isfinite(end);
  for (uint32_t i = 1; i < count; i++) is_sorted &= records[i - 1].cubic.s <= records[i].cubic.s;
  for (uint32_t i = 1; i < count; i++) {
    const Record *record = &records[i];
    const Cubic *before = &records[i - 1].cubic;
    double until = i + 1 < count ? records[i + 1].cubic.s : end;
    if (is_same_cubic(before, &record->cubic) && deviation(before, &record->cubic, until) < SIGNIFICANT) {
      REPORT(audit, REDUNDANCY, record->element, "The <%s> at %s = %g only continues the one at %g.", name, start,
             record->cubic.s, before->s);
      bool is_fixable = is_sorted && first_child(document, record->element, NULL) == NONE &&
                        deviation(&kept->cubic, &record->cubic, until) < UNNOTICED;
      if (is_fixable && offer_fix(audit->check)) {
        stage_removal(document, record->element);
        continue;
      }
    }
    kept = record;
  }
}

static Vec2 line_point(const Curve *line, double s) {
  return (Vec2){line->start.x + (s - line->s) * line->direction.x, line->start.y + (s - line->s) * line->direction.y};
}

static bool is_line(const Geometry *geometry) { return geometry->shape != NONE && geometry->curve.kind == CURVE_LINE; }

// Whether the first line, made longer, can stand for the second, which holds nothing else.
static bool can_absorb(const Document *document, const Geometry *first, const Geometry *second) {
  const Curve *line = &second->curve;
  double end = geometry_end(second);
  return span_of(document, second->element)->after == second->element + 2 &&
         distance2(line_point(&first->curve, line->s), line->start) < UNNOTICED &&
         distance2(line_point(&first->curve, end), line_point(line, end)) < UNNOTICED;
}

static void check_lines(Search *search, Element road) {
  Audit *audit = search->audit;
  Document *document = audit->document;
  bool is_sorted = read_geometries(document, road, &search->geometries);
  const Geometry *kept = search->geometries.items;
  for (uint32_t i = 1; i < search->geometries.count; i++) {
    const Geometry *geometry = &search->geometries.items[i], *before = geometry - 1;
    if (is_line(before) && is_line(geometry) && fabs(geometry->heading - before->heading) < NEGLIGIBLE) {
      REPORT(audit, REDUNDANCY, geometry->element, "The line at s = %g has the same heading as the line before it.",
             geometry->curve.s);
      if (is_sorted && can_absorb(document, kept, geometry) && offer_fix(audit->check)) {
        stage_number(document, kept->element, "length", geometry_end(geometry) - kept->curve.s);
        stage_removal(document, geometry->element);
        continue;
      }
    }
    kept = geometry;
  }
}

static void check_lanes(Search *search, Element lanes, double road_length) {
  Document *document = search->audit->document;
  check_profile(search, lanes, "laneOffset", "s", road_length);
  FOR_CHILDREN(section, document, lanes, "laneSection") {
    // Lanes may run on past a section that has only one side.
    bool may_run_on = attribute_is(document, next_sibling(document, section, "laneSection"), "singleSide", "true");
    double end = may_run_on ? road_length : written_section_end(document, section, road_length);
    double length = end - attribute_number(document, section, "s");
    FOR_LANES(lane, document, section) {
      if (is_named(document, parent_of(document, lane), "center")) continue;
      check_profile(search, lane, "width", "sOffset", length);
      check_profile(search, lane, "border", "sOffset", length);
    }
  }
}

void audit_redundancy(Audit *audit) {
  if (!audit->rules[REDUNDANCY]) return;
  Document *document = audit->document;
  Search search = {audit};
  FOR_CHILDREN(road, document, ROOT, "road") {
    double length = attribute_number(document, road, "length");
    check_lines(&search, road);
    check_profile(&search, first_child(document, road, "elevationProfile"), "elevation", "s", length);
    check_profile(&search, first_child(document, road, "lateralProfile"), "superelevation", "s", length);
    FOR_CHILDREN(lanes, document, road, "lanes") check_lanes(&search, lanes, length);
  }
  free(search.records.items);
  free(search.geometries.items);
}
