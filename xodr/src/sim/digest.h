// Sums up bytes, numbers and maps in 64 bits. That guards against accidents, and not against forgery.
#pragma once

#include "model/map.h"

void digest(uint64_t *sum, const void *bytes, size_t size);
void digest_map(uint64_t *sum, const Map *map);

// Structs have padding, so only their numbers are digested.
#define DIGEST_NUMBERS(sum, ...) digest(sum, (const double[]){__VA_ARGS__}, sizeof(const double[]){__VA_ARGS__})
