// A state is a header, the plain values, the traffic's blocks, and then the arrays, all as they lie in memory.
#include "sim/state.h"

#include <string.h>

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

// ---- Digests

#define MIXER 0x9E3779B97F4A7C15ULL // This odd number spreads each bit over the higher ones.

// Each step can be undone, so a change to one word always changes the result.
static void digest(uint64_t *sum, const void *bytes, size_t size) {
  for (size_t at = 0; at < size; at += sizeof *sum) {
    uint64_t word = 0;
    if (size - at >= sizeof word) memcpy(&word, (const char *)bytes + at, sizeof word);
    else memcpy(&word, (const char *)bytes + at, size - at);
    *sum = (*sum ^ word) * MIXER;
    *sum ^= *sum >> 32;
  }
}

// Structs have padding, so only their numbers are digested.
#define DIGEST_NUMBERS(sum, ...) digest(sum, (const double[]){__VA_ARGS__}, sizeof(const double[]){__VA_ARGS__})
#define DIGEST_EACH(sum, array, ...) \
  FOR_RANGE(i, SINCE(array, 0)) DIGEST_NUMBERS(sum, __VA_ARGS__)

static void digest_map(uint64_t *sum, const Map *map) {
  const Lane *lanes = map->lanes.items;
  const Signal *signals = map->signals.items;
  const Object *objects = map->objects.items;
  digest(sum, &map->bounds, sizeof map->bounds);
  DIGEST_EACH(sum, map->lanes, lanes[i].length, lanes[i].use, lanes[i].direction, lanes[i].ends[START].x,
              lanes[i].ends[START].y, lanes[i].ends[END].x, lanes[i].ends[END].y, lanes[i].accesses.count);
  DIGEST_EACH(sum, map->passages, map->passages.items[i].from, map->passages.items[i].to);
  DIGEST_EACH(sum, map->marks, map->marks.items[i].s, map->marks.items[i].lane_change);
  DIGEST_EACH(sum, map->speeds, map->speeds.items[i].s, or_else(map->speeds.items[i].max, 0));
  DIGEST_EACH(sum, map->road_types, map->road_types.items[i].s, or_else(map->road_types.items[i].max_speed, 0));
  DIGEST_EACH(sum, map->signals, signals[i].road, signals[i].s, signals[i].meaning, or_else(signals[i].value, 0));
  DIGEST_EACH(sum, map->objects, objects[i].road, objects[i].s, objects[i].t, objects[i].kind);
  DIGEST_NUMBERS(sum, map->priorities.count, map->controllers.count, map->signal_uses.count);
}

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
  uint64_t size; // This is of the whole state, with its header.
} Layout;

// Lists the memory that a state with this header fills, in its order.
static Layout layout_of(Simulation *simulation, const StateHeader *header) {
  Layout layout = {.size = sizeof *header};
  for (size_t i = 0; i < LENGTH_OF(VALUES); i++)
    layout.blocks[layout.count++] = (StateBlock){(char *)simulation + VALUES[i].offset, VALUES[i].size};
  layout.count += traffic_state(simulation->traffic, layout.blocks + layout.count);
  for (uint32_t i = 0; i < layout.count; i++) layout.size += layout.blocks[i].size;
  for (size_t i = 0; i < LENGTH_OF(ARRAYS); i++) {
    layout.blocks[layout.count++] = (StateBlock){array_in(simulation, i).items, header->counts[i] * ARRAYS[i].size};
    layout.size += (uint64_t)header->counts[i] * ARRAYS[i].size;
  }
  return layout;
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
  if (!RESERVE(error, *out, layout.size)) return false;
  memcpy(out->items, &header, sizeof header);
  out->count = sizeof header;
  for (const StateBlock *block = layout.blocks; block < layout.blocks + layout.count; block++) {
    if (block->size) memcpy(out->items + out->count, block->bytes, block->size);
    out->count += (uint32_t)block->size;
  }
  header.checksum = checksum_of(out->items, out->count);
  memcpy(out->items, &header.checksum, sizeof header.checksum);
  return true;
}

static bool read_header(Simulation *simulation, xodr_error *error, const uint8_t *bytes, uint32_t size,
                        StateHeader *header) {
  if (size >= sizeof *header) memcpy(header, bytes, sizeof *header);
  if (size < sizeof *header || header->checksum != checksum_of(bytes, size))
    fail(error, "invalid-state", 0, "The saved state is damaged.");
  else if (header->identity != simulation->identity || layout_of(simulation, header).size != size)
    fail(error, "invalid-state", 0, "The state was saved by a run with another map or other options.");
  return !failed(error);
}

bool xodr_sim_restore(xodr_sim *sim, const uint8_t *bytes, uint32_t byte_count, xodr_error *error) {
  error = CLEARED(error);
  StateHeader header = {0};
  if (!is_sound(sim, error) || !read_header(sim, error, bytes, byte_count, &header)) return false;
  // All room is made before anything is overwritten.
  for (size_t i = 0; i < LENGTH_OF(ARRAYS); i++) {
    AnyArray array = array_in(sim, i);
    if (header.counts[i] <= array.capacity) continue;
    array.items = array_grow(error, array.items, &array.capacity, header.counts[i], ARRAYS[i].size);
    put_array(sim, i, array);
  }
  if (failed(error)) return false;
  Layout layout = layout_of(sim, &header);
  bytes += sizeof header;
  for (const StateBlock *block = layout.blocks; block < layout.blocks + layout.count; block++) {
    if (block->size) memcpy(block->bytes, bytes, block->size);
    bytes += block->size;
  }
  for (size_t i = 0; i < LENGTH_OF(ARRAYS); i++) {
    AnyArray array = array_in(sim, i);
    array.count = header.counts[i];
    put_array(sim, i, array);
  }
  survey_world(sim);
  return is_sound(sim, error);
}
