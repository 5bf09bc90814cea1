// Finds gaps in plan between the pieces of a reference line, and between linked lanes.
#include "check/asam/audits.h"
#include "check/asam/edges.h"

typedef struct {
  uint64_t pair; // This is the same for both halves of a link.
  const Joint *joint;
  double size;
} Gap;

static bool is_drivable(Document *document, Element lane) {
  static const char *const TYPES[] = {"driving",  "entry",   "exit",   "onRamp", "offRamp", "connectingRamp",
                                      "slipLane", "parking", "biking", "border", "stop",    "restricted"};
  Slice type = decoded_value(document, raw_attribute(document, lane, "type"));
  for (size_t i = 0; i < LENGTH_OF(TYPES); i++) {
    if (slice_equals(type, TYPES[i])) return true;
  }
  return false;
}

static void check_reference_line(Audit *audit, Placer *placer, Element road) {
  Geometries *geometries = &placer->geometries;
  if (!read_geometries(audit->document, road, geometries))
    SORT_RECORDS(audit->error, *geometries, SINCE(*geometries, 0));
  for (uint32_t i = 1; i < geometries->count; i++) {
    const Geometry *geometry = &geometries->items[i], *before = geometry - 1;
    const Curve *curve = &geometry->curve;
    Vec2 start = curve->start;
    // A paramPoly3 need not start at its record's position.
    if (curve->kind == CURVE_PARAM_POLY3) {
      Vec2 offset = rotate2((Vec2){curve->u.a, curve->v.a}, curve->direction);
      start = (Vec2){start.x + offset.x, start.y + offset.y};
    }
    double gap =
        distance2(geometry_pose(audit->document, before, &placer->knots, geometry_end(before)).position, start);
    if (gap > MAX_GAP)
      REPORT(audit, HORIZONTAL_GAPS, geometry->element,
             "The geometry at s = %.3f starts %.3f m from the end of the one before it.", curve->s, gap);
  }
}

// A lane with one link must meet it at both edges. One with several must meet each at one edge, and within a road, its
// innermost and outermost links must continue its own edges.
static double gap_at(Placer *placer, const Joint *joint) {
  const Survey *survey = placer->survey;
  EdgeGaps gaps = edge_gaps(placer, joint);
  Range links = lane_tip(survey, joint->from)->links;
  double own = surveyed_id(survey, joint->from), other = surveyed_id(survey, joint->to);
  bool keeps_side = joint->kind == WITHIN_ROAD && own * other > 0;
  if (joint->kind == INTO_JUNCTION) return gaps.second_least;
  double lowest = survey->links.items[links.first].id, highest = survey->links.items[range_end(links) - 1].id;
  if (lowest == highest) return keeps_side ? greater(gaps.inner, gaps.outer) : gaps.second_least;
  if (keeps_side && other == (own > 0 ? lowest : highest)) return gaps.inner;
  if (keeps_side && other == (own > 0 ? highest : lowest)) return gaps.outer;
  return gaps.least;
}

static uint64_t pair_of(const Joint *joint) {
  uint64_t from = 2 * (uint64_t)joint->from.index + joint->from.end, to = 2 * (uint64_t)joint->to.index + joint->to.end;
  return from < to ? from << 32 | to : to << 32 | from;
}

static int compare_gaps(const void *first, const void *second) {
  const Gap *a = first, *b = second;
  if (a->pair != b->pair) return a->pair > b->pair ? 1 : -1;
  return (a->joint > b->joint) - (a->joint < b->joint);
}

void audit_gaps(Audit *audit, const Survey *survey) {
  if (!audit->rules[HORIZONTAL_GAPS]) return;
  Placer placer = {audit->document, survey};
  FOR_RANGE(i, SINCE(survey->roads, 0)) check_reference_line(audit, &placer, survey->roads.items[i].element);
  ARRAY(Gap) gaps = {0};
  FOR_RANGE(i, SINCE(survey->joints, 0)) {
    const Joint *joint = &survey->joints.items[i];
    double size = joint->kind == UNSTATED_ROAD ? 0 : gap_at(&placer, joint);
    if (size > MAX_GAP && is_drivable(audit->document, survey->lanes.items[joint->from.index].element))
      PUSH(audit->error, gaps, (Gap){pair_of(joint), joint, size});
  }
  if (gaps.count) qsort(gaps.items, gaps.count, sizeof(Gap), compare_gaps);
  FOR_RANGE(i, SINCE(gaps, 0)) {
    if (i && gaps.items[i - 1].pair == gaps.items[i].pair) continue;
    const Joint *joint = gaps.items[i].joint;
    REPORT(audit, HORIZONTAL_GAPS, joint->element, "An edge of lane %d misses lane %d of road \"%.60s\" by %.3f m.",
           surveyed_id(survey, joint->from), surveyed_id(survey, joint->to),
           id_of(audit, road_of(survey, joint->to.index)->element), gaps.items[i].size);
  }
  free(gaps.items);
  free_placer(&placer);
}
