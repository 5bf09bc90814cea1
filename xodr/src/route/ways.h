// Ways: lanes in a direction of travel. Left and right here are as the driver sees them.
#pragma once

#include "model/surface.h"

static inline Way way_of(uint32_t key, bool is_against) { return 2 * (key - 1) + is_against; }
static inline uint32_t way_key(Way way) { return way / 2 + 1; }
// The sign of s along the way.
static inline double way_sign(Way way) { return way % 2 ? -1 : 1; }
static inline const Lane *way_lane(const Map *map, Way way) { return &map->lanes.items[way / 2]; }
static inline const Section *way_section(const Map *map, Way way) { return lane_section(map, way_lane(map, way)); }
static inline const Road *way_road(const Map *map, Way way) { return section_road(map, way_section(map, way)); }
static inline double way_entry(const Map *map, Way way) {
  return way % 2 ? way_section(map, way)->end : way_section(map, way)->s;
}
static inline double way_exit(const Map *map, Way way) { return way_entry(map, way ^ 1); }
// Whether traffic may travel it.
static inline bool way_exists(const Map *map, Way way) { return way_lane(map, way)->direction != (way % 2 ? 1 : -1); }
// The way that traffic takes; with s on a lane that runs both ways.
static inline Way usual_way(const Map *map, uint32_t key) { return way_of(key, map_lane(map, key)->direction < 0); }

// Metres of centre line for each metre of s, on average.
static inline double way_stretch(const Map *map, Way way) {
  const Section *section = way_section(map, way);
  return section->end - section->s > S_TOLERANCE ? way_lane(map, way)->length / (section->end - section->s) : 1;
}

// Returns the passage by which traffic comes to the way's entry, or NULL if there is none or more than one.
const Passage *only_arrival(const Map *map, Way way);

// Loops over the passages that leave a way.
#define FOR_DEPARTURES(passage, map, way) \
  for (const Passage *(passage) = next_departure(map, way, NULL); passage; \
       (passage) = next_departure(map, way, passage))

static inline const Passage *next_departure(const Map *map, Way way, const Passage *before) {
  Range departures = way_lane(map, way)->departures;
  for (uint32_t i = before ? (uint32_t)(before - map->passages.items) + 1 : departures.first; i < range_end(departures);
       i++) {
    if (map->passages.items[i].from == way) return &map->passages.items[i];
  }
  return NULL;
}

// The lane beside it, in the same direction of travel whether or not traffic may take that. NONE at the road's edge.
Way way_beside(const Map *map, Way way, Side side);
Vec3 way_point(const Map *map, Way way, double s);
double way_heading(const Map *map, Way way, double s);

// Sorts passages into the map, without repeats, and lists each lane's successors and predecessors.
void store_passages(Map *map, xodr_error *error, const Passage *passages, uint32_t count);
