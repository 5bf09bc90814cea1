#include "mesh/paint.h"

#include "geom/polygon.h"

#define DRAPE_STEP 1.5 // metres between points on a road that is not flat
#define ZEBRA_BAR 0.5
enum { MAX_DRAPE_STEPS = 256, MAX_BARS = 512 };

static bool is_flat(const Canvas *canvas) {
  const Road *road = canvas->road;
  FOR_RANGE(i, road->sections) {
    if (canvas->mesher->map->sections.items[i].has_heights) return false;
  }
  return !road->elevations.count && !road->superelevations.count && !road_has_profile(road);
}

Vec3 drape(const Canvas *canvas, Vec3 point) {
  if (is_flat(canvas)) return (Vec3){point.x, point.y, 0};
  const Map *map = canvas->mesher->map;
  Vec2 place = road_coordinates(map, canvas->road, point, canvas->s);
  return (Vec3){point.x, point.y, road_surface(map, canvas->road, place.x, place.y).z};
}

void paint_line(const Canvas *canvas, Stroke stroke, Vec3 from, Vec3 to, double along) {
  double length = plan_distance(from, to);
  if (length < 1e-3) return;
  Vec3 left = {(from.y - to.y) / length, (to.x - from.x) / length, 0};
  uint32_t steps = is_flat(canvas) ? 1 : (uint32_t)lesser(ceil(length / DRAPE_STEP), MAX_DRAPE_STEPS);
  for (uint32_t step = 0; step <= steps; step++) {
    double share = (double)step / steps;
    Vec3 middle = between(from, to, share);
    Vec3 left_edge = drape(canvas, moved(middle, left, stroke.width / 2)),
         right_edge = drape(canvas, moved(middle, left, -stroke.width / 2));
    // A narrow line that straddles a kerb stays level, on the lower side.
    if (fabs(left_edge.z - right_edge.z) > 0.2 * stroke.width)
      left_edge.z = right_edge.z = lesser(left_edge.z, right_edge.z);
    stroke_to(canvas->mesher, &stroke, between(left_edge, right_edge, 0.5), unit(subtract(left_edge, right_edge)),
              along + length * share);
  }
}

void paint_outline(const Canvas *canvas, const Vec3 *points, uint32_t count, bool is_closed, Stroke stroke) {
  for (uint32_t i = 0; i + (is_closed && count > 2 ? 0 : 1) < count; i++)
    paint_line(canvas, stroke, points[i], points[(i + 1) % count], 0);
}

void paint_bars(const Canvas *canvas, const Vec3 *points, uint32_t count, Stroke stroke, double spacing, double angle) {
  Vec2 longest = {1e-9, 0};
  for (uint32_t i = 0; i < count; i++) {
    Vec3 edge = subtract(points[(i + 1) % count], points[i]);
    if (norm2(edge.x, edge.y) > norm2(longest.x, longest.y)) longest = (Vec2){edge.x, edge.y};
  }
  longest = rotate2(longest, (Vec2){cos(angle), sin(angle)});
  Vec3 bar = unit((Vec3){longest.x, longest.y, 0}), step = {bar.y, -bar.x, 0};
  double low = 0, high = 0;
  for (uint32_t i = 1; i < count; i++) {
    low = lesser(dot(subtract(points[i], points[0]), step), low);
    high = greater(dot(subtract(points[i], points[0]), step), high);
  }
  uint32_t bars = (uint32_t)clamp((high - low - stroke.width) / spacing + 1, 1, MAX_BARS);
  for (uint32_t i = 0; i < bars; i++) {
    Vec3 origin = moved(points[0], step, (low + high) / 2 + (i - (bars - 1) / 2.0) * spacing);
    double from = 0, to = 0;
    if (polygon_span(points, count, origin, bar, &from, &to))
      paint_line(canvas, stroke, moved(origin, bar, from), moved(origin, bar, to), 0);
  }
}

void paint_zebra(const Canvas *canvas, const Vec3 *points, uint32_t count, Finish finish) {
  paint_bars(canvas, points, count, (Stroke){.finish = finish, .width = ZEBRA_BAR}, 2 * ZEBRA_BAR, PI / 2);
}

void paint_stencil(const Canvas *canvas, const Placement *at, double length, double width, Finish finish,
                   uint32_t face) {
  Vec3 front = drape(canvas, placed(at, length / 2, 0, 0)), back = drape(canvas, placed(at, -length / 2, 0, 0));
  Vec3 ahead = unit(subtract(front, back));
  Vec3 left = unit(subtract(drape(canvas, placed(at, 0, width / 4, 0)), drape(canvas, placed(at, 0, -width / 4, 0))));
  Placement laid = {between(front, back, 0.5), ahead, left, unit(cross(ahead, left))};
  laid.origin.z = greater(laid.origin.z, drape(canvas, at->origin).z);
  add_instance(canvas->mesher, XODR_SHAPE_STENCIL, &laid, (Vec3){length, width, 1}, finish, face);
}
