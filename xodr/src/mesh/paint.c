#include "mesh/paint.h"

#include "geom/polygon.h"

// All of these are metres. Paint is compared with the road at steps of the first, and cut into pieces down to the second.
#define PROBE_STEP 0.75
#define MIN_PIECE 0.12
// A lane that lies further above or below paint than this is on another level.
#define MAX_COVER 0.3
// A lane this near in height is the one that the paint was laid on.
#define SAME_HEIGHT 0.01
// A wider line is laid by its edges as well as by its middle.
#define NARROW_LINE 0.2
// A stencil is raised over bumps up to this height. Anything higher is a kerb.
#define MAX_BUMP 0.1
// These bound the work for one piece of paint, and for one point.
enum { MAX_PROBES = 256, MAX_SPLITS = 9, MAX_BARS = 512, MAX_MATCHES = 16 };

static bool is_flat(const Canvas *canvas) {
  const Road *road = canvas->road;
  FOR_RANGE(i, road->sections) {
    if (canvas->mesher->map->sections.items[i].has_heights) return false;
  }
  return !road->elevations.count && !road->superelevations.count && !road_has_profile(road);
}

// Returns how far the topmost roadway lies above a point on one road. In a junction roads overlap, and in a survey
// their heights differ. Paint also reaches past its own road, onto one that may be lower.
static double cover(const Map *map, Vec3 point) {
  xodr_query query = xodr_query_at(point.x, point.y);
  xodr_match matches[MAX_MATCHES];
  query.z = point.z;
  double top = NAN;
  for (uint32_t i = xodr_locate(map, &query, matches, MAX_MATCHES); i--;) {
    const Lane *lane = map_lane(map, matches[i].key);
    double rise = matches[i].position.z - point.z;
    bool is_roadway = use_carries_traffic(lane->use) || !lane->heights.count;
    if (fabs(rise) < (is_roadway ? MAX_COVER : SAME_HEIGHT) && !(rise < top)) top = rise;
  }
  return or_else(top, 0);
}

static Vec3 on_own_road(const Canvas *canvas, Vec3 point) {
  const Map *map = canvas->mesher->map;
  Vec2 place = road_coordinates(map, canvas->road, point, canvas->s);
  return (Vec3){point.x, point.y, road_surface(map, canvas->road, place.x, place.y).z};
}

Vec3 drape(const Canvas *canvas, Vec3 point) {
  if (is_flat(canvas)) return (Vec3){point.x, point.y, 0};
  point = on_own_road(canvas, point);
  return raised(point, cover(canvas->mesher->map, point));
}

// Returns the spot of a line of this width, on top of all the roadway under it.
static LinePoint laid(const Canvas *canvas, LinePoint spot, double width) {
  const Map *map = canvas->mesher->map;
  if (canvas->has_heights) {
    spot.point.z = spot.own_z;
    spot.point.z += greater(cover(map, spot.point), 0);
    return spot;
  }
  spot.point = on_own_road(canvas, spot.point);
  double rise = cover(map, spot.point);
  if (width > NARROW_LINE) {
    Vec3 left = on_own_road(canvas, moved(spot.point, spot.left, width / 2)),
         right = on_own_road(canvas, moved(spot.point, spot.left, -width / 2));
    // A line that straddles a kerb stays level.
    if (fabs(left.z - right.z) < 0.2 * width) {
      spot.left = unit(subtract(left, right));
      rise = greater(rise, greater(cover(map, left), cover(map, right)));
    }
  }
  spot.point.z += rise;
  return spot;
}

static LinePoint line_point_between(const LinePoint *from, const LinePoint *to, double share) {
  return (LinePoint){between(from->point, to->point, share), between(from->left, to->left, share),
                mix(from->along, to->along, share), mix(from->own_z, to->own_z, share)};
}

// Whether a straight piece of paint between two points that have been laid keeps to the road.
static bool keeps_to_road(const Canvas *canvas, const LinePoint *from, const LinePoint *to, double width) {
  double length = plan_distance(from->point, to->point);
  int steps = length < MIN_PIECE ? 0 : (int)clamp(ceil(length / PROBE_STEP), 2, MAX_PROBES);
  for (int i = 1; i < steps; i++) {
    LinePoint probe = line_point_between(from, to, (double)i / steps);
    if (fabs(laid(canvas, probe, width).point.z - probe.point.z) > canvas->mesher->tolerance) return false;
  }
  return true;
}

static void paint_piece(const Canvas *canvas, Stroke *stroke, const LinePoint *from, const LinePoint *to, int splits) {
  if (splits == MAX_SPLITS || failed(&canvas->mesher->error) || keeps_to_road(canvas, from, to, stroke->width)) {
    stroke_to(canvas->mesher, stroke, to->point, to->left, to->along);
    return;
  }
  LinePoint middle = laid(canvas, line_point_between(from, to, 0.5), stroke->width);
  paint_piece(canvas, stroke, from, &middle, splits + 1);
  paint_piece(canvas, stroke, &middle, to, splits + 1);
}

void paint_to(const Canvas *canvas, Stroke *stroke, LinePoint *last, LinePoint next) {
  bool is_straight = is_flat(canvas);
  next.own_z = next.point.z;
  if (is_straight) next.point.z = 0;
  else next = laid(canvas, next, stroke->width);
  paint_piece(canvas, stroke, last, &next, is_straight || !stroke->has_started ? MAX_SPLITS : 0);
  *last = next;
}

void paint_line(const Canvas *canvas, Stroke stroke, Vec3 from, Vec3 to, double along) {
  double length = plan_distance(from, to);
  if (length < 1e-3) return;
  Vec3 left = {(from.y - to.y) / length, (to.x - from.x) / length, 0};
  LinePoint last = {0};
  paint_to(canvas, &stroke, &last, (LinePoint){from, left, along});
  paint_to(canvas, &stroke, &last, (LinePoint){to, left, along + length});
}

// Halves the longest edge until the triangle keeps to the road.
static void paint_triangle(const Canvas *canvas, Vec3 corners[3], Finish finish, int splits) {
  bool is_done = true;
  int longest = 0;
  for (int i = 0; i < 3 && splits < MAX_SPLITS; i++) {
    LinePoint from = {corners[i]}, to = {corners[(i + 1) % 3]};
    is_done = is_done && keeps_to_road(canvas, &from, &to, 0);
    if (plan_distance(from.point, to.point) > plan_distance(corners[longest], corners[(longest + 1) % 3])) longest = i;
  }
  if (is_done || failed(&canvas->mesher->error)) {
    add_polygon(canvas->mesher, MESH_MARKS, corners, 3, finish);
    return;
  }
  Vec3 middle = drape(canvas, between(corners[longest], corners[(longest + 1) % 3], 0.5));
  for (int i = 0; i < 2; i++)
    paint_triangle(canvas, (Vec3[]){corners[(longest + i) % 3], middle, corners[(longest + 2) % 3]}, finish, splits + 1);
}

void paint_area(const Canvas *canvas, Vec3 *points, uint32_t count, Finish finish) {
  Mesher *mesher = canvas->mesher;
  if (count < 3 || is_flat(canvas) || !RESERVE(&mesher->error, mesher->scratch, 4 * (uint64_t)count)) {
    add_polygon(mesher, MESH_MARKS, points, count, finish);
    return;
  }
  // The start of the scratch space is left to the two functions that are called here.
  uint32_t *triangles = mesher->scratch.items + count;
  polygon_triangulate(points, count, mesher->scratch.items, triangles);
  for (const uint32_t *at = triangles; at < triangles + 3 * (size_t)(count - 2); at += 3)
    paint_triangle(canvas, (Vec3[]){points[at[0]], points[at[1]], points[at[2]]}, finish, 0);
}

void paint_outline(const Canvas *canvas, const Vec3 *points, uint32_t count, bool is_closed, Stroke stroke) {
  for (uint32_t i = 0; i + (is_closed && count > 2 ? 0 : 1) < count; i++)
    paint_line(canvas, stroke, points[i], points[(i + 1) % count], 0);
}

void paint_bars(const Canvas *canvas, const Vec3 *points, uint32_t count, Stroke stroke, double spacing, double angle) {
  Vec3 across = placement_on_road(canvas->mesher->map, canvas->road, canvas->s, 0, 0).y;
  Vec2 longest = {1e-9, 0};
  double best = 0;
  for (uint32_t i = 0; i < count; i++) {
    Vec3 edge = subtract(points[(i + 1) % count], points[i]);
    double length = norm2(edge.x, edge.y) + fabs(dot(edge, across));
    if (length <= best) continue;
    best = length;
    longest = (Vec2){edge.x, edge.y};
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
  Placement plane = {between(front, back, 0.5), ahead, left, unit(cross(ahead, left))};
  // A stencil is flat, so it rests on the highest of a grid of points.
  for (int row = -2; row <= 2; row++) {
    for (int column = -1; column <= 1; column++) {
      Vec3 point = placed(&plane, row * length / 4, column * width / 3, 0);
      double rise = drape(canvas, point).z - point.z;
      if (rise > 0 && (rise < MAX_BUMP || !column)) plane.origin.z += rise;
    }
  }
  add_instance(canvas->mesher, XODR_SHAPE_STENCIL, &plane, (Vec3){length, width, 1}, finish, face);
}
