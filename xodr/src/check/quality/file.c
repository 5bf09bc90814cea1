// Finds what is wrong with the file as a whole, and the parts that the loader has to skip.
#include "base/number.h"
#include "check/quality/pairing.h"

enum { ENCODING, DECLARATION, EMPTY, EXTERNAL, OUTLINE, JUNCTION_AREA, SIZE };

static const Rule RULES[] = {
    [ENCODING] = {"laneway:file.encoding", XODR_WARNING, "A file is UTF-8, or declares its encoding."},
    [DECLARATION] = {"laneway:file.declaration", XODR_WARNING, "Nothing stands before the XML declaration."},
    [EMPTY] = {"laneway:file.no_roads", XODR_WARNING, "A file has a road."},
    [EXTERNAL] = {"laneway:file.not_checked", XODR_INFO, "What lies in another file is not checked."},
    [OUTLINE] = {"laneway:object.outline", XODR_WARNING, "An outline has a usable number of corners."},
    [JUNCTION_AREA] = {"laneway:junction.area", XODR_WARNING,
                       "A junction's boundary and elevation grid can be placed."},
    [SIZE] = {"laneway:record.runaway_size", XODR_ERROR, "No size or coordinate is beyond all reason."},
};

// These are the loader's bounds, in metres.
#define LARGEST_SIZE 1e5
#define LARGEST_LANE_HEIGHT 100.0

// These two are reported once for a file, so the loader's diagnostics have every occurrence.
static void check_bytes(Check *check, const Map *map) {
  FOR_RANGE(i, SINCE(map->diagnostics, 0)) {
    const Diagnostic *diagnostic = &map->diagnostics.items[i];
    if (diagnostic->code == INVALID_ENCODING)
      report_finding(check, &RULES[ENCODING], ROOT,
                     "Near line %u the file holds bytes that are not UTF-8, and it declares no other encoding.",
                     diagnostic->place.line);
    if (diagnostic->code == MISPLACED_DECLARATION)
      report_finding(check, &RULES[DECLARATION], ROOT, "%s", map_text(map, diagnostic->message));
  }
}

static double largest_for(Document *document, Element element, Slice attribute) {
  static const char *const SIZES[] = {"width",      "height",      "length",      "radius",          "validLength",
                                      "lineLength", "spaceLength", "overlapZone", "transitionLength"};
  static const char *const LONG_THINGS[] = {"road", "geometry", "repeat", "line", "laneSection"};
  if (is_named(document, element, "height") && !slice_equals(attribute, "sOffset")) return LARGEST_LANE_HEIGHT;
  for (size_t i = 0; i < LENGTH_OF(LONG_THINGS); i++) {
    if (is_named(document, element, LONG_THINGS[i]) && slice_equals(attribute, "length")) return LARGEST_NUMBER;
  }
  for (size_t i = 0; i < LENGTH_OF(SIZES); i++) {
    if (slice_starts_with(attribute, SIZES[i])) return LARGEST_SIZE;
  }
  // Other short names are those of coordinates and coefficients. Ids and codes may be any number.
  bool is_number = (attribute.length <= 2 && !slice_equals(attribute, "id")) || slice_equals(attribute, "hdg") ||
                   slice_contains(attribute, "offset") || slice_starts_with(attribute, "curv");
  return is_number ? LARGEST_NUMBER : INFINITY;
}

static void check_sizes(Check *check, Element element) {
  Document *document = check->document;
  RawAttribute attribute;
  for (Slice rest = attributes_of(document, element); take_attribute(&rest, &attribute);) {
    double value = 0, largest = largest_for(document, element, attribute.name);
    number_parse(attribute.value, &value);
    if (fabs(value) > largest)
      report_finding(check, &RULES[SIZE], element, "The %.*s of <%.60s> is %g, beyond the %g that is accepted.",
                     (int)attribute.name.length, attribute.name.chars, name_of(document, element), value, largest);
  }
}

static void check_outline(Check *check, Element outline) {
  Document *document = check->document;
  uint32_t corners = count_children(document, outline, "cornerRoad") + count_children(document, outline, "cornerLocal");
  if ((corners == 1 && first_child(document, outline, "curveLocal") == NONE) || corners > MAX_OUTLINE_CORNERS)
    report_finding(check, &RULES[OUTLINE], outline, "The outline has %u corners, where 2 to %d are accepted.", corners,
                   MAX_OUTLINE_CORNERS);
}

static void check_junction_areas(Check *check, const Map *map) {
  Document *document = check->document;
  uint32_t index = 0;
  FOR_CHILDREN(element, document, ROOT, "junction") {
    if (index == map->junctions.count) return;
    const Junction *junction = &map->junctions.items[index++];
    Element grid = first_child(document, element, "elevationGrid");
    if (first_child(document, grid, "elevation") != NONE && junction->grid == NONE)
      report_finding(check, &RULES[JUNCTION_AREA], grid,
                     "The elevation grid needs a gridSpacing, and a <planView> in its junction.");
    if (junction->boundary_segments.count && !junction->boundary_points.count)
      report_finding(check, &RULES[JUNCTION_AREA], first_child(document, element, "boundary"),
                     "The boundary cannot be traced: it is too long, or names a road that is not in the file.");
  }
}

static void run(Check *check) {
  Document *document = check->document;
  const Map *map = document_map(document);
  if (map) check_bytes(check, map);
  if (map && has_diagnostic(map, INVALID_JUNCTION_AREA)) check_junction_areas(check, map);
  if (first_child(document, ROOT, "road") == NONE) report_finding(check, &RULES[EMPTY], ROOT, "The file has no roads.");
  // Reading every number again costs as much as a load, so it is done only where the loader has met such a one.
  bool reads_sizes = !map || has_diagnostic(map, VALUE_OUT_OF_RANGE) || has_diagnostic(map, INVALID_NUMBER);
  Text user_data = document_intern(document, slice_of("userData")),
       outline = document_intern(document, slice_of("outline"));
  Text include = document_intern(document, slice_of("include")), surface = document_intern(document, slice_of("CRG"));
  FOR_INNER(element, document, ROOT) {
    Text name = span_of(document, element)->name;
    if (name == user_data) element = span_of(document, element)->after - 1;
    else if (name == outline) check_outline(check, element);
    else if (name == include || name == surface)
      report_finding(check, &RULES[EXTERNAL], element, "<%s> refers to the file \"%.200s\", which is not checked.",
                     name_of(document, element), attribute_text(document, element, "file"));
    else if (reads_sizes) check_sizes(check, element);
  }
}

const RuleGroup FILE_RULES = {RULES, LENGTH_OF(RULES), run};
