// Reads the variables, and the actions that change the world rather than move an entity.
#include "scenario/read/parts.h"

enum { MAX_VARIABLES = 20000, OKTAS = 8 };

static void add_variable(Reader *reader, const Tag *tag, xodr_value_type type) {
  Variable variable = {read_name(reader, tag, "name"), .type = type};
  variable.value = value_of_type(reader, tag, variable.name, type, read_value(reader, tag, "value"));
  if (require_few(reader, tag, reader->script->variables.count + 1, MAX_VARIABLES, "variables"))
    PUSH(reader->error, reader->script->variables, variable);
}

void read_variables(Reader *reader, const Tag *root) {
  const Tag *variables = child(reader, root, "VariableDeclarations");
  const Tag *monitors = child(reader, root, "MonitorDeclarations");
  FOR_CHILDREN(tag, reader, variables, "VariableDeclaration")
  add_variable(reader, tag, read_value_type(reader, tag, "variableType"));
  FOR_CHILDREN(tag, reader, monitors, "MonitorDeclaration") add_variable(reader, tag, XODR_VALUE_BOOLEAN);
}

static uint32_t find_variable(const Script *script, Text name, bool is_parameter) {
  Range range = is_parameter ? (Range){0, script->parameter_count} : SINCE(script->variables, script->parameter_count);
  FOR_RANGE(i, range) {
    if (script->variables.items[i].name == name) return i;
  }
  return NONE;
}

// A dollar sign may be part of the name, or lead to a parameter that holds the name.
uint32_t read_variable(Reader *reader, const Tag *tag, const char *name, bool is_parameter) {
  Script *script = reader->script;
  Text wanted = read_name(reader, tag, name);
  uint32_t index = find_variable(script, wanted, is_parameter);
  if (index == NONE) index = find_variable(script, wanted = read_text(reader, tag, name), is_parameter);
  spend(reader, tag, script->variables.count / 16);
  if (tag && index == NONE && is_parameter)
    REFUSE(reader, tag, "The scenario declares no parameter %.60s.", script_text(script, wanted));
  if (tag && index == NONE)
    REFUSE(reader, tag, "The scenario declares no variable %.60s.", script_text(script, wanted));
  return index;
}

static void read_variable_action(Reader *reader, const Tag *tag, Action *action) {
  bool is_parameter = tag_is(reader, tag, "ParameterAction"), is_monitor = tag_is(reader, tag, "SetMonitorAction");
  const char *name = is_parameter ? "parameterRef" : is_monitor ? "monitorRef" : "variableRef";
  action->target = read_variable(reader, tag, name, is_parameter);
  const Tag *change = is_monitor ? tag : chosen_child(reader, tag, "SetAction ModifyAction");
  if (failed(reader->error)) return;
  Variable variable = reader->script->variables.items[action->target];
  if (!tag_is(reader, change, "ModifyAction")) {
    action->kind = DO_SET_VARIABLE;
    action->setting = value_of_type(reader, change, variable.name, variable.type, read_value(reader, change, "value"));
    return;
  }
  const Tag *rule = chosen_child(reader, required_child(reader, change, "Rule"), "AddValue MultiplyByValue");
  action->kind = tag_is(reader, rule, "AddValue") ? DO_ADD_TO_VARIABLE : DO_MULTIPLY_VARIABLE;
  action->value = read_number(reader, rule, "value");
  if (variable.type > XODR_VALUE_INT)
    REFUSE(reader, change, "Only a number can be modified, and %.60s is none.",
           script_text(reader->script, variable.name));
}

double read_date(Reader *reader, const Tag *tag) {
  Text text = read_text(reader, tag, "dateTime");
  double seconds = seconds_of_date(script_text(reader->script, text));
  if (tag && isnan(seconds))
    REFUSE(reader, tag, "The value of %.60s must be %s, and not \"%.60s\".", "dateTime", "a date and time",
           script_text(reader->script, text));
  return seconds;
}

static double read_cloud_cover(Reader *reader, const Tag *weather) {
  static const double OLD_COVERS[] = {0, 0.5, 1};
  double cover = NAN;
  if (is_written(reader, weather, "cloudState"))
    cover = OLD_COVERS[read_choice(reader, weather, "cloudState", "free|skyOff cloudy overcast|rainy", REQUIRED)];
  if (!is_written(reader, weather, "fractionalCloudCover")) return cover;
  return read_choice(reader, weather, "fractionalCloudCover",
                     "zeroOktas oneOktas twoOktas threeOktas fourOktas fiveOktas sixOktas sevenOktas "
                     "eightOktas|nineOktas",
                     REQUIRED) /
         (double)OKTAS;
}

static uint32_t read_environment(Reader *reader, const Tag *holder) {
  Entry entry = enter_entry(reader, entry_in(reader, holder, "Environment"), "Environment");
  const Tag *clock = child(reader, entry.tag, "TimeOfDay"), *weather = child(reader, entry.tag, "Weather");
  const Tag *sun = child(reader, weather, "Sun"), *fall = child(reader, weather, "Precipitation");
  EnvironmentSpec environment = {optional_text(reader, entry.tag, "name")};
  xodr_environment *it = &environment.given;
  environment.is_clock_running = optional_boolean(reader, clock, "animation", false);
  it->date_time = read_date(reader, clock);
  it->sun_azimuth = optional_number(reader, sun, "azimuth", NAN);
  it->sun_elevation = optional_number(reader, sun, "elevation", NAN);
  it->illuminance = optional_size(reader, sun, "illuminance", optional_size(reader, sun, "intensity", NAN));
  it->visual_range = optional_size(reader, child(reader, weather, "Fog"), "visualRange", NAN);
  it->cloud_cover = read_cloud_cover(reader, weather);
  if (fall)
    it->precipitation = (xodr_precipitation)(XODR_PRECIPITATION_DRY +
                                             read_choice(reader, fall, "precipitationType", "dry rain snow", REQUIRED));
  it->precipitation_intensity = optional_size(reader, fall, "precipitationIntensity", NAN);
  it->friction = optional_size(reader, child(reader, entry.tag, "RoadCondition"), "frictionScaleFactor", NAN);
  leave_entry(reader, entry);
  return APPEND(reader, environments, environment);
}

uint32_t read_global_action(Reader *reader, const Tag *tag) {
  while (name_among(reader, tag, "GlobalAction UserDefinedAction InfrastructureAction TrafficSignalAction") >= 0)
    tag = required_child(reader, tag, NULL);
  Action action = new_action(tag);
  if (name_among(reader, tag, "VariableAction ParameterAction SetMonitorAction") >= 0) {
    read_variable_action(reader, tag, &action);
  } else if (tag_is(reader, tag, "EnvironmentAction")) {
    action.kind = DO_ENVIRONMENT;
    action.target = read_environment(reader, tag);
  } else if (tag_is(reader, tag, "EntityAction")) {
    const Tag *change = chosen_child(reader, tag, "AddEntityAction DeleteEntityAction");
    action.kind = tag_is(reader, change, "AddEntityAction") ? DO_ADD_ENTITY : DO_DELETE_ENTITY;
    action.entity = read_entity(reader, tag, "entityRef");
    if (action.kind == DO_ADD_ENTITY)
      action.position = read_position(reader, required_child(reader, change, "Position"));
  } else if (tag_is(reader, tag, "TrafficSignalStateAction")) {
    SignalSetting setting = read_signal_setting(reader, tag, "name");
    action.kind = DO_SIGNAL_STATE;
    action.target = setting.signal;
    action.setting.text = setting.text;
    action.aspect = setting.aspect;
  } else if (tag_is(reader, tag, "TrafficSignalControllerAction")) {
    action.kind = DO_SIGNAL_PHASE;
    action.target = read_phase(reader, tag);
  } else {
    report_unsupported(reader, tag);
  }
  return APPEND(reader, actions, action);
}
