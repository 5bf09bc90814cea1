// A binary heap, as the queue of a search. A zeroed one is empty; free its `items` when done.
#pragma once

#include "base/array.h"

typedef struct {
  double priority;
  uint32_t node;
} Pending;

typedef ARRAY(Pending) Heap;

static inline void heap_push(xodr_error *error, Heap *queue, Pending entry) {
  if (!RESERVE(error, *queue, 1)) return;
  Pending *heap = queue->items;
  uint32_t at = queue->count++;
  for (; at > 0 && heap[(at - 1) / 2].priority > entry.priority; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
  heap[at] = entry;
}

// Takes out the node with the lowest priority. The heap must not be empty.
static inline uint32_t heap_pop(Heap *queue) {
  Pending *heap = queue->items, last = heap[--queue->count];
  uint32_t first = heap[0].node, at = 0;
  for (uint32_t child = 1; child < queue->count; at = child, child = 2 * at + 1) {
    child += child + 1 < queue->count && heap[child + 1].priority < heap[child].priority;
    if (heap[child].priority >= last.priority) break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return first;
}
