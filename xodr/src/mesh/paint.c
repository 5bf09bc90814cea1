#include "mesh/paint.h"

#include "geom/polygon.h"
#include "mesh/level_ground.h"
#include "query/locate.h"

// All of these are metres. Paint is compared with the road at steps of the first, and cut into pieces down to the
// second.
#define PROBE_STEP 1.25
#define MIN_PIECE 0.12
// A lane that lies further above or below paint than this is on another level.
#define MAX_COVER 0.3
// A lane this near in height is the one that the paint was laid on.
#define SAME_HEIGHT 0.01
// Where the road under a line falls by more than this share of the line's width, that is a kerb.
#define MAX_CROSSFALL 0.2
// Nearly all of a stencil's paint lies within this share of its width.
#define STENCIL_CORE 0.7
// These bound the work for one piece of paint, and for one point.
enum { MAX_PROBES = 256, MAX_SPLITS = 9, MAX_BARS = 512, MAX_MATCHES = 64 };

static bool is_flat(const Canvas *canvas) {
  const Road *road = canvas->road;
  FOR_RANGE(i, road->sections) {
    if (canvas->mesher->map->sections.items[i].has_heights) return false;
  }
  return !road->elevations.count && !road->superelevations.count && !road_has_profile(road);
}

// Returns how far the topmost roadway lies above a point on one road. In a junction roads overlap, and in a survey
// their heights differ. Paint also reaches past its own road, onto one that may be lower.
static double cover(Mesher *mesher, const Vec3 *point) {
  if (is_on_level_ground(mesher)) return 0;
  const Map *map = mesher->map;
  xodr_match matches[MAX_MATCHES];
  double top = NAN;
  for (uint32_t i = locate_unranked(map, (Vec2){point->x, point->y}, matches, MAX_MATCHES); i--;) {
    const Lane *lane = map_lane(map, matches[i].key);
    double rise = matches[i].position.z - point->z;
    bool is_roadway = use_carries_traffic(lane->use) || !lane->heights.count;
    if (fabs(rise) < (is_roadway ? MAX_COVER : SAME_HEIGHT) && !(rise < top)) top = rise;
  }
  return or_else(top, 0);
}

static double own_height(const Canvas *canvas, const Vec3 *point) {
  const Map *map = canvas->mesher->map;
  Vec2 place = road_coordinates(map, canvas->road, *point, canvas->s);
  return road_surface(map, canvas->road, place.x, place.y).z;
}

Vec3 drape(const Canvas *canvas, Vec3 point) {
  if (is_flat(canvas)) return (Vec3){point.x, point.y, 0};
  point.z = own_height(canvas, &point);
  return raised(point, cover(canvas->mesher, &point));
}

// Lays a point of a line of this width on top of all the roadway under its middle and its edges.
static void lay(const Canvas *canvas, LinePoint *spot, double width) {
  double own[3], top[3] = {0, spot->own_z};
  spot->point.z = spot->own_z;
  // A lane's mark is narrow, so its edges are enough.
  for (int i = 0; i < 3; i += 1 + canvas->has_heights) {
    Vec3 point = moved(spot->point, spot->left, (i - 1) * width / 2);
    if (!canvas->has_heights) point.z = own_height(canvas, &point);
    own[i] = point.z;
    top[i] = point.z + cover(canvas->mesher, &point);
  }
  double tilt = (own[2] - own[0]) / 2;
  // A line that straddles a kerb stays level, at the height of its middle.
  bool is_on_kerb = !(fabs(tilt) < MAX_CROSSFALL * width / 2);
  double height = is_on_kerb ? top[1] : greater(top[1], greater(top[0] + tilt, top[2] - tilt));
  spot->point.z = canvas->has_heights ? greater(height, spot->own_z) : height;
  if (!canvas->has_heights) spot->left.z = is_on_kerb ? 0 : 2 * tilt / width;
}

// Lays the point that is this share of the way along a piece. Returns how far the piece misses it in height.
static double lay_between(const Canvas *canvas, const LinePoint ends[2], double share, double width, LinePoint *spot) {
  *spot = (LinePoint){between(ends[0].point, ends[1].point, share), ends[0].left,
                      mix(ends[0].along, ends[1].along, share), mix(ends[0].own_z, ends[1].own_z, share)};
  double straight = spot->point.z;
  lay(canvas, spot, width);
  return fabs(spot->point.z - straight);
}

// Whether a straight piece of paint, whose ends have been laid, keeps to the road.
static bool keeps_to_road(const Canvas *canvas, const LinePoint ends[2], double width) {
  double length = plan_distance(ends[0].point, ends[1].point);
  // A short piece is probed only if it may run over a step.
  bool is_even = canvas->has_heights && ends[0].point.z - ends[0].own_z + ends[1].point.z - ends[1].own_z < SAME_HEIGHT;
  double steps = length < MIN_PIECE ? 0 : clamp(ceil(length / PROBE_STEP), 2 - is_even, MAX_PROBES);
  LinePoint probe;
  for (int i = 1; i < steps && !failed(&canvas->mesher->error); i++) {
    if (lay_between(canvas, ends, i / steps, width, &probe) > canvas->mesher->tolerance) return false;
  }
  return true;
}

// Extends the stroke from the first end to the second, and leaves the second in both.
static void paint_piece(const Canvas *canvas, Stroke *stroke, LinePoint ends[2], int splits) {
  while (splits++ < MAX_SPLITS && !keeps_to_road(canvas, ends, stroke->width)) {
    LinePoint half[2] = {ends[0]};
    lay_between(canvas, ends, 0.5, stroke->width, &half[1]);
    paint_piece(canvas, stroke, half, splits);
    ends[0] = half[1];
  }
  ends[0] = ends[1];
  stroke_to(canvas->mesher, stroke, ends[1].point, ends[1].left, ends[1].along);
}

void paint_to(const Canvas *canvas, Stroke *stroke, LinePoint ends[2]) {
  bool is_straight = is_flat(canvas);
  ends[1].own_z = ends[1].point.z;
  if (is_straight) ends[1].point.z = 0;
  else lay(canvas, &ends[1], stroke->width);
  paint_piece(canvas, stroke, ends, is_straight || !stroke->has_started ? MAX_SPLITS : 0);
}

void paint_line(const Canvas *canvas, Stroke stroke, Vec3 from, Vec3 to, double along) {
  double length = plan_distance(from, to);
  if (length < 1e-3) return;
  Vec3 left = {(from.y - to.y) / length, (to.x - from.x) / length, 0};
  LinePoint ends[2];
  for (int i = 0; i < 2; i++) {
    ends[1] = (LinePoint){i ? to : from, left, along + i * length};
    paint_to(canvas, &stroke, ends);
  }
}

// Halves the longest edge until all three keep to the road.
static void paint_triangle(const Canvas *canvas, Vec3 corners[3], Finish finish, int splits) {
  bool is_done = true;
  int apex = 0;
  double longest = 0;
  for (int i = 0; i < 3 && splits < MAX_SPLITS; i++) {
    LinePoint ends[2] = {{corners[(i + 1) % 3]}, {corners[(i + 2) % 3]}};
    is_done = is_done && keeps_to_road(canvas, ends, 0);
    double length = plan_distance(ends[0].point, ends[1].point);
    if (length > longest) apex = i;
    longest = greater(length, longest);
  }
  if (is_done) {
    add_polygon(canvas->mesher, MESH_MARKS, corners, 3, finish);
    return;
  }
  Vec3 middle = drape(canvas, between(corners[(apex + 1) % 3], corners[(apex + 2) % 3], 0.5));
  for (int i = 1; i < 3; i++)
    paint_triangle(canvas, (Vec3[]){corners[apex], corners[(apex + i) % 3], middle}, finish, splits + 1);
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

// Paints the bars that run along `bar` and lie a whole number of spacings from `start`. Without one they are centred.
static void paint_parallels(const Canvas *canvas, const Vec3 *points, uint32_t count, const Stroke *stroke,
                            double spacing, Vec2 bar, const Vec3 *start) {
  const Vec3 *origin = start ? start : points;
  double low = INFINITY, high = -INFINITY;
  for (uint32_t i = 0; i < count; i++) {
    double across = (points[i].x - origin->x) * bar.y - (points[i].y - origin->y) * bar.x;
    low = lesser(across, low);
    high = greater(across, high);
  }
  double bars = floor(clamp((high - low - stroke->width) / spacing + 1 + !!start, 1, MAX_BARS));
  double first = start ? ceil(low / spacing) * spacing : (low + high - (bars - 1) * spacing) / 2;
  for (int i = 0; i < bars; i++) {
    double across = first + i * spacing, from = 0, to = 0;
    Vec3 middle = {origin->x + bar.y * across, origin->y - bar.x * across, 0}, along = {bar.x, bar.y, 0};
    if (polygon_span(points, count, middle, along, &from, &to))
      paint_line(canvas, *stroke, moved(middle, along, from), moved(middle, along, to), 0);
  }
}

void paint_bars(const Canvas *canvas, const Vec3 *points, uint32_t count, Stroke stroke, double spacing, double angle) {
  double longest = 0, heading = 0;
  for (uint32_t i = 0; i < count; i++) {
    double x = points[(i + 1) % count].x - points[i].x, y = points[(i + 1) % count].y - points[i].y;
    if (x * x + y * y <= longest) continue;
    longest = x * x + y * y;
    heading = atan2(y, x) + angle;
  }
  paint_parallels(canvas, points, count, &stroke, spacing, (Vec2){cos(heading), sin(heading)}, NULL);
}

void paint_zebra(const Canvas *canvas, const Vec3 *points, uint32_t count, Finish finish, bool follows_road) {
  Stroke bar = {finish, ZEBRA_BAR};
  Frame frame;
  frame_at(canvas->mesher->map, canvas->road, clamp(canvas->s, 0, canvas->road->length), &frame);
  if (follows_road) paint_parallels(canvas, points, count, &bar, 2 * ZEBRA_BAR, frame.direction, &frame.origin);
  else paint_bars(canvas, points, count, bar, 2 * ZEBRA_BAR, PI / 2);
}

void paint_stencil(const Canvas *canvas, const Placement *at, double length, double width, Finish finish,
                   uint32_t face) {
  // A stencil is flat. It is laid as a broad line is, at its back, its middle and its front.
  LinePoint rows[3];
  for (int i = 0; i < 3; i++) {
    rows[i] = (LinePoint){moved(at->origin, at->x, (i - 1) * length / 2), at->y};
    lay(canvas, &rows[i], STENCIL_CORE * width);
  }
  Placement plane = {rows[1].point, unit(subtract(rows[2].point, rows[0].point)), unit(rows[1].left)};
  plane.z = unit(cross(plane.x, plane.y));
  plane.origin.z = greater(plane.origin.z, (rows[0].point.z + rows[2].point.z) / 2);
  add_instance(canvas->mesher, XODR_SHAPE_STENCIL, &plane, (Vec3){length, width, 1}, finish, face);
}
