// Describes junctions, their groups, roundabouts and railways, for the public API.
#include "model/placement.h"
#include "query/furniture.h"

// Points to one item of a list that an element has, or is NULL if there is no such element or item.
#define PART(owners, owner, list, index) \
  ((owner) < map->owners.count && (index) < map->owners.items[owner].list.count \
       ? &map->list.items[map->owners.items[owner].list.first + (index)] \
       : NULL)

// ---- Junctions

uint32_t xodr_junction_count(const xodr_map *map) { return map->junctions.count; }

uint32_t xodr_find_junction(const xodr_map *map, const char *id) { return map_find_id(map, ID_JUNCTION, id); }

const char *xodr_junction_id(const xodr_map *map, uint32_t junction) {
  return junction < map->junctions.count ? map_text(map, map->junctions.items[junction].id) : NULL;
}

bool xodr_get_junction(const xodr_map *map, uint32_t junction, xodr_junction *out) {
  if (junction >= map->junctions.count) return false;
  const Junction *own = &map->junctions.items[junction];
  *out = (xodr_junction){
      .id = map_text(map, own->id),
      .name = map_text(map, own->name),
      .type = map_text(map, own->type),
      .roads = FIRST_OF(map->junction_roads, own->junction_roads),
      .road_count = own->junction_roads.count,
      .controller_count = own->references.count,
      .main_road = map_text(map, own->main_road.road),
      .s_start = own->main_road.from,
      .s_end = own->main_road.to,
      .orientation = own->orientation,
      .points = FIRST_OF(map->boundary_points, own->boundary_points),
      .point_count = own->boundary_points.count,
      .grid_spacing = own->grid == NONE ? NAN : map->grids.items[own->grid].spacing,
      .roundabout = own->roundabout,
      .line = own->line,
  };
  return true;
}

bool xodr_get_junction_control(const xodr_map *map, uint32_t junction, uint32_t index, xodr_controlled *out) {
  return junction < map->junctions.count &&
         describe_control(map, map->junctions.items[junction].references, index, out);
}

bool xodr_get_connection(const xodr_map *map, uint32_t junction, uint32_t index, xodr_connection *out) {
  const Connection *own = PART(junctions, junction, connections, index);
  if (!own) return false;
  *out = (xodr_connection){map_text(map, own->id),
                           map_text(map, own->incoming),
                           map_text(map, own->connecting),
                           own->contact,
                           FIRST_OF(map->connection_lanes, own->connection_lanes),
                           own->connection_lanes.count};
  return true;
}

bool xodr_get_priority(const xodr_map *map, uint32_t junction, uint32_t index, xodr_priority *out) {
  const Priority *own = PART(junctions, junction, priorities, index);
  if (own) *out = (xodr_priority){map_text(map, own->high), map_text(map, own->low)};
  return own;
}

static xodr_road_stretch describe_stretch(const Map *map, const RoadStretch *stretch) {
  const Road *road = map_road(map, stretch->road);
  return (xodr_road_stretch){map_text(map, stretch->road), stretch->from,
                             road && isinf(stretch->to) ? road->length : stretch->to};
}

bool xodr_get_road_section(const xodr_map *map, uint32_t junction, uint32_t index, xodr_road_stretch *out) {
  const RoadStretch *own = PART(junctions, junction, road_sections, index);
  if (own) *out = describe_stretch(map, own);
  return own;
}

static xodr_path_end describe_end(const Map *map, const PathEnd *end) {
  return (xodr_path_end){map_text(map, end->road), end->s, end->lane, end->path_lane};
}

bool xodr_get_cross_path(const xodr_map *map, uint32_t junction, uint32_t index, xodr_cross_path *out) {
  const CrossPath *own = PART(junctions, junction, cross_paths, index);
  if (!own) return false;
  *out = (xodr_cross_path){map_text(map, own->id), map_text(map, own->road), describe_end(map, &own->ends[START]),
                           describe_end(map, &own->ends[END])};
  return true;
}

// ---- Groups and roundabouts

bool xodr_get_junction_group(const xodr_map *map, uint32_t group, xodr_junction_group *out) {
  if (group >= map->junction_groups.count) return false;
  const JunctionGroup *own = &map->junction_groups.items[group];
  *out = (xodr_junction_group){map_text(map, own->id), map_text(map, own->name), map_text(map, own->type)};
  return true;
}

const char *xodr_group_junction(const xodr_map *map, uint32_t group, uint32_t index) {
  const Reference *member = PART(junction_groups, group, references, index);
  return member ? map_text(map, member->id) : NULL;
}

bool xodr_get_roundabout(const xodr_map *map, uint32_t roundabout, xodr_roundabout *out) {
  if (roundabout >= map->roundabouts.count) return false;
  *out = map->roundabouts.items[roundabout];
  return true;
}

// ---- Railways

// Returns NaN if the road is not in the file.
static Vec3 track_point(const Map *map, Text id, double s) {
  const Road *road = map_road(map, id);
  return road ? placement_on_road(map, road, clamp(s, 0, road->length), 0, 0).origin : (Vec3){NAN, NAN, NAN};
}

static xodr_track_place describe_track(const Map *map, const TrackPlace *place) {
  return (xodr_track_place){map_text(map, place->road), place->s, place->direction};
}

bool xodr_get_switch(const xodr_map *map, uint32_t index, xodr_switch *out) {
  if (index >= map->switches.count) return false;
  const Switch *own = &map->switches.items[index];
  *out = (xodr_switch){map_text(map, own->id),
                       map_text(map, own->name),
                       map_text(map, own->setting),
                       describe_track(map, &own->main_track),
                       describe_track(map, &own->side_track),
                       map_text(map, own->partner),
                       track_point(map, own->main_track.road, own->main_track.s)};
  return true;
}

bool xodr_get_station(const xodr_map *map, uint32_t station, xodr_station *out) {
  if (station >= map->rail_stations.count) return false;
  const RailStation *own = &map->rail_stations.items[station];
  *out = (xodr_station){map_text(map, own->id), map_text(map, own->name), map_text(map, own->type)};
  return true;
}

bool xodr_get_platform_segment(const xodr_map *map, uint32_t station, uint32_t index, xodr_platform_segment *out) {
  const Platform *own = PART(rail_stations, station, platforms, index);
  if (!own) return false;
  xodr_road_stretch stretch = describe_stretch(map, &own->stretch);
  *out = (xodr_platform_segment){map_text(map, own->id), map_text(map, own->name), stretch,
                                 own->side == LEFT ? XODR_SIDE_LEFT : XODR_SIDE_RIGHT,
                                 track_point(map, own->stretch.road, (stretch.s_start + stretch.s_end) / 2)};
  return true;
}
