#include "check/quality/pairing.h"

#include "parse/records.h"

bool has_diagnostic(const Map *map, DiagnosticCode code) {
  FOR_RANGE(i, SINCE(map->diagnostics, 0)) {
    if (map->diagnostics.items[i].code == code) return true;
  }
  return false;
}

static bool is_loaded(Document *document, Element road) {
  FOR_CHILDREN(plan_view, document, road, "planView") {
    FOR_CHILDREN(geometry, document, plan_view, "geometry") {
      if (stated_or_zero(document, geometry, "length") >= MIN_CURVE_LENGTH) return true;
    }
  }
  return false;
}

// The loader keeps every section, in the order of s. Should the counts differ, the road stands for each.
static void pair_sections(const Pairing *pairing, uint32_t road) {
  Document *document = pairing->check->document;
  Element element = pairing->roads.items[road];
  Range range = pairing->map->roads.items[road].sections;
  Listing sections = {0};
  list_children(document, lanes_of(document, element), "laneSection", "s", &sections);
  sort_listing(document, &sections);
  for (uint32_t i = 0; i < range.count; i++)
    pairing->sections[range.first + i] = sections.count == range.count ? sections.items[i].element : element;
  free(sections.items);
}

bool pair_map(Check *check, Pairing *pairing) {
  Document *document = check->document;
  const Map *map = document_map(document);
  *pairing = (Pairing){check};
  if (!map) return false;
  bool has_skipped = has_diagnostic(map, MISSING_GEOMETRY);
  FOR_CHILDREN(road, document, ROOT, "road") {
    if (!has_skipped || is_loaded(document, road)) PUSH(&document->error, pairing->roads, road);
  }
  pairing->sections = calloc((size_t)map->sections.count + 1, sizeof *pairing->sections);
  if (!pairing->sections) fail_out_of_memory(&document->error);
  if (failed(&document->error) || pairing->roads.count != map->roads.count) return false;
  pairing->map = map;
  return true;
}

void free_pairing(Pairing *pairing) {
  free(pairing->roads.items);
  free(pairing->sections);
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
  if (!pairing->sections[lane->section]) pair_sections(pairing, lane_section(pairing->map, lane)->road);
  Element section = pairing->sections[lane->section];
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
