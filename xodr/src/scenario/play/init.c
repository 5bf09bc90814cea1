// The actions of the Init all happen at once, so they are carried out in an order that makes sense of them: an entity
// after those that it refers to, and its position before its speed.
#include "scenario/play/actions.h"
#include "scenario/play/moving.h"

typedef enum { PLACING, ROUTING, PACING, LATER, STAGES } Stage;
enum { MAX_CHAIN = 200 }; // Entities are followed up to this many deep from one to the next that it refers to.

typedef struct {
  Run *run;
  bool *has_begun; // These are by entity,
  uint32_t *first; // and so are these. Each is the first of its actions in the Init, or NONE.
  uint32_t *next; // These are by action of the Init.
} Opening;

static void open_entity(Opening *opening, uint32_t entity, int depth);

static Stage stage_of(const Action *action) {
  if (action->kind == DO_TELEPORT || action->kind == DO_ADD_ENTITY) return PLACING;
  if (action->kind == DO_ASSIGN_ROUTE) return ROUTING;
  return action->kind == DO_SPEED ? PACING : LATER;
}

static void open_for_position(Opening *opening, uint32_t index, int depth);

static void open_for_path(Opening *opening, bool is_route, uint32_t index, int depth) {
  const Script *script = opening->run->script;
  if (is_route) {
    FOR_RANGE(i, script->routes.items[index].waypoints)
      open_for_position(opening, script->waypoints.items[i].position, depth);
  } else {
    FOR_RANGE(i, script->trajectories.items[index].vertices)
      open_for_position(opening, script->vertices.items[i].position, depth);
  }
}

static void open_for_position(Opening *opening, uint32_t index, int depth) {
  const Position *position = index == NONE ? NULL : &opening->run->script->positions.items[index];
  if (!position || position->is_fixed) return;
  if (position->entity != NONE) open_entity(opening, position->entity, depth);
  else open_for_path(opening, position->kind != AT_TRAJECTORY, position->target, depth);
}

static void open_for_action(Opening *opening, const Action *action, int depth) {
  if (action->entity != NONE) open_entity(opening, action->entity, depth);
  open_for_position(opening, action->position, depth);
  if (action->kind == DO_ASSIGN_ROUTE || action->kind == DO_TRAJECTORY)
    open_for_path(opening, action->kind == DO_ASSIGN_ROUTE, action->target, depth);
}

static void open_entity(Opening *opening, uint32_t entity, int depth) {
  Run *run = opening->run;
  const Script *script = run->script;
  Body *body = &run->bodies[entity];
  if (opening->has_begun[entity] || depth > MAX_CHAIN) return;
  opening->has_begun[entity] = true;
  if (body->tractor != NONE) open_entity(opening, body->tractor, depth + 1);
  body->is_present = body->is_present || opening->first[entity] != NONE;
  for (Stage stage = PLACING; stage < STAGES; stage++) {
    for (uint32_t i = opening->first[entity]; i != NONE; i = opening->next[i]) {
      const InitAction *it = &script->init.items[i];
      const Action *action = &script->actions.items[it->action];
      if (stage_of(action) != stage) continue;
      open_for_action(opening, action, depth + 1);
      start_action(run, it->action, it->entity, NONE);
    }
    // An entity that has a route and no position starts where the route does.
    const Course *course = &run->courses[entity];
    if (stage == ROUTING && !body->is_placed && course->count)
      put_body(run, body, spot_at_cursor(run->map, &(Cursor){course->items[0].way, course->items[0].from}));
  }
  if (body->is_present && !body->is_placed)
    add_note(&run->notes, &run->error, NOTE_AMBIGUOUS, spec_of(run, body)->source, "\"%.60s\" has no position yet.",
             name_of(run, body));
  if (body->is_present) pull_trailers(run, body, true);
}

// Returns the entity whose opening an action belongs to, or NONE.
static uint32_t owner_of(const Script *script, const InitAction *it) {
  const Action *action = &script->actions.items[it->action];
  return action->kind == DO_ADD_ENTITY ? action->entity : it->entity;
}

void play_init(Run *run) {
  const Script *script = run->script;
  uint32_t count = script->entities.count;
  Opening opening = {run, allocate_zeroed(&run->error, count, sizeof(bool)),
                     allocate_zeroed(&run->error, count, sizeof(uint32_t)),
                     allocate_zeroed(&run->error, script->init.count, sizeof(uint32_t))};
  if (opening.has_begun && opening.first && opening.next) {
    for (uint32_t i = 0; i < count; i++) {
      opening.first[i] = NONE;
      if (script->entities.items[i].trailer)
        hitch_trailer(run, &run->bodies[i], find_entity(script, script->entities.items[i].trailer));
    }
    for (uint32_t i = script->init.count; i-- > 0;) {
      uint32_t owner = owner_of(script, &script->init.items[i]);
      if (owner == NONE) continue;
      opening.next[i] = opening.first[owner];
      opening.first[owner] = i;
    }
    for (uint32_t i = 0; i < count; i++) open_entity(&opening, i, 0);
    FOR_RANGE(i, SINCE(script->init, 0)) {
      if (owner_of(script, &script->init.items[i]) == NONE) start_action(run, script->init.items[i].action, NONE, NONE);
    }
  }
  free(opening.has_begun);
  free(opening.first);
  free(opening.next);
}
