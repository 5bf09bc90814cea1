#include "base/number.h"
#include "model/vocabulary.h"
#include "parse/reader.h"

// Nothing in a road map is larger than this, and products of such numbers stay finite, as floats too.
#define MAX_NUMBER 1e9
// No object, sign or mark is larger than this, in metres.
#define MAX_SIZE 1e5
// Producers round s to about this, in metres.
#define ROUNDING 1e-4
// A message quotes only this many bytes of a value.
enum { MAX_QUOTED = 40 };

// Returns the precision to use with "%.*s".
static int quoted_length(Slice value) { return value.length < MAX_QUOTED ? (int)value.length : MAX_QUOTED; }

Slice attribute(Reader *reader, Name name) {
  const char *wanted = reader->names[name];
  const char *const *entry = reader->attributes;
  uint64_t bit = 1;
  for (int left = reader->attribute_count; left; left--, entry += ATTRIBUTE_POINTERS, bit <<= 1) {
    if (entry[ATTRIBUTE_NAME] != wanted) continue;
    reader->read_attributes |= bit;
    return sax_value(entry);
  }
  return (Slice){0};
}

void pass_over(Reader *reader, const Name *names) {
  for (; *names; names++) attribute(reader, *names);
}

Name spelling(Reader *reader, Name name, Name other) { return attribute(reader, name).length ? name : other; }

bool extend_list(Reader *reader, Range *list, uint32_t end) {
  if (!list->count) list->first = end;
  if (range_end(*list) == end) {
    list->count++;
    return true;
  }
  report_habit(reader->reporter, UNREAD_ELEMENT, NULL, here(reader),
               "<%s> stands apart from the others of its parent, and is not read.", element_name(reader));
  reader->skips_children = true;
  return false;
}

Text text_attribute(Reader *reader, Name name) {
  return text_intern(reader->error, &reader->map->texts, attribute(reader, name));
}

Text trimmed_attribute(Reader *reader, Name name) {
  return text_intern(reader->error, &reader->map->texts, slice_trim(attribute(reader, name)));
}

Text word_attribute(Reader *reader, Name name, const char *const *words) {
  Slice value = slice_trim(attribute(reader, name));
  uint32_t index = find_word(words, value);
  return text_intern(reader->error, &reader->map->texts, index == NONE ? value : slice_of(words[index]));
}

static void report_unknown(Reader *reader, Name name, Slice value, const char *instead) {
  report_habit(reader->reporter, UNKNOWN_VALUE, reader->names[name], here(reader),
               "<%s> has %s=\"%.*s\", which the standard does not define. It is read as \"%s\".", element_name(reader),
               reader->names[name], quoted_length(value), value.chars, instead);
}

uint32_t enum_attribute(Reader *reader, Name name, const char *const *words, uint32_t fallback) {
  Slice value = slice_trim(attribute(reader, name));
  if (!value.length) return fallback;
  uint32_t index = find_word(words, value);
  if (index != NONE) return index;
  report_unknown(reader, name, value, words[fallback] ? words[fallback] : "");
  return fallback;
}

bool flag_attribute(Reader *reader, Name name, bool fallback) {
  // Every word for true has an odd index.
  static const char *const FLAGS[] = {"false", "true", "no", "yes", "0", "1", NULL};
  return enum_attribute(reader, name, FLAGS, fallback) % 2;
}

int8_t sign_attribute(Reader *reader, Name name) {
  static const char *const WORDS[] = {"none", "+", "-", NULL};
  static const int8_t SIGNS[] = {0, 1, -1};
  return SIGNS[enum_attribute(reader, name, WORDS, 0)];
}

Layer layer_attribute(Reader *reader, Name name) {
  static const char *const LAYERS[] = {"permanent", "temporary", NULL};
  return enum_attribute(reader, name, LAYERS, LAYER_UNSTATED);
}

uint8_t color_attribute(Reader *reader, Name name, uint8_t fallback) {
  if (slice_is(slice_trim(attribute(reader, name)), "standard")) return COLOR_WHITE;
  return (uint8_t)enum_attribute(reader, name, MARK_COLORS, fallback);
}

static double parse_number(Reader *reader, Name name, Slice text, double fallback) {
  double value = 0;
  NumberKind kind = number_parse(text, &value);
  if (kind == NUMBER_INVALID || fabs(value) > MAX_NUMBER) {
    report_habit(reader->reporter, INVALID_NUMBER, reader->names[name], here(reader),
                 "<%s> has %s=\"%.*s\", which is not a usable number. It is treated as absent.", element_name(reader),
                 reader->names[name], quoted_length(text), text.chars);
    return fallback;
  }
  if (kind == NUMBER_ODD) {
    report_habit(reader->reporter, ODD_NUMBER, NULL, here(reader),
                 "<%s> has %s=\"%.*s\", which is not a legal number. It is read as %.10g.", element_name(reader),
                 reader->names[name], quoted_length(text), text.chars, value);
  }
  return value;
}

double number_attribute(Reader *reader, Name name, double fallback) {
  Slice text = attribute(reader, name);
  return text.length ? parse_number(reader, name, text, fallback) : fallback;
}

double required_attribute(Reader *reader, Name name) {
  Slice text = attribute(reader, name);
  if (text.length) return parse_number(reader, name, text, 0);
  report_habit(reader->reporter, MISSING_ATTRIBUTE, element_name(reader), here(reader),
               "<%s> has no %s. It is read as 0.", element_name(reader), reader->names[name]);
  return 0;
}

double size_attribute(Reader *reader, Name name) {
  double size = number_attribute(reader, name, NAN);
  if (size > MAX_SIZE) {
    report(reader->reporter, VALUE_OUT_OF_RANGE, here(reader), "<%s> has a %s of %g m. It is treated as absent.",
           element_name(reader), reader->names[name], size);
  }
  return size >= 0 && size <= MAX_SIZE ? size : NAN;
}

int32_t integer_attribute(Reader *reader, Name name, int32_t fallback) {
  return (int32_t)rint(number_attribute(reader, name, fallback));
}

double speed_attributes(Reader *reader) {
  static const char *const UNITS[] = {"m/s", "km/h", "mph", "kmh", "kph", NULL};
  Slice max = slice_trim(attribute(reader, N_max));
  attribute(reader, N_unit); // A word in place of a number needs none.
  if (slice_is(max, "no limit")) return INFINITY;
  if (slice_is(max, "undefined")) return NAN;
  double speed = number_attribute(reader, N_max, NAN) *
                 metres_per_second(slice_of(UNITS[enum_attribute(reader, N_unit, UNITS, 0)]));
  return speed >= 0 ? speed : NAN;
}

double position_attribute(Reader *reader, Name name, double base) {
  double offset = required_attribute(reader, name), s = base + offset;
  reader->s = s;
  if (offset < -ROUNDING) {
    report(reader->reporter, RECORD_OUT_OF_RANGE, here(reader), "<%s> has a negative %s of %g.", element_name(reader),
           reader->names[name], offset);
  } else if (reader->records.road.length > 0 && s > reader->records.road.length + ROUNDING) {
    report(reader->reporter, RECORD_OUT_OF_RANGE, here(reader), "<%s> lies %.4g m past the end of its road.",
           element_name(reader), s - reader->records.road.length);
  }
  return s;
}

double start_attribute(Reader *reader, Name name, double base) {
  double s = position_attribute(reader, name, base), before = reader->last_record[reader->element].s;
  if (reader->last_record[reader->element].parent_serial == reader->parent_serial && s < before - ROUNDING) {
    report(reader->reporter, UNSORTED_RECORDS, here(reader),
           "<%s> at s = %g follows one at s = %g. They are read in order of s.", element_name(reader), s, before);
  }
  reader->last_record[reader->element].parent_serial = reader->parent_serial;
  reader->last_record[reader->element].s = s;
  return s;
}

Cubic cubic_attributes(Reader *reader, double start) {
  Cubic cubic = {.s = start, .a = required_attribute(reader, N_a)};
  cubic.b = number_attribute(reader, N_b, 0);
  cubic.c = number_attribute(reader, N_c, 0);
  cubic.d = number_attribute(reader, N_d, 0);
  return cubic;
}
