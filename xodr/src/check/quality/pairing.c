#include "check/quality/pairing.h"

#include "parse/records.h"

bool has_length(Document *document, Element geometry) {
  return number_or_zero(document, geometry, "length") >= MIN_CURVE_LENGTH;
}

static bool is_loaded(Document *document, Element road) {
  FOR_CHILDREN(plan_view, document, road, "planView") {
    FOR_CHILDREN(geometry, document, plan_view, "geometry") {
      if (has_length(document, geometry)) return true;
    }
  }
  return false;
}

// The loader keeps every section, in the order of s. Should the counts differ, the road stands for each.
static void pair_sections(Pairing *pairing, Element element, const Road *road, Listing *sections) {
  Document *document = pairing->check->document;
  list_children(document, lanes_of(document, element), "laneSection", "s", sections);
  sort_listing(document, sections);
  for (uint32_t i = 0; i < road->sections.count; i++)
    PUSH(&document->error, pairing->sections,
         sections->count == road->sections.count ? sections->items[i].element : element);
}

bool pair_map(Check *check, Pairing *pairing) {
  Document *document = check->document;
  const Map *map = document_map(document);
  *pairing = (Pairing){check};
  if (!map) return false;
  Listing sections = {0};
  FOR_CHILDREN(road, document, ROOT, "road") {
    if (pairing->roads.count == map->roads.count || !is_loaded(document, road)) continue;
    pair_sections(pairing, road, &map->roads.items[pairing->roads.count], &sections);
    PUSH(&document->error, pairing->roads, road);
  }
  free(sections.items);
  if (failed(&document->error) || pairing->roads.count != map->roads.count) return false;
  pairing->map = map;
  return true;
}

void free_pairing(Pairing *pairing) {
  free(pairing->roads.items);
  free(pairing->sections.items);
}

const Road *road_from(const Pairing *pairing, Element road) {
  for (uint32_t low = 0, high = pairing->map ? pairing->roads.count : 0; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (pairing->roads.items[middle] == road) return &pairing->map->roads.items[middle];
    if (pairing->roads.items[middle] < road) low = middle + 1;
    else high = middle;
  }
  return NULL;
}

Element element_of_lane(const Pairing *pairing, const Lane *lane) {
  Element section = pairing->sections.items[lane->section];
  Element element = lane_in(pairing->check->document, section, lane->id);
  return element == NONE ? section : element;
}

void place_on_lane(const Pairing *pairing, const Lane *lane, double s) {
  const Section *section = lane_section(pairing->map, lane);
  uint32_t slot = (uint32_t)(lane - pairing->map->lanes.items) - section->lanes.first;
  CrossSection cross;
  cross_section_at(pairing->map, section, s, &cross);
  place_finding(pairing->check, lane_surface(pairing->map, &cross, slot, lane_middle(&cross, slot)));
}
