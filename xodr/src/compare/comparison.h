// What the parts of a comparison share.
#pragma once

#include <xodr/compare.h>
#include <xodr/network.h>
#include <xodr/vector.h>

#include "model/map.h"

typedef xodr_comparison Comparison;

// Whatever exists once for each map is an array of two, indexed by these.
enum { OLD, NEW };

typedef ARRAY(uint32_t) Indices;

// Where a change is. Start one with `site_on`.
typedef struct {
  uint32_t roads[2]; // Each is an index, or NONE.
  int32_t lane;
  double s_start, s_end, distance;
  xodr_point position;
} Site;

typedef struct {
  xodr_change_kind kind;
  Site site;
  Text message, road_ids[2];
} Difference;

struct xodr_comparison {
  xodr_error error;
  const Map *maps[2]; // These are borrowed while the comparison is made.
  double tolerance;
  Indices road_partners[2]; // For each road, this holds the index of the same road in the other map, or NONE.
  ARRAY(Difference) differences;
  TextPool texts;
};

static inline Site site_on(uint32_t old_road, uint32_t new_road, xodr_point position) {
  return (Site){{old_road, new_road}, 0, NAN, NAN, NAN, position};
}

// Takes a road of either map, or NONE.
Site site_of_road(const Comparison *comparison, int side, uint32_t road, xodr_point position);
// Returns a number for a road that is equal in both maps if it is the same road.
uint32_t common_road(const Comparison *comparison, int side, uint32_t road);
// Returns the point on the reference line at a share of the road's length.
xodr_point road_point_at(const Map *map, uint32_t road, double share);

__attribute__((format(printf, 4, 5))) void add_change(Comparison *comparison, xodr_change_kind kind, Site site,
                                                      const char *format, ...);

// One property of a thing. It is a text, or if that is NULL, a number in this unit.
typedef struct {
  const char *name, *text;
  double number;
  const char *unit;
} Fact;

bool are_same_facts(const Comparison *comparison, const Fact *a, const Fact *b);
// Adds the change "SUBJECT: NAME changed from A to B.", with the site's stretch if it has one.
void add_fact_change(Comparison *comparison, xodr_change_kind kind, Site site, const char *subject, const Fact *before,
                     const Fact *after);
// Adds one for each pair of facts that differ.
void compare_facts(Comparison *comparison, xodr_change_kind kind, Site site, const char *subject, const Fact *before,
                   const Fact *after, size_t count);

// A list of words in any order, such as the ids that something names. Zero it, and add to it.
typedef struct {
  ARRAY(Text) words;
} WordSet;

__attribute__((format(printf, 3, 4))) void add_word(Comparison *comparison, WordSet *set, const char *format, ...);
// Frees the set, and gives its words sorted and joined by commas. The caller frees that. It is NULL for an empty set.
char *finish_words(Comparison *comparison, WordSet *set);
// Finishes two sets, and adds a change if they differ.
void compare_words(Comparison *comparison, xodr_change_kind kind, Site site, const char *subject, const char *name,
                   WordSet sets[2]);

enum { SUBJECT_BYTES = 160 };
