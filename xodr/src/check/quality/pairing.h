// Finds the element that each part of the compiled map was made from. Lines cannot tell, since a file may have only
// one.
#pragma once

#include "check/quality/listing.h"
#include "model/surface.h"

typedef struct {
  Check *check;
  const Map *map; // This is NULL if the file does not load.
  ARRAY(Element) roads; // These have the indices of the map's roads.
  Element *sections; // These have those of its sections. Each is 0 until element_of_lane needs it.
} Pairing;

// Returns false if there is no map. Call free_pairing in either case.
bool pair_map(Check *check, Pairing *pairing);
void free_pairing(Pairing *pairing);

// Whether the loader has met such a fault. Where it has not, a rule can spare itself a costly search.
bool has_diagnostic(const Map *map, DiagnosticCode code);

// Returns the road that was made from an element, or NULL.
const Road *road_from(const Pairing *pairing, Element road);
// Returns a lane's element. For one that runs on through a singleSide section, it returns that section.
Element element_of_lane(const Pairing *pairing, const Lane *lane);
// Places the finding that has just been reported on the middle of a lane.
void place_on_lane(const Pairing *pairing, const Lane *lane, double s);
