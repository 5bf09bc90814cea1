// Checks that objects have the parts that they need, and none that their type forbids.
#include "check/asam/audits.h"

enum {
  RADIUS = 1 << 0,
  CONTINUOUS_REPEAT = 1 << 1,
  SPACED_REPEAT = 1 << 2,
  SKELETON = 1 << 3,
  MARKINGS = 1 << 4,
  BORDERS = 1 << 5,
  MATERIAL = 1 << 6,
  SURFACE = 1 << 7,
  PARKING_SPACE = 1 << 8,
  // These belong to things that lie on the ground.
  GROUND_PARTS = MARKINGS | BORDERS | MATERIAL | SURFACE | PARKING_SPACE,
};

typedef struct {
  const char *name;
  uint32_t parts;
} NamedParts;

static const NamedParts FORBIDDEN_BY_TYPE[] = {
    {"barrier", GROUND_PARTS | RADIUS | SPACED_REPEAT | SKELETON},
    {"building", GROUND_PARTS | CONTINUOUS_REPEAT | SKELETON},
    {"crosswalk", RADIUS | CONTINUOUS_REPEAT | SKELETON | BORDERS | PARKING_SPACE},
    {"gantry", GROUND_PARTS | RADIUS | CONTINUOUS_REPEAT},
    {"obstacle", GROUND_PARTS | CONTINUOUS_REPEAT | SKELETON},
    {"parkingSpace", RADIUS | CONTINUOUS_REPEAT | SKELETON | BORDERS},
    {"pole", GROUND_PARTS | CONTINUOUS_REPEAT},
    {"roadMark", RADIUS | CONTINUOUS_REPEAT | SKELETON | BORDERS | PARKING_SPACE},
    {"roadSurface", CONTINUOUS_REPEAT | SKELETON | MARKINGS | BORDERS | PARKING_SPACE},
    {"trafficIsland", SKELETON | SURFACE | PARKING_SPACE},
    {"tree", GROUND_PARTS | CONTINUOUS_REPEAT},
    {"vegetation", GROUND_PARTS | CONTINUOUS_REPEAT | SKELETON},
};

static const NamedParts PART_BY_ELEMENT[] = {{"skeleton", SKELETON}, {"markings", MARKINGS},
                                             {"borders", BORDERS},   {"material", MATERIAL},
                                             {"surface", SURFACE},   {"parkingSpace", PARKING_SPACE}};

// A line of points, which are given either in road or in local coordinates.
typedef struct {
  AsamRule rule;
  const char *points[2];
  AsamRule point_rules[2];
} PointList;

static const PointList OUTLINE = {
    OUTLINE_CORNERS, {"cornerRoad", "cornerLocal"}, {ROAD_CORNER_COUNT, LOCAL_CORNER_COUNT}};
static const PointList POLYLINE = {
    POLYLINE_VERTICES, {"vertexRoad", "vertexLocal"}, {ROAD_VERTEX_COUNT, LOCAL_VERTEX_COUNT}};

typedef struct {
  Audit *audit;
  ARRAY(Element) outlines;
  ARRAY(double) corner_ids; // They are sorted.
} Search;

static uint32_t parts_named(const NamedParts *table, size_t count, const char *name) {
  for (size_t i = 0; i < count; i++) {
    if (slice_equals(slice_of(name), table[i].name)) return table[i].parts;
  }
  return 0;
}

static void check_parts(Audit *audit, Element object) {
  Document *document = audit->document;
  const char *type = attribute_text(document, object, "type");
  uint32_t forbidden = parts_named(FORBIDDEN_BY_TYPE, LENGTH_OF(FORBIDDEN_BY_TYPE), type);
  if ((forbidden & RADIUS) && attribute_number(document, object, "radius") > 0)
    REPORT(audit, OBJECT_PARTS, object, "An object of the type %s cannot have a radius.", type);
  FOR_CHILDREN(part, document, object, NULL) {
    const char *name = name_of(document, part);
    double distance = is_named(document, part, "repeat") ? attribute_number(document, part, "distance") : NAN;
    if ((distance == 0 && (forbidden & CONTINUOUS_REPEAT)) || (distance > 0 && (forbidden & SPACED_REPEAT)))
      REPORT(audit, OBJECT_PARTS, part, "An object of the type %s cannot repeat at a distance of %g m.", type,
             distance);
    if (forbidden & parts_named(PART_BY_ELEMENT, LENGTH_OF(PART_BY_ELEMENT), name))
      REPORT(audit, OBJECT_PARTS, part, "An object of the type %s cannot contain <%s>.", type, name);
  }
}

static void check_attributes(Audit *audit, Element object) {
  Document *document = audit->document;
  if (!has_attribute(document, object, "orientation"))
    REPORT(audit, OBJECT_ORIENTATION, object, "The object \"%.60s\" has no orientation.", id_of(audit, object));
  double radius = attribute_number(document, object, "radius");
  if (radius > 0 &&
      (attribute_number(document, object, "length") > 0 || attribute_number(document, object, "width") > 0))
    REPORT(audit, OBJECT_SHAPE, object, "The object \"%.60s\" has a radius of %g m, and also a length or a width.",
           id_of(audit, object), radius);
}

static void check_points(Audit *audit, Element element, const PointList *list) {
  Document *document = audit->document;
  const char *name = name_of(document, element);
  bool has_enough = first_child(document, element, "curveLocal") != NONE;
  for (size_t i = 0; i < LENGTH_OF(list->points); i++) {
    uint32_t count = count_children(document, element, list->points[i]);
    has_enough |= count > 1;
    if (count == 1) REPORT(audit, list->point_rules[i], element, "The <%s> has only one <%s>.", name, list->points[i]);
  }
  if (!has_enough)
    REPORT(audit, list->rule, element, "The <%s> has neither two <%s> nor two <%s>.", name, list->points[0],
           list->points[1]);
}

static void check_markings(Search *search, Element owner) {
  Audit *audit = search->audit;
  Document *document = audit->document;
  FOR_CHILDREN(marking, document, first_child(document, owner, "markings"), "marking") {
    FOR_CHILDREN(reference, document, marking, "cornerReference") {
      double id = attribute_number(document, reference, "id");
      uint32_t index = FIND_RECORD(search->corner_ids, SINCE(search->corner_ids, 0), id);
      if (index == NONE || search->corner_ids.items[index] != id)
        REPORT(audit, MARKING_CORNERS, reference,
               "The marking refers to the corner \"%.60s\", which is in no outline of its object.",
               id_of(audit, reference));
    }
  }
}

static void check_outlines(Search *search, Element object) {
  Audit *audit = search->audit;
  Document *document = audit->document;
  search->outlines.count = search->corner_ids.count = 0;
  FOR_CHILDREN(outline, document, object, "outline") PUSH(audit->error, search->outlines, outline);
  FOR_CHILDREN(outline, document, first_child(document, object, "outlines"), "outline")
  PUSH(audit->error, search->outlines, outline);
  FOR_RANGE(i, SINCE(search->outlines, 0)) {
    check_points(audit, search->outlines.items[i], &OUTLINE);
    FOR_CHILDREN(corner, document, search->outlines.items[i], NULL) {
      double id = attribute_number(document, corner, "id");
      if (isfinite(id)) PUSH(audit->error, search->corner_ids, id);
    }
  }
  SORT_RECORDS(audit->error, search->corner_ids, SINCE(search->corner_ids, 0));
  check_markings(search, object);
  FOR_RANGE(i, SINCE(search->outlines, 0)) check_markings(search, search->outlines.items[i]);
}

static void check_border(Audit *audit, Element border) {
  Document *document = audit->document;
  uint32_t count = count_children(document, border, "cornerReference");
  bool is_complete = attribute_is(document, border, "useCompleteOutline", "true");
  // ASAM's own examples leave the attribute out where they list corners.
  bool is_partial = attribute_is(document, border, "useCompleteOutline", "false") || (count && !is_complete);
  if (is_complete && count)
    REPORT(audit, COMPLETE_BORDER, border, "The border follows its whole outline, but also refers to corners.");
  if (is_partial && count < 2)
    REPORT(audit, PARTIAL_BORDER, border,
           "The border follows part of its outline, but refers to fewer than two corners.");
}

void audit_objects(Audit *audit) {
  Document *document = audit->document;
  bool is_wanted = false;
  for (AsamRule rule = OBJECT_ORIENTATION; rule <= PARTIAL_BORDER; rule++) is_wanted |= audit->rules[rule] != NULL;
  if (!is_wanted) return;
  Search search = {audit};
  FOR_CHILDREN(road, document, ROOT, "road") {
    FOR_CHILDREN(object, document, first_child(document, road, "objects"), "object") {
      check_attributes(audit, object);
      check_parts(audit, object);
      check_outlines(&search, object);
      FOR_CHILDREN(polyline, document, first_child(document, object, "skeleton"), "polyline")
      check_points(audit, polyline, &POLYLINE);
      FOR_CHILDREN(border, document, first_child(document, object, "borders"), "border") check_border(audit, border);
    }
  }
  free(search.outlines.items);
  free(search.corner_ids.items);
}
