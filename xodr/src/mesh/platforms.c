// Meshes the platforms of stations, where the road has no pavement that stands for them.
#include "mesh/parts.h"

// The file gives no sizes, so these are a tram stop's, in metres.
#define PLATFORM_WIDTH 2.5
#define PLATFORM_HEIGHT 0.3
enum { RING_POINTS = 4 };

static bool has_pavement(const Map *map, const Section *section, Side side) {
  FOR_RANGE(i, section->lanes) {
    if (map->lanes.items[i].use == USE_WALKING && (map->lanes.items[i].id > 0) == (side == LEFT)) return true;
  }
  return false;
}

static void mesh_platform(Mesher *mesher, Side side, double from, double to) {
  const Stations *stations = &mesher->stations;
  Finish finish = {XODR_MATERIAL_CONCRETE, 0};
  Vec3 before[RING_POINTS] = {0};
  StationSpot spot = {0};
  for (double s = from; !failed(&mesher->error);) {
    spot = station_spot(stations, s, spot.index);
    Vec3 edge = spot_point(stations, spot, side == LEFT ? stations->columns.count - 1 : 0);
    Vec3 outer = moved(edge, spot_lateral(stations, spot), side == LEFT ? PLATFORM_WIDTH : -PLATFORM_WIDTH);
    Vec3 left = side == LEFT ? outer : edge, right = side == LEFT ? edge : outer;
    Vec3 ring[RING_POINTS] = {left, raised(left, PLATFORM_HEIGHT), raised(right, PLATFORM_HEIGHT), right};
    if (s > from) add_sleeve(mesher, before, ring, RING_POINTS, finish);
    else add_quad(mesher, MESH_OBJECTS, (const Vec3[]){ring[3], ring[2], ring[1], ring[0]}, finish);
    if (s >= to) {
      add_quad(mesher, MESH_OBJECTS, ring, finish);
      break;
    }
    for (int i = 0; i < RING_POINTS; i++) before[i] = ring[i];
    double next = station_row(stations, spot.index + 1)->s;
    s = next > s ? lesser(next, to) : to;
  }
}

void mesh_platforms(Mesher *mesher) {
  const Map *map = mesher->map;
  const Stations *stations = &mesher->stations;
  for (uint32_t i = section_road(map, stations->section)->first_platform; i != NONE;
       i = map->platforms.items[i].next_on_road) {
    const Platform *platform = &map->platforms.items[i];
    double from = greater(platform->stretch.from, station_row(stations, 0)->s);
    double to = lesser(platform->stretch.to, station_row(stations, stations->kept.count - 1)->s);
    if (to - from > S_TOLERANCE && stations->columns.count && !has_pavement(map, stations->section, platform->side))
      mesh_platform(mesher, platform->side, from, to);
  }
}
