#include "scenario/play/triggers.h"

#include "scenario/play/conditions.h"

enum { MAX_DELAYED = 100000 };

void arm_trigger(Run *run, Range conditions) {
  FOR_RANGE(i, conditions)
    run->conditions[i] =
        (ConditionState){(uint64_t)greater((double)run->conditions[i].seen, (double)run->clock.tick_serial)};
  uint32_t kept = 0;
  for (uint32_t i = 0; conditions.count && i < run->delayed.count; i++) {
    if (run->delayed.items[i].condition - conditions.first >= conditions.count)
      run->delayed.items[kept++] = run->delayed.items[i];
  }
  if (conditions.count) run->delayed.count = kept;
}

void release_delayed(Run *run) {
  if (run->clock.ticks < run->clock.next_due) return;
  uint32_t kept = 0;
  run->clock.next_due = UINT64_MAX;
  FOR_RANGE(i, SINCE(run->delayed, 0)) {
    Delayed change = run->delayed.items[i];
    if (change.due <= run->clock.ticks) {
      run->conditions[change.condition].holds = change.value;
      continue;
    }
    run->delayed.items[kept++] = change;
    if (change.due < run->clock.next_due) run->clock.next_due = change.due;
  }
  run->delayed.count = kept;
}

static bool holds_for_entities(Run *run, const Condition *condition) {
  uint32_t count = 0;
  FOR_RANGE(i, condition->triggering) {
    const Body *body = &run->bodies[run->script->members.items[i]];
    bool holds = body->is_present && holds_for(run, condition, body);
    // Those who made it true are remembered until it is true again, since a delay may outlast that.
    if (holds && !count++)
      FOR_RANGE(k, condition->triggering) run->triggered[k] = false;
    if (holds) run->triggered[i] = true;
  }
  return count && (!condition->needs_all || count == condition->triggering.count);
}

static bool is_true(Run *run, const Condition *condition, ConditionState *state) {
  if (condition->kind < IF_NEVER) return holds_for_entities(run, condition);
  if (condition->kind != IF_ELEMENT_TRANSITION) return holds_by_value(run, condition);
  bool is_new = run->elements[condition->target].serials[condition->choice] > state->seen;
  state->seen = run->clock.serial;
  return is_new;
}

static bool is_met(const Condition *condition, const ConditionState *state, bool value) {
  // A transition is itself an edge, and so needs no past.
  bool has_changed = value != state->was_true && (state->has_history || condition->kind == IF_ELEMENT_TRANSITION);
  return condition->edge == NO_EDGE
             ? value
             : has_changed && (condition->edge == ANY_EDGE || value == (condition->edge == RISING));
}

static bool evaluate(Run *run, uint32_t index) {
  const Condition *condition = &run->script->conditions.items[index];
  ConditionState *state = &run->conditions[index];
  bool value = is_true(run, condition, state), met = is_met(condition, state, value);
  state->has_history = true;
  state->was_true = value;
  if (met == state->was_met) return state->holds;
  state->was_met = met;
  uint64_t ticks = (uint64_t)ceil(condition->delay / run->options.tick - 1e-6);
  if (!ticks) return state->holds = met;
  if (run->delayed.count == MAX_DELAYED)
    ABANDON(run, "limit-scenario", condition->source, "There are more than %u %s.", MAX_DELAYED,
            "changes that wait for a delay");
  PUSH(&run->error, run->delayed, (Delayed){run->clock.ticks + ticks, index, met});
  if (run->clock.ticks + ticks < run->clock.next_due) run->clock.next_due = run->clock.ticks + ticks;
  return state->holds;
}

bool is_triggered(Run *run, Range conditions) {
  bool has_true_group = false, is_group_true = true;
  FOR_RANGE(i, conditions) {
    is_group_true = evaluate(run, i) && is_group_true;
    if (!run->script->conditions.items[i].ends_group) continue;
    has_true_group = has_true_group || is_group_true;
    is_group_true = true;
  }
  return has_true_group;
}

bool has_triggered(const Run *run, Range conditions, uint32_t entity) {
  bool is_group_true = true, is_in_group = false;
  FOR_RANGE(i, conditions) {
    const Condition *condition = &run->script->conditions.items[i];
    is_group_true = is_group_true && run->conditions[i].holds;
    FOR_RANGE(k, condition->triggering)
      is_in_group = is_in_group || (run->triggered[k] && run->script->members.items[k] == entity);
    if (!condition->ends_group) continue;
    if (is_group_true && is_in_group) return true;
    is_group_true = true;
    is_in_group = false;
  }
  return false;
}
