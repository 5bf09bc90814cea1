#include "scenario/read/parameters.h"

#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "scenario/read/expression.h"
#include "sim/digest.h"

enum { MAX_PARAMETERS = 10000, MAX_DIGITS = 17, MAX_JOINED = 1024 };
// An expression takes about this many of the reader's steps, and this many more for each of its characters.
enum { STEPS_FOR_AN_EXPRESSION = 50, STEPS_FOR_A_CHARACTER = 5 };

// A value that is given for a parameter in place of the declared one.
typedef struct {
  Text name;
  Value value; // It is resolved only when its turn comes if `raw` is set.
  const char *raw;
  const Tag *tag;
  bool is_used;
} Assignment;

typedef ARRAY(Assignment) Assignments;

// ---- Values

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

Comparison read_comparison(Reader *reader, const Tag *tag) {
  return (Comparison)read_choice(reader, tag, "rule",
                                 "equalTo notEqualTo greaterThan greaterOrEqual lessThan lessOrEqual", REQUIRED);
}

xodr_value_type read_value_type(Reader *reader, const Tag *tag, const char *name) {
  return (xodr_value_type)read_choice(reader, tag, name,
                                      "double int|integer|unsignedInt|unsignedShort boolean|bool string dateTime",
                                      XODR_VALUE_STRING);
}

// A lenient reading only remarks on a value of another type, which still fails where a number is needed of it.
static Value typed_value(Reader *reader, const Tag *tag, Text name, xodr_value_type type, Value value,
                         bool is_lenient) {
  static const char *const WANTED[] = {"a number", "a whole number", "true or false", "", "a date and time"};
  if (type == XODR_VALUE_DATE_TIME) value.number = seconds_of_date(script_text(reader->script, value.text));
  Slice text = slice_of(script_text(reader->script, value.text));
  bool is_number = !isnan(value.number) && !slice_is(text, "true") && !slice_is(text, "false");
  // Files leave a parameter empty that they do not use. One that is used after all fails there.
  bool fits = !value.text || type == XODR_VALUE_STRING ||
              (type == XODR_VALUE_BOOLEAN ? value.number == 0 || value.number == 1
                                          : is_number && (type != XODR_VALUE_INT || fmod(value.number, 1) == 0));
#define MISFIT \
  "The value of %.60s must be %s, and not \"%.60s\".", script_text(reader->script, name), WANTED[type], text.chars
  if (!fits && is_lenient) REMARK(reader, NOTE_AMBIGUOUS, tag, MISFIT);
  else if (!fits) REFUSE(reader, tag, MISFIT);
#undef MISFIT
  return value;
}

Value value_of_type(Reader *reader, const Tag *tag, Text name, xodr_value_type type, Value value) {
  return typed_value(reader, tag, name, type, value, false);
}

// ---- Scopes

// One group must hold, and within it every constraint.
static void check_constraints(Reader *reader, const Tag *declaration, Binding binding) {
  const Tag *broken = NULL;
  Value bound = {0};
  bool is_allowed = false;
  FOR_CHILDREN(group, reader, declaration, "ConstraintGroup") {
    bool holds = true;
    FOR_CHILDREN(constraint, reader, group, "ValueConstraint") {
      Value limit = read_value(reader, constraint, "value");
      limit.number = or_else(limit.number, seconds_of_date(script_text(reader->script, limit.text)));
      if (compares_values(binding.value, read_comparison(reader, constraint), limit)) continue;
      holds = false;
      broken = constraint;
      bound = limit;
    }
    is_allowed = is_allowed || holds;
  }
  if (broken && !is_allowed && !failed(reader->error))
    REFUSE_AS(reader, "parameter-constraint", broken,
              "The parameter %.60s is %.60s, which breaks the constraint %.20s %.60s.",
              script_text(reader->script, binding.name), script_text(reader->script, binding.value.text),
              read_raw(reader, broken, "rule"), script_text(reader->script, bound.text));
}

static Value value_for(Reader *reader, const Tag *declaration, Text name, Assignments *assignments) {
  const Assignment *latest = NULL;
  FOR_RANGE(i, SINCE(*assignments, 0)) {
    if (assignments->items[i].name != name) continue;
    assignments->items[i].is_used = true;
    latest = &assignments->items[i];
  }
  if (!spend(reader, declaration, assignments->count / 16) || !latest) return read_value(reader, declaration, "value");
  pass_over_attributes(reader, declaration, "value");
  return latest->raw ? resolve_value(reader, declaration, latest->raw) : latest->value;
}

// Constraints may name parameters that are declared later, and so are checked last.
static void declare(Reader *reader, const Tag *tag, Assignments *assignments, bool is_global) {
  const Tag *list = child(reader, tag, "ParameterDeclarations");
  uint32_t index = reader->bindings.count;
  FOR_CHILDREN(declaration, reader, list, "ParameterDeclaration") {
    Text name = read_name(reader, declaration, "name");
    xodr_value_type type = read_value_type(reader, declaration, "parameterType");
    // Catalogs in use declare the wrong type for parameters that are only passed on to other programs.
    Value value =
        typed_value(reader, declaration, name, type, value_for(reader, declaration, name, assignments), !is_global);
    if (!require_few(reader, declaration, reader->bindings.count + 1, MAX_PARAMETERS, "parameters")) return;
    PUSH(reader->error, reader->bindings, (Binding){name, value, type == XODR_VALUE_BOOLEAN});
    const char *raw = is_global ? read_raw(reader, declaration, "value") : NULL;
    Text declared = raw ? text_intern(reader->error, &reader->script->texts, slice_of(raw)) : 0;
    if (is_global) PUSH(reader->error, reader->script->variables, (Variable){name, declared, type, value});
  }
  FOR_CHILDREN(declaration, reader, list, "ParameterDeclaration")
  check_constraints(reader, declaration, reader->bindings.items[index++]);
}

uint32_t enter_scope(Reader *reader, const Tag *tag, const Tag *assigned) {
  uint32_t scope = reader->bindings.count;
  Assignments assignments = {0};
  FOR_CHILDREN(it, reader, assigned, "ParameterAssignment") {
    Assignment assignment = {read_name(reader, it, "parameterRef"), read_value(reader, it, "value"), .tag = it};
    PUSH(reader->error, assignments, assignment);
  }
  declare(reader, tag, &assignments, false);
  FOR_RANGE(i, SINCE(assignments, 0)) {
    const Assignment *it = &assignments.items[i];
    if (it->is_used || failed(reader->error)) continue;
    REMARK(reader, NOTE_AMBIGUOUS, it->tag, "The catalog's entry declares no parameter %.60s.",
           script_text(reader->script, it->name));
    PUSH(reader->error, reader->bindings, (Binding){it->name, it->value});
  }
  free(assignments.items);
  return scope;
}

void leave_scope(Reader *reader, uint32_t scope) { reader->bindings.count = scope; }

const Tag *enter_scenario(Reader *reader, const xodr_scenario_choice *choice) {
  const Files *files = reader->files;
  bool is_scenario = choice->file < files->files.count && files->files.items[choice->file].kind == XODR_FILE_SCENARIO;
  if (!require(reader->error, is_scenario, "The file must be a scenario of the set.")) return NULL;
  const Tag *root = root_of(files, choice->file);
  Assignments assignments = {0};
  for (uint32_t i = 0; i < choice->value_count; i++) {
    const xodr_parameter_value *it = &choice->values[i];
    if (!require(reader->error, it->name && it->value, "A parameter needs a name and a value.")) break;
    Text name = text_intern(reader->error, &reader->script->texts, slice_of(it->name + (it->name[0] == '$')));
    PUSH(reader->error, assignments, (Assignment){name, .raw = it->value});
  }
  declare(reader, root, &assignments, true);
  FOR_RANGE(i, SINCE(assignments, 0)) {
    if (!assignments.items[i].is_used)
      REFUSE_AS(reader, "unknown-parameter", root, "The scenario declares no parameter %.60s.",
                script_text(reader->script, assignments.items[i].name));
  }
  free(assignments.items);
  reader->script->parameter_count = reader->script->variables.count;
  return failed(reader->error) ? NULL : root;
}
