#include "scenario/read/parameters.h"

enum { MAX_PARAMETERS = 10000 };

// A value that is given for a parameter in place of the declared one.
typedef struct {
  Text name;
  Value value; // It is resolved only when its turn comes if `raw` is set.
  const char *raw;
  const Tag *tag;
  bool is_used;
} Assignment;

typedef ARRAY(Assignment) Assignments;

// ---- Types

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
    bool is_whole = it->name && it->value;
    require(reader->error, is_whole, "A parameter needs a name and a value.");
    if (!is_whole) break;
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
