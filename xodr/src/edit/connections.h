// Reads which roads, and which of their ends, a junction's <connection> joins.
#pragma once

#include "edit/stretch.h"

// Returns the connecting road, or in a direct junction the linked one.
static inline Element entered_road(Document *document, Element connection) {
  bool is_direct = has_attribute(document, connection, "linkedRoad");
  return referred_to(document, ID_ROAD, connection, is_direct ? "linkedRoad" : "connectingRoad");
}

static inline bool touches_end(Document *document, Element element) {
  return attribute_is(document, element, "contactPoint", "end");
}

// Returns the road or the junction that a road's link names, or NONE.
static inline Element link_target(Document *document, Element link) {
  bool is_junction = attribute_is(document, link, "elementType", "junction");
  return referred_to(document, is_junction ? ID_JUNCTION : ID_ROAD, link, "elementId");
}

// Whether the incoming road comes with its end. Both its ends may lie at the junction, so the entered road decides.
static inline bool comes_with_end(Document *document, Element connection) {
  Element incoming = referred_to(document, ID_ROAD, connection, "incomingRoad");
  Element back = link_at(document, entered_road(document, connection), touches_end(document, connection));
  if (link_target(document, back) == incoming && has_attribute(document, back, "contactPoint"))
    return touches_end(document, back);
  return link_target(document, link_at(document, incoming, true)) == parent_of(document, connection);
}
