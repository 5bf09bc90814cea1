#include "scenario/read/values.h"

#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "scenario/read/expression.h"
#include "sim/digest.h"

enum { MAX_DIGITS = 17, MAX_JOINED = 1024 };
// An expression takes about this many of the reader's steps, and this many more for each of its characters.
enum { STEPS_FOR_AN_EXPRESSION = 50, STEPS_FOR_A_CHARACTER = 5 };

static Value value_of_text(Reader *reader, Slice text) {
  Value value = {text_intern(reader->error, &reader->script->texts, text), NAN};
  if (slice_is(text, "true") || slice_is(text, "false")) value.number = slice_is(text, "true");
  else if (slice_is(text, "inf") || slice_is(text, "+inf")) value.number = INFINITY;
  else if (slice_is(text, "-inf")) value.number = -INFINITY;
  // A comma may be a decimal point or stand between thousands, so no guess is made.
  else if (number_parse(text, &value.number) != NUMBER_CLEAN) value.number = NAN;
  return value;
}

Value value_of_number(Reader *reader, double number) {
  char text[2 * MAX_DIGITS];
  double again = NAN;
  for (int digits = MAX_DIGITS - 2; digits <= MAX_DIGITS && again != number; digits++) {
    (void)snprintf(text, sizeof text, "%.*g", digits, number + 0.0);
    (void)number_parse(slice_of(text), &again);
  }
  return (Value){text_intern(reader->error, &reader->script->texts, slice_of(text)), number};
}

static const Binding *find_binding(Reader *reader, Slice name) {
  Text text = text_find(&reader->script->texts, name);
  for (uint32_t i = reader->bindings.count; text && i-- > 0; reader->steps += i % 16 == 0) {
    if (reader->bindings.items[i].name == text) return &reader->bindings.items[i];
  }
  return NULL;
}

static bool find_number(void *reader, Slice name, double *number, bool *is_boolean) {
  const Binding *binding = find_binding(reader, name);
  if (binding) *number = binding->value.number;
  if (binding) *is_boolean = binding->is_boolean;
  return binding != NULL;
}

static void refuse_unknown(Reader *reader, const Tag *tag, Slice name) {
  REFUSE(reader, tag, "No parameter %.*s is declared before this.", (int)lesser((double)name.length, 60), name.chars);
}

// An expression of words, parameters and plus signs alone joins them into one text. Returns false for any other.
static bool join_texts(Reader *reader, Slice expression, Value *out) {
  char joined[MAX_JOINED];
  size_t length = 0;
  for (const char *at = expression.chars, *end = at + expression.length; at < end; at++) {
    const char *plus = memchr(at, '+', (size_t)(end - at));
    Slice part = slice_trim((Slice){at, (size_t)((plus ? plus : end) - at)});
    at = plus ? plus : end - 1;
    if (slice_starts_with(part, "$")) {
      const Binding *binding = find_binding(reader, (Slice){part.chars + 1, part.length - 1});
      if (!binding) return false;
      part = slice_of(script_text(reader->script, binding->value.text));
    } else if (strcspn(part.chars, "$(*%") < part.length) {
      return false;
    }
    if (part.length > sizeof joined - length) return false;
    memcpy(joined + length, part.chars, part.length);
    length += part.length;
  }
  *out = value_of_text(reader, (Slice){joined, length});
  return true;
}

static Value value_of_expression(Reader *reader, const Tag *tag, Slice raw) {
  Value value = {0, NAN};
  if (!require_few(reader, tag, raw.length, MAX_EXPRESSION_LENGTH, "characters in an expression")) return value;
  if (!spend(reader, tag, STEPS_FOR_AN_EXPRESSION + STEPS_FOR_A_CHARACTER * (uint32_t)raw.length)) return value;
  Slice inner = {raw.chars + 2, raw.length - 2 - (raw.chars[raw.length - 1] == '}')};
  ExpressionResult result = evaluate_expression(inner, find_number, reader);
  int shown = (int)lesser((double)result.culprit.length, 30);
  if (!result.fault && inner.length + 3 != raw.length) result = (ExpressionResult){.fault = EXPRESSION_MALFORMED};
  if (!result.fault && result.is_boolean) return value_of_text(reader, slice_of(result.number != 0 ? "true" : "false"));
  if (!result.fault) return value_of_number(reader, result.number);
  if (result.fault == EXPRESSION_HAS_TEXT && join_texts(reader, inner, &value)) return value;
  if (result.fault == EXPRESSION_UNKNOWN_PARAMETER) refuse_unknown(reader, tag, result.culprit);
  else if (result.fault == EXPRESSION_TOO_DEEP)
    REFUSE_AS(reader, "limit-scenario", tag, "The expression %.80s is nested too deeply.", raw.chars);
  else if (result.fault == EXPRESSION_NOT_FINITE)
    REFUSE(reader, tag, "The expression %.120s has no finite value.", raw.chars);
  else if (result.fault == EXPRESSION_HAS_TEXT)
    REFUSE(reader, tag, "In the expression %.120s, %.*s is neither a number nor a function.", raw.chars, shown,
           result.culprit.chars);
  else if (!shown) REFUSE(reader, tag, "The expression %.120s is incomplete.", raw.chars);
  else
    REFUSE(reader, tag, "The expression %.120s cannot be read from \"%.*s\" on.", raw.chars, shown,
           result.culprit.chars);
  return value;
}

Value resolve_value(Reader *reader, const Tag *tag, const char *raw) {
  Slice text = slice_of(raw);
  Value value = {0, NAN};
  if (!spend(reader, tag, (uint32_t)text.length / 4)) return value;
  if (raw[0] != '$') {
    value = value_of_text(reader, text);
  } else if (raw[1] == '{') {
    value = value_of_expression(reader, tag, text);
  } else {
    Slice name = {raw + 1, text.length - 1};
    const Binding *binding = find_binding(reader, name);
    if (binding) value = binding->value;
    else refuse_unknown(reader, tag, name);
  }
  // A long text is not digested again for each use of a parameter, so its place among the texts stands for it.
  DIGEST_NUMBERS(&reader->script->identity, value.text, or_else(value.number, 0));
  return value;
}

double seconds_of_date(const char *text) {
  enum { YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, PARTS };
  static const char *const ENDS[PARTS] = {"-", "-", "T ", ":", ":", "Z+-"};
  static const double LEAST[PARTS] = {0, 1, 1}, MOST[PARTS] = {9999, 12, 31, 24, 59, 61};
  double parts[PARTS] = {0};
  for (int i = 0; i < PARTS; i++) {
    size_t length = strcspn(text, ENDS[i]);
    if (number_parse((Slice){text, length}, &parts[i]) != NUMBER_CLEAN || parts[i] < LEAST[i] || parts[i] > MOST[i])
      return NAN;
    text += length + (text[length] != '\0');
  }
  // Years are counted from March, so that a leap day comes last. 1 March of the year 0 is 719,468 days before 1970.
  double year = parts[YEAR] - (parts[MONTH] < 3), month = fmod(parts[MONTH] + 9, 12);
  double days = 365 * year + floor(year / 4) - floor(year / 100) + floor(year / 400) + floor((153 * month + 2) / 5) +
                parts[DAY] - 1 - 719468;
  return ((days * 24 + parts[HOUR]) * 60 + parts[MINUTE]) * 60 + parts[SECOND];
}
