// Bridges and tunnels. The file gives only their stretch of road, so their sizes are usual ones.
#include "mesh/parts.h"
#include "query/addressing.h"

#define DECK_DEPTH 0.9
#define PARAPET_HEIGHT 0.8
#define WALL 0.3
#define TUNNEL_HEIGHT 5.5
#define PORTAL 0.7
enum { RING = 8 };

// The cross-section between the road's edges. Its faces look out of a bridge, and into a tunnel, so that from above one
// sees the road inside. A deck hangs `sag` lower.
static void ring_between(bool is_tunnel, Vec3 right, Vec3 left, double grown, double sag, Vec3 ring[RING]) {
  Vec3 across = unit((Vec3){left.x - right.x, left.y - right.y, 0});
  if (is_tunnel) {
    double haunch = lesser(1.5, plan_distance(right, left) / 3);
    for (int side = 0; side < 2; side++) {
      Vec3 out = side ? across : scaled(across, -1), foot = moved(side ? left : right, out, grown);
      Vec3 half[4] = {side ? left : right, moved(foot, out, WALL),
                      raised(moved(foot, out, WALL), TUNNEL_HEIGHT - haunch + grown / 2),
                      raised(moved(foot, out, -haunch), TUNNEL_HEIGHT + grown)};
      for (int i = 0; i < 4; i++) ring[side ? RING - 1 - i : i] = half[i];
    }
    return;
  }
  for (int side = 0; side < 2; side++) {
    Vec3 edge = side ? left : right, outside = moved(edge, across, side ? WALL : -WALL);
    Vec3 half[4] = {raised(edge, -0.2 - sag), raised(edge, PARAPET_HEIGHT), raised(outside, PARAPET_HEIGHT),
                    raised(outside, -DECK_DEPTH - sag)};
    for (int i = 0; i < 4; i++) ring[side ? RING - 1 - i : i] = half[i];
  }
}

static void add_both_faces(Mesher *mesher, Vec3 a, Vec3 b, Vec3 c, Vec3 d, Finish finish) {
  add_quad(mesher, MESH_OBJECTS, (const Vec3[]){a, b, c, d}, finish);
  add_quad(mesher, MESH_OBJECTS, (const Vec3[]){d, c, b, a}, finish);
}

static void close_end(Mesher *mesher, bool is_tunnel, Vec3 right, Vec3 left, double sag, Finish finish) {
  Vec3 ring[RING], outer[RING];
  ring_between(is_tunnel, right, left, 0, sag, ring);
  if (!is_tunnel) {
    add_both_faces(mesher, ring[0], ring[1], ring[2], ring[3], finish);
    add_both_faces(mesher, ring[4], ring[5], ring[6], ring[7], finish);
    add_both_faces(mesher, ring[0], ring[3], ring[4], ring[7], finish);
    return;
  }
  // A portal is a frame with some depth, so that it shows from above too.
  Vec3 depth = scaled(unit((Vec3){left.y - right.y, right.x - left.x, 0}), PORTAL / 2);
  ring_between(true, right, left, PORTAL, 0, outer);
  for (int i = 1; i + 2 < RING; i++) {
    for (int sign = -1; sign <= 1; sign += 2) {
      add_both_faces(mesher, moved(ring[i], depth, sign), moved(ring[i + 1], depth, sign),
                     moved(outer[i + 1], depth, sign), moved(outer[i], depth, sign), finish);
    }
    add_both_faces(mesher, add(outer[i], depth), add(outer[i + 1], depth), subtract(outer[i + 1], depth),
                   subtract(outer[i], depth), finish);
  }
}

// The outermost columns of the lanes that it covers. Lanes of type "none" often stand for the land beside the road.
static bool covered_columns(const Mesher *mesher, const Object *object, bool skips_unused, uint32_t columns[2]) {
  const Stations *stations = &mesher->stations;
  columns[RIGHT] = NONE;
  for (uint32_t slot = 0; slot < stations->section->lanes.count; slot++) {
    const Lane *lane = &mesher->map->lanes.items[stations->section->lanes.first + slot];
    if (!validities_cover(mesher->map, object->validities, lane->id, false) || (skips_unused && lane->use == USE_OTHER))
      continue;
    if (columns[RIGHT] == NONE) columns[RIGHT] = right_column(stations, slot);
    columns[LEFT] = left_column(stations, slot);
  }
  return columns[RIGHT] != NONE || (skips_unused && covered_columns(mesher, object, false, columns));
}

// How far the surface lies below the line between its edges, as it does between raised or level pavements.
static double sag_between(const Stations *stations, uint32_t station, const uint32_t columns[2]) {
  Vec3 right = station_point(stations, station, columns[RIGHT]), left = station_point(stations, station, columns[LEFT]);
  double sag = 0, width = greater(plan_distance(right, left), 1e-6);
  for (uint32_t column = columns[RIGHT]; column < columns[LEFT]; column++) {
    Vec3 point = station_point(stations, station, column);
    sag = greater(mix(right.z, left.z, lesser(plan_distance(right, point) / width, 1)) - point.z, sag);
  }
  return sag;
}

void mesh_structure(Mesher *mesher, uint32_t index) {
  const Map *map = mesher->map;
  const Object *object = &map->objects.items[index];
  const Road *road = &map->roads.items[object->road];
  Stations *stations = &mesher->stations;
  Finish finish = {XODR_MATERIAL_CONCRETE, OBJECT_KEY_BASE + index};
  bool is_tunnel = object->kind == OBJECT_TUNNEL, has_started = false;
  double sag = 0, from = object->s, to = from + or_else(object->length, 0);
  Vec3 near[RING], far[RING], right = {0}, left = {0};
  const Section *last = road_section_at(map, road, to);
  for (const Section *section = road_section_at(map, road, from); section <= last; section++) {
    uint32_t columns[2] = {0};
    if (!stations_build(stations, section, greater(section->s, from), lesser(section->end, to),
                        surface_rules(3 * mesher->tolerance)) ||
        !covered_columns(mesher, object, !object->validities.count, columns))
      continue;
    for (uint32_t i = 0; i < stations->kept.count; i++) {
      right = station_point(stations, i, columns[RIGHT]);
      left = station_point(stations, i, columns[LEFT]);
      sag = sag_between(stations, i, columns);
      ring_between(is_tunnel, right, left, 0, sag, far);
      if (has_started) add_sleeve(mesher, near, far, RING, finish);
      else close_end(mesher, is_tunnel, right, left, sag, finish);
      for (int j = 0; j < RING; j++) near[j] = far[j];
      has_started = true;
    }
  }
  if (has_started) close_end(mesher, is_tunnel, right, left, sag, finish);
}
