#include "scenario/play/endings.h"

#include "scenario/play/triggers.h"

void make_transition(Run *run, uint32_t index, xodr_transition_kind kind, xodr_element_state state) {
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

void settle_element(Run *run, uint32_t index) {
  if (index == NONE || run->elements[index].state != XODR_STATE_RUNNING) return;
  FOR_INNER(inner, run, index) {
    if (run->elements[inner].state != XODR_STATE_COMPLETE) return;
  }
  end_element(run, index);
}

void end_element(Run *run, uint32_t index) {
  const StoryElement *element = element_at(run, index);
  bool runs_again = run->elements[index].runs < element->most_runs;
  make_transition(run, index, XODR_TRANSITION_END, runs_again ? XODR_STATE_STANDBY : XODR_STATE_COMPLETE);
  if (runs_again) arm_trigger(run, element->start);
  else settle_element(run, element->parent);
}

static void drop_tasks(Run *run, uint32_t element) {
  FOR_RANGE(i, SINCE(run->script->entities, 0)) {
    for (Task *task = run->bodies[i].tasks; task < run->bodies[i].tasks + DOMAINS; task++) {
      if (task->element == element) task->action = NONE;
    }
  }
}

void stop_element(Run *run, uint32_t index) {
  for (uint32_t i = index; i < element_at(run, index)->end; i++) {
    if (run->elements[i].state == XODR_STATE_COMPLETE) continue;
    if (run->elements[i].pending) drop_tasks(run, i);
    if (run->elements[i].state == XODR_STATE_IDLE) run->elements[i].state = XODR_STATE_COMPLETE;
    else make_transition(run, i, XODR_TRANSITION_STOP, XODR_STATE_COMPLETE);
  }
}

static void stop_action(Run *run, uint32_t index) {
  stop_element(run, index);
  settle_element(run, element_at(run, index)->parent);
}

void settle_action(Run *run, uint32_t index) {
  const ElementState *it = &run->elements[index];
  if (it->state == XODR_STATE_RUNNING && !it->pending && compares(now(run), GREATER_OR_EQUAL, it->ends_at))
    end_element(run, index);
}

void interrupt(Run *run, Body *body, Axis domain) {
  Task *task = &body->tasks[domain];
  if (task->action == NONE) return;
  task->action = NONE;
  if (task->element != NONE) stop_action(run, task->element);
}
