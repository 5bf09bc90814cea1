#include "catalog/own_signs.h"

#include "catalog/codes.h"
#include "catalog/meanings.h"

// Every signal is compared with every entry.
enum { MAX_OWN_SIGNS = 10000 };

static Slice or_empty(const char *text) { return slice_of(text ? text : ""); }

void add_own_sign(xodr_error *error, Map *map, OwnSigns *signs, const xodr_sign_entry *entry) {
  if (signs->count == MAX_OWN_SIGNS)
    fail(error, "limit-signs", 0, "The catalogue has more than %d entries.", MAX_OWN_SIGNS);
  if (!require(error,
               entry && or_empty(entry->type).length && (size_t)entry->meaning < MEANING_COUNT && entry->speed >= 0 &&
                   isfinite(entry->speed),
               "A sign needs a type, an xodr_meaning, and a speed of at least 0.") ||
      !entry)
    return;
  char code[CODE_SIZE];
  signal_code(or_empty(entry->type), or_empty(entry->subtype), code);
  OwnSign sign = {.has_subtype = or_empty(entry->subtype).length,
                  .meaning = entry->meaning,
                  .speed = entry->speed,
                  .users = entry->users & (ALL_VEHICLES | WALKERS),
                  .arrows = (uint8_t)entry->arrows};
  sign.country = text_intern(error, &map->texts, or_empty(entry->country));
  sign.revision = text_intern(error, &map->texts, or_empty(entry->revision));
  sign.code = text_intern(error, &map->texts, slice_of(code));
  PUSH(error, *signs, sign);
}

const OwnSign *find_own_sign(const Map *map, const OwnSigns *signs, const Signal *signal, Slice country) {
  if (!signs->count) return NULL;
  // These are the signal's code without its subtype, and with it.
  Text codes[2];
  for (int i = 0; i < 2; i++) {
    char code[CODE_SIZE];
    signal_code(map_slice(map, signal->type), map_slice(map, i ? signal->subtype : 0), code);
    codes[i] = text_find(&map->texts, slice_of(code));
  }
  for (const OwnSign *sign = signs->items; sign < signs->items + signs->count; sign++) {
    if (sign->code != codes[1] && (sign->has_subtype || sign->code != codes[0])) continue;
    if ((!sign->country || is_same_country(map_slice(map, sign->country), country)) &&
        (!sign->revision || sign->revision == signal->revision))
      return sign;
  }
  return NULL;
}
