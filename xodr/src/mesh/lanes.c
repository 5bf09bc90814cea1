// Lane surfaces, the faces between lanes of different heights, and the arrows that show the driving direction.
#include "mesh/parts.h"

#define NO_WIDTH 1e-5
#define MIN_KERB 0.005
#define ARROW_SPACING 24.0
#define ARROW_SIZE 1.0

static double station_width(const Stations *stations, uint32_t station, uint32_t slot) {
  const Row *row = station_row(stations, station);
  const Vec3 *points = row_points(stations, row);
  return dot(subtract(points[left_column(stations, slot)], points[right_column(stations, slot)]), row->lateral);
}

// Whether a lane faces the same way as its road's plane, as a raised pavement does too.
static bool is_parallel(const Map *map, const Lane *lane) {
  FOR_RANGE(i, lane->heights) {
    if (map->heights.items[i].inner != map->heights.items[i].outer) return false;
  }
  return !lane->is_level && !road_has_profile(section_road(map, lane_section(map, lane)));
}

static void add_lane_row(Mesher *mesher, Mesh *mesh, uint32_t station, uint32_t slot, bool is_plane) {
  const Stations *stations = &mesher->stations;
  const Section *section = stations->section;
  const Lane *lane = &mesher->map->lanes.items[section->lanes.first + slot];
  const Row *row = station_row(stations, station);
  Range columns = stations->lane_columns[slot];
  CrossSection cross;
  if (!is_plane) cross_section_at(mesher->map, section, row->s, &cross);
  PackedNormal normal = pack_normal(row->normal, lane->use);
  for (uint32_t i = 0; i < columns.count; i++) {
    double share = (double)i / (columns.count - 1);
    if (!is_plane)
      normal = pack_normal(
          lane_normal(mesher->map, &cross, slot, mix(cross.borders[slot], cross.borders[slot + 1], share)), lane->use);
    mesh_vertex(mesher, mesh, row_points(stations, row)[columns.first + i], normal, section->lanes.first + slot + 1);
    mesh->coords.items[mesh->coords.count++] = (Float2){(float)row->s, (float)share};
  }
}

static void add_oriented(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c, double width) {
  if (width > NO_WIDTH) mesh_triangle(mesh, a, b, c);
  else if (width < -NO_WIDTH) mesh_triangle(mesh, a, c, b);
}

static void mesh_lane(Mesher *mesher, uint32_t slot) {
  const Stations *stations = &mesher->stations;
  uint32_t across = stations->lane_columns[slot].count, last_added = NONE;
  Mesh *mesh =
      mesh_reserve(mesher, MESH_LANES, across * stations->kept.count, 2 * (across - 1) * (stations->kept.count - 1));
  bool is_plane = is_parallel(mesher->map, &mesher->map->lanes.items[stations->section->lanes.first + slot]);
  double end_width = station_width(stations, 0, slot);
  for (uint32_t station = 0; mesh && station + 1 < stations->kept.count; station++) {
    double start_width = end_width;
    end_width = station_width(stations, station + 1, slot);
    if (fabs(start_width) <= NO_WIDTH && fabs(end_width) <= NO_WIDTH) continue;
    if (last_added != station) add_lane_row(mesher, mesh, station, slot, is_plane);
    add_lane_row(mesher, mesh, station + 1, slot, is_plane);
    last_added = station + 1;
    for (uint32_t far = mesh->positions.count - across; far + 1 < mesh->positions.count; far++) {
      uint32_t near = far - across;
      add_oriented(mesh, near, far, far + 1, end_width);
      add_oriented(mesh, near, far + 1, near + 1, start_width);
    }
  }
}

void mesh_lane_surfaces(Mesher *mesher) {
  for (uint32_t slot = 0; slot < mesher->stations.section->lanes.count; slot++) mesh_lane(mesher, slot);
}

// The points to the right and to the left of a border. Outside the road, the ground is at the foot of the lane's
// height.
static void border_points(const Mesher *mesher, uint32_t station, uint32_t border, Vec3 points[2]) {
  const Stations *stations = &mesher->stations;
  uint32_t count = stations->section->lanes.count;
  points[RIGHT] = station_point(stations, station, border ? left_column(stations, border - 1) : 0);
  points[LEFT] = border < count ? station_point(stations, station, right_column(stations, border)) : points[RIGHT];
  if (border && border < count) return;
  // A lane's height needs only the s of the frame.
  CrossSection cross;
  cross.frame.s = section_clamp(stations->section, station_row(stations, station)->s);
  cross_section_on_frame(mesher->map, stations->section, &cross);
  points[border ? LEFT : RIGHT].z -= lane_height(mesher->map, &cross, border ? border - 1 : 0, cross.borders[border]);
}

static void mesh_kerb(Mesher *mesher, uint32_t border) {
  const Section *section = mesher->stations.section;
  Vec3 near[2], far[2];
  border_points(mesher, 0, border, far);
  for (uint32_t station = 1; station < mesher->stations.kept.count; station++) {
    near[RIGHT] = far[RIGHT];
    near[LEFT] = far[LEFT];
    border_points(mesher, station, border, far);
    double near_rise = near[LEFT].z - near[RIGHT].z, far_rise = far[LEFT].z - far[RIGHT].z;
    if (fabs(near_rise) < MIN_KERB && fabs(far_rise) < MIN_KERB) continue;
    // The face belongs to the higher lane.
    bool is_left = border == 0 || (border < section->lanes.count && near_rise + far_rise > 0);
    Finish finish = {XODR_MATERIAL_KERB_FACE, section->lanes.first + border + is_left};
    add_quad(mesher, MESH_GROUND, (const Vec3[]){near[RIGHT], far[RIGHT], far[LEFT], near[LEFT]}, finish);
  }
}

void mesh_kerbs(Mesher *mesher) {
  const Section *section = mesher->stations.section;
  if (!section->has_heights) return;
  const Lane *lanes = &mesher->map->lanes.items[section->lanes.first];
  for (uint32_t border = 0; border <= section->lanes.count; border++) {
    if ((border && lanes[border - 1].heights.count) || (border < section->lanes.count && lanes[border].heights.count))
      mesh_kerb(mesher, border);
  }
}

static void add_arrow(Mesher *mesher, const CrossSection *cross_section, uint32_t slot) {
  const Map *map = mesher->map;
  uint32_t key = cross_section->section->lanes.first + slot + 1;
  const Lane *lane = map_lane(map, key);
  bool is_driven = use_carries_traffic(lane->use) || lane->use == USE_BIKING;
  double size = lesser(ARROW_SIZE, lane_width(cross_section, slot) / 3), t = lane_middle(cross_section, slot);
  if (!is_driven || !lane->direction || size < 0.4 * ARROW_SIZE) return;
  double heading = lane_heading(map, cross_section, slot, t);
  Vec3 up = lane_normal(map, cross_section, slot, t),
       left = unit(cross(up, (Vec3){lane->direction * cos(heading), lane->direction * sin(heading), 0}));
  Placement at = {lane_surface(map, cross_section, slot, t), cross(left, up), left, up};
  add_instance(mesher, XODR_SHAPE_ARROW, &at, (Vec3){size, size, 1}, (Finish){XODR_MATERIAL_ARROW, key}, 0);
}

// Junctions get none: their lanes overlap, and so would the arrows.
void mesh_direction_arrows(Mesher *mesher) {
  const Stations *stations = &mesher->stations;
  const Section *section = stations->section;
  double length = section->end - section->s, spacing = length / greater(rint(length / ARROW_SPACING), 1);
  if (section_road(mesher->map, section)->junction_id || length < 4 * ARROW_SIZE) return;
  double from = station_row(stations, 0)->s, to = station_row(stations, stations->kept.count - 1)->s;
  for (uint32_t i = (uint32_t)ceil((from - section->s) / spacing - 0.5); section->s + (i + 0.5) * spacing < to; i++) {
    CrossSection cross;
    cross_section_at(mesher->map, section, section->s + (i + 0.5) * spacing, &cross);
    for (uint32_t slot = 0; slot < section->lanes.count; slot++) add_arrow(mesher, &cross, slot);
  }
}
