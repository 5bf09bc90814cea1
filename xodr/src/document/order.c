#include "document/order.h"

#include <math.h>
#include <string.h>

#include "base/number.h"

// These are the children of each element that has more than one kind, in an order that suits every version.
static const struct {
  const char *parent, *children;
} ORDERS[] = {
    {"OpenDRIVE", "header road controller junction junctionGroup station vmsGroup"},
    {"header", "geoReference offset license defaultRegulations"},
    {"road", "link type planView elevationProfile lateralProfile lanes objects signals surface railroad"},
    {"link", "predecessor successor neighbor"},
    {"lateralProfile", "superelevation crossfall shape crossSectionSurface"},
    {"lanes", "laneOffset laneSection"},
    {"laneSection", "left center right"},
    {"lane", "link width border roadMark material visibility speed access height rule"},
    {"roadMark", "sway type explicit"},
    {"objects", "object objectReference tunnel bridge"},
    {"object", "repeat outline outlines material validity parkingSpace markings borders surface skeleton"},
    {"signals", "signal signalReference"},
    {"signal", "validity dependency reference positionRoad positionInertial semantics staticBoard vmsBoard"},
    {"junction",
     "connection crossPath roadSection priority controller surface planView boundary objects elevationGrid"},
    {"connection", "predecessor successor laneLink"},
};

// Returns where a name stands in a list of them. One that is not there, such as userData, comes after all others.
static size_t rank_in(const char *names, Slice name) {
  const char *at = names;
  while (*at) {
    size_t length = strcspn(at, " ");
    if (length == name.length && memcmp(at, name.chars, length) == 0) break;
    at += length + (at[length] == ' ');
  }
  return (size_t)(at - names);
}

// Returns the number by which elements of one name rise, or NaN if they have no order.
static double sort_key(Slice name, Slice attributes) {
  bool is_lane = slice_equals(name, "lane");
  // Signals and objects may stand in any order, and new ones are easiest to find at the end.
  if (slice_starts_with(name, "signal") || slice_starts_with(name, "object") || slice_starts_with(name, "corner"))
    return NAN;
  RawAttribute attribute;
  double value = NAN;
  while (take_attribute(&attributes, &attribute)) {
    if (is_lane ? slice_equals(attribute.name, "id")
                : slice_equals(attribute.name, "s") || slice_equals(attribute.name, "sOffset"))
      number_parse(attribute.value, &value);
  }
  return is_lane ? -value : value;
}

Element child_to_follow(Document *document, Element parent, Slice xml) {
  Token tag = take_token(&xml);
  while (xml.length && tag.kind != TOKEN_START && tag.kind != TOKEN_EMPTY) tag = take_token(&xml);
  if (!tag.bytes.length) return NONE;
  const char *names = "";
  for (size_t i = 0; i < LENGTH_OF(ORDERS); i++) {
    if (is_named(document, parent, ORDERS[i].parent)) names = ORDERS[i].children;
  }
  Slice name = tag_name(tag.bytes);
  size_t rank = rank_in(names, name);
  double key = sort_key(name, tag_attributes(tag.bytes));
  Element follower = NONE;
  // It goes after the last child that must precede it, so that a file in another order keeps like with like.
  bool has_kin = false;
  FOR_CHILDREN(child, document, parent, NULL) {
    Slice other = slice_of(name_of(document, child));
    bool is_kin = slice_equals(name, other.chars);
    if (is_kin && sort_key(other, attributes_of(document, child)) > key) return child;
    has_kin |= is_kin;
    bool is_extra =
        slice_equals(other, "userData") || slice_equals(other, "include") || slice_equals(other, "dataQuality");
    if (is_kin || (!has_kin && !is_extra && rank_in(names, other) <= rank)) follower = NONE;
    else if (follower == NONE) follower = child;
  }
  return follower;
}
