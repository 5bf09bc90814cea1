// Describes the header, roads, sections and lanes, for the public API.
#include <xodr/network.h>

#include "model/surface.h"
#include "query/points.h"

_Static_assert((int)CURVE_LINE == XODR_GEOMETRY_LINE && (int)CURVE_ARC == XODR_GEOMETRY_ARC &&
                   (int)CURVE_SPIRAL == XODR_GEOMETRY_SPIRAL && (int)CURVE_POLY3 == XODR_GEOMETRY_POLY3 &&
                   (int)CURVE_PARAM_POLY3 == XODR_GEOMETRY_PARAM_POLY3,
               "each CurveKind must have its public value");

void xodr_get_header(const xodr_map *map, xodr_header *out) {
  const Header *header = &map->header;
  *out = (xodr_header){
      .major = header->major,
      .minor = header->minor,
      .name = map_text(map, header->name),
      .vendor = map_text(map, header->vendor),
      .geo_reference = map_text(map, header->geo_reference),
      .has_offset = header->has_offset,
      .offset = header->offset,
      .offset_heading = header->offset_heading,
      .bounds = map->bounds,
      .date = map_text(map, header->date),
      .map_version = map_text(map, header->version),
  };
}

// ---- Roads

uint32_t xodr_road_count(const xodr_map *map) { return map->roads.count; }

uint32_t xodr_find_road(const xodr_map *map, const char *id) { return map_find_id(map, ID_ROAD, id); }

const char *xodr_road_id(const xodr_map *map, uint32_t road) {
  return road < map->roads.count ? map_text(map, map->roads.items[road].id) : NULL;
}

static xodr_road_link describe_link(const RoadLink *link) {
  bool is_road = link->kind == LINK_ROAD;
  return (xodr_road_link){is_road ? link->target : NONE, link->kind == LINK_JUNCTION ? link->target : NONE,
                          is_road ? link->contact : XODR_CONTACT_NONE, is_road ? link->element_s : NAN,
                          link->element_direction};
}

bool xodr_get_road(const xodr_map *map, uint32_t road, xodr_road *out) {
  if (road >= map->roads.count) return false;
  const Road *own = &map->roads.items[road];
  *out = (xodr_road){
      .id = map_text(map, own->id),
      .name = map_text(map, own->name),
      .length = own->length,
      .junction = own->junction,
      .section_count = own->sections.count,
      .is_left_hand = own->is_left_hand,
      .predecessor = describe_link(&own->links[START]),
      .successor = describe_link(&own->links[END]),
      .roundabout = own->roundabout,
      .line = own->line,
  };
  return true;
}

bool xodr_get_road_type(const xodr_map *map, uint32_t road, uint32_t index, xodr_road_type *out) {
  if (road >= map->roads.count || index >= map->roads.items[road].road_types.count) return false;
  const RoadType *type = &map->road_types.items[map->roads.items[road].road_types.first + index];
  *out = (xodr_road_type){type->s, map_text(map, type->type), map_text(map, type->country), type->max_speed};
  return true;
}

bool xodr_get_geometry(const xodr_map *map, uint32_t road, uint32_t index, xodr_geometry *out) {
  if (road >= map->roads.count || index >= map->roads.items[road].curves.count) return false;
  const Curve *curve = &map->curves.items[map->roads.items[road].curves.first + index];
  Frame frame;
  frame_at(map, &map->roads.items[road], curve->s, &frame);
  *out = (xodr_geometry){(xodr_geometry_kind)curve->kind,
                         curve->s,
                         curve->length,
                         {curve->start.x, curve->start.y, frame.origin.z},
                         wrap_angle(atan2(curve->direction.y, curve->direction.x))};
  if (curve->kind == CURVE_ARC || curve->kind == CURVE_SPIRAL) {
    out->curvature_start = curve->curvature;
    out->curvature_end = curve->curvature + curve->curvature_rate * curve->length;
  } else if (curve->kind != CURVE_LINE) {
    *out = (xodr_geometry){out->kind,
                           out->s,
                           out->length,
                           out->position,
                           out->heading,
                           NAN,
                           NAN,
                           {curve->u.a, curve->u.b, curve->u.c, curve->u.d},
                           {curve->v.a, curve->v.b, curve->v.c, curve->v.d},
                           curve->parameter_end};
  }
  return true;
}

uint32_t xodr_find_section(const xodr_map *map, uint32_t road, double s) {
  if (road >= map->roads.count) return NONE;
  const Road *own = &map->roads.items[road];
  if (!within(s, 0, own->length)) return NONE;
  return (uint32_t)(road_section_at(map, own, s) - &map->sections.items[own->sections.first]);
}

// Returns NULL if the map has no such road, or the road no such section.
static const Section *section_at(const Map *map, uint32_t road, uint32_t section) {
  if (road >= map->roads.count || section >= map->roads.items[road].sections.count) return NULL;
  return &map->sections.items[map->roads.items[road].sections.first + section];
}

bool xodr_get_section(const xodr_map *map, uint32_t road, uint32_t section, xodr_section *out) {
  const Section *own = section_at(map, road, section);
  if (!own) return false;
  *out = (xodr_section){
      .s_start = own->s, .s_end = own->end, .first_key = own->lanes.first + 1, .lane_count = own->lanes.count};
  return true;
}

// ---- Lanes

uint32_t xodr_lane_count(const xodr_map *map) { return map->lanes.count; }

bool xodr_get_lane(const xodr_map *map, uint32_t key, xodr_lane *out) {
  const Lane *lane = map_lane(map, key);
  if (!lane) return false;
  const Section *section = lane_section(map, lane);
  const Road *road = section_road(map, section);
  *out = (xodr_lane){
      .road = map_text(map, road->id),
      .type = map_text(map, lane->type),
      .section = lane->section - road->sections.first,
      .id = lane->id,
      .direction = lane->direction,
      .s_start = section->s,
      .s_end = section->end,
      .successors = FIRST_OF(map->edges, lane->successors),
      .predecessors = FIRST_OF(map->edges, lane->predecessors),
      .successor_count = lane->successors.count,
      .predecessor_count = lane->predecessors.count,
  };
  return true;
}

uint32_t xodr_lane_key(const xodr_map *map, const char *road_id, int32_t lane, double s) {
  uint32_t road = xodr_find_road(map, road_id);
  return xodr_find_lane(map, road, xodr_find_section(map, road, s), lane);
}

uint32_t xodr_find_lane(const xodr_map *map, uint32_t road, uint32_t section, int32_t lane) {
  const Section *own = section_at(map, road, section);
  return own ? section_lane_key(map, own, lane) : 0;
}

uint32_t xodr_lane_road(const xodr_map *map, uint32_t key) {
  const Lane *lane = map_lane(map, key);
  return lane ? lane_section(map, lane)->road : NONE;
}

double xodr_lane_length(const xodr_map *map, uint32_t key) {
  const Lane *lane = map_lane(map, key);
  return lane ? lane->length : NAN;
}
