// Says where on the map an element lies.
#include <math.h>
#include <xodr/network.h>

#include "document/network.h"

static const xodr_point NOWHERE = {NAN, NAN, NAN};
// A place at the end of a section lies this many metres inside it.
static const double JUST_INSIDE = 1e-6;

// A junction's parts lie on the road that they connect by.
static Element road_for(Document *document, Element element) {
  Element road = enclosing(document, element, "road");
  if (road != NONE) return road;
  Element connection = enclosing(document, element, "connection");
  if (connection == NONE) connection = first_child(document, enclosing(document, element, "junction"), "connection");
  static const char *const REFERENCES[] = {"connectingRoad", "linkedRoad", "incomingRoad"};
  for (size_t i = 0; i < LENGTH_OF(REFERENCES) && road == NONE; i++)
    road = referred_to(document, ID_ROAD, connection, REFERENCES[i]);
  if (road != NONE) return road;
  Element controller = enclosing(document, element, "controller");
  Element control = is_named(document, element, "control") ? element : first_child(document, controller, "control");
  return enclosing(document, referred_to(document, ID_SIGNAL, control, "signalId"), "road");
}

// Returns the number in the nearest element that has the attribute, from this one out to the road.
static double nearest_number(Document *document, Element element, Element road, const char *name) {
  for (; element != NONE && element != road; element = parent_of(document, element)) {
    double value = attribute_number(document, element, name);
    if (isfinite(value)) return value;
  }
  return NAN;
}

static double s_for(Document *document, Element element, Element road, double length) {
  if (enclosing(document, element, "road") == NONE) return length / 2;
  if (is_named(document, element, "successor")) {
    Element next = next_sibling(document, enclosing(document, element, "laneSection"), "laneSection");
    return fmin(attribute_number(document, next, "s"), length) - JUST_INSIDE;
  }
  double s = nearest_number(document, element, road, "s"), offset = nearest_number(document, element, road, "sOffset");
  if (isnan(s)) return is_named(document, element, "predecessor") ? 0 : length / 2;
  return isnan(offset) ? s : s + offset;
}

xodr_point position_of(Document *document, Element element) {
  Element road = road_for(document, element);
  const xodr_map *map = road == NONE ? NULL : document_map(document);
  const char *id = attribute_text(document, road, "id");
  xodr_road described;
  if (!map || !xodr_get_road(map, xodr_find_road(map, id), &described)) return NOWHERE;
  double s = fmax(fmin(s_for(document, element, road, described.length), described.length), 0);
  double t = nearest_number(document, element, road, "t");
  uint32_t key = xodr_lane_key(map, id, lane_id(document, enclosing(document, element, "lane")), s);
  xodr_surface_point point;
  bool is_found =
      (key && xodr_lane_point(map, key, s, 0, &point)) || xodr_road_point(map, id, s, isnan(t) ? 0 : t, &point);
  return is_found ? point.position : NOWHERE;
}

bool xodr_element_position(xodr_document *document, uint32_t index, xodr_point *out) {
  document_enter(document);
  *out = index < document->spans.count ? position_of(document, index) : NOWHERE;
  return !isnan(out->x);
}
