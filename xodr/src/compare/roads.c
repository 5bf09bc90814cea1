// Pairs the roads, and compares each with itself.
#include <stdio.h>
#include <string.h>

#include "compare/lanes.h"
#include "compare/pairing.h"
#include "compare/parts.h"
#include "query/speeds.h"

// Records that start this near to each other, in metres, start at one place.
static const double SAME_CUT = 1e-3;

static Thing describe_road(const Map *map, uint32_t road) {
  return (Thing){xodr_road_id(map, road),
                 "",
                 {road_point_at(map, road, 0.5), road_point_at(map, road, 0), road_point_at(map, road, 1)}};
}

#define ADD_STARTS(array, range) \
  FOR_RANGE(record, range) PUSH(error, *cuts, (array).items[record].s)

static void add_lane_cuts(xodr_error *error, const Map *map, uint32_t index, Cuts *cuts) {
  const Lane *lane = &map->lanes.items[index];
  ADD_STARTS(map->widths, lane->widths);
  ADD_STARTS(map->borders, lane->borders);
  ADD_STARTS(map->heights, lane->heights);
  ADD_STARTS(map->marks, lane->marks);
  ADD_STARTS(map->speeds, lane->speeds);
  ADD_STARTS(map->accesses, lane->accesses);
  ADD_STARTS(map->materials, lane->materials);
  for (Way way = 2 * index; way <= 2 * index + 1; way++) {
    Range posts = way_posts(map, way);
    FOR_RANGE(i, posts) {
      const SpeedPost *post = &map->speed_posts.items[i];
      PUSH(error, *cuts, post->s);
      if (isfinite(post->reach)) PUSH(error, *cuts, post->s + (way % 2 ? -post->reach : post->reach));
    }
  }
}

static void add_road_cuts(xodr_error *error, const Map *map, const Road *road, Cuts *cuts) {
  ADD_STARTS(map->curves, road->curves);
  ADD_STARTS(map->elevations, road->elevations);
  ADD_STARTS(map->superelevations, road->superelevations);
  ADD_STARTS(map->shapes, road->shapes);
  ADD_STARTS(map->road_types, road->road_types);
  ADD_STARTS(map->sections, road->sections);
  FOR_RANGE(i, road->sections) {
    const Section *section = &map->sections.items[i];
    ADD_STARTS(map->lane_offsets, section->lane_offsets);
    ADD_STARTS(map->marks, section->marks);
    FOR_RANGE(lane, section->lanes) add_lane_cuts(error, map, lane, cuts);
  }
}

// Lists the cuts of the length that both versions have.
static void list_cuts(Comparison *comparison, const uint32_t roads[2], Cuts *cuts) {
  xodr_error *error = &comparison->error;
  double length = INFINITY;
  cuts->count = 0;
  PUSH(error, *cuts, 0);
  for (int side = OLD; side <= NEW; side++) {
    const Road *road = &comparison->maps[side]->roads.items[roads[side]];
    length = lesser(length, road->length);
    add_road_cuts(error, comparison->maps[side], road, cuts);
  }
  SORT_RECORDS(error, *cuts, SINCE(*cuts, 0));
  uint32_t count = 0;
  FOR_RANGE(i, SINCE(*cuts, 0)) {
    double s = greater(cuts->items[i], 0);
    if (s < length - SAME_CUT && (!count || s > cuts->items[count - 1] + SAME_CUT)) cuts->items[count++] = s;
  }
  cuts->count = count;
  PUSH(error, *cuts, length);
}

// Finds where the reference line has moved furthest, and the stretch on which it has moved at all.
static Site measure_move(const Comparison *comparison, const uint32_t roads[2], const Cuts *cuts) {
  Site site = site_on(roads[OLD], roads[NEW], (xodr_point){0});
  site.distance = 0;
  for (uint32_t cut = 1; cut < cuts->count; cut++) {
    for (int i = 0; i < STRETCH_SAMPLES; i++) {
      xodr_surface_point points[2] = {0};
      double s = sample_at(cuts->items[cut - 1], cuts->items[cut], i);
      for (int side = OLD; side <= NEW; side++)
        xodr_get_road_point(comparison->maps[side], roads[side], s, 0, &points[side]);
      double distance = xodr_distance(points[OLD].position, points[NEW].position);
      if (distance <= comparison->tolerance) continue;
      site.s_start = fmin(site.s_start, cuts->items[cut - 1]);
      site.s_end = cuts->items[cut];
      if (distance <= site.distance) continue;
      site.distance = distance;
      site.position = points[NEW].position;
    }
  }
  return site;
}

static void compare_road(Comparison *comparison, const uint32_t roads[2], Cuts *cuts) {
  Site site = site_on(roads[OLD], roads[NEW], road_point_at(comparison->maps[NEW], roads[NEW], 0.5));
  const char *ids[2];
  Fact facts[2][4];
  for (int side = OLD; side <= NEW; side++) {
    const Map *map = comparison->maps[side];
    const Road *road = &map->roads.items[roads[side]];
    ids[side] = map_text(map, road->id);
    const Fact own[] = {{"the name", map_text(map, road->name)},
                        {"the length", NULL, road->length, "m"},
                        {"the traffic rule", road->is_left_hand ? "LHT" : "RHT"},
                        {"the junction", road->junction == NONE ? "" : xodr_junction_id(map, road->junction)}};
    memcpy(facts[side], own, sizeof own);
  }
  char subject[SUBJECT_BYTES];
  (void)snprintf(subject, sizeof subject, "Road %.100s", ids[NEW]);
  if (strcmp(ids[OLD], ids[NEW]) != 0)
    add_change(comparison, XODR_CHANGE_ROAD_RENAMED, site, "%s had the id %.100s.", subject, ids[OLD]);
  list_cuts(comparison, roads, cuts);
  if (failed(&comparison->error)) return;
  Site move = measure_move(comparison, roads, cuts);
  if (move.distance > 0)
    add_change(comparison, XODR_CHANGE_ROAD_MOVED, move, "%s moved by up to %.3f m, between s = %.2f and %.2f.",
               subject, move.distance, move.s_start, move.s_end);
  compare_facts(comparison, XODR_CHANGE_ROAD_CHANGED, site, subject, facts[OLD], facts[NEW], LENGTH_OF(facts[OLD]));
  compare_lanes(comparison, roads, cuts, move.distance > 0);
}

void compare_roads(Comparison *comparison) {
  const Map *const *maps = comparison->maps;
  pair_things(comparison, describe_road, (uint32_t[]){maps[OLD]->roads.count, maps[NEW]->roads.count},
              comparison->road_partners);
  Cuts cuts = {0};
  for (int side = OLD; side <= NEW; side++) {
    for (uint32_t road = 0; road < maps[side]->roads.count && !failed(&comparison->error); road++) {
      Site site = site_of_road(comparison, side, road, road_point_at(maps[side], road, 0.5));
      const char *id = xodr_road_id(maps[side], road);
      double length = maps[side]->roads.items[road].length;
      if (site.roads[NEW] == NONE)
        add_change(comparison, XODR_CHANGE_ROAD_REMOVED, site, "Road %.100s was removed. It was %.1f m long.", id,
                   length);
      else if (site.roads[OLD] == NONE)
        add_change(comparison, XODR_CHANGE_ROAD_ADDED, site, "Road %.100s was added. It is %.1f m long.", id, length);
      else if (side == NEW) compare_road(comparison, site.roads, &cuts);
    }
  }
  free(cuts.items);
}
