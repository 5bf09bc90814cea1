// Reads the states of signals, and the controllers that take them through their phases.
#include <string.h>

#include "scenario/read/parts.h"

enum { MAX_SIGNALS = 10000, MAX_CONTROLLERS = 1000, MAX_LAMPS = 3 };

// The standard leaves states to each program. Most files list the lamps from the top, and the others name a colour.
static xodr_aspect aspect_of(const char *state) {
  static const struct {
    const char *word;
    xodr_aspect aspect;
  } WORDS[] = {{"off", XODR_ASPECT_OFF},      {"red", XODR_ASPECT_RED},
               {"stop", XODR_ASPECT_RED},     {"yellow", XODR_ASPECT_YELLOW},
               {"amber", XODR_ASPECT_YELLOW}, {"attention", XODR_ASPECT_YELLOW},
               {"green", XODR_ASPECT_GREEN},  {"redYellow", XODR_ASPECT_RED_YELLOW},
               {"go", XODR_ASPECT_GREEN}};
  for (size_t i = 0; i < LENGTH_OF(WORDS); i++) {
    if (slice_is(slice_of(state), WORDS[i].word)) return WORDS[i].aspect;
  }
  bool is_lit[MAX_LAMPS] = {false};
  int count = 0;
  for (; *state; count++) {
    size_t length = strcspn(state, ";,");
    Slice lamp = slice_trim((Slice){state, length});
    bool is_on =
        slice_is(lamp, "on") || slice_is(lamp, "true") || slice_is(lamp, "flashing") || slice_is(lamp, "counting");
    if (count == MAX_LAMPS || !(is_on || slice_is(lamp, "off") || slice_is(lamp, "false") || slice_is(lamp, "broken")))
      return XODR_ASPECT_UNKNOWN;
    is_lit[count] = is_on;
    state += length + (state[length] != '\0');
  }
  if (count < 2) return XODR_ASPECT_UNKNOWN;
  bool is_yellow = count == MAX_LAMPS && is_lit[1];
  if (is_lit[0]) return is_yellow ? XODR_ASPECT_RED_YELLOW : XODR_ASPECT_RED;
  return is_yellow ? XODR_ASPECT_YELLOW : is_lit[count - 1] ? XODR_ASPECT_GREEN : XODR_ASPECT_OFF;
}

static SignalSetting setting_for(Reader *reader, const Tag *tag, Text id) {
  Script *script = reader->script;
  SignalSetting setting = {0, read_text(reader, tag, "state")};
  setting.aspect = aspect_of(script_text(script, setting.text));
  while (setting.signal < script->signals.count && script->signals.items[setting.signal] != id) setting.signal++;
  if (!tag || !spend(reader, tag, setting.signal / 16)) return setting;
  if (setting.signal == script->signals.count && require_few(reader, tag, setting.signal + 1, MAX_SIGNALS, "signals"))
    PUSH(reader->error, script->signals, id);
  if (map_find_id(script->map, ID_SIGNAL, script_text(script, id)) == NONE)
    REMARK(reader, NOTE_UNKNOWN_SIGNAL, tag, "The map has no signal \"%.60s\". Only conditions see its state.",
           script_text(script, id));
  else if (!setting.aspect)
    REMARK(reader, NOTE_UNKNOWN_SIGNAL, tag, "No light can show the state \"%.60s\". Only conditions see it.",
           script_text(script, setting.text));
  return setting;
}

SignalSetting read_signal_setting(Reader *reader, const Tag *tag, const char *name) {
  return setting_for(reader, tag, read_text(reader, tag, name));
}

// A group's state holds for all signals of the map's controller whose id is the name of the scenario's.
static void read_group_state(Reader *reader, const Tag *tag, Text name) {
  Script *script = reader->script;
  const Map *map = script->map;
  uint32_t controller = map_find_id(map, ID_CONTROLLER, script_text(script, name));
  if (controller == NONE) {
    REMARK(reader, NOTE_UNKNOWN_SIGNAL, tag, "The map has no controller \"%.60s\".", script_text(script, name));
    pass_over_tag(reader, tag);
    return;
  }
  FOR_RANGE(i, map->controllers.items[controller].references) {
    Text id = text_intern(reader->error, &script->texts, map_slice(map, map->references.items[i].id));
    SignalSetting setting = setting_for(reader, tag, id);
    PUSH(reader->error, script->settings, setting);
  }
}

static uint32_t read_signal_controller(Reader *reader, const Tag *tag, const char *name) {
  Text wanted = read_text(reader, tag, name);
  FOR_RANGE(i, SINCE(reader->script->controllers, 0)) {
    if (reader->script->controllers.items[i].name == wanted) return i;
  }
  if (tag) REFUSE(reader, tag, "There is no signal controller \"%.60s\".", script_text(reader->script, wanted));
  return NONE;
}

static void read_phases(Reader *reader, const Tag *tag) {
  Script *script = reader->script;
  SignalController controller = {
      read_text(reader, tag, "name"), {script->phases.count}, optional_size(reader, tag, "delay", 0)};
  FOR_CHILDREN(it, reader, tag, "Phase") {
    SignalPhase phase = {read_text(reader, it, "name"),
                         script->controllers.count,
                         read_size(reader, it, "duration"),
                         {script->settings.count}};
    FOR_CHILDREN(group, reader, it, "TrafficSignalGroupState") read_group_state(reader, group, controller.name);
    FOR_CHILDREN(state, reader, it, "TrafficSignalState") {
      SignalSetting setting = read_signal_setting(reader, state, "trafficSignalId");
      PUSH(reader->error, script->settings, setting);
    }
    phase.settings = SINCE(script->settings, phase.settings.first);
    if (require_few(reader, it, script->phases.count + 1, MAX_SIGNALS, "phases"))
      PUSH(reader->error, script->phases, phase);
  }
  controller.phases = SINCE(script->phases, controller.phases.first);
  if (require_few(reader, tag, script->controllers.count + 1, MAX_CONTROLLERS, "signal controllers"))
    PUSH(reader->error, script->controllers, controller);
}

void read_signal_controllers(Reader *reader, const Tag *tag) {
  Script *script = reader->script;
  FOR_CHILDREN(it, reader, tag, "TrafficSignalController") read_phases(reader, it);
  struct {
    uint32_t reference;
    double delay;
  } *own = allocate_zeroed(reader->error, script->controllers.count, sizeof *own);
  uint32_t count = 0;
  FOR_CHILDREN(it, reader, own ? tag : NULL, "TrafficSignalController") {
    own[count].reference =
        optional_text(reader, it, "reference") ? read_signal_controller(reader, it, "reference") : NONE;
    own[count].delay = script->controllers.items[count].delay;
    count++;
  }
  // A delay counts from the start of the controller that is referred to.
  for (uint32_t i = 0; i < count && !failed(reader->error); i++) {
    for (uint32_t other = own[i].reference, hops = 0; other != NONE; other = own[other].reference) {
      script->controllers.items[i].delay += own[other].delay;
      if (++hops < count) continue;
      REFUSE(reader, tag, "The signal controllers refer to each other in a circle.");
      break;
    }
  }
  free(own);
}

uint32_t read_phase(Reader *reader, const Tag *tag) {
  Script *script = reader->script;
  uint32_t controller = read_signal_controller(reader, tag, "trafficSignalControllerRef");
  Text name = read_text(reader, tag, "phase");
  if (controller == NONE || !spend(reader, tag, script->phases.count / 16)) return NONE;
  FOR_RANGE(i, script->controllers.items[controller].phases) {
    if (script->phases.items[i].name == name) return i;
  }
  REFUSE(reader, tag, "The signal controller has no phase \"%.60s\".", script_text(script, name));
  return NONE;
}
