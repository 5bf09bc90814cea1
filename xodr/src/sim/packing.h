// Leaves the zeros out of a block of memory. Over half of a run's state is zeros, and this is much quicker than
// deflating.
#pragma once

#include "base/array.h"

// Words are packed in groups of this many. A group is a mask of its words that are not zero, followed by those.
enum { PACKED_GROUP_WORDS = 32 };

// Writes at most one more word for each group than it reads, and returns the number of bytes that it has written.
size_t pack_words(const uint32_t *words, size_t group_count, uint8_t *packed);
// `words` must be zeroed. Returns whether the bytes were exactly those of this many groups.
bool unpack_words(const uint8_t *packed, size_t size, uint32_t *words, size_t group_count);
