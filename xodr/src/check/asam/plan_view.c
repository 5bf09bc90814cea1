// The order of a road's geometry records, and the parameters and lengths of its paramPoly3s.
#include "check/asam/audits.h"
#include "document/staging.h"

// A length may be off by this many metres.
static const double LENGTH_TOLERANCE = 0.001;

typedef enum { UNKNOWN, NO, YES } Answer;

typedef struct {
  Audit *audit;
  Knots knots;
  Answer is_s_cited; // Whether anything in the file names an s of another road.

  // These describe the road at hand.
  Element road;
  double length;
  Geometries geometries;
  bool is_sorted;
  Answer is_uniform;
  double shift; // The repairs so far have made it longer by this many metres.
} PlanView;

static bool matches(double a, double b) { return fabs(a - b) <= LENGTH_TOLERANCE; }

// Whether each record starts where the one before it ends. If not, an s may be wrong rather than the order.
static bool is_chain(const Geometries *geometries) {
  double end = 0;
  FOR_RANGE(i, SINCE(*geometries, 0)) {
    if (!(fabs(geometries->items[i].curve.s - end) <= MAX_GAP)) return false;
    end = geometry_end(&geometries->items[i]);
  }
  return true;
}

static void check_order(PlanView *view) {
  Audit *audit = view->audit;
  const Geometries *written = &view->geometries;
  if (!written->count || (view->is_sorted && written->items[0].curve.s >= 0)) return;
  Geometries sorted = {0};
  FOR_RANGE(i, SINCE(*written, 0)) PUSH(audit->error, sorted, written->items[i]);
  SORT_RECORDS(audit->error, sorted, SINCE(sorted, 0));
  bool is_fixable = !view->is_sorted && is_chain(&sorted), is_wanted = false;
  double latest = 0;
  FOR_RANGE(i, SINCE(*written, 0)) {
    const Geometry *geometry = &written->items[i];
    if (geometry->curve.s >= latest) {
      latest = geometry->curve.s;
      continue;
    }
    REPORT(audit, GEOMETRY_ORDER, geometry->element,
           "This geometry starts at s = %.10g, though the road has already reached s = %.10g.", geometry->curve.s,
           latest);
    if (is_fixable) is_wanted |= offer_fix(audit->check);
  }
  for (uint32_t i = 0; is_wanted && i < sorted.count; i++) {
    if (sorted.items[i].element != written->items[i].element)
      stage_replacement(audit->document, written->items[i].element,
                        source_of(audit->document, sorted.items[i].element));
  }
  free(sorted.items);
}

// Writes the same curve with its axes turned by `angle`, and with p multiplied by `scale`.
static void stage_coefficients(Document *document, const Geometry *geometry, double angle, double scale) {
  static const char *const NAMES[][2] = {{"bU", "bV"}, {"cU", "cV"}, {"dU", "dV"}};
  const Cubic *u = &geometry->curve.u, *v = &geometry->curve.v;
  const Vec2 terms[] = {{u->b, v->b}, {u->c, v->c}, {u->d, v->d}};
  double power = 1;
  for (size_t i = 0; i < LENGTH_OF(terms); i++) {
    Vec2 term = rotate2(terms[i], direction_of(-angle));
    power *= scale;
    stage_number(document, geometry->shape, NAMES[i][0], term.x / power);
    stage_number(document, geometry->shape, NAMES[i][1], i == 0 && angle != 0 ? 0 : term.y / power);
  }
}

static bool is_misaligned(const Curve *curve) {
  return fabs(curve->u.a) > NEGLIGIBLE || fabs(curve->v.a) > NEGLIGIBLE || fabs(curve->v.b) > NEGLIGIBLE ||
         curve->u.b <= NEGLIGIBLE;
}

static void check_parameters(PlanView *view, const Geometry *geometry) {
  Audit *audit = view->audit;
  Document *document = audit->document;
  const Curve *curve = &geometry->curve;
  if (!is_misaligned(curve)) return;
  REPORT(audit, POLY_PARAMETERS, geometry->shape,
         "The curve has aU = %g, aV = %g, bV = %g and bU = %g. The first three must be 0, and the last positive.",
         curve->u.a, curve->v.a, curve->v.b, curve->u.b);
  Pose start = geometry_pose(document, geometry, &view->knots, curve->s);
  bool is_fixable = view->is_sorted && curve->length > 0 && norm2(curve->u.b, curve->v.b) > NEGLIGIBLE &&
                    isfinite(start.position.x + start.position.y);
  if (!is_fixable || !offer_fix(audit->check)) return;
  double angle = atan2(curve->v.b, curve->u.b);
  stage_number(document, geometry->element, "x", start.position.x);
  stage_number(document, geometry->element, "y", start.position.y);
  stage_number(document, geometry->element, "hdg", geometry->heading + angle);
  stage_number(document, geometry->shape, "aU", 0);
  stage_number(document, geometry->shape, "aV", 0);
  stage_coefficients(document, geometry, angle, 1);
}

static bool cites_s(const Document *document) {
  FOR_INNER(inner, document, ROOT) {
    if (has_attribute(document, inner, "elementS") || has_attribute(document, inner, "roadId") ||
        has_attribute(document, inner, "mainRoad"))
      return true;
  }
  return false;
}

// Whether all that a road has, but for its reference line, is the same from its start to its end.
static bool is_uniform(Document *document, Element road) {
  static const char *const VARYING[] = {"s", "sOffset", "sEnd", "length", "b", "c", "d"};
  FOR_CHILDREN(part, document, road, NULL) {
    if (is_named(document, part, "planView")) continue;
    for (Element inner = part; inner < span_of(document, part)->after; inner++) {
      // The lines of a mark have a length that repeats.
      if (is_named(document, inner, "line")) continue;
      for (size_t i = 0; i < LENGTH_OF(VARYING); i++) {
        if (fabs(attribute_number(document, inner, VARYING[i])) > 0) return false;
      }
    }
  }
  return true;
}

// Whether the road's s can be measured anew without moving anything that is placed by it.
static bool can_restation(PlanView *view) {
  Document *document = view->audit->document;
  if (view->is_uniform == UNKNOWN) view->is_uniform = is_uniform(document, view->road) ? YES : NO;
  if (view->is_uniform == NO) return false;
  if (view->is_s_cited == UNKNOWN) view->is_s_cited = cites_s(document) ? YES : NO;
  return view->is_s_cited == NO;
}

// Whether the curve, if it ends at this p, reaches the next record. It does if there is none.
static bool reaches(const Geometry *geometry, double p, const Geometry *next) {
  if (!next) return true;
  const Curve *curve = &geometry->curve;
  Vec2 end = rotate2((Vec2){cubic_value(&curve->u, p), cubic_value(&curve->v, p)}, curve->direction);
  return distance2((Vec2){curve->start.x + end.x, curve->start.y + end.y}, next->curve.start) <= MAX_GAP;
}

typedef enum { NO_REPAIR, SWAP_RANGE, FILL_SPAN, RESTATION } LengthRepair;

// `span` is the stretch of s that the road leaves for the record.
static LengthRepair length_repair(PlanView *view, const Geometry *geometry, const Geometry *next, double span,
                                  double measured, bool is_normalized) {
  Document *document = view->audit->document;
  const Curve *curve = &geometry->curve;
  if (!view->is_sorted || !(span > 0)) return NO_REPAIR;
  if (!matches(span, curve->length)) {
    double end = is_normalized ? 1 : span;
    return matches(measure_poly(document, geometry, &view->knots, end), span) && reaches(geometry, end, next)
               ? FILL_SPAN
               : NO_REPAIR;
  }
  double other_end = is_normalized ? curve->length : 1;
  if (matches(measure_poly(document, geometry, &view->knots, other_end), curve->length) &&
      reaches(geometry, other_end, next))
    return SWAP_RANGE;
  // The repair of a misaligned curve writes the coefficients too, so it goes first.
  bool is_sound = measured > LENGTH_TOLERANCE && !is_misaligned(curve) && reaches(geometry, curve->parameter_end, next);
  return is_sound && can_restation(view) ? RESTATION : NO_REPAIR;
}

static void check_length(PlanView *view, const Geometry *geometry, const Geometry *next) {
  Audit *audit = view->audit;
  Document *document = audit->document;
  const Curve *curve = &geometry->curve;
  bool is_normalized = attribute_is(document, geometry->shape, "pRange", "normalized");
  if (!is_normalized && !attribute_is(document, geometry->shape, "pRange", "arcLength")) return;
  AsamRule first = is_normalized ? POLY_LENGTH : POLY_ARC_LENGTH_RANGE;
  AsamRule last = is_normalized ? POLY_NORMALIZED_RANGE : POLY_ARC_LENGTH_RANGE;
  if (!audit->rules[first] && !audit->rules[last]) return;
  double measured = measure_poly(document, geometry, &view->knots, curve->parameter_end);
  if (!(fabs(measured - curve->length) > LENGTH_TOLERANCE)) return;
  double span = (next ? next->curve.s : view->length) - curve->s;
  LengthRepair repair = length_repair(view, geometry, next, span, measured, is_normalized);
  bool is_wanted = false;
  for (AsamRule rule = first; rule <= last; rule++) {
    REPORT(audit, rule, geometry->element,
           "The curve measures %.4f m from p = 0 to %g, but its length is given as %.4f m.", measured,
           curve->parameter_end, curve->length);
    if (repair != NO_REPAIR) is_wanted |= offer_fix(audit->check);
  }
  if (!is_wanted) return;
  if (repair == SWAP_RANGE)
    stage_attribute(document, geometry->shape, "pRange", is_normalized ? "arcLength" : "normalized");
  else stage_number(document, geometry->element, "length", repair == FILL_SPAN ? span : measured);
  if (repair != RESTATION) return;
  if (!is_normalized) stage_coefficients(document, geometry, 0, measured / curve->length);
  view->shift += measured - curve->length;
}

static void check_polys(PlanView *view) {
  Document *document = view->audit->document;
  FOR_RANGE(i, SINCE(view->geometries, 0)) {
    const Geometry *geometry = &view->geometries.items[i];
    if (view->shift != 0) stage_number(document, geometry->element, "s", geometry->curve.s + view->shift);
    if (geometry->curve.kind != CURVE_PARAM_POLY3) continue;
    if (view->audit->rules[POLY_PARAMETERS]) check_parameters(view, geometry);
    check_length(view, geometry, i + 1 < view->geometries.count ? geometry + 1 : NULL);
  }
  if (view->shift != 0 && isfinite(view->length))
    stage_number(document, view->road, "length", view->length + view->shift);
}

// This reads only s, which is all that most roads need.
static bool is_ascending(Document *document, Element road) {
  double latest = 0;
  FOR_CHILDREN(geometry, document, first_child(document, road, "planView"), "geometry") {
    double s = attribute_number(document, geometry, "s");
    if (s < latest) return false;
    latest = fmax(s, latest);
  }
  return true;
}

static bool has_poly(const Document *document, Element road) {
  FOR_CHILDREN(geometry, document, first_child(document, road, "planView"), "geometry") {
    if (first_child(document, geometry, "paramPoly3") != NONE) return true;
  }
  return false;
}

void audit_plan_views(Audit *audit) {
  Document *document = audit->document;
  PlanView view = {audit};
  bool judges_polys = false;
  for (AsamRule rule = POLY_PARAMETERS; rule <= POLY_ARC_LENGTH_RANGE; rule++)
    judges_polys |= audit->rules[rule] != NULL;
  FOR_CHILDREN(road, document, ROOT, "road") {
    if (is_ascending(document, road) && !(judges_polys && has_poly(document, road))) continue;
    view.road = road;
    view.length = attribute_number(document, road, "length");
    view.is_sorted = read_geometries(document, road, &view.geometries);
    view.is_uniform = UNKNOWN;
    view.shift = 0;
    check_order(&view);
    check_polys(&view);
  }
  free(view.geometries.items);
  free(view.knots.items);
}
