// Reads the storyboard: the Init, and the stories with all that they hold.
#include <string.h>

#include "scenario/read/parts.h"

enum { MAX_ELEMENTS = 20000, MAX_INIT_ACTIONS = 100000 };

static void add_init_action(Reader *reader, const Tag *tag, InitAction action) {
  if (require_few(reader, tag, reader->script->init.count + 1, MAX_INIT_ACTIONS, "actions in <Init>"))
    PUSH(reader->error, reader->script->init, action);
}

static void read_init(Reader *reader, const Tag *actions) {
  FOR_CHILDREN(tag, reader, actions, NULL) {
    if (!tag_is(reader, tag, "Private")) {
      add_init_action(reader, tag, (InitAction){read_global_action(reader, tag), NONE});
      continue;
    }
    Range actors = read_named_members(reader, tag);
    FOR_CHILDREN(it, reader, tag, "PrivateAction") {
      uint32_t action = read_private_action(reader, it, actors);
      FOR_RANGE(i, actors) add_init_action(reader, it, (InitAction){action, reader->script->members.items[i]});
    }
  }
}

static void read_element(Reader *reader, const Tag *tag, xodr_storyboard_type type, uint32_t parent, Range actors);

static void read_action(Reader *reader, const Tag *tag, StoryElement *element, Range actors) {
  const Script *script = reader->script;
  const Tag *inner = child(reader, tag, NULL);
  if (!inner) {
    REMARK(reader, NOTE_AMBIGUOUS, tag, "<%.60s> is empty.", tag_name(reader->files, tag));
    element->action = APPEND(reader, actions, new_action(tag));
    return;
  }
  bool is_private = tag_is(reader, inner, "PrivateAction");
  element->action = is_private ? read_private_action(reader, inner, actors) : read_global_action(reader, inner);
  if (failed(reader->error) || !is_private || actors.count) return;
  uint32_t maneuver = script->elements.items[element->parent].parent;
  if (!script->elements.items[script->elements.items[maneuver].parent].selects_triggering)
    REMARK(reader, NOTE_IMPOSSIBLE, tag, "The action \"%.60s\" has no actor.", script_text(script, element->name));
}

// Reads an element's children. A maneuver may come from a catalog, and it or a story may declare parameters.
static void read_children(Reader *reader, const Tag *tag, xodr_storyboard_type type, uint32_t parent, Range actors) {
  static const char *const NAMES[] = {"Story", "Act", "ManeuverGroup", "Maneuver|CatalogReference", "Event", "Action"};
  const Files *files = reader->files;
  for (const Tag *it = tag ? tag_at(files, tag->first_child) : NULL; it; it = tag_at(files, it->next)) {
    if (!spend(reader, it, 1) || name_among(reader, it, NAMES[type]) < 0) continue;
    reader->read_tags[it - files->tags.items] = true;
    Entry entry = enter_entry(reader, it, "Maneuver");
    if (entry.tag) read_element(reader, entry.tag, type, parent, actors);
    leave_entry(reader, entry);
  }
}

static void read_element(Reader *reader, const Tag *tag, xodr_storyboard_type type, uint32_t parent, Range actors) {
  Script *script = reader->script;
  uint32_t index = script->elements.count;
  StoryElement element = {tag->source,   optional_text(reader, tag, "name"), type, parent, .most_runs = 1,
                          .action = NONE};
  if (type == XODR_STORYBOARD_MANEUVER_GROUP || type == XODR_STORYBOARD_EVENT)
    element.most_runs = (uint32_t)lesser(optional_size(reader, tag, "maximumExecutionCount", 1), UINT32_MAX);
  if (type == XODR_STORYBOARD_MANEUVER_GROUP) {
    const Tag *list = child(reader, tag, "Actors");
    element.selects_triggering = optional_boolean(reader, list, "selectTriggeringEntities", false);
    element.actors = actors = read_members(reader, list);
  }
  if (type == XODR_STORYBOARD_EVENT)
    element.priority =
        (EventPriority)read_choice(reader, tag, "priority", "override|overwrite skip parallel", REQUIRED);
  if (type == XODR_STORYBOARD_ACT || type == XODR_STORYBOARD_EVENT)
    element.start = read_trigger(reader, child(reader, tag, "StartTrigger"), index);
  if (type == XODR_STORYBOARD_ACT) element.stop = read_trigger(reader, child(reader, tag, "StopTrigger"), index);
  if (type == XODR_STORYBOARD_ACTION) read_action(reader, tag, &element, actors);
  if (!require_few(reader, tag, index + 1, MAX_ELEMENTS, "elements in the storyboard")) return;
  PUSH(reader->error, script->elements, element);
  if (type != XODR_STORYBOARD_ACTION) read_children(reader, tag, (xodr_storyboard_type)(type + 1), index, actors);
  if (!failed(reader->error)) script->elements.items[index].end = script->elements.count;
}

// ---- References to elements

// A name may be preceded by those of the element's ancestors, each with two colons after it.
static bool answers_to(const Script *script, uint32_t index, Slice name) {
  for (bool is_own = true; index != NONE; index = script->elements.items[index].parent, is_own = false) {
    Slice own = slice_of(script_text(script, script->elements.items[index].name));
    size_t before = name.length - own.length;
    bool is_last = own.length <= name.length && !memcmp(name.chars + before, own.chars, own.length);
    if (is_last && !before) return true;
    if (is_last && before >= 2 && !memcmp(name.chars + before - 2, "::", 2)) name.length = before - 2;
    else if (is_own) return false;
  }
  return false;
}

// Returns how many of an element's ancestors, itself included, hold another one.
static int kinship(const Script *script, uint32_t index, uint32_t other) {
  int count = 0;
  for (; index != NONE; index = script->elements.items[index].parent)
    count += index <= other && other < script->elements.items[index].end;
  return count;
}

// Of several elements with one name, the nearest relative of the trigger's owner is meant.
static void resolve_reference(Reader *reader, const ElementReference *reference) {
  Script *script = reader->script;
  Condition *condition = &script->conditions.items[reference->condition];
  const char *name = script_text(script, reference->name);
  bool is_qualified = strstr(name, "::") != NULL;
  int best = -1, ties = 0;
  FOR_RANGE(i, SINCE(script->elements, 0)) {
    const StoryElement *it = &script->elements.items[i];
    if (it->type != reference->type) continue;
    if (it->name != reference->name && !(is_qualified && answers_to(script, i, slice_of(name)))) continue;
    int closeness = kinship(script, reference->owner, i);
    ties = closeness > best ? 0 : ties + (closeness == best);
    if (closeness <= best) continue;
    best = closeness;
    condition->target = i;
  }
  if (best < 0) REFUSE(reader, condition, "The storyboard has no element \"%.60s\" of that type.", name);
  if (ties)
    REMARK(reader, NOTE_AMBIGUOUS, condition, "Several elements have the name \"%.60s\". The first is taken.", name);
}

void read_storyboard(Reader *reader, const Tag *tag) {
  read_init(reader, child(reader, child(reader, tag, "Init"), "Actions"));
  read_children(reader, tag, XODR_STORYBOARD_STORY, NONE, (Range){0});
  reader->script->stop = read_trigger(reader, child(reader, tag, "StopTrigger"), NONE);
  for (uint32_t i = 0; i < reader->references.count && spend(reader, tag, reader->script->elements.count / 4); i++)
    resolve_reference(reader, &reader->references.items[i]);
}
