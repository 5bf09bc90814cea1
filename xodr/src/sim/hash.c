// Hashes the state of a run.
#include <string.h>

#include "sim/world.h"

// The constants of the 64-bit FNV-1a hash, which runs over the bits of each number.
#define FNV_OFFSET 0xCBF29CE484222325ULL
#define FNV_PRIME 0x100000001B3ULL

static void hash_numbers(uint64_t *hash, const double *numbers, size_t count) {
  for (size_t i = 0; i < count; i++) {
    uint64_t bits = 0;
    memcpy(&bits, &numbers[i], sizeof bits);
    for (int shift = 0; shift < 64; shift += 8) *hash = (*hash ^ (bits >> shift & 255)) * FNV_PRIME;
  }
}

uint64_t xodr_sim_hash(const xodr_sim *sim) {
  const Motion *ego = &sim->motion;
  uint64_t hash = FNV_OFFSET;
  hash_numbers(&hash,
               (const double[]){(double)sim->ticks, ego->position.x, ego->position.y, ego->heading, ego->speed,
                                ego->side_speed, ego->yaw_rate},
               7);
  for (uint32_t i = 0; i < traffic_size(sim->traffic); i++) {
    Vehicle it;
    if (traffic_vehicle(sim->traffic, i, &it))
      hash_numbers(&hash, (const double[]){it.id, it.box.centre.x, it.box.centre.y, it.speed}, 4);
  }
  FOR_RANGE(i, SINCE(sim->actors, 0)) {
    const xodr_actor *it = &sim->actors.items[i].given;
    hash_numbers(&hash, (const double[]){it->id, it->position.x, it->position.y, it->position.z, it->heading, it->speed, it->kind, it->length, it->width, it->height}, 10);
  }
  FOR_RANGE(i, SINCE(sim->held_lights, 0))
    hash_numbers(&hash, (const double[]){sim->held_lights.items[i].signal, sim->held_lights.items[i].state}, 2);
  FOR_RANGE(i, SINCE(sim->walkers, 0)) {
    const Walker *walker = &sim->walkers.items[i];
    hash_numbers(&hash, (const double[]){walker->position.x, walker->position.y, walker->state}, 3);
  }
  return hash;
}
