// Finds lanes that reach past the centre of a bend, and so fold over, and bends that are too tight to drive.
#include "check/quality/pairing.h"

enum { FOLD, ROADSIDE_FOLD, TIGHT };

static const Rule RULES[] = {
    [FOLD] = {"laneway:lane.folds_over", XODR_ERROR, "A driving lane does not reach past the centre of its bend."},
    [ROADSIDE_FOLD] = {"laneway:lane.roadside_folds_over", XODR_WARNING,
                       "No other lane reaches past the centre of its bend."},
    [TIGHT] = {"laneway:lane.too_tight", XODR_WARNING, "A driving lane's bends are wide enough to drive."},
};

// A bend is too tight only if it turns by this many radians at such a radius. Less is a flaw of fitting.
#define LEAST_TURN 0.3
// A lane that is narrower than this many metres has no area to fold.
#define LEAST_WIDTH 0.05
// Each curve is measured at steps of this many metres, within the two counts.
#define STEP 0.5
enum { FEWEST_STEPS = 4, MOST_STEPS = 64, CURVATURE_PROBES = 16 };

// What has been measured on one lane.
typedef struct {
  double backwards; // Its inner edge runs against the road for this many metres.
  double depth, fold_s; // It reaches this far past the centre at worst, and there.
  double tight_turn; // It turns by this many radians at too small a radius.
  double radius, tight_s; // This is the smallest of those radii, and its place.
} Measures;

static double sharpest_curvature(const Curve *curve) {
  if (curve->kind < CURVE_POLY3) return curve_max_curvature(curve);
  double sharpest = 0;
  for (int i = 0; i <= CURVATURE_PROBES; i++) {
    double p = curve->parameter_end * i / CURVATURE_PROBES;
    double du = cubic_slope(&curve->u, p), dv = cubic_slope(&curve->v, p), speed = norm2(du, dv);
    sharpest = greater(fabs(du * cubic_bend(&curve->v, p) - dv * cubic_bend(&curve->u, p)) / (speed * speed * speed),
                       sharpest);
  }
  return sharpest;
}

static double reach_of(const Map *map, const Section *section) {
  double reach = 0;
  FOR_RANGE(i, section->slabs) reach = greater(greater(map->slabs.items[i].left, -map->slabs.items[i].right), reach);
  return reach;
}

static void measure(const Pairing *pairing, const Section *section, double s, double step, Measures *lanes) {
  CrossSection cross;
  cross_section_at(pairing->map, section, s, &cross);
  double curvature = fabs(cross.frame.curvature);
  if (!(curvature > 0)) return;
  // This turns a t into a distance in plan towards the centre of the bend.
  double inwards = copysign(cross.frame.profile_axis.z, cross.frame.curvature);
  for (uint32_t slot = 0; slot < section->lanes.count; slot++) {
    Measures *own = &lanes[slot];
    if (lane_width(&cross, slot) < LEAST_WIDTH) continue;
    double depth = greater(cross.borders[slot] * inwards, cross.borders[slot + 1] * inwards) - 1 / curvature;
    double radius = fabs(1 / curvature - lane_middle(&cross, slot) * inwards);
    if (depth > 0) own->backwards += depth * curvature * step;
    if (depth > own->depth) {
      own->depth = depth;
      own->fold_s = s;
    }
    if (radius >= pairing->check->tolerances.min_radius - SAME_S) continue;
    if (own->tight_turn == 0 || radius < own->radius) {
      own->radius = radius;
      own->tight_s = s;
    }
    own->tight_turn += curvature * step;
  }
}

static void report_lane(const Pairing *pairing, const Lane *lane, const Measures *own) {
  Check *check = pairing->check;
  bool is_traffic = use_carries_traffic(lane->use);
  if (own->backwards > check->tolerances.overlap && own->depth > check->tolerances.gap) {
    report_finding(check, &RULES[is_traffic ? FOLD : ROADSIDE_FOLD], element_of_lane(pairing, lane),
                   "Lane %d folds over at s = %.3f, where it reaches %.2f m past the centre of the bend.", lane->id,
                   own->fold_s, own->depth);
    place_on_lane(pairing, lane, own->fold_s);
  } else if (is_traffic && own->tight_turn > LEAST_TURN) {
    report_finding(check, &RULES[TIGHT], element_of_lane(pairing, lane),
                   "Lane %d bends with a radius of %.2f m at s = %.3f, where at least %.2f m are plausible.", lane->id,
                   own->radius, own->tight_s, check->tolerances.min_radius);
    place_on_lane(pairing, lane, own->tight_s);
  }
}

static void check_section(const Pairing *pairing, const Section *section) {
  const Map *map = pairing->map;
  Range curves = section_road(map, section)->curves;
  double safe_radius = reach_of(map, section) + pairing->check->tolerances.min_radius;
  Measures lanes[MAX_SECTION_LANES];
  for (uint32_t slot = 0; slot < section->lanes.count; slot++) lanes[slot] = (Measures){0};
  uint32_t first = FIND_RECORD(map->curves, curves, section->s);
  for (uint32_t i = first == NONE ? curves.first : first;
       i < range_end(curves) && map->curves.items[i].s < section->end; i++) {
    const Curve *curve = &map->curves.items[i];
    double from = greater(curve->s, section->s), to = lesser(curve->s + curve->length, section->end);
    if (i + 1 < range_end(curves)) to = lesser(curve[1].s, to);
    if (to <= from || sharpest_curvature(curve) * safe_radius < 1) continue;
    int count = (int)clamp((to - from) / STEP, FEWEST_STEPS, MOST_STEPS);
    double step = (to - from) / count;
    for (int j = 0; j < count; j++) measure(pairing, section, from + (j + 0.5) * step, step, lanes);
  }
  for (uint32_t slot = 0; slot < section->lanes.count; slot++)
    report_lane(pairing, &map->lanes.items[section->lanes.first + slot], &lanes[slot]);
}

static void run(Check *check) {
  Pairing pairing;
  if (pair_map(check, &pairing)) {
    FOR_RANGE(i, SINCE(pairing.map->sections, 0)) check_section(&pairing, &pairing.map->sections.items[i]);
  }
  free_pairing(&pairing);
}

const RuleGroup BEND_RULES = {RULES, LENGTH_OF(RULES), run};
