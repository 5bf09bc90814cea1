// Ends and stops the storyboard's elements, and records their transitions.
#pragma once

#include "scenario/play/run.h"

static inline const StoryElement *element_at(const Run *run, uint32_t index) {
  return &run->script->elements.items[index];
}

#define FOR_INNER(inner, run, index) \
  for (uint32_t inner = (index) + 1; (inner) < element_at(run, index)->end; (inner) = element_at(run, inner)->end)

void make_transition(Run *run, uint32_t index, xodr_transition_kind kind, xodr_element_state state);
// An element that has ended stands by again if it may run once more. Otherwise its parent may end with it.
void end_element(Run *run, uint32_t index);
// Ends a running element if all within it is complete. The index may be NONE.
void settle_element(Run *run, uint32_t index);
// Ends an action if it waits for nothing any more.
void settle_action(Run *run, uint32_t index);
// A stopped element is complete, however often it might still have run, and so is all within it.
void stop_element(Run *run, uint32_t index);
// Stops the action that a body is carrying out in one domain, if any.
void interrupt(Run *run, Body *body, Axis domain);
