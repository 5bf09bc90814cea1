#include "check/quality/listing.h"

#include "model/vocabulary.h"

double stated_or_zero(Document *document, Element element, const char *name) {
  double value = attribute_number(document, element, name);
  return fabs(value) <= LARGEST_NUMBER ? value : 0;
}

void list_children(Document *document, Element parent, const char *name, const char *attribute, Listing *listing) {
  listing->count = 0;
  FOR_CHILDREN(child, document, parent, name) {
    Listed listed = {stated_or_zero(document, child, attribute), child, listing->count};
    PUSH(&document->error, *listing, listed);
  }
}

void sort_listing(Document *document, Listing *listing) {
  SORT_RECORDS(&document->error, *listing, SINCE(*listing, 0));
}

double road_extent(Document *document, Element road) {
  double length = stated_or_zero(document, road, "length");
  if (length > 0) return length;
  Element last = last_child(document, first_child(document, road, "planView"), "geometry");
  return greater(stated_or_zero(document, last, "s") + stated_or_zero(document, last, "length"), 0);
}

double section_end(const Listing *sections, uint32_t index, double road_length) {
  return index + 1 < sections->count ? lesser(sections->items[index + 1].s, road_length) : road_length;
}

bool is_traffic_lane(Document *document, Element lane) {
  const LaneType *type = find_lane_type(slice_trim(slice_of(attribute_text(document, lane, "type"))));
  return type && use_carries_traffic(type->use);
}
