#include "scenario/play/storyboard.h"

#include "scenario/play/actions.h"
#include "scenario/play/endings.h"
#include "scenario/play/triggers.h"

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
    settle_element(run, index);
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
    settle_element(run, element->parent);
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
