#include "document/order.h"

#include <math.h>
#include <string.h>

#include "base/number.h"

// The standard lets these stand in most elements.
#define EXTRAS "userData include dataQuality"
#define ROAD_USERS EXTRAS " animal person vehicle"

// These are the children of each element that has more than one kind. Of the rows that fit, the last counts.
static const struct {
  const char *parent, *children;
  double from_minor; // The row holds from this minor version on.
} ORDERS[] = {
    {"OpenDRIVE", "header road controller junction junctionGroup station " EXTRAS " vmsGroup"},
    {"header", "geoReference offset license " EXTRAS " defaultRegulations"},
    {"defaultRegulations", "roadRegulations signalRegulations"},
    {"roadRegulations", EXTRAS " semantics"},
    {"signalRegulations", EXTRAS " semantics"},
    {"dataQuality", "error rawData"},
    {"road", "link type planView elevationProfile lateralProfile lanes objects signals surface railroad"},
    {"link", "predecessor successor neighbor"},
    {"lateralProfile", "superelevation crossfall shape crossSectionSurface"},
    {"crossSectionSurface", "tOffset surfaceStrips"},
    {"strip", "width constant linear quadratic cubic"},
    {"linear", EXTRAS " coefficients"},
    {"lanes", "laneOffset laneSection"},
    {"laneSection", "left center right"},
    {"lane", "link width border roadMark material visibility speed access height rule"},
    {"roadMark", "sway type explicit"},
    {"objects", "object objectReference tunnel bridge"},
    {"object", "repeat outline outlines material validity parkingSpace markings borders " EXTRAS " surface skeleton"},
    {"outline", "cornerRoad cornerLocal curveLocal " EXTRAS " markings"},
    {"signals", "signal signalReference"},
    {"signal", "validity dependency reference positionRoad positionInertial " EXTRAS " semantics staticBoard vmsBoard"},
    {"sign", "validity dependency reference positionRoad positionInertial " EXTRAS " semantics"},
    {"staticBoard", "validity dependency reference " EXTRAS " sign"},
    {"vmsBoard", "validity dependency reference " EXTRAS " displayArea"},
    {"semantics", "speed lane priority prohibited warning routing streetname parking tourist supplementaryTime "
                  "supplementaryAllows supplementaryProhibits supplementaryDistance supplementaryEnvironment "
                  "supplementaryExplanatory"},
    {"prohibited", ROAD_USERS},
    {"supplementaryAllows", ROAD_USERS},
    {"supplementaryProhibits", ROAD_USERS},
    {"junction",
     "connection crossPath roadSection priority controller surface planView objects boundary elevationGrid"},
    {"connection", "predecessor successor laneLink"},
    {"connection", "laneLink " EXTRAS " predecessor successor", 8},
    {"crossPath", "startLaneLink endLaneLink"},
    {"switch", "mainTrack sideTrack partner"},
};

static const char *order_within(Document *document, Element parent) {
  double minor = attribute_number(document, first_child(document, ROOT, "header"), "revMinor");
  // An object's <surface> has another order than a road's.
  if (minor >= 8 && is_named(document, parent, "surface") && is_named(document, parent_of(document, parent), "object"))
    return EXTRAS " CRG";
  const char *names = "";
  for (size_t i = 0; i < LENGTH_OF(ORDERS); i++) {
    if (is_named(document, parent, ORDERS[i].parent) && (!ORDERS[i].from_minor || minor >= ORDERS[i].from_minor))
      names = ORDERS[i].children;
  }
  return names;
}

// Returns where a name stands in a list of them, or the list's length if it is not there.
static size_t offset_in(const char *names, Slice name) {
  const char *at = names;
  while (*at) {
    size_t length = strcspn(at, " ");
    if (length == name.length && memcmp(at, name.chars, length) == 0) break;
    at += length + (at[length] == ' ');
  }
  return (size_t)(at - names);
}

// Names that are not listed come after those that are, and extras that are not listed come last of all.
static size_t rank_in(const char *names, Slice name) {
  size_t rank = offset_in(names, name), extra = offset_in(EXTRAS, name);
  return names[rank] || extra == strlen(EXTRAS) ? rank : rank + 1 + extra;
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
  const char *names = order_within(document, parent);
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
    if (is_kin || (!has_kin && rank_in(names, other) <= rank)) follower = NONE;
    else if (follower == NONE) follower = child;
  }
  return follower;
}
