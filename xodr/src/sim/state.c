// A state is a header, and then a packed body: the plain values, the traffic's blocks and the arrays, all as they lie
// in memory.
#include "sim/state.h"

#include <string.h>

#include "sim/digest.h"
#include "sim/packing.h"

enum { GROUP_BYTES = PACKED_GROUP_WORDS * sizeof(uint32_t) };

// Every ARRAY has this shape, whatever its items are.
typedef ARRAY(uint8_t) AnyArray;

// A member of xodr_sim. For an array, the size is that of one item.
typedef struct {
  size_t offset, size;
} Member;

#define DESCRIBE_VALUE(member) {offsetof(Simulation, member), sizeof((Simulation *)NULL)->member},
#define DESCRIBE_ARRAY(member) {offsetof(Simulation, member), sizeof *((Simulation *)NULL)->member.items},
static const Member VALUES[] = {SIM_STATE_VALUES(DESCRIBE_VALUE)};
static const Member ARRAYS[] = {SIM_STATE_ARRAYS(DESCRIBE_ARRAY)};

typedef struct {
  uint64_t checksum; // This is of all that follows it.
  uint64_t identity;
  uint32_t counts[LENGTH_OF(ARRAYS)];
} StateHeader;

uint64_t identity_of_run(const Map *map, const xodr_sim_options *options) {
  const xodr_chassis *chassis = &options->chassis;
  const xodr_radar *radar = &options->radar;
  uint64_t sum = options->seed;
  DIGEST_NUMBERS(&sum, sizeof(Simulation), options->vehicles, options->tick, options->ego.key, options->ego.s,
                 options->ego.offset, options->ego_speed, options->mix.trucks, options->mix.buses,
                 options->mix.cyclists, chassis->mass, chassis->wheelbase, chassis->steering_ratio,
                 chassis->max_steering, radar->range, radar->field_of_view, radar->resolution, radar->range_noise,
                 radar->azimuth_noise, radar->speed_noise);
  for (uint32_t i = 0; i < options->actor_count; i++) {
    const xodr_actor *actor = &options->actors[i];
    DIGEST_NUMBERS(&sum, actor->kind, actor->position.x, actor->position.y, actor->heading, actor->speed, actor->length,
                   actor->width, actor->lane.key, actor->lane.s, actor->lane.offset);
  }
  digest_map(&sum, map);
  return sum;
}

static uint64_t checksum_of(const uint8_t *state, size_t size) {
  uint64_t sum = size;
  digest(&sum, state + sizeof sum, size - sizeof sum);
  return sum;
}

// ---- Copying

static AnyArray array_in(const Simulation *simulation, size_t index) {
  AnyArray array;
  memcpy(&array, (const char *)simulation + ARRAYS[index].offset, sizeof array);
  return array;
}

static void put_array(Simulation *simulation, size_t index, AnyArray array) {
  memcpy((char *)simulation + ARRAYS[index].offset, &array, sizeof array);
}

typedef struct {
  StateBlock blocks[LENGTH_OF(VALUES) + MAX_STATE_BLOCKS + LENGTH_OF(ARRAYS)];
  uint32_t count;
  uint64_t groups; // The body fills this many groups of words.
} Layout;

// Lists the memory that a state with this header fills, in its order.
static Layout layout_of(Simulation *simulation, const StateHeader *header) {
  Layout layout = {0};
  uint64_t size = 0;
  for (size_t i = 0; i < LENGTH_OF(VALUES); i++)
    layout.blocks[layout.count++] = (StateBlock){(char *)simulation + VALUES[i].offset, VALUES[i].size};
  layout.count += traffic_state(simulation->traffic, layout.blocks + layout.count);
  for (uint32_t i = 0; i < layout.count; i++) size += layout.blocks[i].size;
  for (size_t i = 0; i < LENGTH_OF(ARRAYS); i++) {
    layout.blocks[layout.count++] = (StateBlock){array_in(simulation, i).items, header->counts[i] * ARRAYS[i].size};
    size += (uint64_t)header->counts[i] * ARRAYS[i].size;
  }
  layout.groups = size / GROUP_BYTES + 1;
  return layout;
}

// Returns zeroed room for an unpacked body, which the caller frees, or NULL.
static uint32_t *room_for_body(xodr_error *error, const Layout *layout) {
  uint32_t *body = layout->groups <= INT32_MAX / GROUP_BYTES ? calloc((size_t)layout->groups, GROUP_BYTES) : NULL;
  if (!body) fail_out_of_memory(error);
  return body;
}

static void copy_blocks(const Layout *layout, uint32_t *body, bool is_saving) {
  char *at = (char *)body;
  for (const StateBlock *block = layout->blocks; block < layout->blocks + layout->count; block++) {
    if (block->size) memcpy(is_saving ? at : block->bytes, is_saving ? block->bytes : at, block->size);
    at += block->size;
  }
}

bool xodr_sim_save(xodr_sim *sim, xodr_sim_state *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  if (!is_sound(sim, error)) return false;
  StateHeader header;
  memset(&header, 0, sizeof header);
  header.identity = sim->identity;
  for (size_t i = 0; i < LENGTH_OF(ARRAYS); i++) header.counts[i] = array_in(sim, i).count;
  Layout layout = layout_of(sim, &header);
  uint32_t *body = room_for_body(error, &layout);
  if (body && RESERVE(error, *out, sizeof header + layout.groups * (GROUP_BYTES + sizeof *body))) {
    copy_blocks(&layout, body, true);
    memcpy(out->items, &header, sizeof header);
    out->count = (uint32_t)(sizeof header + pack_words(body, (size_t)layout.groups, out->items + sizeof header));
    header.checksum = checksum_of(out->items, out->count);
    memcpy(out->items, &header.checksum, sizeof header.checksum);
  }
  free(body);
  return !failed(error);
}

// Reads the header, and returns the unpacked body, which the caller frees. After a failure that may be NULL.
static uint32_t *open_state(Simulation *simulation, xodr_error *error, const uint8_t *bytes, uint32_t size,
                            StateHeader *header) {
  if (size >= sizeof *header) memcpy(header, bytes, sizeof *header);
  if (size < sizeof *header || header->checksum != checksum_of(bytes, size)) {
    fail(error, "invalid-state", 0, "The saved state is damaged.");
    return NULL;
  }
  Layout layout = layout_of(simulation, header);
  uint32_t *body = header->identity == simulation->identity ? room_for_body(error, &layout) : NULL;
  if (!body || !unpack_words(bytes + sizeof *header, size - sizeof *header, body, (size_t)layout.groups))
    fail(error, "invalid-state", 0, "The state was saved by a run with another map or other options.");
  return body;
}

static bool make_room(Simulation *simulation, xodr_error *error, const StateHeader *header) {
  for (size_t i = 0; i < LENGTH_OF(ARRAYS) && !failed(error); i++) {
    AnyArray array = array_in(simulation, i);
    if (header->counts[i] <= array.capacity) continue;
    array.items = array_grow(error, array.items, &array.capacity, header->counts[i], ARRAYS[i].size);
    put_array(simulation, i, array);
  }
  return !failed(error);
}

bool xodr_sim_restore(xodr_sim *sim, const uint8_t *bytes, uint32_t byte_count, xodr_error *error) {
  error = CLEARED(error);
  StateHeader header = {0};
  uint32_t *body = is_sound(sim, error) ? open_state(sim, error, bytes, byte_count, &header) : NULL;
  // All that can be refused comes before anything is overwritten.
  if (body && make_room(sim, error, &header)) {
    Layout layout = layout_of(sim, &header);
    copy_blocks(&layout, body, false);
    for (size_t i = 0; i < LENGTH_OF(ARRAYS); i++) {
      AnyArray array = array_in(sim, i);
      array.count = header.counts[i];
      put_array(sim, i, array);
    }
    survey_world(sim);
  }
  free(body);
  return !failed(error) && is_sound(sim, error);
}
