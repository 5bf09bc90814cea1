// Reads attributes as texts, numbers and choices. reader.h declares these functions.
#include "scenario/read/values.h"

#define MAX_NUMBER 1e12 // A larger number, infinity included, counts as this, so that no product of a few overflows.

const char *read_raw(Reader *reader, const Tag *tag, const char *name) {
  const TagAttribute *attribute = find_attribute(reader->files, tag, name);
  if (!attribute) return NULL;
  reader->read_attributes[attribute - reader->files->attributes.items] = true;
  return text_chars(&reader->files->texts, attribute->value);
}

bool is_written(const Reader *reader, const Tag *tag, const char *name) {
  const TagAttribute *attribute = find_attribute(reader->files, tag, name);
  return attribute && attribute->value;
}

// Marks an empty attribute as read too.
static bool is_given(Reader *reader, const Tag *tag, const char *name) {
  const char *raw = read_raw(reader, tag, name);
  return raw && *raw;
}

static const char *required_raw(Reader *reader, const Tag *tag, const char *name) {
  const char *raw = read_raw(reader, tag, name);
  if (tag && !raw) REFUSE(reader, tag, "<%.60s> needs the attribute %s.", tag_name(reader->files, tag), name);
  return raw;
}

Value read_value(Reader *reader, const Tag *tag, const char *name) {
  const char *raw = required_raw(reader, tag, name);
  return raw ? resolve_value(reader, tag, raw) : (Value){0, NAN};
}

Text read_text(Reader *reader, const Tag *tag, const char *name) { return read_value(reader, tag, name).text; }

Text optional_text(Reader *reader, const Tag *tag, const char *name) {
  return is_given(reader, tag, name) ? read_text(reader, tag, name) : 0;
}

Text read_name(Reader *reader, const Tag *tag, const char *name) {
  const char *raw = required_raw(reader, tag, name);
  return raw ? text_intern(reader->error, &reader->script->texts, slice_of(raw + (*raw == '$'))) : 0;
}

static void refuse_value(Reader *reader, const Tag *tag, const char *name, Value value, const char *wanted) {
  if (tag)
    REFUSE(reader, tag, "The attribute %s of <%.60s> must be %s, and not \"%.60s\".", name,
           tag_name(reader->files, tag), wanted, script_text(reader->script, value.text));
}

static double checked_number(Reader *reader, const Tag *tag, const char *name, double least, bool is_whole) {
  Value value = read_value(reader, tag, name);
  double number = clamp(value.number, -MAX_NUMBER, MAX_NUMBER);
  if (value.number >= least && (!is_whole || (number == floor(number) && fabs(number) < INT32_MAX))) return number;
  refuse_value(reader, tag, name, value, is_whole ? "a whole number" : least < 0 ? "a number" : "0 or more");
  return 0;
}

double read_number(Reader *reader, const Tag *tag, const char *name) {
  return checked_number(reader, tag, name, -INFINITY, false);
}

double read_size(Reader *reader, const Tag *tag, const char *name) {
  return checked_number(reader, tag, name, 0, false);
}

int32_t read_integer(Reader *reader, const Tag *tag, const char *name) {
  return (int32_t)checked_number(reader, tag, name, -INFINITY, true);
}

double optional_number(Reader *reader, const Tag *tag, const char *name, double fallback) {
  return is_given(reader, tag, name) ? read_number(reader, tag, name) : fallback;
}

double optional_size(Reader *reader, const Tag *tag, const char *name, double fallback) {
  return is_given(reader, tag, name) ? read_size(reader, tag, name) : fallback;
}

bool optional_boolean(Reader *reader, const Tag *tag, const char *name, bool fallback) {
  if (!is_given(reader, tag, name)) return fallback;
  Value value = read_value(reader, tag, name);
  if (value.number != 0 && value.number != 1) refuse_value(reader, tag, name, value, "true or false");
  return value.number == 1;
}

int read_choice(Reader *reader, const Tag *tag, const char *name, const char *words, int fallback) {
  if (fallback != REQUIRED && !is_given(reader, tag, name)) return fallback;
  Value value = read_value(reader, tag, name);
  int place = place_among(slice_of(script_text(reader->script, value.text)), words, true);
  if (tag && place < 0)
    REFUSE(reader, tag, "The attribute %s of <%.60s> cannot be \"%.60s\". It is one of: %s", name,
           tag_name(reader->files, tag), script_text(reader->script, value.text), words);
  return place < 0 ? 0 : place;
}
