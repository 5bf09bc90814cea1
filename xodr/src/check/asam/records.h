// Reads cubics and geometry records as they are written. A number that is missing is NaN, which fails every comparison,
// so no rule fires on it.
#pragma once

#include "document/elements.h"
#include "geom/curve.h"

// `start` names the attribute that says where the record starts, which is s or sOffset.
Cubic read_cubic(Document *document, Element record, const char *start);
// Replaces `profile` by the children of this name, in order of their start.
void read_profile(Document *document, Element parent, const char *name, const char *start, Cubics *profile);
// Returns the value of the child of this name that is in force at `s`, or NaN if there is none.
double written_value(Document *document, Element parent, const char *name, const char *start, double s);
// Returns the s at which the next section in the file starts, or else the road ends.
double written_section_end(Document *document, Element section, double road_length);
// Returns one cubic less another, about `s`.
Cubic cubic_difference(const Cubic *first, const Cubic *second, double s);

typedef struct {
  Curve curve;
  double heading;
  Element element;
  Element shape; // This is the <line>, <arc> or the like. It is NONE if there is none.
} Geometry;

typedef ARRAY(Geometry) Geometries;

// Replaces `geometries` by those of a road that have an s, in the file's order. Returns whether that is the order of s.
bool read_geometries(Document *document, Element road, Geometries *geometries);
// Returns NaNs for a record that describes no curve. `knots` is room to work in.
Pose geometry_pose(Document *document, const Geometry *geometry, Knots *knots, double s);
// Returns the true length of a paramPoly3 from p = 0 to `parameter_end`, or NaN.
double measure_poly(Document *document, const Geometry *geometry, Knots *knots, double parameter_end);

static inline double distance2(Vec2 a, Vec2 b) { return norm2(a.x - b.x, a.y - b.y); }
static inline double geometry_end(const Geometry *geometry) { return geometry->curve.s + geometry->curve.length; }
