// The handlers of elements share this state: the map being built, the open elements, and the current attributes.
#pragma once

#include "parse/names.h"
#include "parse/records.h"
#include "xml/sax.h"

typedef struct Reader Reader;

// A rule says how to read one element. Any member but the name may be NULL. A list of rules ends with NO_NAME.
typedef struct Rule {
  Name name;
  void (*open)(Reader *reader);
  const struct Rule *children;
  void (*close)(Reader *reader);
} Rule;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): There is only one, so it is ordered for reading.
struct Reader {
  Map *map;
  Reporter *reporter;
  xodr_error *error;
  bool wants_temporary_layer;
  Sax sax;
  Records records;
  const RecordSink *sink;

  // These describe the current element.
  const char *names[NAME_COUNT];
  const char *const *attributes; // They are laid out as in SaxTag.
  int attribute_count;
  uint64_t read_attributes; // This has a bit for each of the first 64 that has been asked for.
  Name element;
  uint32_t line;
  uint32_t parent_serial; // This number differs for each parent element.
  bool skips_children; // An `open` handler may set this, and `close` is then not called.
  // The latest record of each kind is kept to check the order of the next one.
  struct {
    uint32_t parent_serial;
    double s;
  } last_record[NAME_COUNT];
  double s; // This is the latest s that was read, which gives diagnostics a place.

  // These are the open elements. Their ranges hold only a start until they close.
  Curve curve;
  bool has_curve_kind;
  DraftSection section;
  Lane lane;
  Side side;
  RoadMark mark;
  double mark_type_width; // This is 0 unless the mark's <type> has a width.
  bool in_explicit_lines, in_temporary_layer, allows_access;
  StripSurface strip_surface;
  Strip *strip;
  Range *profile;
  Junction junction;
  Connection connection;
  ElevationGrid grid;
  bool has_grid_line; // The junction has a reference line, which its grid needs.
  Platform platform;
  Controller controller;
  Object object;
  Outline outline;
  bool in_outline;
  Corner corner;
  Marking marking;
  uint32_t signal; // This is the index of the open <signal>, or of the open <sign> on its board.
  Range *semantics; // This is the list that the open <semantics> adds to.
  Use use;

  ARRAY(char) characters; // The text of an element gathers here.
  TextPool road_ids;
  uint32_t roads_seen, plan_views_seen;
  double repeat_count;
};

static inline Place here(const Reader *reader) { return (Place){reader->line, reader->records.road.id, reader->s, 0}; }
static inline const char *element_name(const Reader *reader) { return reader->names[reader->element]; }

static inline bool has_unread_attributes(const Reader *reader) {
  return reader->attribute_count >= 64 || reader->read_attributes < ((uint64_t)1 << reader->attribute_count) - 1;
}

// ---- These read an attribute of the current element, and report what is wrong with it.

// Returns the value as it is written. Its `chars` is NULL if the attribute is absent.
Slice attribute(Reader *reader, Name name);
// Keeps attributes from being reported as unread, where they add nothing to what is read. The list ends with NO_NAME.
void pass_over(Reader *reader, const Name *names);
// Returns `name` unless it is absent, and then the other spelling that files use for it.
Name spelling(Reader *reader, Name name, Name other);
Text text_attribute(Reader *reader, Name name);
Text trimmed_attribute(Reader *reader, Name name);
// Takes the standard's spelling where the value is one of `words`, and keeps any other.
Text word_attribute(Reader *reader, Name name, const char *const *words);
// Returns the value's index in `words`, or the fallback if it is absent or unknown.
uint32_t enum_attribute(Reader *reader, Name name, const char *const *words, uint32_t fallback);
bool flag_attribute(Reader *reader, Name name, bool fallback);
double number_attribute(Reader *reader, Name name, double fallback);
// Reports an absent number, and then returns 0.
double required_attribute(Reader *reader, Name name);
// Returns a size in metres, or NaN if it is absent, negative or absurd.
double size_attribute(Reader *reader, Name name);
int32_t integer_attribute(Reader *reader, Name name, int32_t fallback);
// Reads `max` and `unit` as m/s. It returns infinity for no limit, and NaN for an undefined one.
double speed_attributes(Reader *reader);
// Returns 1 for "+", -1 for "-", and otherwise 0.
int8_t sign_attribute(Reader *reader, Name name);
Layer layer_attribute(Reader *reader, Name name);
uint8_t color_attribute(Reader *reader, Name name, uint8_t fallback);

// Returns the road's s at which something stands, which is `base` plus the attribute. It reports one outside the road.
double position_attribute(Reader *reader, Name name, double base);
// Does the same for the start of a record, and also checks its order among the records of its kind.
double start_attribute(Reader *reader, Name name, double base);
Cubic cubic_attributes(Reader *reader, double start);

// ---- These are the rules for each part of the file.

extern const Rule ROOT_RULES[], HEADER_RULES[], ROAD_RULES[], CURVE_RULES[], LANES_RULES[], MARK_RULES[],
    OBJECTS_RULES[], OUTLINE_RULES[], OUTLINES_RULES[], MARKINGS_RULES[], BORDERS_RULES[], SKELETON_RULES[],
    SIGNALS_RULES[], VALIDITY_RULES[], SEMANTICS_RULES[], JUNCTION_RULES[], JUNCTION_GROUP_RULES[], RAILROAD_RULES[],
    STATION_RULES[];

void read_header(Reader *reader);
void open_text(Reader *reader);
// Returns the text since open_text, without the spaces around it. It lasts until the next such call.
Slice close_text(Reader *reader);
void close_geo_reference(Reader *reader);
void open_junction(Reader *reader);
void close_junction(Reader *reader);
void open_junction_group(Reader *reader);
void open_station(Reader *reader);
// Reads an element that names a member of its parent by id, into the map's references.
void read_member(Reader *reader);
RoadStretch stretch_attributes(Reader *reader, Name road);
void open_mark(Reader *reader);
void close_mark(Reader *reader);
void open_outline(Reader *reader);
void close_outline(Reader *reader);
void open_road(Reader *reader);
void close_road(Reader *reader);
void open_lanes(Reader *reader);
void close_lanes(Reader *reader);
void read_validity(Reader *reader);
void open_use(Reader *reader);

// Points to the open element's record, which is the last of its array.
#define LAST(array) (&(array).items[(array).count - 1])

// Counts the item that is about to be pushed at `end` into a list. Returns false, and reports it, if the items of
// another list have come between.
bool extend_list(Reader *reader, Range *list, uint32_t end);
