#include "check/validity/spelling.h"

#include <stdio.h>
#include <string.h>

// Short names are all near each other, so they may differ only in case.
enum { MAX_NAME = 40, LENGTH_FOR_ONE_SLIP = 4, LENGTH_FOR_TWO_SLIPS = 8 };

static int folded(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

bool are_alike(Slice a, Slice b) {
  size_t i = 0;
  while (i < a.length && i < b.length && folded(a.chars[i]) == folded(b.chars[i])) i++;
  return i == a.length && i == b.length;
}

// Tells whether this many letters, added, dropped, changed or swapped, can make one name of the other.
static bool is_within(Slice a, Slice b, uint32_t slips) {
  while (a.length && b.length && folded(*a.chars) == folded(*b.chars)) {
    a = (Slice){a.chars + 1, a.length - 1};
    b = (Slice){b.chars + 1, b.length - 1};
  }
  if (!a.length || !b.length) return a.length + b.length <= slips;
  if (!slips) return false;
  Slice a_rest = {a.chars + 1, a.length - 1}, b_rest = {b.chars + 1, b.length - 1};
  bool is_swap = a_rest.length && b_rest.length && folded(*a.chars) == folded(*b_rest.chars) &&
                 folded(*b.chars) == folded(*a_rest.chars);
  return is_within(a_rest, b, slips - 1) || is_within(a, b_rest, slips - 1) || is_within(a_rest, b_rest, slips - 1) ||
         (is_swap && is_within((Slice){a.chars + 2, a.length - 2}, (Slice){b.chars + 2, b.length - 2}, slips - 1));
}

const Term *likely_term(const Schema *schema, Range range, Slice name) {
  uint32_t most = (name.length >= LENGTH_FOR_ONE_SLIP) + (name.length >= LENGTH_FOR_TWO_SLIPS);
  for (uint32_t slips = 0; slips <= most && name.length <= MAX_NAME; slips++) {
    FOR_RANGE(i, range) {
      if (is_within(term_at(schema, i)->name, name, slips)) return term_at(schema, i);
    }
  }
  return NULL;
}

NameList list_names(const Schema *schema, Range range) {
  NameList list = {""};
  FOR_RANGE(i, range) {
    size_t used = strlen(list.text);
    (void)snprintf(list.text + used, sizeof list.text - used, "%s%.*s", used ? ", " : "",
                   SHOWN(term_at(schema, i)->name));
  }
  return list;
}
