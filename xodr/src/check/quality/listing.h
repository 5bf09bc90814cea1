// Lists the records of one kind, such as a lane's widths, in the order in which they take effect.
#pragma once

#include "check/quality/quality.h"

typedef struct {
  double s; // This is its s or sOffset, or 0 if it has no usable one.
  Element element;
  uint32_t position; // It counts from 0, in the order of the file.
} Listed;

typedef ARRAY(Listed) Listing;

// Returns an attribute's number, or 0 where the loader would read it so.
double stated_or_zero(Document *document, Element element, const char *name);
// Replaces what the listing holds by the children of this name, in the order of the file.
void list_children(Document *document, Element parent, const char *name, const char *attribute, Listing *listing);
// Sorts by s. Equal records keep their order.
void sort_listing(Document *document, Listing *listing);
// Returns the s to which a road reaches: its length, or where that is not positive, the end of its geometry.
double road_extent(Document *document, Element road);
// Returns the s at which one of a road's sorted sections ends.
double section_end(const Listing *sections, uint32_t index, double road_length);
// Whether a lane's type is one for motor traffic.
bool is_traffic_lane(Document *document, Element lane);
