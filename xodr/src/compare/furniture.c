// Compares the signals, their controllers, and the objects.
#include <stdio.h>
#include <string.h>
#include <xodr/objects.h>

#include "compare/pairing.h"
#include "compare/parts.h"

// Signals and objects are compared alike. The kinds of their changes follow the first in this order.
enum { ADDED, REMOVED, MOVED };

typedef struct {
  xodr_change_kind first_kind;
  Thing (*describe)(const Map *map, uint32_t index);
  uint32_t (*road_of)(const Map *map, uint32_t index);
  void (*compare)(Comparison *comparison, const uint32_t indices[2], Site site, const char *subject);
} Family;

static const char *const ORIENTATIONS[] = {"-", "none", "+"};

// Headings are given in degrees, and the new one within half a turn of the old.
static void turn_facts(const double headings[2], Fact *before, Fact *after) {
  const double degrees = 180 / PI;
  *before = (Fact){"the heading", NULL, degrees * headings[OLD], "°"};
  *after =
      (Fact){"the heading", NULL, degrees * (headings[OLD] + remainder(headings[NEW] - headings[OLD], 2 * PI)), "°"};
}

static void add_validities(Comparison *comparison, WordSet *set, const xodr_placement *placement) {
  for (uint32_t i = 0; i < placement->validity_count; i++) {
    const xodr_validity *own = &placement->validities[i];
    add_word(comparison, set, "%d..%d", own->from < own->to ? own->from : own->to,
             own->from < own->to ? own->to : own->from);
  }
}

static void add_references(Comparison *comparison, int side, WordSet *set, xodr_placements *places) {
  FOR_RANGE(i, SINCE(*places, 0)) {
    const xodr_placement *place = &places->items[i];
    Site site = site_of_road(comparison, side, place->road, (xodr_point){0});
    // A reference on a road that only one map has is part of that road's change.
    if (site.roads[OLD] == NONE || site.roads[NEW] == NONE) continue;
    WordSet lanes = {0};
    add_validities(comparison, &lanes, place);
    char *list = finish_words(comparison, &lanes);
    add_word(comparison, set, "%s @%.1f %s [%s]", xodr_road_id(comparison->maps[NEW], site.roads[NEW]), place->s,
             ORIENTATIONS[place->orientation + 1], list ? list : "");
    free(list);
  }
  xodr_free_items(places->items);
}

static xodr_signal signal_at(const Map *map, uint32_t index) {
  xodr_signal signal;
  xodr_get_signal(map, XODR_FIRST_SIGNAL_KEY + index, &signal);
  return signal;
}

static Thing describe_signal(const Map *map, uint32_t index) {
  xodr_signal signal = signal_at(map, index);
  return (Thing){signal.id, signal.type, {signal.position, signal.position, signal.position}};
}

static uint32_t signal_road(const Map *map, uint32_t index) { return signal_at(map, index).placement.road; }

static void compare_signal(Comparison *comparison, const uint32_t indices[2], Site site, const char *subject) {
  enum { SIGNAL_FACTS = 14 };
  Fact facts[2][SIGNAL_FACTS];
  double headings[2];
  WordSet lanes[2] = {0}, references[2] = {0}, links[2] = {0}, semantics[2] = {0};
  for (int side = OLD; side <= NEW; side++) {
    const Map *map = comparison->maps[side];
    uint32_t key = XODR_FIRST_SIGNAL_KEY + indices[side];
    xodr_signal own = signal_at(map, indices[side]);
    const Fact listed[SIGNAL_FACTS] = {{0},
                                       {"the id", own.id},
                                       {"the name", own.name},
                                       {"the country", own.country},
                                       {"the type", own.type},
                                       {"the subtype", own.subtype},
                                       {"the value", NULL, own.value},
                                       {"the unit", own.unit},
                                       {"the text", own.text},
                                       {"dynamic", own.is_dynamic ? "yes" : "no"},
                                       {"invalidated", own.is_invalidated ? "true" : "false"},
                                       {"the width", NULL, own.width, "m"},
                                       {"the height", NULL, own.height, "m"},
                                       {"the orientation", ORIENTATIONS[own.placement.orientation + 1]}};
    memcpy(facts[side], listed, sizeof listed);
    headings[side] = own.heading;
    add_validities(comparison, &lanes[side], &own.placement);
    xodr_placements places = {0};
    if (!xodr_signal_references(map, key, &places, NULL)) fail_out_of_memory(&comparison->error);
    add_references(comparison, side, &references[side], &places);
    xodr_signal_link link;
    for (uint32_t i = 0; xodr_get_signal_link(map, key, i, &link); i++)
      add_word(comparison, &links[side], "%s:%s", link.element_type, link.id);
    for (uint32_t i = 0; xodr_get_signal_dependency(map, key, i, &link); i++)
      add_word(comparison, &links[side], "dependency:%s", link.id);
    xodr_semantic semantic;
    for (uint32_t i = 0; xodr_get_signal_semantic(map, key, i, &semantic); i++)
      add_word(comparison, &semantics[side], "%s:%s:%g:%s:%u", semantic.element, semantic.type, semantic.value,
               semantic.unit, semantic.users);
  }
  turn_facts(headings, facts[OLD], facts[NEW]);
  compare_facts(comparison, XODR_CHANGE_SIGNAL_CHANGED, site, subject, facts[OLD], facts[NEW], SIGNAL_FACTS);
  compare_words(comparison, XODR_CHANGE_SIGNAL_CHANGED, site, subject, "the validity", lanes);
  compare_words(comparison, XODR_CHANGE_SIGNAL_CHANGED, site, subject, "the references", references);
  compare_words(comparison, XODR_CHANGE_SIGNAL_CHANGED, site, subject, "the dependencies", links);
  compare_words(comparison, XODR_CHANGE_SIGNAL_CHANGED, site, subject, "the semantics", semantics);
}

static xodr_object object_at(const Map *map, uint32_t index) {
  xodr_object object;
  xodr_get_object(map, XODR_FIRST_OBJECT_KEY + index, &object);
  return object;
}

static Thing describe_object(const Map *map, uint32_t index) {
  xodr_object object = object_at(map, index);
  return (Thing){object.id, object.type, {object.position, object.position, object.position}};
}

static uint32_t object_road(const Map *map, uint32_t index) { return object_at(map, index).placement.road; }

// Tells whether the outlines and skeletons are the same, as seen from each object's origin.
static bool have_same_shape(Comparison *comparison, const uint32_t indices[2], const xodr_object *const objects[2]) {
  bool is_same = objects[OLD]->part_count == objects[NEW]->part_count;
  xodr_part_points points[2] = {0};
  for (uint32_t part = 0; is_same && part < objects[OLD]->part_count; part++) {
    for (int side = OLD; side <= NEW; side++) {
      if (!xodr_object_part_points(comparison->maps[side], XODR_FIRST_OBJECT_KEY + indices[side], part, &points[side],
                                   NULL))
        fail_out_of_memory(&comparison->error);
    }
    is_same = points[OLD].count == points[NEW].count;
    for (uint32_t i = 0; is_same && i < points[OLD].count; i++) {
      xodr_part_point before = points[OLD].items[i], after = points[NEW].items[i];
      xodr_point from = objects[OLD]->position, to = objects[NEW]->position;
      xodr_point carried = {before.position.x + to.x - from.x, before.position.y + to.y - from.y,
                            before.position.z + to.z - from.z};
      is_same = !(xodr_distance(carried, after.position) > comparison->tolerance ||
                  fabs(before.height - after.height) > comparison->tolerance);
    }
  }
  xodr_free_items(points[OLD].items);
  xodr_free_items(points[NEW].items);
  return is_same;
}

static void compare_object(Comparison *comparison, const uint32_t indices[2], Site site, const char *subject) {
  enum { OBJECT_FACTS = 10 };
  Fact facts[2][OBJECT_FACTS];
  const xodr_object earlier = object_at(comparison->maps[OLD], indices[OLD]),
                    later = object_at(comparison->maps[NEW], indices[NEW]);
  const xodr_object *const objects[] = {&earlier, &later};
  WordSet lanes[2] = {0}, references[2] = {0}, repeats[2] = {0};
  for (int side = OLD; side <= NEW; side++) {
    const Map *map = comparison->maps[side];
    uint32_t key = XODR_FIRST_OBJECT_KEY + indices[side];
    xodr_object own = *objects[side];
    const Fact listed[OBJECT_FACTS] = {{0},
                                       {"the id", own.id},
                                       {"the name", own.name},
                                       {"the type", own.type},
                                       {"the subtype", own.subtype},
                                       {"the length", NULL, own.length, "m"},
                                       {"the width", NULL, own.width, "m"},
                                       {"the height", NULL, own.height, "m"},
                                       {"the radius", NULL, own.radius, "m"},
                                       {"the orientation", ORIENTATIONS[own.placement.orientation + 1]}};
    memcpy(facts[side], listed, sizeof listed);
    add_validities(comparison, &lanes[side], &own.placement);
    xodr_placements places = {0};
    if (!xodr_object_references(map, key, &places, NULL)) fail_out_of_memory(&comparison->error);
    add_references(comparison, side, &references[side], &places);
    xodr_repeat repeat;
    for (uint32_t i = 0; xodr_get_repeat(map, key, i, &repeat); i++)
      add_word(comparison, &repeats[side], "%.2f+%.2f/%.2f", repeat.s, repeat.length, repeat.distance);
  }
  turn_facts((double[]){objects[OLD]->heading, objects[NEW]->heading}, facts[OLD], facts[NEW]);
  compare_facts(comparison, XODR_CHANGE_OBJECT_CHANGED, site, subject, facts[OLD], facts[NEW], OBJECT_FACTS);
  compare_words(comparison, XODR_CHANGE_OBJECT_CHANGED, site, subject, "the validity", lanes);
  compare_words(comparison, XODR_CHANGE_OBJECT_CHANGED, site, subject, "the references", references);
  compare_words(comparison, XODR_CHANGE_OBJECT_CHANGED, site, subject, "the repeats", repeats);
  if (!have_same_shape(comparison, indices, objects))
    add_change(comparison, XODR_CHANGE_OBJECT_CHANGED, site, "%s has another outline.", subject);
}

static void compare_family(Comparison *comparison, const Family *family, const uint32_t counts[2]) {
  Indices partners[2] = {0};
  pair_things(comparison, family->describe, counts, partners);
  for (int side = OLD; side <= NEW; side++) {
    const Map *map = comparison->maps[side];
    for (uint32_t i = 0; i < counts[side] && !failed(&comparison->error); i++) {
      Thing thing = family->describe(map, i);
      Site site = site_of_road(comparison, side, family->road_of(map, i), thing.points[0]);
      char subject[SUBJECT_BYTES];
      if (family->first_kind == XODR_CHANGE_SIGNAL_ADDED)
        (void)snprintf(subject, sizeof subject, "Signal %.100s", thing.id);
      else (void)snprintf(subject, sizeof subject, "Object %.100s", thing.id);
      uint32_t partner = partners[side].items[i];
      if (partner == NONE && side == OLD)
        add_change(comparison, family->first_kind + REMOVED, site, "%s was removed. Its type was \"%.60s\".", subject,
                   thing.sort);
      if (partner == NONE && side == NEW)
        add_change(comparison, family->first_kind + ADDED, site, "%s was added. Its type is \"%.60s\".", subject,
                   thing.sort);
      if (partner == NONE || side == OLD) continue;
      Site move = site;
      move.distance = xodr_distance(family->describe(comparison->maps[OLD], partner).points[0], thing.points[0]);
      if (move.distance > comparison->tolerance)
        add_change(comparison, family->first_kind + MOVED, move, "%s moved by %.3f m.", subject, move.distance);
      family->compare(comparison, (uint32_t[]){partner, i}, site, subject);
    }
  }
  free(partners[OLD].items);
  free(partners[NEW].items);
}

static void compare_controllers(Comparison *comparison) {
  for (int side = OLD; side <= NEW; side++) {
    xodr_controller controller;
    for (uint32_t i = 0; xodr_get_controller(comparison->maps[side], i, &controller); i++) {
      uint32_t indices[2];
      for (int each = OLD; each <= NEW; each++)
        indices[each] = map_find_id(comparison->maps[each], ID_CONTROLLER, controller.id);
      if (indices[side] != i || (side == NEW && indices[OLD] != NONE)) continue;
      WordSet signals[2] = {0};
      xodr_controlled control;
      for (int each = OLD; each <= NEW; each++) {
        for (uint32_t j = 0; xodr_get_control(comparison->maps[each], indices[each], j, &control); j++)
          add_word(comparison, &signals[each], "%s", control.id);
      }
      char subject[SUBJECT_BYTES];
      (void)snprintf(subject, sizeof subject, "Controller %.100s", controller.id);
      compare_words(comparison, XODR_CHANGE_CONTROLLER, site_on(NONE, NONE, (xodr_point){NAN, NAN, NAN}), subject,
                    "the signals", signals);
    }
  }
}

void compare_signals(Comparison *comparison) {
  static const Family SIGNALS = {XODR_CHANGE_SIGNAL_ADDED, describe_signal, signal_road, compare_signal};
  compare_family(comparison, &SIGNALS,
                 (uint32_t[]){comparison->maps[OLD]->signals.count, comparison->maps[NEW]->signals.count});
  compare_controllers(comparison);
}

void compare_objects(Comparison *comparison) {
  static const Family OBJECTS = {XODR_CHANGE_OBJECT_ADDED, describe_object, object_road, compare_object};
  compare_family(comparison, &OBJECTS,
                 (uint32_t[]){comparison->maps[OLD]->objects.count, comparison->maps[NEW]->objects.count});
}
