#include "route/junction_parts.h"

#include "model/stations.h"

void visit_joints(const Map *map, uint32_t junction, void (*visit)(void *context, const Joint *joint), void *context) {
  const Junction *own = &map->junctions.items[junction];
  FOR_RANGE(i, own->junction_roads) {
    const RoadLink *links = map->roads.items[map->junction_roads.items[i]].links;
    for (int end = START; end <= END; end++) {
      if (links[end].kind == LINK_ROAD && !isnan(links[end].element_s))
        visit(context, &(Joint){JOINT_MAIN_ROAD, &map->roads.items[links[end].target], links[end].element_s,
                                links[end].element_s});
    }
  }
  for (uint32_t i = 0; i < 2 * own->connections.count && !own->junction_roads.count; i++) {
    const Connection *connection = &map->connections.items[own->connections.first + i / 2];
    uint32_t index = map_find(map, ID_ROAD, i % 2 ? connection->connecting : connection->incoming);
    for (int end = START; end <= END && index != NONE; end++) {
      const Road *road = &map->roads.items[index];
      double s = end == START ? 0 : road->length;
      if (road->links[end].kind == LINK_JUNCTION && road->links[end].target == junction)
        visit(context, &(Joint){JOINT_DIRECT, road, s, s});
    }
  }
  FOR_RANGE(i, own->road_sections) {
    const RoadStretch *stretch = &map->road_sections.items[i];
    const Road *road = map_road(map, stretch->road);
    if (road)
      visit(context, &(Joint){JOINT_CROSSING, road, lesser(stretch->from, stretch->to),
                              lesser(greater(stretch->from, stretch->to), road->length)});
  }
  // A cross path needs no connection, so then only the junction itself names the road that it crosses.
  const Road *main_road = own->cross_paths.count ? map_road(map, own->main_road.road) : NULL;
  double middle = (own->main_road.from + own->main_road.to) / 2;
  if (main_road && !isnan(middle)) visit(context, &(Joint){JOINT_MAIN_ROAD, main_road, middle, middle});
}

typedef struct {
  const Map *map;
  Box box;
} Extent;

static void include_joint(void *context, const Joint *joint) {
  Extent *extent = context;
  for (int end = START; end <= END; end++) {
    double s = end == START ? joint->from : joint->to;
    CrossSection cross;
    cross_section_at(extent->map, road_section_at(extent->map, joint->road, s), s, &cross);
    for (uint32_t i = 0; i < 2 * cross.section->lanes.count; i++)
      box_include(&extent->box, lane_surface(extent->map, &cross, i / 2, cross.borders[(i + 1) / 2]));
  }
}

bool require_junction(const Map *map, xodr_error *error, uint32_t junction) {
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
  FOR_RANGE(i, map->junctions.items[junction].boundary_points) box_include(&extent.box, map->boundary_points.items[i]);
  *out = extent.box;
  return !failed(error) && !box_is_empty(out);
}
