// A state is a checksum, the run's identity, the simulation's own state, and then the run's blocks as they lie in
// memory.
#include <string.h>

#include "scenario/play/positions.h"
#include "sim/digest.h"

typedef struct {
  uint64_t checksum; // This is of all that follows it.
  uint64_t identity;
  uint64_t sim_size;
} StateHeader;

// One walk over the blocks serves for both directions. `out` is NULL when restoring.
typedef struct {
  xodr_error *error;
  xodr_sim_state *out;
  const uint8_t *at;
} Stream;

static void pass_block(Stream *stream, void *block, size_t size) {
  if (!size || failed(stream->error)) return;
  if (!stream->out) {
    memcpy(block, stream->at, size);
    stream->at += size;
  } else if (RESERVE(stream->error, *stream->out, size)) {
    memcpy(stream->out->items + stream->out->count, block, size);
    stream->out->count += (uint32_t)size;
  }
}

#define PASS_ITEMS(stream, items, count) pass_block(stream, items, (count) * sizeof *(items))
#define PASS_ARRAY(stream, array) \
  do { \
    uint32_t length = (array).count; \
    PASS_ITEMS(stream, &length, 1); \
    (array).count = 0; \
    if (RESERVE((stream)->error, array, length)) (array).count = length; \
    PASS_ITEMS(stream, (array).items, (array).count); \
  } while (0)

static void pass_run(Stream *stream, Run *run) {
  const Script *script = run->script;
  PASS_ITEMS(stream, &run->clock, 1);
  PASS_ITEMS(stream, run->bodies, script->entities.count);
  PASS_ITEMS(stream, run->elements, script->elements.count);
  PASS_ITEMS(stream, run->conditions, script->conditions.count);
  PASS_ITEMS(stream, run->triggered, script->members.count);
  PASS_ITEMS(stream, run->values, script->variables.count);
  PASS_ITEMS(stream, run->signals, script->signals.count);
  PASS_ITEMS(stream, run->controllers, script->controllers.count);
  PASS_ARRAY(stream, run->delayed);
  PASS_ARRAY(stream, run->transitions);
  FOR_RANGE(i, SINCE(script->entities, 0)) {
    PASS_ARRAY(stream, run->courses[i]);
    PASS_ARRAY(stream, run->own_tracks[i]);
  }
}

static uint64_t checksum_of(const uint8_t *state, size_t size) {
  uint64_t sum = size;
  digest(&sum, state + sizeof sum, size - sizeof sum);
  return sum;
}

bool xodr_run_save(xodr_scenario_run *run, xodr_sim_state *out, xodr_error *error) {
  error = CLEARED(error);
  xodr_sim_state world = {0};
  out->count = 0;
  if (failed(&run->error)) *error = run->error;
  else if (run->sim) xodr_sim_save(run->sim, &world, error);
  StateHeader header = {0, run->identity, world.count};
  Stream stream = {error, out};
  PASS_ITEMS(&stream, &header, 1);
  PASS_ITEMS(&stream, world.items, world.count);
  pass_run(&stream, run);
  free(world.items);
  if (failed(error)) return false;
  header.checksum = checksum_of(out->items, out->count);
  memcpy(out->items, &header, sizeof header);
  return true;
}

bool xodr_run_restore(xodr_scenario_run *run, const uint8_t *bytes, uint32_t byte_count, xodr_error *error) {
  error = CLEARED(error);
  StateHeader header = {0};
  if (byte_count >= sizeof header) memcpy(&header, bytes, sizeof header);
  if (failed(&run->error)) *error = run->error;
  if (byte_count < sizeof header || header.checksum != checksum_of(bytes, byte_count))
    fail(error, "invalid-state", 0, "The saved state is damaged.");
  if (header.identity != run->identity)
    fail(error, "invalid-state", 0, "The state was saved by a run with another map or other options.");
  if (failed(error) ||
      (run->sim && !xodr_sim_restore(run->sim, bytes + sizeof header, (uint32_t)header.sim_size, error)))
    return false;
  pass_run(&(Stream){&run->error, NULL, bytes + sizeof header + header.sim_size}, run);
  // The state may come from another run, which has laid a track that this one has not needed yet.
  for (uint32_t i = 0; i < run->script->entities.count && !failed(&run->error); i++) {
    const Action *action = action_of(run, &run->bodies[i].tasks[LATERAL]);
    if (action && action->kind == DO_TRAJECTORY && run->script->trajectories.items[action->target].is_fixed)
      track_of_trajectory(run, action->target, NULL, NULL);
  }
  *error = run->error;
  return !failed(error);
}
