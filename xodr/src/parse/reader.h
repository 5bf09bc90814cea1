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
  bool in_explicit_lines, in_temporary_layer, allows_access;
  StripSurface strip_surface;
  Strip *strip;
  Range *profile;
  Junction junction;
  Connection connection;
  Controller controller;
  Object object;
  Outline outline;
  bool in_outline;
  Corner corner;
  Marking marking;
  Signal signal;
  Use use;

  ARRAY(char) characters; // The text of <geoReference> gathers here.
  TextPool road_ids;
  uint32_t roads_seen, plan_views_seen;
  double repeat_count;
};

static inline Place here(const Reader *reader) { return (Place){reader->line, reader->records.road.id, reader->s, 0}; }
static inline const char *element_name(const Reader *reader) { return reader->names[reader->element]; }

// ---- These read an attribute of the current element, and report what is wrong with it.

// Returns the value as it is written. Its `chars` is NULL if the attribute is absent.
Slice attribute(const Reader *reader, Name name);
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
uint8_t color_attribute(Reader *reader, Name name, uint8_t fallback);

// Returns the road's s at which something stands, which is `base` plus the attribute. It reports one outside the road.
double position_attribute(Reader *reader, Name name, double base);
// Does the same for the start of a record, and also checks its order among the records of its kind.
double start_attribute(Reader *reader, Name name, double base);
Cubic cubic_attributes(Reader *reader, double start);

// ---- These are the rules for each part of the file.

extern const Rule ROOT_RULES[], ROAD_RULES[], CURVE_RULES[], LANES_RULES[], OBJECTS_RULES[], SIGNALS_RULES[],
    VALIDITY_RULES[];

void open_road(Reader *reader);
void close_road(Reader *reader);
void open_lanes(Reader *reader);
void close_lanes(Reader *reader);
void read_validity(Reader *reader);
void open_use(Reader *reader);
int8_t orientation_attribute(Reader *reader);
