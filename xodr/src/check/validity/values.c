#include "check/validity/values.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "check/validity/spelling.h"
#include "document/staging.h"

enum { MAX_REPAIRED_BYTES = 64, DIGITS_IN_GROUP = 3 };

// The upper half of a digit's byte is 3, and stays so when 6 is added.
static bool are_eight_digits(const char *at) {
  const uint64_t each = UINT64_C(0x0101010101010101), upper = 0xF0 * each;
  uint64_t bytes;
  memcpy(&bytes, at, sizeof bytes);
  return (bytes & upper) == '0' * each && ((bytes + 6 * each) & upper) == '0' * each;
}

static inline const char *past_digits(const char *at, const char *end) {
  while (end - at >= 8 && are_eight_digits(at)) at += 8;
  while (at < end && (unsigned char)(*at - '0') <= 9) at++;
  return at;
}

static const char *past_sign(const char *at, const char *end) { return at + (at < end && (*at == '+' || *at == '-')); }

double integer_of(Slice text) {
  text = slice_trim(text);
  const char *end = slice_end(text), *at = past_sign(text.chars, end);
  if (at == end || past_digits(at, end) != end) return NAN;
  double value = 0;
  for (; at < end; at++) value = value * 10 + (*at - '0');
  return *text.chars == '-' ? 0 - value : value;
}

// Tells whether the text is a double of XML Schema.
static bool is_number(Slice text) {
  const char *end = slice_end(text), *first = past_sign(text.chars, end), *at = past_digits(first, end);
  bool has_point = at < end && *at == '.';
  if (has_point) at = past_digits(at + 1, end);
  if (at == first + has_point)
    return slice_equals(text, "INF") || slice_equals(text, "-INF") || slice_equals(text, "NaN");
  if (at == end) return true;
  const char *exponent = past_sign(at + 1, end);
  return (*at == 'e' || *at == 'E') && exponent < end && past_digits(exponent, end) == end;
}

// Returns -1, 0 or 1 for a number, or NaN. This is much quicker than reading its value.
static double sign_of(Slice number) {
  if (*number.chars == 'N') return NAN;
  const char *end = slice_end(number), *at = past_sign(number.chars, end);
  while (at < end && (*at == '0' || *at == '.')) at++;
  return at == end || *at == 'e' || *at == 'E' ? 0 : *number.chars == '-' ? -1 : 1;
}

static bool is_country_code(const Schema *schema, Slice text) {
  for (size_t i = 0; i < text.length; i++) {
    if (text.chars[i] < 'A' || text.chars[i] > 'Z') return false;
  }
  return text.length == 3 || (text.length == 2 && schema->minor > 5);
}

static bool is_of_kind(const Schema *schema, const TypeRow *type, Slice value) {
  if (type->kind == VALUE_WORD) return false;
  if (type->kind == VALUE_COUNTRY) return is_country_code(schema, value);
  if (type->kind == VALUE_INTEGER) {
    double integer = integer_of(value);
    return integer >= type->least && integer <= type->most;
  }
  if (value.length && (is_xml_space(*value.chars) || is_xml_space(slice_end(value)[-1]))) value = slice_trim(value);
  if (!is_number(value)) return false;
  double number = NAN;
  switch (type->kind) {
  case VALUE_SIZE: return sign_of(value) >= 0;
  case VALUE_POSITIVE: return sign_of(value) > 0;
  case VALUE_FRACTION: return number_parse(value, &number) == NUMBER_CLEAN && number >= 0 && number <= 1;
  case VALUE_HUNDREDTHS:
    return value.length == strlen("1.00") && past_digits(value.chars, slice_end(value)) == value.chars + 1 &&
           value.chars[1] == '.' && past_digits(value.chars + 2, slice_end(value)) == slice_end(value);
  default: return true;
  }
}

static bool is_valid(const Schema *schema, uint32_t type, Slice value) {
  return is_of_kind(schema, &TYPE_ROWS[type], value) || find_term(schema, schema->words.items[type].own, value);
}

// Says what a kind of value is, to follow "must be".
static NameList describe(const Schema *schema, const TypeRow *type) {
  static const char *const KINDS[] = {[VALUE_NUMBER] = "a number",
                                      [VALUE_SIZE] = "a number that is not negative",
                                      [VALUE_POSITIVE] = "a number greater than zero",
                                      [VALUE_FRACTION] = "a number between 0 and 1",
                                      [VALUE_HUNDREDTHS] = "a number with one digit and two decimals",
                                      [VALUE_COUNTRY] = "a country code of two or three capitals"};
  NameList out = {""};
  size_t size = sizeof out.text;
  if (type->kind == VALUE_COUNTRY && schema->minor == 5)
    (void)snprintf(out.text, size, "a country code of three capitals");
  else if (type->kind != VALUE_INTEGER) (void)snprintf(out.text, size, "%s", KINDS[type->kind]);
  else if (type->least == type->most) (void)snprintf(out.text, size, "%.0f", type->least);
  else if (isfinite(type->least) && isfinite(type->most))
    (void)snprintf(out.text, size, "an integer that fits 32 bits");
  else if (isfinite(type->least)) (void)snprintf(out.text, size, "an integer from %.0f up", type->least);
  else if (isfinite(type->most)) (void)snprintf(out.text, size, "an integer from %.0f down", type->most);
  else (void)snprintf(out.text, size, "an integer");
  return out;
}

// A comma before the last three digits, as in 1,500, may set off thousands.
static bool may_group_digits(Slice value, const char *comma) {
  const char *end = slice_end(value), *first = past_sign(value.chars, end);
  return comma > first && comma - first <= DIGITS_IN_GROUP && *first != '0' && end - comma == DIGITS_IN_GROUP + 1 &&
         past_digits(comma + 1, end) == end;
}

// Writes the one valid value that can have been meant, if there is one.
static bool find_repair(const Schema *schema, uint32_t type, Slice value, char out[MAX_REPAIRED_BYTES]) {
  value = slice_trim(value);
  if (!value.length || value.length >= MAX_REPAIRED_BYTES) return false;
  memcpy(out, value.chars, value.length);
  out[value.length] = 0;
  FOR_RANGE(i, schema->words.items[type].own) {
    Slice word = term_at(schema, i)->name;
    if (are_alike(word, value)) return memcpy(out, word.chars, word.length);
  }
  const char *comma = memchr(value.chars, ',', value.length);
  if (comma && !may_group_digits(value, comma)) out[comma - value.chars] = '.';
  for (char *at = out; *at && TYPE_ROWS[type].kind == VALUE_COUNTRY; at++) {
    if (*at >= 'a' && *at <= 'z') *at = (char)(*at - 'a' + 'A');
  }
  return is_valid(schema, type, slice_of(out));
}

void check_value(Schema *schema, Element element, const Term *attribute, Slice raw) {
  const TypeRow *type = &TYPE_ROWS[attribute->target];
  if (type->kind == VALUE_TEXT || is_valid(schema, attribute->target, raw)) return;
  if (schema->is_early && type->kind != VALUE_NUMBER) return;
  Slice value = decoded_value(schema->document, raw);
  if (is_valid(schema, attribute->target, value)) return;
  Terms words = schema->words.items[attribute->target];
  char name[MAX_REPAIRED_BYTES], repair[MAX_REPAIRED_BYTES];
  (void)snprintf(name, sizeof name, "%.*s", SHOWN(attribute->name));
  const char *tag = name_of(schema->document, element);
  uint32_t other = version_with(schema, words, value);
  const Term *likely = likely_term(schema, words.own, value);
  if (find_repair(schema, attribute->target, value, repair)) {
    REPORT(schema, element, "The attribute %s of <%s> is \"%.*s\", which must be written \"%s\".", name, tag,
           SHOWN(value), repair);
    if (offer_fix(schema->check)) stage_attribute(schema->document, element, name, repair);
  } else if (other) {
    REPORT(schema, element, "The attribute %s of <%s> is \"%.*s\", which OpenDRIVE 1.%u has, but this file is 1.%u.",
           name, tag, SHOWN(value), other, schema->minor);
  } else if (likely) {
    REPORT(schema, element, "The attribute %s of <%s> is \"%.*s\", which is probably a slip for \"%.*s\".", name, tag,
           SHOWN(value), SHOWN(likely->name));
  } else if (type->kind == VALUE_WORD) {
    REPORT(schema, element, "The attribute %s of <%s> is \"%.*s\", but must be one of these: %s.", name, tag,
           SHOWN(value), list_names(schema, words.own).text);
  } else if (words.own.count) {
    REPORT(schema, element, "The attribute %s of <%s> is \"%.*s\", but must be %s, or one of these: %s.", name, tag,
           SHOWN(value), describe(schema, type).text, list_names(schema, words.own).text);
  } else {
    REPORT(schema, element, "The attribute %s of <%s> is \"%.*s\", but must be %s.", name, tag, SHOWN(value),
           describe(schema, type).text);
  }
}
