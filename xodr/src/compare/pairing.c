#include "compare/pairing.h"

#include <string.h>

// Of the things that one could be, only so many are tried, so that a heap of them in one place cannot take long.
enum { MAX_CANDIDATES = 256 };
// The key mixes x and y in this ratio, so that things in a row along either axis do not all get the same one.
static const double Y_SHARE = 0.618;

typedef struct {
  Thing thing;
  double key;
  uint32_t index;
} Entry;

typedef ARRAY(Entry) Entries;
typedef enum { BY_ID_AND_PLACE, BY_PLACE, BY_ID } Pass;

static int compare_keys(const void *first, const void *second) {
  const Entry *a = first, *b = second;
  return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : (a->index > b->index) - (a->index < b->index);
}

static int compare_ids(const void *first, const void *second) {
  int order = strcmp(((const Entry *)first)->thing.id, ((const Entry *)second)->thing.id);
  return order ? order : compare_keys(first, second);
}

static bool is_in_same_place(const Comparison *comparison, const Thing *a, const Thing *b) {
  for (int i = 0; i < PLACE_POINTS; i++) {
    if (xodr_distance(a->points[i], b->points[i]) > comparison->tolerance) return false;
  }
  return strcmp(a->sort, b->sort) == 0;
}

// Says whether an entry of the new map comes before all that an old one could be paired with, or after them.
static int relation(const Comparison *comparison, Pass pass, const Entry *fresh, const Entry *old) {
  int order = pass == BY_PLACE ? 0 : strcmp(fresh->thing.id, old->thing.id);
  double reach = pass == BY_ID ? INFINITY : (1 + Y_SHARE) * comparison->tolerance;
  return order ? order : (fresh->key > old->key + reach) - (fresh->key < old->key - reach);
}

static void pair_once(const Comparison *comparison, Pass pass, Entries entries[2], Indices partners[2]) {
  if (!entries[OLD].count || !entries[NEW].count) return;
  for (int side = OLD; side <= NEW; side++)
    qsort(entries[side].items, entries[side].count, sizeof(Entry), pass == BY_PLACE ? compare_keys : compare_ids);
  const Entry *first = entries[NEW].items, *end = first + entries[NEW].count;
  for (const Entry *old = entries[OLD].items; old < entries[OLD].items + entries[OLD].count; old++) {
    if (partners[OLD].items[old->index] != NONE) continue;
    while (first < end && (partners[NEW].items[first->index] != NONE || relation(comparison, pass, first, old) < 0))
      first++;
    for (const Entry *fresh = first;
         fresh < end && fresh - first < MAX_CANDIDATES && relation(comparison, pass, fresh, old) == 0; fresh++) {
      if (partners[NEW].items[fresh->index] != NONE ||
          (pass != BY_ID && !is_in_same_place(comparison, &old->thing, &fresh->thing)))
        continue;
      partners[OLD].items[old->index] = fresh->index;
      partners[NEW].items[fresh->index] = old->index;
      break;
    }
  }
}

void pair_things(Comparison *comparison, Thing (*describe)(const Map *map, uint32_t index), const uint32_t counts[2],
                 Indices partners[2]) {
  Entries entries[2] = {0};
  for (int side = OLD; side <= NEW; side++) {
    for (uint32_t i = 0; i < counts[side] && !failed(&comparison->error); i++) {
      Thing thing = describe(comparison->maps[side], i);
      double key = thing.points[0].x + Y_SHARE * thing.points[0].y;
      PUSH(&comparison->error, entries[side], (Entry){thing, isfinite(key) ? key : 0, i});
      PUSH(&comparison->error, partners[side], NONE);
    }
  }
  for (Pass pass = BY_ID_AND_PLACE; pass <= BY_ID && !failed(&comparison->error); pass++)
    pair_once(comparison, pass, entries, partners);
  free(entries[OLD].items);
  free(entries[NEW].items);
}
