// Exports that describe the map, its roads and its lanes, in the shapes of web/core/types.ts.
#include "json.h"
#include "model/surface.h"
#include "model/vocabulary.h"
#include "query/properties.h"

EXPORT(describeMap) const char *describe_map(void) {
  const Map *map = current_map;
  const Header *header = &map->header;
  json_begin();
  json(header->major ? "{'header':{'version':'%i.%i'," : "{'header':{'version':'',", header->major, header->minor);
  json("'name':%t,'vendor':%t,'geoReference':%o,'offset':", header->name, header->vendor, header->geo_reference);
  json(header->has_offset ? "{'x':%n,'y':%n,'z':%n,'heading':%n}" : "null", header->offset.x, header->offset.y,
       header->offset.z, header->offset_heading);
  json("},'bounds':{'min':%p,'max':%p},'laneCount':%u,'roadIds':[", &map->bounds.min, &map->bounds.max,
       map->lanes.count);
  FOR_RANGE(i, SINCE(map->roads, 0)) json("%t,", map->roads.items[i].id);
  json("],'junctionIds':[");
  FOR_RANGE(i, SINCE(map->junctions, 0)) json("%t,", map->junctions.items[i].id);
  json("]}");
  return json_end();
}

EXPORT(describeDiagnostics) const char *describe_diagnostics(void) {
  static const char *const SEVERITIES[] = {"info", "warning", "error"};
  xodr_diagnostic found;
  json_begin();
  json("[");
  for (uint32_t i = 0; xodr_get_diagnostic(current_map, i, &found); i++) {
    json("{'severity':%s,'code':%s,'message':%s,'line':%u,'count':%u,", SEVERITIES[found.severity], found.code,
         found.message, found.line, found.count);
    if (found.road) json("'road':%s,", found.road);
    if (!isnan(found.position.x)) json("'position':%p", &found.position);
    json("},");
  }
  json("]");
  return json_end();
}

EXPORT(describeRoad) const char *describe_road(uint32_t index) {
  const Road *road = &current_map->roads.items[index];
  json_begin();
  json("{'id':%t,'name':%t,'length':%n,'junction':%o,'sections':[", road->id, road->name, road->length,
       road->junction == NONE ? 0 : road->junction_id);
  FOR_RANGE(i, road->sections) {
    const Section *section = &current_map->sections.items[i];
    json("{'sStart':%n,'sEnd':%n,'keys':[", section->s, section->end);
    FOR_RANGE(lane, section->lanes) json("%u,", lane + 1);
    json("]},");
  }
  json("]}");
  return json_end();
}

EXPORT(describeJunction) const char *describe_junction(uint32_t index) {
  const Map *map = current_map;
  const Junction *junction = &map->junctions.items[index];
  json_begin();
  json("{'id':%t,'name':%t,'type':%t,'roads':[", junction->id, junction->name, junction->type);
  FOR_RANGE(i, junction->junction_roads) json("%t,", map->roads.items[map->junction_roads.items[i]].id);
  json("],'controllers':[");
  FOR_RANGE(i, junction->references) json("%t,", map->references.items[i].id);
  json("]}");
  return json_end();
}

EXPORT(describeLane) const char *describe_lane(uint32_t key) {
  xodr_lane lane;
  xodr_get_lane(current_map, key, &lane);
  json_begin();
  json("{'key':%u,'road':%s,'section':%u,'lane':%i,'type':%s,'sStart':%n,'sEnd':%n,'direction':%i,'successors':[", key,
       lane.road, lane.section, lane.id, lane.type, lane.s_start, lane.s_end, lane.direction);
  for (uint32_t i = 0; i < lane.successor_count; i++) json("%u,", lane.successors[i]);
  json("],'length':%n,'predecessors':[", map_lane(current_map, key)->length);
  for (uint32_t i = 0; i < lane.predecessor_count; i++) json("%u,", lane.predecessors[i]);
  json("]}");
  return json_end();
}

static void write_mark(const RoadMark *mark) {
  if (!mark) {
    json("null");
    return;
  }
  json("{'type':%s,'color':%s,'weight':%s,'width':%n,'laneChange':%s}", MARK_TYPES[mark->type],
       MARK_COLORS[mark->color], mark->is_bold ? "bold" : "standard", mark->width > 0 ? mark->width : NAN,
       LANE_CHANGES[mark->lane_change]);
}

EXPORT(describeLaneProperties) const char *describe_lane_properties(uint32_t key, double given_s) {
  static const char *const SOURCES[] = {NULL, "road", "lane", "signal"};
  const Map *map = current_map;
  const Lane *lane = map_lane(map, key);
  const Section *section = lane_section(map, lane);
  double s = section_clamp(section, given_s);
  SpeedLimit limit = lane_speed_limit(map, lane, s);
  const RoadType *type = road_type_at(map, section_road(map, section), s);
  json_begin();
  json("{'speedLimit':%n,'speedLimitSource':%s,'roadType':%o,'country':%o,'access':[", limit.max, SOURCES[limit.source],
       type ? type->type : 0, type ? type->country : 0);
  Range access = lane_access_at(map, lane, s);
  FOR_RANGE(i, access)
    json("{'rule':%s,'restriction':%t},", map->accesses.items[i].allows ? "allow" : "deny",
         map->accesses.items[i].restriction);
  json("],'leftMark':");
  write_mark(lane_mark_at(map, lane, LEFT, s));
  json(",'rightMark':");
  write_mark(lane_mark_at(map, lane, RIGHT, s));
  json("}");
  return json_end();
}
