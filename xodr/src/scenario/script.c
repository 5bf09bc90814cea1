// Tells what a scenario holds.
#include "scenario/script.h"

#include <stdarg.h>
#include <stdio.h>

uint32_t find_entity(const Script *script, Text name) {
  FOR_RANGE(i, SINCE(script->entities, 0)) {
    if (script->entities.items[i].name == name) return i;
  }
  return NONE;
}

void clear_script(Script *script) {
#define FREE_ITEMS(array) free(script->array.items);
  SCRIPT_ARRAYS(FREE_ITEMS)
#undef FREE_ITEMS
  free_texts(&script->texts);
  free_notes(&script->notes);
  *script = (Script){0};
}

void fail_in_file(xodr_error *error, const char *code, const char *file, uint32_t line, const char *format, ...) {
  char message[sizeof error->message];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  fail(error, code, line, "%.120s, line %u: %s", file, line, message);
}

void xodr_scenario_free(xodr_scenario *scenario) {
  if (scenario) clear_script(scenario);
  free(scenario);
}

bool xodr_get_scenario_diagnostic(const xodr_scenario *scenario, uint32_t index, xodr_scenario_diagnostic *out) {
  if (!describe_note(&scenario->notes, index, out)) return false;
  out->file = file_of(scenario, scenario->notes.list.items[index].source);
  return true;
}

bool xodr_get_scenario_parameter(const xodr_scenario *scenario, uint32_t index, xodr_scenario_parameter *out) {
  if (index >= scenario->parameter_count) return false;
  const Variable *it = &scenario->variables.items[index];
  *out = (xodr_scenario_parameter){script_text(scenario, it->name), it->type, script_text(scenario, it->value.text),
                                   script_text(scenario, it->declared)};
  return true;
}

bool xodr_get_entity_info(const xodr_scenario *scenario, uint32_t index, xodr_entity_info *out) {
  if (index >= scenario->entities.count) return false;
  const EntitySpec *it = &scenario->entities.items[index];
  *out = (xodr_entity_info){.name = script_text(scenario, it->name),
                            .category = script_text(scenario, it->category),
                            .controller = script_text(scenario, it->controller),
                            .kind = it->kind,
                            .centre = it->centre,
                            .length = it->size.x,
                            .width = it->size.y,
                            .height = it->size.z};
  return true;
}

uint32_t xodr_scenario_ego(const xodr_scenario *scenario) {
  uint32_t best = NONE;
  int best_rank = 0;
  FOR_RANGE(i, SINCE(scenario->entities, 0)) {
    const EntitySpec *it = &scenario->entities.items[i];
    bool is_named = slice_is(slice_of(entity_name(scenario, i)), "ego");
    int rank = 4 * (it->controller != 0) + 2 * is_named + (it->type == OBJECT_VEHICLE);
    if (rank <= best_rank) continue;
    best = i;
    best_rank = rank;
  }
  return best;
}

bool xodr_get_storyboard_element(const xodr_scenario *scenario, uint32_t index, xodr_storyboard_element *out) {
  if (index >= scenario->elements.count) return false;
  const StoryElement *it = &scenario->elements.items[index];
  *out = (xodr_storyboard_element){script_text(scenario, it->name), file_of(scenario, it->source), it->type, it->parent,
                                   it->source.line};
  return true;
}

// Until a geographic position is placed, its x and y are its longitude and latitude.
bool xodr_get_geo_position(const xodr_scenario *scenario, uint32_t index, xodr_geo_position *out) {
  if (index >= scenario->geo_positions.count) return false;
  const Position *it = &scenario->positions.items[scenario->geo_positions.items[index]];
  bool is_placed = !isnan(it->east);
  *out = (xodr_geo_position){is_placed ? NAN : it->at.x, is_placed ? NAN : it->at.y, file_of(scenario, it->source),
                             it->source.line};
  return true;
}

bool xodr_place_geo_position(xodr_scenario *scenario, uint32_t index, double x, double y, double east) {
  if (index >= scenario->geo_positions.count || !is_finite_point((Vec3){x, y, east})) return false;
  Position *it = &scenario->positions.items[scenario->geo_positions.items[index]];
  it->at.x = x;
  it->at.y = y;
  it->east = east;
  return true;
}
