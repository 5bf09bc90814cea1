// Finds OpenDRIVE's parts in a document: by their ids, along a road, and on the map.
#pragma once

#include "document/elements.h"

// Returns the first element of a kind with this id, or NONE.
Element find_id(Document *document, IdKind kind, Text id);
// Returns the element whose id an attribute gives, or NONE.
static inline Element referred_to(Document *document, IdKind kind, Element element, const char *attribute) {
  return find_id(document, kind, attribute_id(document, element, attribute));
}
// Fails with "unknown-road" if there is none.
Element require_road(Document *document, const char *id);

// Returns a road's <lanes>. Where version 1.9 gives it layers, that is the permanent one.
Element lanes_of(Document *document, Element road);
// Returns the <laneSection> that starts last at or before `s`, or else the first.
Element section_at(Document *document, Element road, double s);
// Returns the <lane> with this id, on whichever side it is written. The centre lane has the id 0.
Element lane_in(Document *document, Element section, int32_t id);
// Returns the next <lane> of a section after `lane`, across its three sides. NONE asks for the first.
Element next_lane(const Document *document, Element section, Element lane);

#define FOR_LANES(lane, document, section) \
  for (Element lane = next_lane(document, section, NONE); (lane) != NONE; (lane) = next_lane(document, section, lane))

// Returns a lane's id. It is 0 also where that is no whole number.
int32_t lane_id(Document *document, Element lane);

// Returns where on the map an element lies, or NaNs. It takes the s, t and lane from the element and those around it.
xodr_point position_of(Document *document, Element element);
