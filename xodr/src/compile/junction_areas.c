#include "compile/junction_areas.h"

#include "model/elevation_grid.h"
#include "model/surface.h"

// A boundary has a point after each such distance along a lane, unless the segment would then have too many.
#define BOUNDARY_STEP 0.5
// Two points of a boundary that are nearer than this, in metres, are one.
#define SAME_POINT 0.01
enum { MAX_SEGMENT_STEPS = 256, MAX_SEGMENTS = 256 };

static void drop_own_heights(Map *map, Road *road) {
  road->elevations.count = road->superelevations.count = road->shapes.count = 0;
  road->crossfalls[RIGHT].count = road->crossfalls[LEFT].count = 0;
  road->strip_surface = NONE;
  FOR_RANGE(i, road->sections) {
    map->sections.items[i].has_level_lanes = false;
    FOR_RANGE(j, map->sections.items[i].lanes) map->lanes.items[j].is_level = false;
  }
}

// Returns the point on a lane's outer edge, without lane heights. Past the last lane it stays on the road's edge.
static Vec3 edge_point(const Map *map, const Road *road, double s, double lane) {
  CrossSection cross;
  cross_section_at(map, road_section_at(map, road, s), s, &cross);
  uint32_t border = (uint32_t)clamp(cross.section->centre + lane, 0, cross.section->lanes.count);
  return frame_point(map, &cross.frame, cross.borders[border]);
}

// Gives a joint's two ends. Without lanes it crosses the whole road, anticlockwise around the junction.
static void joint_ends(const Map *map, const Road *road, const BoundarySegment *joint, Vec3 ends[2]) {
  double s = clamp(joint->stretch.from, 0, road->length), first = s > road->length / 2 ? INFINITY : -INFINITY;
  ends[0] = edge_point(map, road, s, or_else(joint->lanes[0], first));
  ends[1] = edge_point(map, road, s, or_else(joint->lanes[1], -first));
}

static void add_point(Map *map, xodr_error *error, uint32_t first, Vec3 point) {
  const Vec3 *points = map->boundary_points.items;
  uint32_t count = map->boundary_points.count;
  if (count == first || plan_distance(points[count - 1], point) > SAME_POINT) PUSH(error, map->boundary_points, point);
}

static void trace_segment(Map *map, xodr_error *error, uint32_t first, const Road *road,
                          const BoundarySegment *segment) {
  if (segment->is_joint) {
    Vec3 ends[2];
    joint_ends(map, road, segment, ends);
    for (int i = 0; i < 2; i++) add_point(map, error, first, ends[i]);
    return;
  }
  double from = clamp(segment->stretch.from, 0, road->length), to = clamp(segment->stretch.to, 0, road->length);
  uint32_t steps = (uint32_t)clamp(ceil(fabs(to - from) / BOUNDARY_STEP), 1, MAX_SEGMENT_STEPS);
  for (uint32_t i = 0; i <= steps; i++)
    add_point(map, error, first, edge_point(map, road, mix(from, to, (double)i / steps), segment->lanes[0]));
}

// Returns false, and leaves no points, if the boundary cannot be traced.
static bool trace_boundary(Map *map, Reporter *reporter, Junction *junction) {
  uint32_t first = map->boundary_points.count;
  FOR_RANGE(i, junction->boundary_segments) {
    const BoundarySegment *segment = &map->boundary_segments.items[i];
    const Road *road = map_road(map, segment->stretch.road);
    if (!road || map->boundary_points.count - first > MAX_OUTLINE_CORNERS ||
        junction->boundary_segments.count > MAX_SEGMENTS) {
      report(reporter, INVALID_JUNCTION_AREA, (Place){.line = segment->stretch.line},
             "A junction's <boundary> %s. It is skipped.",
             road ? "is too long" : "names a road that is not in the file");
      map->boundary_points.count = first;
      return false;
    }
    trace_segment(map, &reporter->error, first, road, segment);
  }
  Range points = SINCE(map->boundary_points, first);
  const Vec3 *own = FIRST_OF(map->boundary_points, points);
  if (points.count > 1 && plan_distance(own[0], own[points.count - 1]) <= SAME_POINT) points.count--;
  junction->boundary_points = points;
  return points.count;
}

// Returns the point `distance` along the boundary from a joint's end, in the direction that leads away from its other
// end.
static Vec3 along_boundary(const Map *map, Range range, Vec3 end, Vec3 other_end, double distance) {
  const Vec3 *points = &map->boundary_points.items[range.first];
  uint32_t at = 0;
  for (uint32_t i = 1; i < range.count; i++) {
    if (plan_distance(points[i], end) < plan_distance(points[at], end)) at = i;
  }
  uint32_t step = plan_distance(points[(at + 1) % range.count], other_end) <= SAME_POINT ? range.count - 1 : 1;
  for (uint32_t i = 0; i < range.count; i++) {
    uint32_t next = (at + step) % range.count;
    double length = plan_distance(points[at], points[next]);
    if (length > distance) return between(points[at], points[next], distance / length);
    distance -= length;
    at = next;
  }
  return end;
}

static void add_transitions(Map *map, xodr_error *error, const Junction *junction) {
  uint32_t first = map->grid_transitions.count;
  FOR_RANGE(i, junction->boundary_segments) {
    const BoundarySegment *joint = &map->boundary_segments.items[i];
    if (!(joint->transition_length > 0)) continue;
    const Road *road = map_road(map, joint->stretch.road);
    double s = clamp(joint->stretch.from, 0, road->length);
    Cubic elevation = held_profile_piece(&map->elevations, road->elevations, s);
    GridTransition transition = {.slope = cubic_slope(&elevation, s) * (s > road->length / 2 ? 1 : -1)};
    Vec3 *corners = transition.corners;
    joint_ends(map, road, joint, corners);
    corners[2] = along_boundary(map, junction->boundary_points, corners[1], corners[0], joint->transition_length);
    corners[3] = along_boundary(map, junction->boundary_points, corners[0], corners[1], joint->transition_length);
    PUSH(error, map->grid_transitions, transition);
  }
  map->grids.items[junction->grid].grid_transitions = SINCE(map->grid_transitions, first);
  FOR_RANGE(i, junction->boundary_points)
    map->boundary_points.items[i].z = junction_height(map, junction->grid, map->boundary_points.items[i]);
}

// The standard disregards a cross path's own elevation. Without a grid, it runs straight between the roads that it
// joins.
static void level_cross_path(Map *map, xodr_error *error, const CrossPath *path) {
  uint32_t index = map_find(map, ID_ROAD, path->road);
  double heights[2];
  for (int end = START; end <= END; end++) {
    const Road *joined = map_road(map, path->ends[end].road);
    if (index == NONE || !joined) return;
    heights[end] = edge_point(map, joined, clamp(path->ends[end].s, 0, joined->length), path->ends[end].lane).z;
  }
  Road *road = &map->roads.items[index];
  if (road->grid != NONE) return;
  drop_own_heights(map, road);
  road->elevations.first = map->elevations.count;
  PUSH(error, map->elevations,
       (Cubic){.a = heights[START], .b = (heights[END] - heights[START]) / greater(road->length, 1)});
  road->elevations = SINCE(map->elevations, road->elevations.first);
}

void compile_junction_areas(Map *map, Reporter *reporter) {
  FOR_RANGE(i, SINCE(map->roads, 0)) {
    Road *road = &map->roads.items[i];
    if (road->junction != NONE) road->grid = map->junctions.items[road->junction].grid;
    if (road->grid != NONE) drop_own_heights(map, road);
  }
  FOR_RANGE(i, SINCE(map->junctions, 0)) {
    Junction *junction = &map->junctions.items[i];
    if (trace_boundary(map, reporter, junction) && junction->grid != NONE)
      add_transitions(map, &reporter->error, junction);
    FOR_RANGE(j, junction->cross_paths) level_cross_path(map, &reporter->error, &map->cross_paths.items[j]);
  }
}
