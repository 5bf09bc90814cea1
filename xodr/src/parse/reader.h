// What the element handlers share: the map being built, the open elements, and the current attributes.
#pragma once

#include "model/map.h"
#include "parse/names.h"

typedef struct Reader Reader;

// How to read one element. A list of rules ends with NO_NAME. Any of the three may be NULL.
typedef struct Rule {
  Name name;
  void (*open)(Reader *reader);
  const struct Rule *children;
  void (*close)(Reader *reader);
} Rule;

// A section as written, before sorting, singleSide and layers are applied. Its lanes are in `draft_lanes`.
typedef struct {
  Section section;
  double length; // NaN unless it is temporary and says so
  bool is_single_side, has_side[2];
} DraftSection;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is only one, so it is ordered for reading
struct Reader {
  Map *map;
  Reporter *reporter;
  xodr_error *error;
  bool wants_temporary_layer;

  // The current element.
  const char *names[NAME_COUNT];
  const char *const *attributes; // five pointers each, as libxml2 gives them
  int attribute_count;
  Name element;
  uint32_t line;
  uint32_t parent_serial; // differs for each parent element
  bool skips_children; // an `open` handler may set this; `close` is then not called
  struct {
    uint32_t parent_serial;
    double s;
  } last_record[NAME_COUNT];
  double s; // the latest s, which gives diagnostics a place

  // Open elements. Their ranges hold a start until they close.
  Road road;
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
  uint32_t first_layer_section, first_lane_offset, first_object, first_signal, first_object_use;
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

  ARRAY(DraftSection) draft_sections;
  ARRAY(Lane) draft_lanes;
  ARRAY(struct ShapeRecord {
    double s;
    Cubic piece;
  })
  shape_records;
  ARRAY(char) characters;
  bool collects_characters;
  TextPool road_ids;
  uint32_t roads_seen, plan_views_seen;
  double network_length, repeat_count;
};

static inline Place here(const Reader *reader) { return (Place){reader->line, reader->road.id, reader->s, 0}; }
static inline const char *element_name(const Reader *reader) { return reader->names[reader->element]; }

// Sets the count of a range that was opened with only its start.
#define CLOSE_RANGE(range, array) ((range).count = (array).count - (range).first)

// ---- Attributes of the current element. Faults are reported here.

// `chars` is NULL where it is absent. Not trimmed.
Slice attribute(const Reader *reader, Name name);
Text text_attribute(Reader *reader, Name name);
Text trimmed_attribute(Reader *reader, Name name);
// Takes the standard's spelling where the value is one of `words`, and keeps any other.
Text word_attribute(Reader *reader, Name name, const char *const *words);
// The index in `words`, or the fallback.
uint32_t enum_attribute(Reader *reader, Name name, const char *const *words, uint32_t fallback);
bool flag_attribute(Reader *reader, Name name, bool fallback);
double number_attribute(Reader *reader, Name name, double fallback);
// Reports its absence, and then gives 0.
double required_attribute(Reader *reader, Name name);
// NaN where absent or negative.
double size_attribute(Reader *reader, Name name);
int32_t integer_attribute(Reader *reader, Name name, int32_t fallback);
// In m/s, as in LaneSpeed.
double speed_attributes(Reader *reader);
uint8_t color_attribute(Reader *reader, Name name, uint8_t fallback);

// The road's s at which something stands, `base` plus the attribute. Reports one outside the road.
double position_attribute(Reader *reader, Name name, double base);
// The same for a record, whose order among its kind is checked too.
double start_attribute(Reader *reader, Name name, double base);
Cubic cubic_attributes(Reader *reader, double start);

// ---- The rules for each part of the file.

extern const Rule ROOT_RULES[], ROAD_RULES[], CURVE_RULES[], LANES_RULES[], OBJECTS_RULES[], SIGNALS_RULES[],
    VALIDITY_RULES[];

void open_road(Reader *reader);
void close_road(Reader *reader);
void open_lanes(Reader *reader);
void close_lanes(Reader *reader);
void read_validity(Reader *reader);
void open_use(Reader *reader);
int8_t orientation_attribute(Reader *reader);
