#include "check/quality/road_length.h"

static bool holds_its_records(Document *document, Element road, double length) {
  double section_start = 0;
  FOR_INNER(inner, document, road) {
    double s = attribute_number(document, inner, "s");
    if (is_named(document, inner, "laneSection")) {
      if (s > length - SAME_S) return false;
      section_start = s;
    }
    if (is_named(document, inner, "repeat") || is_named(document, inner, "bridge") ||
        is_named(document, inner, "tunnel"))
      s += stated_or_zero(document, inner, "length");
    if (s > length + SAME_S || section_start + attribute_number(document, inner, "sOffset") > length + SAME_S)
      return false;
  }
  return true;
}

static bool meets_any(const Map *map, const Lane *lane, Range edges, double gap) {
  FOR_RANGE(i, edges) {
    const Lane *other = map_lane(map, map->edges.items[i]);
    for (int end = START; end <= END && lane_section(map, other)->road != lane_section(map, lane)->road; end++) {
      if (norm2(other->ends[end].x - lane->ends[END].x, other->ends[end].y - lane->ends[END].y) <= gap) return true;
    }
  }
  return false;
}

// Whether a profile keeps within these bounds from the road's present end to its new one.
static bool stays_within(const Cubics *cubics, Range profile, double from, double to, double low, double high) {
  Cubic piece = profile_piece(cubics, profile, from);
  Extremes extremes = cubic_extremes(&piece, from, to);
  return extremes.min >= lesser(low, cubic_value(&piece, from)) - SAME_S &&
         extremes.max <= greater(high, cubic_value(&piece, from)) + SAME_S;
}

static bool extends_soundly(const Pairing *pairing, const Road *road, double length) {
  const Map *map = pairing->map;
  const xodr_tolerances *tolerances = &pairing->check->tolerances;
  FOR_RANGE(i, road_end_section(map, road, END)->lanes) {
    const Lane *lane = &map->lanes.items[i];
    if (!stays_within(&map->widths, lane->widths, road->length, length, 0,
                      use_carries_traffic(lane->use) ? tolerances->max_width : INFINITY))
      return false;
  }
  Cubic elevation = profile_piece(&map->elevations, road->elevations, road->length);
  return fabs(cubic_slope(&elevation, length)) <= tolerances->max_slope &&
         stays_within(&map->superelevations, road->superelevations, road->length, length, -tolerances->max_banking,
                      tolerances->max_banking);
}

bool may_set_length(const Pairing *pairing, Element element, double length) {
  const Map *map = pairing->map;
  const Road *road = road_from(pairing, element);
  double gap = pairing->check->tolerances.gap;
  // Where the lanes meet the next road at the declared length, it is the geometry that is wrong.
  FOR_RANGE(i, road_end_section(map, road, END)->lanes) {
    const Lane *lane = &map->lanes.items[i];
    double nearness = lesser(gap, fabs(length - road->length) / 2);
    if (meets_any(map, lane, lane->successors, nearness) || meets_any(map, lane, lane->predecessors, nearness))
      return false;
  }
  return length < road->length ? holds_its_records(pairing->check->document, element, length)
                               : extends_soundly(pairing, road, length);
}
