// The public distances from a point to a segment and to an arc.
#include <xodr/geometry.h>

#include "geom/vector.h"

xodr_nearest xodr_nearest_on_segment(xodr_point point, xodr_point start, xodr_point end) {
  Vec3 way = subtract(end, start);
  double share = dot(way, way) > 0 ? clamp(dot(subtract(point, start), way) / dot(way, way), 0, 1) : 0;
  Vec3 nearest = moved(start, way, share);
  return (xodr_nearest){nearest, share * norm(way), xodr_distance(point, nearest)};
}

// By its chord, which stays exact as the curvature goes to zero.
static xodr_nearest arc_place(Vec3 point, xodr_arc arc, double along) {
  double half_turn = arc.curvature * along / 2, chord = half_turn != 0 ? along * sin(half_turn) / half_turn : along;
  Vec2 direction = direction_of(arc.heading + half_turn);
  Vec3 place = moved(arc.start, (Vec3){direction.x, direction.y, 0}, chord);
  return (xodr_nearest){place, along, plan_distance(point, place)};
}

xodr_nearest xodr_nearest_on_arc(xodr_point point, xodr_arc arc) {
  Vec2 local = rotate2((Vec2){point.x - arc.start.x, point.y - arc.start.y}, direction_of(-arc.heading));
  if (arc.curvature == 0) return arc_place(point, arc, clamp(local.x, 0, arc.length));
  double bend = fabs(arc.curvature), angle = atan2(bend * local.x, 1 - arc.curvature * local.y);
  double along = (angle < 0 ? angle + 2 * PI : angle) / bend;
  if (along <= arc.length) return arc_place(point, arc, along);
  xodr_nearest start = arc_place(point, arc, 0), end = arc_place(point, arc, arc.length);
  return start.distance <= end.distance ? start : end;
}
