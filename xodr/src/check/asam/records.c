#include "check/asam/records.h"

#include <string.h>

#include "base/number.h"

// Reads several attributes in one pass over the tag.
static void read_numbers(Document *document, Element element, const char *const *names, size_t count, double *values) {
  for (size_t i = 0; i < count; i++) values[i] = NAN;
  RawAttribute attribute;
  for (Slice rest = attributes_of(document, element); take_attribute(&rest, &attribute);) {
    for (size_t i = 0; i < count; i++) {
      if (*attribute.name.chars != *names[i] || !slice_equals(attribute.name, names[i])) continue;
      // Only a value with references needs decoding.
      if (number_parse(attribute.value, &values[i]) == NUMBER_INVALID)
        values[i] = attribute_number(document, element, names[i]);
      break;
    }
  }
}

Cubic read_cubic(Document *document, Element record, const char *start) {
  const char *const names[] = {start, "a", "b", "c", "d"};
  double values[LENGTH_OF(names)];
  read_numbers(document, record, names, LENGTH_OF(names), values);
  return (Cubic){values[0], values[1], values[2], values[3], values[4]};
}

void read_profile(Document *document, Element parent, const char *name, const char *start, Cubics *profile) {
  profile->count = 0;
  FOR_CHILDREN(record, document, parent, name) {
    Cubic cubic = read_cubic(document, record, start);
    if (isfinite(cubic.s)) PUSH(&document->error, *profile, cubic);
  }
  SORT_RECORDS(&document->error, *profile, SINCE(*profile, 0));
}

double written_value(Document *document, Element parent, const char *name, const char *start, double s) {
  Cubic found = {-INFINITY, NAN};
  FOR_CHILDREN(record, document, parent, name) {
    Cubic cubic = read_cubic(document, record, start);
    if (cubic.s <= s && cubic.s >= found.s) found = cubic;
  }
  return cubic_value(&found, s);
}

Cubic cubic_difference(const Cubic *first, const Cubic *second, double s) {
  return (Cubic){s, cubic_value(first, s) - cubic_value(second, s), cubic_slope(first, s) - cubic_slope(second, s),
                 (cubic_bend(first, s) - cubic_bend(second, s)) / 2, first->d - second->d};
}

static void read_shape(Document *document, Element shape, Curve *curve) {
  if (curve->kind == CURVE_ARC) {
    curve->curvature = attribute_number(document, shape, "curvature");
  } else if (curve->kind == CURVE_SPIRAL) {
    curve->curvature = attribute_number(document, shape, "curvStart");
    curve->curvature_rate = (attribute_number(document, shape, "curvEnd") - curve->curvature) / curve->length;
  } else if (curve->kind == CURVE_POLY3) {
    curve->u = (Cubic){.b = 1};
    curve->v = read_cubic(document, shape, "s");
    curve->v.s = 0;
    curve->parameter_end = curve->length;
  } else if (curve->kind == CURVE_PARAM_POLY3) {
    static const char *const NAMES[] = {"aU", "bU", "cU", "dU", "aV", "bV", "cV", "dV"};
    double values[LENGTH_OF(NAMES)];
    read_numbers(document, shape, NAMES, LENGTH_OF(NAMES), values);
    curve->u = (Cubic){0, values[0], values[1], values[2], values[3]};
    curve->v = (Cubic){0, values[4], values[5], values[6], values[7]};
    curve->parameter_end = attribute_is(document, shape, "pRange", "arcLength") ? curve->length : 1;
  }
}

static Geometry read_geometry(Document *document, Element element) {
  static const char *const NAMES[] = {"s", "length", "x", "y", "hdg"};
  static const char *const SHAPES[] = {[CURVE_LINE] = "line",
                                       [CURVE_ARC] = "arc",
                                       [CURVE_SPIRAL] = "spiral",
                                       [CURVE_POLY3] = "poly3",
                                       [CURVE_PARAM_POLY3] = "paramPoly3"};
  double values[LENGTH_OF(NAMES)];
  read_numbers(document, element, NAMES, LENGTH_OF(NAMES), values);
  Geometry geometry = {
      {values[0], values[1], {values[2], values[3]}, {cos(values[4]), sin(values[4])}}, values[4], element, NONE};
  for (size_t kind = 0; kind < LENGTH_OF(SHAPES) && geometry.shape == NONE; kind++) {
    geometry.shape = first_child(document, element, SHAPES[kind]);
    if (geometry.shape != NONE) geometry.curve.kind = (CurveKind)kind;
  }
  read_shape(document, geometry.shape, &geometry.curve);
  return geometry;
}

bool read_geometries(Document *document, Element road, Geometries *geometries) {
  geometries->count = 0;
  bool is_sorted = true;
  double latest = -INFINITY;
  FOR_CHILDREN(element, document, first_child(document, road, "planView"), "geometry") {
    Geometry geometry = read_geometry(document, element);
    if (!isfinite(geometry.curve.s)) continue;
    is_sorted &= geometry.curve.s >= latest;
    latest = geometry.curve.s;
    PUSH(&document->error, *geometries, geometry);
  }
  return is_sorted;
}

static bool prepare(Document *document, Curve *curve, Knots *knots) {
  knots->count = 0;
  return curve->length > 0 && isfinite(curve->length) && curve_prepare(&document->error, curve, knots);
}

Pose geometry_pose(Document *document, const Geometry *geometry, Knots *knots, double s) {
  Curve curve = geometry->curve;
  if (curve.length == 0) return (Pose){curve.start, curve.direction};
  if (geometry->shape == NONE || !isfinite(s) || !prepare(document, &curve, knots))
    return (Pose){{NAN, NAN}, {NAN, NAN}};
  return curve_pose(&curve, knots, s);
}

double measure_poly(Document *document, const Geometry *geometry, Knots *knots, double parameter_end) {
  Curve curve = geometry->curve;
  curve.parameter_end = parameter_end;
  // A curve is refused if it is far longer than it is declared, so it is declared as long as it can be.
  Cubic bound = {0, 0, fabs(curve.u.b) + fabs(curve.v.b), fabs(curve.u.c) + fabs(curve.v.c),
                 fabs(curve.u.d) + fabs(curve.v.d)};
  curve.length = cubic_value(&bound, parameter_end);
  if (curve.length == 0) return 0;
  return prepare(document, &curve, knots) ? curve.length * curve.stretch : NAN;
}

double written_section_end(Document *document, Element section, double road_length) {
  double next = attribute_number(document, next_sibling(document, section, "laneSection"), "s");
  return next >= attribute_number(document, section, "s") ? next : road_length;
}
