// Reads the entities, and the names that stand for them.
#include <stdio.h>

#include "scenario/read/parts.h"

#define MAX_SIZE 1000.0 // No box is longer, wider or higher than this many metres.
enum { MAX_ENTITIES = 2000, MAX_MEMBERS = 4000000, MAX_TRAILER_NAME = 256 };

static const char OBJECTS[] = "Vehicle Pedestrian MiscObject ExternalObjectReference";

Limits read_limits(Reader *reader, const Tag *tag) {
  return (Limits){optional_size(reader, tag, "maxSpeed", INFINITY),
                  optional_size(reader, tag, "maxAcceleration", INFINITY),
                  fabs(optional_number(reader, tag, "maxDeceleration", INFINITY)),
                  optional_size(reader, tag, "maxAccelerationRate", INFINITY),
                  fabs(optional_number(reader, tag, "maxDecelerationRate", INFINITY))};
}

// A controller's properties are for whichever program implements it.
Text read_controller(Reader *reader, const Tag *holder) {
  Entry entry = enter_entry(reader, entry_in(reader, holder, "Controller"), "Controller");
  Text name = optional_text(reader, entry.tag, "name");
  pass_over_tag(reader, entry.tag);
  pass_over_attributes(reader, holder, "name");
  leave_entry(reader, entry);
  return name ? name : text_intern(reader->error, &reader->script->texts, slice_of("controller"));
}

static void read_box(Reader *reader, const Tag *tag, EntitySpec *entity) {
  const Tag *box = required_child(reader, tag, "BoundingBox");
  const Tag *centre = child(reader, box, "Center"), *size = required_child(reader, box, "Dimensions");
  entity->centre = (Vec3){optional_number(reader, centre, "x", 0), optional_number(reader, centre, "y", 0),
                          optional_number(reader, centre, "z", 0)};
  entity->size =
      (Vec3){read_size(reader, size, "length"), read_size(reader, size, "width"), read_size(reader, size, "height")};
  double largest = greater(greater(entity->size.x, entity->size.y), greater(entity->size.z, norm(entity->centre)));
  require_few(reader, box, (uint64_t)ceil(largest), (uint32_t)MAX_SIZE, "metres in a bounding box");
}

static void read_object(Reader *reader, const Tag *tag, Text name);

// A catalog's vehicle may be used many times, so its trailer has the name of each user with a plus sign after it.
static Text name_of_trailer(Reader *reader, const Tag *trailer, Text tractor) {
  Text own = read_text(reader, trailer, "name");
  if (!reader->catalog_depth) return own;
  char name[MAX_TRAILER_NAME];
  (void)snprintf(name, sizeof name, "%.*s+", MAX_TRAILER_NAME - 2, script_text(reader->script, tractor));
  return text_intern(reader->error, &reader->script->texts, slice_of(name));
}

static void read_vehicle(Reader *reader, const Tag *tag, EntitySpec *entity) {
  static const xodr_actor_kind KINDS[] = {XODR_ACTOR_CAR, XODR_ACTOR_TRUCK, XODR_ACTOR_BUS, XODR_ACTOR_CYCLIST};
  entity->category = optional_text(reader, tag, "vehicleCategory");
  entity->kind = KINDS[read_choice(reader, tag, "vehicleCategory",
                                   "car|van truck|semitrailer|trailer bus|train|tram bicycle|motorbike", 0)];
  entity->performance = read_limits(reader, child(reader, tag, "Performance"));
  const Tag *axles = child(reader, tag, "Axles");
  entity->wheelbase = optional_number(reader, child(reader, axles, "FrontAxle"), "positionX", NAN) -
                      optional_number(reader, child(reader, axles, "RearAxle"), "positionX", 0);
  pass_over_tag(reader, axles);
  const Tag *hitch = child(reader, tag, "TrailerHitch"), *coupler = child(reader, tag, "TrailerCoupler");
  entity->hitch = optional_number(reader, hitch, "dx", entity->centre.x - entity->size.x / 2);
  entity->coupler = optional_number(reader, coupler, "dx", entity->centre.x + entity->size.x / 2);
  pass_over_attributes(reader, hitch, "dz");
  pass_over_attributes(reader, coupler, "dz");
  const Tag *trailer = child(reader, child(reader, tag, "Trailer"), NULL);
  bool is_inline = tag_is(reader, trailer, "Trailer");
  entity->trailer =
      is_inline ? name_of_trailer(reader, trailer, entity->name) : optional_text(reader, trailer, "entityRef");
  if (is_inline) read_object(reader, trailer, entity->trailer);
}

static void read_object(Reader *reader, const Tag *tag, Text name) {
  Script *script = reader->script;
  EntitySpec entity = {tag->source, name, .kind = XODR_ACTOR_OTHER, .wheelbase = NAN};
  if (find_entity(script, entity.name) != NONE)
    REFUSE(reader, tag, "Two entities have the name \"%.60s\".", script_text(script, entity.name));
  require_few(reader, tag, script->entities.count + 1, MAX_ENTITIES, "entities");
  uint32_t index = APPEND(reader, entities, entity);
  Entry entry = enter_entry(reader, entry_in(reader, tag, OBJECTS), OBJECTS);
  entity.type = entry.tag ? (ObjectType)name_among(reader, entry.tag, OBJECTS) : OBJECT_EXTERNAL;
  entity.performance = read_limits(reader, NULL);
  entity.mass = optional_size(reader, entry.tag, "mass", NAN);
  if (entity.type == OBJECT_EXTERNAL) report_unsupported(reader, entry.tag);
  else read_box(reader, entry.tag, &entity);
  if (entity.type == OBJECT_VEHICLE) read_vehicle(reader, entry.tag, &entity);
  if (entity.type == OBJECT_PEDESTRIAN) entity.kind = XODR_ACTOR_PEDESTRIAN;
  if (entity.type != OBJECT_VEHICLE)
    entity.category = optional_text(reader, entry.tag,
                                    entity.type == OBJECT_PEDESTRIAN ? "pedestrianCategory" : "miscObjectCategory");
  // These say how it looks, or are meant for other programs.
  pass_over_attributes(reader, entry.tag, "model model3d role");
  pass_over_tag(reader, child(reader, entry.tag, "Properties"));
  leave_entry(reader, entry);
  FOR_CHILDREN(holder, reader, tag, "ObjectController") {
    Text controller = holder->first_child == NONE ? 0 : read_controller(reader, holder);
    if (!entity.controller) entity.controller = controller;
  }
  if (!failed(reader->error)) script->entities.items[index] = entity;
}

// ---- Names

static const Selection *find_selection(const Reader *reader, Text name) {
  FOR_RANGE(i, SINCE(reader->selections, 0)) {
    if (reader->selections.items[i].name == name) return &reader->selections.items[i];
  }
  return NULL;
}

uint32_t read_entity(Reader *reader, const Tag *tag, const char *name) {
  Text wanted = read_text(reader, tag, name);
  uint32_t entity = find_entity(reader->script, wanted);
  spend(reader, tag, reader->script->entities.count / 16);
  if (tag && entity == NONE && find_selection(reader, wanted))
    REFUSE(reader, tag, "\"%.60s\" is a selection, but one entity is needed here.",
           script_text(reader->script, wanted));
  if (tag && entity == NONE) REFUSE(reader, tag, "There is no entity \"%.60s\".", script_text(reader->script, wanted));
  return entity;
}

// Adds an entity, unless it is among the members from `first` on.
static void add_member(Reader *reader, const Tag *tag, uint32_t first, uint32_t entity) {
  Script *script = reader->script;
  if (!spend(reader, tag, 1 + (script->members.count - first) / 16)) return;
  FOR_RANGE(i, SINCE(script->members, first)) {
    if (script->members.items[i] == entity) return;
  }
  if (require_few(reader, tag, script->members.count + 1, MAX_MEMBERS, "references to entities"))
    PUSH(reader->error, script->members, entity);
}

static void add_named(Reader *reader, const Tag *tag, uint32_t first) {
  const Selection *selection = find_selection(reader, read_text(reader, tag, "entityRef"));
  if (!selection) add_member(reader, tag, first, read_entity(reader, tag, "entityRef"));
  else
    FOR_RANGE(i, selection->members) add_member(reader, tag, first, reader->script->members.items[i]);
}

static void add_by_type(Reader *reader, const Tag *tag, const char *name, uint32_t first) {
  ObjectType type = (ObjectType)read_choice(reader, tag, name, "vehicle pedestrian miscellaneous external", REQUIRED);
  FOR_RANGE(i, SINCE(reader->script->entities, 0)) {
    if (reader->script->entities.items[i].type == type) add_member(reader, tag, first, i);
  }
}

Range read_members(Reader *reader, const Tag *tag) {
  uint32_t first = reader->script->members.count;
  // Some editors write a reference without a name where there is no actor.
  FOR_CHILDREN(reference, reader, tag, "EntityRef") {
    if (optional_text(reader, reference, "entityRef")) add_named(reader, reference, first);
  }
  FOR_CHILDREN(by_type, reader, tag, "ByType") add_by_type(reader, by_type, "objectType", first);
  return SINCE(reader->script->members, first);
}

Range read_named_members(Reader *reader, const Tag *tag) {
  uint32_t first = reader->script->members.count;
  add_named(reader, tag, first);
  return SINCE(reader->script->members, first);
}

Range read_members_by_type(Reader *reader, const Tag *tag, const char *name) {
  uint32_t first = reader->script->members.count;
  add_by_type(reader, tag, name, first);
  return SINCE(reader->script->members, first);
}

void read_entities(Reader *reader, const Tag *tag) {
  Script *script = reader->script;
  FOR_CHILDREN(object, reader, tag, "ScenarioObject") read_object(reader, object, read_text(reader, object, "name"));
  FOR_CHILDREN(it, reader, tag, "EntitySelection") {
    Selection selection = {read_text(reader, it, "name"), read_members(reader, required_child(reader, it, "Members"))};
    if (require_few(reader, it, reader->selections.count + 1, MAX_ENTITIES, "entities"))
      PUSH(reader->error, reader->selections, selection);
  }
  FOR_RANGE(i, SINCE(script->entities, 0)) {
    const EntitySpec *entity = &script->entities.items[i];
    if (entity->trailer && find_entity(script, entity->trailer) == NONE)
      REFUSE(reader, entity, "There is no entity \"%.60s\".", script_text(script, entity->trailer));
  }
}
