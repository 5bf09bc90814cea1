// Finds signals, objects and references to them that lie off their road, or name lanes that it does not have there.
#include "check/quality/pairing.h"

enum { OFF_ROAD, FAR_OFF, ABSENT_LANE, WIDE_RANGE };

static const Rule RULES[] = {
    [OFF_ROAD] = {"laneway:placement.beyond_road", XODR_WARNING,
                  "A signal or object lies between the ends of its road."},
    [FAR_OFF] = {"laneway:placement.far_from_road", XODR_WARNING,
                 "A signal or object is not implausibly far from its road."},
    [ABSENT_LANE] = {"laneway:validity.absent_lane", XODR_ERROR, "A validity names a lane that the road has there."},
    [WIDE_RANGE] = {"laneway:validity.beyond_lanes", XODR_WARNING,
                    "A validity reaches no further than the road's lanes."},
};

// A signal and an object stand within these many metres of their road's edge.
#define FURTHEST_SIGNAL 50.0
#define FURTHEST_OBJECT 500.0

// The ids of the outermost lanes.
typedef struct {
  int32_t right, left;
} LaneSpan;

// On the border of two sections, the lanes of both count. So do those at the far end of a bridge or a tunnel.
static LaneSpan lanes_at(const Map *map, const Road *road, double s, double length) {
  LaneSpan span = {0, 0};
  const double places[] = {s - SAME_S, s + SAME_S, s + length / 2, s + length};
  for (size_t i = 0; i < LENGTH_OF(places); i++) {
    Range lanes = road_section_at(map, road, clamp(places[i], 0, road->length))->lanes;
    if (!lanes.count) continue;
    span.right = (int32_t)lesser(map->lanes.items[lanes.first].id, span.right);
    span.left = (int32_t)greater(map->lanes.items[range_end(lanes) - 1].id, span.left);
  }
  return span;
}

static void check_validity(Check *check, Element validity, LaneSpan span, double s) {
  Document *document = check->document;
  double from = attribute_number(document, validity, "fromLane"), to = attribute_number(document, validity, "toLane");
  if (!isfinite(from + to) || attribute_is(document, validity, "layer", "temporary")) return;
  double low = lesser(from, to), high = greater(from, to);
  if (high < span.right || low > span.left)
    report_finding(check, &RULES[ABSENT_LANE], validity,
                   "The validity names lanes %g to %g, but at s = %.3f the road has only lanes %d to %d.", from, to, s,
                   span.right, span.left);
  else if (low < span.right || high > span.left)
    report_finding(check, &RULES[WIDE_RANGE], validity,
                   "The validity names lanes %g to %g, but at s = %.3f the road has only lanes %d to %d.", from, to, s,
                   span.right, span.left);
}

static bool check_s(Check *check, Element element, double s, double length) {
  double beyond = greater(s - length, -s);
  if (beyond <= check->tolerances.geometry_gap) return true;
  report_finding(check, &RULES[OFF_ROAD], element, "<%.60s> has s = %.3f, which is %.3f m beyond its road.",
                 name_of(check->document, element), s, beyond);
  return false;
}

static void check_t(const Pairing *pairing, const Road *road, Element element, double s, double furthest) {
  double t = stated_or_zero(pairing->check->document, element, "t");
  if (fabs(t) <= furthest) return;
  CrossSection cross;
  cross_section_at(pairing->map, road_section_at(pairing->map, road, s), s, &cross);
  double distance = greater(cross.borders[0] - t, t - cross.borders[cross.section->lanes.count]);
  if (distance > furthest)
    report_finding(pairing->check, &RULES[FAR_OFF], element, "<%.60s> stands %.1f m from the edge of its road.",
                   name_of(pairing->check->document, element), distance);
}

static void check_list(const Pairing *pairing, Element road_element, const char *name, double furthest) {
  Check *check = pairing->check;
  Document *document = check->document;
  const Road *road = road_from(pairing, road_element);
  double length = road_extent(document, road_element);
  FOR_CHILDREN(list, document, road_element, name) {
    FOR_CHILDREN(item, document, list, NULL) {
      double s = stated_or_zero(document, item, "s");
      FOR_INNER(part, document, item) {
        if (is_named(document, part, "repeat") || is_named(document, part, "cornerRoad"))
          check_s(check, part, stated_or_zero(document, part, "s"), length);
      }
      if (!check_s(check, item, s, length) || !road) continue;
      check_t(pairing, road, item, clamp(s, 0, length), furthest);
      bool has_extent = is_named(document, item, "bridge") || is_named(document, item, "tunnel");
      double extent = has_extent ? stated_or_zero(document, item, "length") : 0;
      FOR_CHILDREN(validity, document, item, "validity")
      check_validity(check, validity, lanes_at(pairing->map, road, s, extent), s);
    }
  }
}

static void run(Check *check) {
  Pairing pairing;
  pair_map(check, &pairing);
  FOR_CHILDREN(road, check->document, ROOT, "road") {
    check_list(&pairing, road, "signals", FURTHEST_SIGNAL);
    check_list(&pairing, road, "objects", FURTHEST_OBJECT);
  }
  free_pairing(&pairing);
}

const RuleGroup PLACEMENT_RULES = {RULES, LENGTH_OF(RULES), run};
