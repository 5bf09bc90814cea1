// Compares the junctions. What they connect shows in their roads and in the lanes' links.
#include <stdio.h>
#include <xodr/junctions.h>

#include "compare/pairing.h"
#include "compare/parts.h"

// A junction lies at the mean of its roads' middles. A direct one, which has no roads, is known only by its id.
static Thing describe_junction(const Map *map, uint32_t index) {
  xodr_junction junction;
  xodr_get_junction(map, index, &junction);
  xodr_point centre = {0};
  for (uint32_t i = 0; i < junction.road_count; i++) {
    xodr_point middle = road_point_at(map, junction.roads[i], 0.5);
    centre = (xodr_point){centre.x + middle.x / junction.road_count, centre.y + middle.y / junction.road_count,
                          centre.z + middle.z / junction.road_count};
  }
  return (Thing){junction.id, junction.road_count ? "" : junction.id, {centre, centre, centre}};
}

// Returns the id that a road has in the new map, where it has one there.
static const char *latest_id(const Comparison *comparison, int side, const char *id) {
  uint32_t road = side == OLD ? xodr_find_road(comparison->maps[OLD], id) : NONE;
  uint32_t partner = road == NONE ? NONE : comparison->road_partners[OLD].items[road];
  return partner == NONE ? id : xodr_road_id(comparison->maps[NEW], partner);
}

static void compare_junction(Comparison *comparison, const uint32_t indices[2], Site site, const char *subject) {
  Fact facts[2][3];
  WordSet priorities[2] = {0}, controllers[2] = {0};
  for (int side = OLD; side <= NEW; side++) {
    const Map *map = comparison->maps[side];
    xodr_junction junction;
    xodr_get_junction(map, indices[side], &junction);
    facts[side][0] = (Fact){"the id", junction.id};
    facts[side][1] = (Fact){"the name", junction.name};
    facts[side][2] = (Fact){"the type", junction.type};
    xodr_priority priority;
    for (uint32_t i = 0; xodr_get_priority(map, indices[side], i, &priority); i++)
      add_word(comparison, &priorities[side], "%s > %s", latest_id(comparison, side, priority.high),
               latest_id(comparison, side, priority.low));
    xodr_controlled controller;
    for (uint32_t i = 0; xodr_get_junction_control(map, indices[side], i, &controller); i++)
      add_word(comparison, &controllers[side], "%s #%g", controller.id,
               isnan(controller.sequence) ? 0 : controller.sequence);
  }
  compare_facts(comparison, XODR_CHANGE_JUNCTION_CHANGED, site, subject, facts[OLD], facts[NEW], LENGTH_OF(facts[OLD]));
  compare_words(comparison, XODR_CHANGE_JUNCTION_CHANGED, site, subject, "the priorities", priorities);
  compare_words(comparison, XODR_CHANGE_JUNCTION_CHANGED, site, subject, "the controllers", controllers);
}

void compare_junctions(Comparison *comparison) {
  const uint32_t counts[] = {comparison->maps[OLD]->junctions.count, comparison->maps[NEW]->junctions.count};
  Indices partners[2] = {0};
  pair_things(comparison, describe_junction, counts, partners);
  for (int side = OLD; side <= NEW; side++) {
    for (uint32_t i = 0; i < counts[side] && !failed(&comparison->error); i++) {
      Thing thing = describe_junction(comparison->maps[side], i);
      Site site = site_on(NONE, NONE, *thing.sort ? (xodr_point){NAN, NAN, NAN} : thing.points[0]);
      char subject[SUBJECT_BYTES];
      (void)snprintf(subject, sizeof subject, "Junction %.100s", thing.id);
      uint32_t partner = partners[side].items[i];
      if (partner == NONE && side == OLD)
        add_change(comparison, XODR_CHANGE_JUNCTION_REMOVED, site, "%s was removed.", subject);
      else if (partner == NONE) add_change(comparison, XODR_CHANGE_JUNCTION_ADDED, site, "%s was added.", subject);
      else if (side == NEW) compare_junction(comparison, (uint32_t[]){partner, i}, site, subject);
    }
  }
  free(partners[OLD].items);
  free(partners[NEW].items);
}
