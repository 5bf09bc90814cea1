// Describes signals, objects and controllers, for the public API.
#include "query/furniture.h"

#include "model/placement.h"
#include "query/addressing.h"

// Puts a use at the front of a chain.
static void prepend_use(uint32_t *first, Use *uses, uint32_t index) {
  uses[index].next = *first;
  *first = index;
}

void chain_uses(Map *map) {
  FOR_RANGE(i, SINCE(map->signals, 0)) map->signals.items[i].first_use = NONE;
  FOR_RANGE(i, SINCE(map->objects, 0)) map->objects.items[i].first_use = NONE;
  for (uint32_t i = map->signal_uses.count; i-- > 0;) {
    uint32_t target = map->signal_uses.items[i].target;
    if (target != NONE) prepend_use(&map->signals.items[target].first_use, map->signal_uses.items, i);
  }
  for (uint32_t i = map->object_uses.count; i-- > 0;) {
    uint32_t target = map->object_uses.items[i].target;
    if (target != NONE) prepend_use(&map->objects.items[target].first_use, map->object_uses.items, i);
  }
}

// Signals, objects and uses all name their place by these same members.
#define PLACEMENT_OF(map, item) \
  ((xodr_placement){(item)->road, (item)->s, (item)->t, (item)->orientation, \
                    FIRST_OF((map)->validities, (item)->validities), (item)->validities.count})

static double facing(const Placement *at) { return wrap_angle(atan2(at->x.y, at->x.x)); }

static void list_references(const Map *map, xodr_error *error, const Use *uses, uint32_t first, xodr_placements *out) {
  for (const Use *use = use_at(uses, first); use; use = use_at(uses, use->next)) {
    if (use->is_reference) PUSH(error, *out, PLACEMENT_OF(map, use));
  }
}

// ---- Signals

const Signal *require_signal(const Map *map, xodr_error *error, uint32_t key) {
  const Signal *signal = map_signal(map, key);
  if (!signal) fail(error, "unknown-signal", 0, "The map has no signal with the key %u.", key);
  return signal;
}

uint32_t xodr_signal_count(const xodr_map *map) { return map->signals.count; }

uint32_t xodr_find_signal(const xodr_map *map, const char *id) {
  uint32_t index = map_find_id(map, ID_SIGNAL, id);
  return index == NONE ? 0 : SIGNAL_KEY_BASE + index;
}

static Range regulated_semantics(const Map *map, const Signal *signal) {
  return signal->regulation == NONE ? (Range){0} : map->regulations.items[signal->regulation].semantics;
}

bool xodr_get_signal(const xodr_map *map, uint32_t key, xodr_signal *out) {
  const Signal *signal = map_signal(map, key);
  if (!signal) return false;
  Placement at = signal_placement(map, signal);
  *out = (xodr_signal){
      .id = map_text(map, signal->id),
      .name = map_text(map, signal->name),
      .kind = signal->kind,
      .country = map_text(map, signal->country),
      .type = map_text(map, signal->type),
      .subtype = map_text(map, signal->subtype),
      .value = signal->value,
      .unit = map_text(map, signal->unit),
      .text = map_text(map, signal->text),
      .speed_limit = signal->speed_roles >> SPEED_MAXIMUM & 1 ? signal->speeds[SPEED_MAXIMUM] : NAN,
      .is_dynamic = signal->is_dynamic,
      .width = signal->width,
      .height = signal->height,
      .line = signal->line,
      .placement = PLACEMENT_OF(map, signal),
      .position = at.origin,
      .heading = facing(&at),
      .meaning = signal->meaning,
      .basis = signal->basis,
      .speed = signal->shown_speed,
      .users = signal_users(signal),
      .arrows = signal->arrows,
      .conditions = signal->scope.conditions,
      .starts_after = signal->scope.starts_after,
      .lasts_for = signal->scope.lasts_for,
      .country_revision = map_text(map, signal->revision),
      .length = signal->length,
      .is_invalidated = signal->is_invalidated,
      .is_temporary = signal->is_temporary,
      .board = signal->board == NONE ? 0 : SIGNAL_KEY_BASE + signal->board,
      .plate_of = signal->plate_of == NONE ? 0 : SIGNAL_KEY_BASE + signal->plate_of,
      .semantic_count = signal->semantics.count + regulated_semantics(map, signal).count,
      .display_count = signal->displays.count,
  };
  return true;
}

static bool describe_semantic(const Map *map, Range semantics, uint32_t index, xodr_semantic *out) {
  if (index >= semantics.count) return false;
  const Semantic *own = &map->semantics.items[semantics.first + index];
  *out = (xodr_semantic){map_text(map, own->element), map_text(map, own->type), map_text(map, own->unit), own->value,
                         own->users};
  return true;
}

bool xodr_get_signal_semantic(const xodr_map *map, uint32_t key, uint32_t index, xodr_semantic *out) {
  const Signal *signal = map_signal(map, key);
  return signal && (describe_semantic(map, signal->semantics, index, out) ||
                    describe_semantic(map, regulated_semantics(map, signal), index - signal->semantics.count, out));
}

bool xodr_get_signal_display(const xodr_map *map, uint32_t key, uint32_t index, xodr_display *out) {
  const Signal *signal = map_signal(map, key);
  if (!signal || index >= signal->displays.count) return false;
  const Display *own = &map->displays.items[signal->displays.first + index];
  *out = (xodr_display){own->is_area, map_text(map, own->type), own->index, own->v, own->z, own->width, own->height};
  return true;
}

bool xodr_get_regulation(const xodr_map *map, uint32_t regulation, xodr_regulation *out) {
  if (regulation >= map->regulations.count) return false;
  const Regulation *own = &map->regulations.items[regulation];
  *out = (xodr_regulation){own->is_for_signals, map_text(map, own->type), map_text(map, own->subtype)};
  return true;
}

bool xodr_get_regulation_semantic(const xodr_map *map, uint32_t regulation, uint32_t index, xodr_semantic *out) {
  return regulation < map->regulations.count &&
         describe_semantic(map, map->regulations.items[regulation].semantics, index, out);
}

static bool describe_link(const Map *map, const Reference *links, Range range, uint32_t index, xodr_signal_link *out) {
  if (index >= range.count) return false;
  const Reference *link = &links[range.first + index];
  *out = (xodr_signal_link){map_text(map, link->element_type), map_text(map, link->id), map_text(map, link->type)};
  return true;
}

bool xodr_get_signal_link(const xodr_map *map, uint32_t key, uint32_t index, xodr_signal_link *out) {
  const Signal *signal = map_signal(map, key);
  return signal && describe_link(map, map->references.items, signal->references, index, out);
}

bool xodr_get_signal_dependency(const xodr_map *map, uint32_t key, uint32_t index, xodr_signal_link *out) {
  const Signal *signal = map_signal(map, key);
  return signal && describe_link(map, map->dependencies.items, signal->dependencies, index, out);
}

bool xodr_signal_references(const xodr_map *map, uint32_t key, xodr_placements *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  const Signal *signal = require_signal(map, error, key);
  if (signal) list_references(map, error, map->signal_uses.items, signal->first_use, out);
  return !failed(error);
}

static bool is_listed_since(const xodr_keys *keys, uint32_t first, uint32_t key) {
  FOR_RANGE(i, SINCE(*keys, first)) {
    if (keys->items[i] == key) return true;
  }
  return false;
}

bool xodr_signal_lanes(const xodr_map *map, uint32_t key, xodr_keys *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  const Signal *signal = require_signal(map, error, key);
  if (!signal) return false;
  // Uses are in order of road and s, so a lane can only have been listed since the section last changed.
  uint32_t last_section = NONE;
  uint32_t first_of_section = 0;
  FOR_USES(use, map->signal_uses, signal->first_use) {
    const Section *section = road_section_at(map, &map->roads.items[use->road], use->s);
    uint32_t index = (uint32_t)(section - map->sections.items);
    if (index != last_section) first_of_section = out->count;
    last_section = index;
    FOR_RANGE(i, section->lanes) {
      if (signal_use_addresses(map, use, &map->lanes.items[i]) && !is_listed_since(out, first_of_section, i + 1))
        PUSH(error, *out, i + 1);
    }
  }
  return !failed(error);
}

// ---- Controllers

uint32_t xodr_controller_count(const xodr_map *map) { return map->controllers.count; }

bool xodr_get_controller(const xodr_map *map, uint32_t controller, xodr_controller *out) {
  if (controller >= map->controllers.count) return false;
  const Controller *own = &map->controllers.items[controller];
  *out = (xodr_controller){map_text(map, own->id), map_text(map, own->name), own->sequence, own->references.count};
  return true;
}

bool describe_control(const Map *map, Range controls, uint32_t index, xodr_controlled *out) {
  if (index >= controls.count) return false;
  const Reference *own = &map->references.items[controls.first + index];
  *out = (xodr_controlled){map_text(map, own->id), map_text(map, own->type),
                           own->sequence < 0 ? NAN : (double)own->sequence};
  return true;
}

bool xodr_get_control(const xodr_map *map, uint32_t controller, uint32_t index, xodr_controlled *out) {
  return controller < map->controllers.count &&
         describe_control(map, map->controllers.items[controller].references, index, out);
}

// ---- Objects

uint32_t xodr_object_count(const xodr_map *map) { return map->objects.count; }

uint32_t xodr_find_object(const xodr_map *map, const char *id) {
  uint32_t index = map_find_id(map, ID_OBJECT, id);
  return index == NONE ? 0 : OBJECT_KEY_BASE + index;
}

bool xodr_get_object(const xodr_map *map, uint32_t key, xodr_object *out) {
  const Object *object = map_object(map, key);
  if (!object) return false;
  Placement at = object_placement(map, object, object->s, object->t, object->z_offset);
  *out = (xodr_object){
      .id = map_text(map, object->id),
      .name = map_text(map, object->name),
      .type = map_text(map, object->type),
      .subtype = map_text(map, object->subtype),
      .is_dynamic = object->is_dynamic,
      .parking_access = map_text(map, object->parking_access),
      .line = object->line,
      .length = object->length,
      .width = object->width,
      .height = object->height,
      .radius = object->radius,
      .placement = PLACEMENT_OF(map, object),
      .position = at.origin,
      .heading = facing(&at),
      .repeat_count = object->repeats.count,
      .arrows = object->arrows,
      .part_count = object->outlines.count + object->polylines.count + object->markings.count,
      .valid_length = object->valid_length,
      .is_invalidated = object->is_invalidated,
      .is_temporary = object->is_temporary,
  };
  return true;
}

bool xodr_get_repeat(const xodr_map *map, uint32_t key, uint32_t index, xodr_repeat *out) {
  const Object *object = map_object(map, key);
  if (!object || index >= object->repeats.count) return false;
  const Repeat *repeat = &map->repeats.items[object->repeats.first + index];
  *out = (xodr_repeat){repeat->s, repeat->length, repeat->distance};
  return true;
}

bool xodr_object_references(const xodr_map *map, uint32_t key, xodr_placements *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  const Object *object = map_object(map, key);
  if (object) list_references(map, error, map->object_uses.items, object->first_use, out);
  else fail(error, "unknown-object", 0, "The map has no object with the key %u.", key);
  return !failed(error);
}
