// Adds and moves signals and objects.
#include "base/number.h"
#include "document/paths.h"
#include "edit/stretch.h"
#include "model/vocabulary.h"

enum { PROJECTION_STEPS = 8 };

typedef struct {
  Element road;
  double s, t;
} Spot;

static xodr_surface_point point_at(Document *document, const xodr_map *map, Spot spot) {
  xodr_surface_point point;
  double s = fmin(fmax(spot.s, 0), number_or_zero(document, spot.road, "length"));
  bool is_found = xodr_road_point(map, attribute_text(document, spot.road, "id"), s, spot.t, &point);
  return is_found ? point : (xodr_surface_point){{NAN, NAN, NAN}, NAN};
}

// A match lies on a lane, so its t is then extended to the point itself.
static Spot nearest_spot(Document *document, double x, double y) {
  const xodr_map *map = require_map(document);
  xodr_query query = xodr_query_at(x, y);
  query.max_distance = INFINITY;
  xodr_match match;
  xodr_lane lane;
  if (!map || !xodr_locate(map, &query, &match, 1) || !xodr_get_lane(map, match.key, &lane)) {
    REJECT(document, "No road lies near (%g, %g).", x, y);
    return (Spot){NONE};
  }
  Spot spot = {require_road(document, lane.road), match.s, match.t};
  for (int step = 0; step < PROJECTION_STEPS; step++) {
    xodr_surface_point at = point_at(document, map, spot);
    spot.t += (y - at.position.y) * cos(at.heading) - (x - at.position.x) * sin(at.heading);
  }
  return spot;
}

static Spot require_spot(Document *document, const xodr_destination *place) {
  if (!is_given(place->road)) return nearest_spot(document, place->x, place->y);
  Spot spot = {require_road(document, place->road), place->s, place->t};
  double length = number_or_zero(document, spot.road, "length");
  if (!(spot.s >= 0 && spot.s <= length + SAME_S))
    REJECT(document, "Road \"%.60s\" is %g m long, and has no s = %g m.", place->road, length, spot.s);
  return spot;
}

static const char *list_name(IdKind kind) { return kind == ID_SIGNAL ? "signals" : "objects"; }
static const char *item_name(IdKind kind) { return kind == ID_SIGNAL ? "signal" : "object"; }

static Element last_item(const Document *document, Element road, IdKind kind) {
  return last_child(document, first_child(document, road, list_name(kind)), item_name(kind));
}

// Some readers keep signals and objects in one table, so the id is free among both.
static double free_id(Document *document) {
  static const double MAX_ID = 2e9;
  double id = 1;
  FOR_INNER(inner, document, ROOT) {
    if (!is_named(document, parent_of(document, inner), "signals") &&
        !is_named(document, parent_of(document, inner), "objects"))
      continue;
    double taken = attribute_number(document, inner, "id");
    if (taken < MAX_ID) id = fmax(id, floor(taken) + 1);
  }
  return id;
}

static void check_attribute(Document *document, IdKind kind, xodr_attribute attribute) {
  static const char *const NUMBERS[] = {"zOffset", "hOffset", "hdg", "pitch", "roll", "value", NULL};
  static const char *const SIZES[] = {"height", "width", "length", "radius", "validLength", NULL};
  const char *name = attribute.name;
  if (strcmp(name, "s") == 0 || strcmp(name, "t") == 0)
    REJECT(document, "The place gives s and t, and the attributes may not.");
  if (strcmp(name, "dynamic") == 0) require_word(document, WORDS_DYNAMIC, attribute.value);
  if (strcmp(name, "orientation") == 0) require_word(document, WORDS_ORIENTATION, attribute.value);
  if (strcmp(name, "id") == 0 &&
      (!*attribute.value || find_id(document, kind, document_intern(document, slice_of(attribute.value))) != NONE))
    REFUSE(document, "The id \"%.60s\" is not free.", attribute.value);
  bool is_size = find_word(SIZES, slice_of(name)) != NONE;
  double value = NAN;
  number_parse(slice_of(attribute.value), &value);
  if ((is_size || find_word(NUMBERS, slice_of(name)) != NONE) &&
      (!isfinite(value) || strchr(attribute.value, ',') || (is_size && value < 0)))
    REJECT(document, "OpenDRIVE has no value \"%.60s\" for this %s.", attribute.value, name);
}

// Only version 1.5 requires the sizes and angles. They are those of a common sign, and of a post.
static const Setting *required_settings(Document *document, IdKind kind) {
  static const Setting SIGNAL[] = {{"height", "0.6"}, {"width", "0.6"}, {"dynamic", "no"}, {"orientation", "+"},
                                   {"zOffset", "2"},  {"type", "-1"},   {"subtype", "-1"}, {0}};
  static const Setting OBJECT[] = {{"dynamic", "no"},       {"validLength", "0"}, {"hdg", "0"},
                                   {"pitch", "0"},          {"roll", "0"},        {"height", "1"},
                                   {"orientation", "none"}, {"zOffset", "0"},     {0}};
  enum { SIGNAL_EXTRAS = 2, OBJECT_EXTRAS = 6 };
  bool needs_all = minor_version(document) == 5;
  return kind == ID_SIGNAL ? &SIGNAL[needs_all ? 0 : SIGNAL_EXTRAS] : &OBJECT[needs_all ? 0 : OBJECT_EXTRAS];
}

static bool is_attribute_name(const char *name) {
  static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  return is_given(name) && strspn(name, LETTERS) == strlen(name);
}

static bool has_driving_lane(Document *document, Element section, const char *side) {
  FOR_CHILDREN(lane, document, first_child(document, section, side), "lane") {
    if (attribute_is(document, lane, "type", "driving")) return true;
  }
  return false;
}

// A signal addresses the traffic on its own side of the road, or on the other if its own has none.
static const char *orientation_at(Document *document, Spot spot) {
  Element section = section_at(document, spot.road, spot.s);
  bool has_left = has_driving_lane(document, section, "left");
  bool is_for_left = has_left == has_driving_lane(document, section, "right") ? spot.t > 0 : has_left;
  return is_for_left == attribute_is(document, spot.road, "rule", "LHT") ? "+" : "-";
}

static Element add_item(Document *document, IdKind kind, const xodr_destination *place,
                        const xodr_attribute *attributes, uint32_t count, xodr_error *error) {
  uint32_t mark = edit_begin(document);
  Spot spot = require_spot(document, place);
  for (uint32_t i = 0; i < count; i++) {
    if (is_attribute_name(attributes[i].name) && attributes[i].value) check_attribute(document, kind, attributes[i]);
    else REJECT(document, "\"%.60s\" is not a name for an attribute.", attributes[i].name ? attributes[i].name : "");
  }
  stage_listed(document, spot.road, list_name(kind), item_name(kind),
               SETTINGS({"id", NULL, free_id(document)}, {"s", NULL, spot.s}, {"t", NULL, spot.t}));
  Element item = edit_apply(document) ? last_item(document, spot.road, kind) : NONE;
  stage_settings(document, item, required_settings(document, kind));
  if (kind == ID_SIGNAL) stage_attribute(document, item, "orientation", orientation_at(document, spot));
  for (uint32_t i = 0; item != NONE && i < count; i++)
    stage_attribute(document, item, attributes[i].name, attributes[i].value);
  return edit_end(document, mark, error) ? item : NONE;
}

uint32_t xodr_add_signal(xodr_document *document, const xodr_destination *place, const xodr_attribute *attributes,
                         uint32_t attribute_count, xodr_error *error) {
  return add_item(document, ID_SIGNAL, place, attributes, attribute_count, error);
}

uint32_t xodr_add_object(xodr_document *document, const xodr_destination *place, const xodr_attribute *attributes,
                         uint32_t attribute_count, xodr_error *error) {
  return add_item(document, ID_OBJECT, place, attributes, attribute_count, error);
}

static void shift(Document *document, Element element, const char *name, double by) {
  double value = attribute_number(document, element, name);
  if (isfinite(value)) stage_number(document, element, name, value + by);
}

static void shift_on_road(Document *document, Element part, Spot from, Spot to) {
  double s = attribute_number(document, part, "s") + to.s - from.s;
  if (s < -SAME_S ||
      (to.s > from.s || to.road != from.road ? s > number_or_zero(document, to.road, "length") + SAME_S : false))
    REFUSE(document, "The <%s> in line %u would lie beyond the end of the road.", name_of(document, part),
           span_of(document, part)->line);
  if (isfinite(s)) stage_number(document, part, "s", fmax(s, 0));
  static const char *const ACROSS[] = {"t", "tStart", "tEnd"};
  for (size_t i = 0; i < LENGTH_OF(ACROSS); i++) shift(document, part, ACROSS[i], to.t - from.t);
}

// Moves a position that is not given on the item's own road as far as the item moves on the map.
static void shift_on_map(Document *document, Element part, Spot from, Spot to) {
  const xodr_map *map = require_map(document);
  if (!map) return;
  xodr_surface_point old = point_at(document, map, from), new = point_at(document, map, to);
  double dx = new.position.x - old.position.x, dy = new.position.y - old.position.y;
  if (is_named(document, part, "positionInertial")) {
    shift(document, part, "x", dx);
    shift(document, part, "y", dy);
    shift(document, part, "z", new.position.z - old.position.z);
    shift(document, part, "hdg", new.heading - old.heading);
    return;
  }
  Spot own = {referred_to(document, ID_ROAD, part, "roadId"), number_or_zero(document, part, "s"),
              number_or_zero(document, part, "t")};
  if (own.road == NONE) return;
  xodr_surface_point stood = point_at(document, map, own);
  own = nearest_spot(document, stood.position.x + dx, stood.position.y + dy);
  stage_settings(
      document, part,
      SETTINGS({"roadId", attribute_text(document, own.road, "id")}, {"s", NULL, own.s}, {"t", NULL, own.t}));
  shift(document, part, "hOffset", stood.heading + new.heading - old.heading - point_at(document, map, own).heading);
}

// An item that names lanes must not silently lose them all.
static void check_validity(Document *document, Element item, Spot from, Spot to) {
  bool had_lane = false, has_lane = false;
  FOR_CHILDREN(validity, document, item, "validity") {
    double a = attribute_number(document, validity, "fromLane"), b = attribute_number(document, validity, "toLane");
    for (int is_new = 0; is_new < 2; is_new++) {
      Spot spot = is_new ? to : from;
      Element section = section_at(document, spot.road, spot.s);
      FOR_LANES(lane, document, section) {
        int32_t id = lane_id(document, lane);
        *(is_new ? &has_lane : &had_lane) |= id && id >= fmin(a, b) && id <= fmax(a, b);
      }
    }
  }
  if (had_lane && !has_lane)
    REFUSE(document, "The new place has none of the lanes that the element's <validity> names.");
}

static void stage_move(Document *document, Element item, Spot from, Spot to) {
  check_validity(document, item, from, to);
  stage_settings(document, item, SETTINGS({"s", NULL, to.s}, {"t", NULL, to.t}));
  FOR_INNER(part, document, item) {
    bool is_position = is_named(document, part, "positionRoad");
    bool is_on_own_road = is_position && referred_to(document, ID_ROAD, part, "roadId") == from.road;
    if (is_on_own_road) stage_attribute(document, part, "roadId", attribute_text(document, to.road, "id"));
    if (is_on_own_road || is_named(document, part, "repeat") || is_named(document, part, "cornerRoad") ||
        is_named(document, part, "vertexRoad"))
      shift_on_road(document, part, from, to);
    else if (is_position || is_named(document, part, "positionInertial")) shift_on_map(document, part, from, to);
  }
}

// Returns the item's new index.
static Element change_road(Document *document, Element item, Element road) {
  IdKind kind = is_named(document, item, "signal") ? ID_SIGNAL : ID_OBJECT;
  const char *id = attribute_text(document, road, "id");
  if (first_child(document, road, list_name(kind)) == NONE) {
    stage_new(document, road, list_name(kind), (const Setting[]){{0}});
    item += item > road;
  }
  if (!edit_apply(document)) return NONE;
  stage_child(document, first_child(document, require_road(document, id), list_name(kind)), source_of(document, item));
  stage_removal(document, item);
  return edit_apply(document) ? last_item(document, require_road(document, id), kind) : NONE;
}

uint32_t xodr_move_element(xodr_document *document, const char *path, const xodr_destination *place,
                           xodr_error *error) {
  uint32_t mark = edit_begin(document);
  Element item = require_path(document, path);
  Spot from = {enclosing(document, item, "road"), number_or_zero(document, item, "s"),
               number_or_zero(document, item, "t")};
  if (require(&document->error,
              from.road != NONE && (is_named(document, item, "signal") || is_named(document, item, "object")),
              "This edit needs a signal or an object.")) {
    Spot to = require_spot(document, place);
    if (!failed(&document->error)) stage_move(document, item, from, to);
    if (!failed(&document->error) && to.road != from.road) item = change_road(document, item, to.road);
  }
  return edit_end(document, mark, error) ? item : NONE;
}
