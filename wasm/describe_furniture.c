// Exports that describe signals, objects and controllers. web/core/furniture.ts joins the lists.
#include "json.h"
#include "model/placement.h"
#include "query/properties.h"

// Each SignalKind has a FaceKind of the same name, in the same place.
static const char *const KIND_NAMES[] = {
    "other",    "trafficLight", "pedestrianLight", "stop",      "giveWay", "speedLimit", "speedLimitEnd",
    "priority", "noEntry",      "stopLine",        "crosswalk", "arrow",   "word"};

_Static_assert(LENGTH_OF(KIND_NAMES) == SIGNAL_WORD + 1, "one name for each SignalKind");
_Static_assert(LENGTH_OF(KIND_NAMES) == FACE_WORD + 1, "one name for each FaceKind");

static void write_place(uint32_t road, double s, double t, int8_t orientation, Range validities) {
  static const char *const ORIENTATIONS[] = {"-", "none", "+"};
  json("'road':%t,'s':%n,'t':%n,'orientation':%s,'validity':[", current_map->roads.items[road].id, s, t,
       ORIENTATIONS[orientation + 1]);
  FOR_RANGE(i, validities)
    json("{'fromLane':%i,'toLane':%i},", current_map->validities.items[i].from, current_map->validities.items[i].to);
  json("],");
}

static void write_pose(Placement at) {
  json("'position':%p,'heading':%n,", &at.origin, wrap_angle(atan2(at.x.y, at.x.x)));
}

static void write_use(const Use *use, bool lists_lanes) {
  const Map *map = current_map;
  if (use->target == NONE) return;
  json("{'target':%u,'isReference':%b,'place':{", use->target, use->is_reference);
  write_place(use->road, use->s, use->t, use->orientation, use->validities);
  json("},'lanes':[");
  FOR_RANGE(i, road_section_at(map, &map->roads.items[use->road], use->s)->lanes) {
    if (lists_lanes && signal_use_addresses(map, use, &map->lanes.items[i])) json("%u,", i + 1);
  }
  json("]},");
}

static void write_signal(uint32_t index) {
  const Map *map = current_map;
  const Signal *signal = &map->signals.items[index];
  json("{'key':%u,'id':%t,'name':%t,'kind':%s,'country':%t,'type':%t,'subtype':%t,'value':%n,'unit':%o,'text':%t,'"
       "speedLimit':%n,",
       SIGNAL_KEY_BASE + index, signal->id, signal->name, KIND_NAMES[signal->kind], signal->country, signal->type,
       signal->subtype, signal->value, signal->unit, signal->text, signal->speed_limit);
  json("'dynamic':%b,'width':%n,'height':%n,'line':%u,", signal->is_dynamic, signal->width, signal->height,
       signal->line);
  write_place(signal->road, signal->s, signal->t, signal->orientation, signal->validities);
  write_pose(signal_placement(map, signal));
  json("'lanes':[],'references':[],'controllers':[],'links':[");
  FOR_RANGE(i, signal->references) {
    const Reference *link = &map->references.items[i];
    json("{'elementType':%t,'id':%t,'type':%t},", link->element_type, link->id, link->type);
  }
  json("],'dependencies':[");
  FOR_RANGE(i, signal->dependencies)
    json("{'id':%t,'type':%t},", map->dependencies.items[i].id, map->dependencies.items[i].type);
  json("]},");
}

EXPORT(describeSignals) const char *describe_signals(void) {
  const Map *map = current_map;
  json_begin();
  json("{'items':[");
  FOR_RANGE(i, SINCE(map->signals, 0)) write_signal(i);
  json("],'uses':[");
  FOR_RANGE(i, SINCE(map->signal_uses, 0)) write_use(&map->signal_uses.items[i], true);
  json("]}");
  return json_end();
}

EXPORT(describeObjects) const char *describe_objects(void) {
  const Map *map = current_map;
  json_begin();
  json("{'items':[");
  FOR_RANGE(i, SINCE(map->objects, 0)) {
    const Object *object = &map->objects.items[i];
    json("{'key':%u,'id':%t,'name':%t,'type':%t,'subtype':%t,'dynamic':%b,'parkingAccess':%o,'line':%u,",
         OBJECT_KEY_BASE + i, object->id, object->name, object->type, object->subtype, object->is_dynamic,
         object->parking_access, object->line);
    json("'length':%n,'width':%n,'height':%n,'radius':%n,", object->length, object->width, object->height,
         object->radius);
    write_place(object->road, object->s, object->t, object->orientation, object->validities);
    write_pose(object_placement(map, object, object->s, object->t, object->z_offset));
    json("'references':[],'repeats':[");
    FOR_RANGE(j, object->repeats) {
      const Repeat *repeat = &map->repeats.items[j];
      json("{'s':%n,'length':%n,'distance':%n},", repeat->s, repeat->length, repeat->distance);
    }
    json("]},");
  }
  json("],'uses':[");
  FOR_RANGE(i, SINCE(map->object_uses, 0)) write_use(&map->object_uses.items[i], false);
  json("]}");
  return json_end();
}

EXPORT(describeControllers) const char *describe_controllers(void) {
  const Map *map = current_map;
  json_begin();
  json("[");
  FOR_RANGE(i, SINCE(map->controllers, 0)) {
    const Controller *controller = &map->controllers.items[i];
    json("{'id':%t,'name':%t,'sequence':%n,'signals':[", controller->id, controller->name, controller->sequence);
    FOR_RANGE(j, controller->references) json("%t,", map->references.items[j].id);
    json("]},");
  }
  json("]");
  return json_end();
}

EXPORT(describeFaces) const char *describe_faces(void) {
  json_begin();
  json("[");
  FOR_RANGE(i, SINCE(current_map->faces, 0))
    json("{'kind':%s,'label':%t},", KIND_NAMES[current_map->faces.items[i].kind], current_map->faces.items[i].label);
  json("]");
  return json_end();
}
