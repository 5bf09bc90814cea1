#include "compare/comparison.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_BYTES = 800, VALUE_BYTES = 260 };
// Numbers that are no lengths are equal within this, which allows for another number of digits.
static const double NUMBER_TOLERANCE = 0.01;

Site site_of_road(const Comparison *comparison, int side, uint32_t road, xodr_point position) {
  uint32_t partner = road == NONE ? NONE : comparison->road_partners[side].items[road];
  return side == OLD ? site_on(road, partner, position) : site_on(partner, road, position);
}

uint32_t common_road(const Comparison *comparison, int side, uint32_t road) {
  if (side == OLD) return road;
  uint32_t partner = comparison->road_partners[NEW].items[road];
  return partner == NONE ? comparison->maps[OLD]->roads.count + road : partner;
}

xodr_point road_point_at(const Map *map, uint32_t road, double share) {
  xodr_surface_point point = {{NAN, NAN, NAN}};
  xodr_get_road_point(map, road, share * map->roads.items[road].length, 0, &point);
  return point.position;
}

static Text kept(Comparison *comparison, const char *text) {
  return text_intern(&comparison->error, &comparison->texts, slice_of(text));
}

void add_change(Comparison *comparison, xodr_change_kind kind, Site site, const char *format, ...) {
  char message[MESSAGE_BYTES];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  Difference difference = {kind, site, kept(comparison, message)};
  for (int side = OLD; side <= NEW; side++) {
    if (site.roads[side] != NONE)
      difference.road_ids[side] = kept(comparison, xodr_road_id(comparison->maps[side], site.roads[side]));
  }
  PUSH(&comparison->error, comparison->differences, difference);
}

bool are_same_facts(const Comparison *comparison, const Fact *a, const Fact *b) {
  if (a->text || b->text) return a->text && b->text && strcmp(a->text, b->text) == 0;
  double tolerance = a->unit && strcmp(a->unit, "m") == 0 ? comparison->tolerance : NUMBER_TOLERANCE;
  return a->number == b->number || (isnan(a->number) && isnan(b->number)) || fabs(a->number - b->number) <= tolerance;
}

static void write_value(const Fact *fact, char value[VALUE_BYTES]) {
  if (fact->text ? !*fact->text : isnan(fact->number)) (void)snprintf(value, VALUE_BYTES, "nothing");
  else if (fact->text) (void)snprintf(value, VALUE_BYTES, "\"%.250s\"", fact->text);
  else if (isinf(fact->number)) (void)snprintf(value, VALUE_BYTES, "no limit");
  else
    (void)snprintf(value, VALUE_BYTES, "%.10g%s%s", round(1000 * fact->number) / 1000, fact->unit ? " " : "",
                   fact->unit ? fact->unit : "");
}

void add_fact_change(Comparison *comparison, xodr_change_kind kind, Site site, const char *subject, const Fact *before,
                     const Fact *after) {
  char from[VALUE_BYTES], to[VALUE_BYTES];
  write_value(before, from);
  write_value(after, to);
  if (isnan(site.s_start)) {
    add_change(comparison, kind, site, "%s: %s changed from %s to %s.", subject, before->name, from, to);
  } else {
    add_change(comparison, kind, site, "%s: %s changed from %s to %s, between s = %.2f and %.2f.", subject,
               before->name, from, to, site.s_start, site.s_end);
  }
}

void compare_facts(Comparison *comparison, xodr_change_kind kind, Site site, const char *subject, const Fact *before,
                   const Fact *after, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (!are_same_facts(comparison, &before[i], &after[i]))
      add_fact_change(comparison, kind, site, subject, &before[i], &after[i]);
  }
}

void add_word(Comparison *comparison, WordSet *set, const char *format, ...) {
  char word[MESSAGE_BYTES];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(word, sizeof word, format, arguments);
  va_end(arguments);
  Text text = kept(comparison, word);
  if (text) PUSH(&comparison->error, set->words, text);
}

static int compare_texts(const void *a, const void *b) {
  return (*(const Text *)a > *(const Text *)b) - (*(const Text *)a < *(const Text *)b);
}

// Equal words have equal handles, so the order of those serves as well as that of the alphabet.
char *finish_words(Comparison *comparison, WordSet *set) {
  ARRAY(char) joined = {0};
  if (set->words.count) qsort(set->words.items, set->words.count, sizeof(Text), compare_texts);
  FOR_RANGE(i, SINCE(set->words, 0)) {
    if (i && set->words.items[i] == set->words.items[i - 1]) continue;
    const char *word = text_chars(&comparison->texts, set->words.items[i]);
    size_t room = strlen(word) + sizeof ", ";
    if (RESERVE(&comparison->error, joined, room))
      joined.count += (uint32_t)snprintf(joined.items + joined.count, room, "%s%s", joined.count ? ", " : "", word);
  }
  free(set->words.items);
  *set = (WordSet){0};
  return joined.items;
}

void compare_words(Comparison *comparison, xodr_change_kind kind, Site site, const char *subject, const char *name,
                   WordSet sets[2]) {
  char *before = finish_words(comparison, &sets[OLD]), *after = finish_words(comparison, &sets[NEW]);
  compare_facts(comparison, kind, site, subject, &(Fact){name, before ? before : ""}, &(Fact){name, after ? after : ""},
                1);
  free(before);
  free(after);
}
