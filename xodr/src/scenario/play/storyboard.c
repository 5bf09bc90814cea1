#include "scenario/play/storyboard.h"

#include "scenario/play/actions.h"
#include "scenario/play/triggers.h"

static const StoryElement *element_at(const Run *run, uint32_t index) { return &run->script->elements.items[index]; }

#define FOR_INNER(inner, run, index) \
  for (uint32_t inner = (index) + 1; (inner) < element_at(run, index)->end; (inner) = element_at(run, inner)->end)

static void make_transition(Run *run, uint32_t index, xodr_transition_kind kind, xodr_element_state state) {
  ElementState *it = &run->elements[index];
  xodr_storyboard_type type = element_at(run, index)->type;
  // An event that is skipped in tick after tick is listed once.
  bool is_repeat = kind == XODR_TRANSITION_SKIP && it->serials[kind] > it->serials[XODR_TRANSITION_START];
  it->state = state;
  it->serials[kind] = ++run->clock.serial;
  if ((type == XODR_STORYBOARD_ACT || type == XODR_STORYBOARD_EVENT) && !is_repeat &&
      run->transitions.count < XODR_MAX_TRANSITIONS)
    PUSH(&run->error, run->transitions, (xodr_transition){now(run), index, kind});
}

// ---- Ending

static void end_element(Run *run, uint32_t index);

static void settle(Run *run, uint32_t index) {
  if (index == NONE || run->elements[index].state != XODR_STATE_RUNNING) return;
  FOR_INNER(inner, run, index) {
    if (run->elements[inner].state != XODR_STATE_COMPLETE) return;
  }
  end_element(run, index);
}

static void end_element(Run *run, uint32_t index) {
  const StoryElement *element = element_at(run, index);
  bool runs_again = run->elements[index].runs < element->most_runs;
  make_transition(run, index, XODR_TRANSITION_END, runs_again ? XODR_STATE_STANDBY : XODR_STATE_COMPLETE);
  if (runs_again) arm_trigger(run, element->start);
  else settle(run, element->parent);
}

// A stopped element is complete, however often it might still have run, and so is all within it.
static void stop_element(Run *run, uint32_t index) {
  for (uint32_t i = index; i < element_at(run, index)->end; i++) {
    if (run->elements[i].state == XODR_STATE_COMPLETE) continue;
    if (run->elements[i].pending) drop_tasks(run, i);
    if (run->elements[i].state == XODR_STATE_IDLE) run->elements[i].state = XODR_STATE_COMPLETE;
    else make_transition(run, i, XODR_TRANSITION_STOP, XODR_STATE_COMPLETE);
  }
}

void stop_action(Run *run, uint32_t index) {
  stop_element(run, index);
  settle(run, element_at(run, index)->parent);
}

void settle_action(Run *run, uint32_t index) {
  const ElementState *it = &run->elements[index];
  if (it->state == XODR_STATE_RUNNING && !it->pending && compares(now(run), GREATER_OR_EQUAL, it->ends_at))
    end_element(run, index);
}

// ---- Starting

static bool is_actor(const Run *run, const StoryElement *group, uint32_t entity) {
  FOR_RANGE(i, group->actors) {
    if (run->script->members.items[i] == entity) return true;
  }
  return false;
}

static void carry_out(Run *run, uint32_t index) {
  const StoryElement *element = element_at(run, index);
  const StoryElement *group = element_at(run, element_at(run, element_at(run, element->parent)->parent)->parent);
  if (run->script->actions.items[element->action].kind >= DO_NOTHING) {
    start_action(run, element->action, NONE, index);
    return;
  }
  FOR_RANGE(i, group->actors) start_action(run, element->action, run->script->members.items[i], index);
  for (uint32_t entity = 0; group->selects_triggering && entity < run->script->entities.count; entity++) {
    if (has_triggered(run, element_at(run, group->parent)->start, entity) && !is_actor(run, group, entity))
      start_action(run, element->action, entity, index);
  }
}

// All its children stand by before any of them starts, so that it cannot end with the first.
static void start_element(Run *run, uint32_t index) {
  const StoryElement *element = element_at(run, index);
  run->elements[index].runs++;
  make_transition(run, index, XODR_TRANSITION_START, XODR_STATE_RUNNING);
  for (uint32_t i = index + 1; i < element->end; i++) {
    ElementState *it = &run->elements[i];
    const StoryElement *inner = element_at(run, i);
    it->state = inner->parent != index ? XODR_STATE_IDLE : inner->most_runs ? XODR_STATE_STANDBY : XODR_STATE_COMPLETE;
    it->runs = it->pending = 0;
    it->ends_at = 0;
    if (inner->parent != index) continue;
    arm_trigger(run, inner->start);
    arm_trigger(run, inner->stop);
  }
  if (element->type != XODR_STORYBOARD_ACTION) {
    settle(run, index);
    return;
  }
  carry_out(run, index);
  settle_action(run, index);
}

// Returns whether an event may start beside the others of its maneuver, and stops those that it overrides.
static bool make_way_for(Run *run, uint32_t index) {
  const StoryElement *event = element_at(run, index);
  if (event->type != XODR_STORYBOARD_EVENT || event->priority == RUNS_BESIDE) return true;
  FOR_INNER(other, run, event->parent) {
    if (run->elements[other].state != XODR_STATE_RUNNING) continue;
    if (event->priority == SKIPS) {
      make_transition(run, index, XODR_TRANSITION_SKIP, XODR_STATE_STANDBY);
      return false;
    }
    stop_element(run, other);
  }
  return true;
}

static void step_element(Run *run, uint32_t index) {
  const StoryElement *element = element_at(run, index);
  const ElementState *it = &run->elements[index];
  if (it->state == XODR_STATE_COMPLETE || it->state == XODR_STATE_IDLE) return;
  if (element->stop.count && is_triggered(run, element->stop)) {
    stop_element(run, index);
    settle(run, element->parent);
    return;
  }
  if (it->state == XODR_STATE_STANDBY && (!element->start.count || is_triggered(run, element->start)) &&
      make_way_for(run, index))
    start_element(run, index);
  if (element->type == XODR_STORYBOARD_ACTION) settle_action(run, index);
  FOR_INNER(inner, run, index) {
    if (it->state == XODR_STATE_RUNNING) step_element(run, inner);
  }
}

void start_storyboard(Run *run) {
  for (uint32_t story = 0; story < run->script->elements.count; story = element_at(run, story)->end)
    run->elements[story].state = XODR_STATE_STANDBY;
}

static bool has_actions(const Script *script) {
  FOR_RANGE(i, SINCE(script->elements, 0)) {
    if (script->elements.items[i].type == XODR_STORYBOARD_ACTION) return true;
  }
  return false;
}

// A storyboard without a stop trigger would run for ever, and so ends with its last story. Stories without any action
// are there only because the schema asks for one, and end nothing.
void step_storyboard(Run *run) {
  const Script *script = run->script;
  bool is_complete = true;
  release_delayed(run);
  for (uint32_t story = 0; story < script->elements.count; story = element_at(run, story)->end) {
    step_element(run, story);
    is_complete = is_complete && run->elements[story].state == XODR_STATE_COMPLETE;
  }
  run->clock.is_finished = script->stop.count ? is_triggered(run, script->stop) : is_complete && has_actions(script);
}
