// Finds the extent of a junction, and which of its lanes get in each other's way.
#include "model/stations.h"
#include "route/permissions.h"

#define SAMPLE_STEP 0.5
#define MIN_OVERLAP 0.5 // metres; lanes that overlap by less leave room for two vehicles
#define OTHER_LEVEL 2.5
#define OVERLAP_ZONE 100.0 // the standard's default, for the roads of a direct junction
enum { MAX_SAMPLES = 600, MAX_CHAIN = 32 };

typedef struct {
  Vec3 centre;
  double s, half_width;
} Sample;

// The part of a lane that belongs to the junction.
typedef struct {
  Way way, entry, exit; // the ways before and after the junction, or NONE
  Range samples;
  Box box;
} Track;

typedef struct {
  const Map *map;
  xodr_error *error;
  uint32_t junction;
  ARRAY(Track) tracks;
  ARRAY(Sample) samples;
} Survey;

// Calls `visit` for each place where a road outside meets the junction, with that road's s.
static void visit_joints(const Map *map, uint32_t junction,
                         void (*visit)(void *context, const Road *road, double s, bool is_inside), void *context) {
  const Junction *own = &map->junctions.items[junction];
  FOR_RANGE(i, own->junction_roads) {
    const RoadLink *links = map->roads.items[map->junction_roads.items[i]].links;
    for (int end = START; end <= END; end++) {
      if (links[end].kind == LINK_ROAD && !isnan(links[end].element_s))
        visit(context, &map->roads.items[links[end].target], links[end].element_s, true);
    }
  }
  for (uint32_t i = 0; i < 2 * own->connections.count && !own->junction_roads.count; i++) {
    const Connection *connection = &map->connections.items[own->connections.first + i / 2];
    uint32_t index = map_find(map, ID_ROAD, i % 2 ? connection->connecting : connection->incoming);
    for (int end = START; end <= END && index != NONE; end++) {
      const Road *road = &map->roads.items[index];
      if (road->links[end].kind == LINK_JUNCTION && road->links[end].target == junction)
        visit(context, road, end == START ? 0 : road->length, false);
    }
  }
}

typedef struct {
  const Map *map;
  Box box;
} Extent;

static void include_joint(void *context, const Road *road, double s, bool is_inside) {
  (void)is_inside;
  Extent *extent = context;
  CrossSection cross;
  cross_section_at(extent->map, road_section_at(extent->map, road, s), s, &cross);
  for (uint32_t i = 0; i < 2 * cross.section->lanes.count; i++)
    box_include(&extent->box, lane_surface(extent->map, &cross, i / 2, cross.borders[(i + 1) / 2]));
}

static bool require_junction(const Map *map, xodr_error *error, uint32_t junction) {
  if (junction >= map->junctions.count)
    fail(error, "unknown-junction", 0, "The map has no junction with the index %u.", junction);
  return !failed(error);
}

bool xodr_junction_bounds(const xodr_map *map, uint32_t junction, xodr_bounds *out, xodr_error *error) {
  error = CLEARED(error);
  if (!require_junction(map, error, junction)) return false;
  Extent extent = {map, empty_box()};
  Stations stations = {.map = map, .error = error};
  FOR_RANGE(i, map->junctions.items[junction].junction_roads) {
    FOR_RANGE(j, map->roads.items[map->junction_roads.items[i]].sections) {
      const Section *section = &map->sections.items[j];
      if (!stations_build(&stations, section, section->s, section->end, (StationRules){0.005, 4096, -1, false}))
        continue;
      FOR_RANGE(k, SINCE(stations.points, 0)) box_include(&extent.box, stations.points.items[k]);
    }
  }
  stations_free(&stations);
  visit_joints(map, junction, include_joint, &extent);
  *out = extent.box;
  return !failed(error) && !box_is_empty(out);
}

// Follows the first passage until it leaves the junction.
static Way way_outside(const Survey *survey, Way way, bool is_backwards) {
  const Map *map = survey->map;
  for (int i = 0; i < MAX_CHAIN; i++) {
    Range passages = is_backwards ? way_lane(map, way)->arrivals : way_lane(map, way)->departures;
    if (!passages.count) return NONE;
    way = is_backwards ? map->passages.items[passages.first].from : map->passages.items[passages.first].to;
    if (way_road(map, way)->junction != survey->junction) break;
  }
  return way;
}

static void add_track(Survey *survey, Way way, Stretch stretch, bool is_through) {
  FOR_RANGE(i, SINCE(survey->tracks, 0)) {
    if (survey->tracks.items[i].way == way) return;
  }
  // A road that runs through a virtual junction is its own way in and out.
  Track track = {way,
                 is_through ? way : way_outside(survey, way, true),
                 is_through ? way : way_outside(survey, way, false),
                 {survey->samples.count, 0},
                 empty_box()};
  uint32_t steps = (uint32_t)clamp(ceil((stretch.to - stretch.from) / SAMPLE_STEP), 1, MAX_SAMPLES);
  for (uint32_t i = 0; i <= steps; i++) {
    CrossSection cross;
    double s = mix(stretch.from, stretch.to, (double)i / steps);
    cross_section_at(survey->map, way_section(survey->map, way), s, &cross);
    uint32_t slot = way / 2 - cross.section->lanes.first;
    Sample sample = {lane_surface(survey->map, &cross, slot, lane_middle(&cross, slot)), s,
                     lane_width(&cross, slot) / 2};
    Vec3 reach = {sample.half_width, sample.half_width, OTHER_LEVEL};
    box_include(&track.box, subtract(sample.centre, reach));
    box_include(&track.box, add(sample.centre, reach));
    PUSH(survey->error, survey->samples, sample);
  }
  track.samples = SINCE(survey->samples, track.samples.first);
  PUSH(survey->error, survey->tracks, track);
}

static void add_tracks(Survey *survey, const Section *section, double from, double to, bool is_through) {
  Stretch stretch = {greater(section->s, from), lesser(section->end, to)};
  for (uint32_t i = section->lanes.first; i < range_end(section->lanes) && stretch.to - stretch.from > S_TOLERANCE;
       i++) {
    if (use_carries_traffic(survey->map->lanes.items[i].use))
      add_track(survey, usual_way(survey->map, i + 1), stretch, is_through);
  }
}

static void add_joint_tracks(void *context, const Road *road, double s, bool is_inside) {
  Survey *survey = context;
  add_tracks(survey, road_section_at(survey->map, road, s), s - OVERLAP_ZONE, s + OVERLAP_ZONE, is_inside);
}

// Whether one leads into the other at its end, directly or through short sections of one road.
static bool are_in_line(const Map *map, const Track *a, const Track *b) {
  FOR_DEPARTURES(passage, map, a->way) {
    if (passage->to == b->way && passage->from_s == way_exit(map, a->way) && passage->to_s == way_entry(map, b->way))
      return true;
  }
  return way_road(map, a->way) == way_road(map, b->way) &&
         (way_section(map, a->way) == way_section(map, b->way) || (a->entry == b->entry && a->exit == b->exit));
}

static void compare(const Survey *survey, const Track *a, const Track *b, xodr_conflicts *conflicts) {
  if (!boxes_overlap(&a->box, &b->box) || are_in_line(survey->map, a, b) || are_in_line(survey->map, b, a)) return;
  xodr_conflict conflict = {
      XODR_CONFLICT_CROSS, {way_key(a->way), way_key(b->way)}, {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}}};
  double nearest = INFINITY;
  FOR_RANGE(i, a->samples) {
    FOR_RANGE(j, b->samples) {
      const Sample *pair[2] = {&survey->samples.items[i], &survey->samples.items[j]};
      double distance = plan_distance(pair[0]->centre, pair[1]->centre);
      if (distance > pair[0]->half_width + pair[1]->half_width - MIN_OVERLAP ||
          fabs(pair[0]->centre.z - pair[1]->centre.z) > OTHER_LEVEL)
        continue;
      for (int k = 0; k < 2; k++)
        conflict.stretches[k] =
            (Stretch){lesser(pair[k]->s, conflict.stretches[k].from), greater(pair[k]->s, conflict.stretches[k].to)};
      if (distance < nearest) conflict.position = between(pair[0]->centre, pair[1]->centre, 0.5);
      nearest = lesser(distance, nearest);
    }
  }
  if (a->exit != NONE && a->exit == b->exit) conflict.kind = XODR_CONFLICT_MERGE;
  else if (a->entry != NONE && a->entry == b->entry) conflict.kind = XODR_CONFLICT_SPLIT;
  if (isfinite(nearest)) PUSH(survey->error, *conflicts, conflict);
}

bool xodr_junction_conflicts(const xodr_map *map, uint32_t junction, xodr_conflicts *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  if (!require_junction(map, error, junction)) return false;
  Survey survey = {map, error, junction};
  FOR_RANGE(i, map->junctions.items[junction].junction_roads) {
    FOR_RANGE(j, map->roads.items[map->junction_roads.items[i]].sections)
      add_tracks(&survey, &map->sections.items[j], 0, INFINITY, false);
  }
  visit_joints(map, junction, add_joint_tracks, &survey);
  for (uint32_t a = 0; a < survey.tracks.count && !failed(error); a++) {
    for (uint32_t b = a + 1; b < survey.tracks.count; b++)
      compare(&survey, &survey.tracks.items[a], &survey.tracks.items[b], out);
  }
  free(survey.tracks.items);
  free(survey.samples.items);
  return !failed(error);
}
