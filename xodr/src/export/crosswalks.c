#include "export/crosswalks.h"

#include "geom/polygon.h"
#include "mesh/paint.h"
#include "mesh/twins.h"

// A pavement is looked for up to this far from an edge, in steps. All lengths here are in metres.
#define MAX_REACH 1.0
#define REACH_STEP 0.05
// This keeps rounding from losing the last step.
#define REACH_ROUNDING 1e-9
// An edge is extended in strips of this width, so that it follows a kerb.
#define STRIP_WIDTH 0.25
// A pavement that is higher or lower than this is on another level.
#define MAX_RISE 0.75
// Triangles are split until their edges are shorter than this.
#define DRAPE_STEP 2.0
// An extension runs this many steps onto the pavement, so that the two surfaces overlap.
enum { OVERLAP_STEPS = 2 };
// These bound the work for one edge, one triangle and one point.
enum { MAX_STRIPS = 1024, MAX_SPLITS = 8, MAX_MATCHES = 16 };

typedef struct {
  Plain *plain;
  Canvas canvas;
  uint32_t key;
} Crosswalk;

static void add_face(const Crosswalk *crosswalk, const Vec3 *points, uint32_t count) {
  Plain *plain = crosswalk->plain;
  PlainVertex corners[4];
  for (uint32_t i = 0; i < count; i++) {
    Vec3 at = subtract(points[i], plain->mesher->origin);
    corners[i] = (PlainVertex){at, {0, 0, 1}, {(float)at.x, (float)at.y}, crosswalk->key};
  }
  plain_face(plain, &plain->meshes[XODR_LAYER_CROSSWALKS][XODR_MATERIAL_PATCH], corners, count);
}

// Halves the longest edge until the triangle follows the road.
static void add_draped(const Crosswalk *crosswalk, const Vec3 corners[3], int splits) {
  int longest = 0;
  for (int i = 1; i < 3; i++) {
    if (plan_distance(corners[i], corners[(i + 1) % 3]) > plan_distance(corners[longest], corners[(longest + 1) % 3]))
      longest = i;
  }
  Vec3 a = corners[longest], b = corners[(longest + 1) % 3], c = corners[(longest + 2) % 3];
  if (splits == MAX_SPLITS || plan_distance(a, b) < DRAPE_STEP) {
    add_face(crosswalk, corners, 3);
    return;
  }
  Vec3 middle = drape(&crosswalk->canvas, between(a, b, 0.5));
  add_draped(crosswalk, (const Vec3[]){a, middle, c}, splits + 1);
  add_draped(crosswalk, (const Vec3[]){middle, b, c}, splits + 1);
}

static bool has_pavement(const Map *map, Vec3 at, double within) {
  xodr_query query = xodr_query_at(at.x, at.y);
  xodr_match matches[MAX_MATCHES];
  query.z = at.z;
  query.max_distance = within;
  query.types = (const char *const[]){"sidewalk", "walking"};
  query.type_count = 2;
  for (uint32_t i = xodr_locate(map, &query, matches, MAX_MATCHES); i--;) {
    if (fabs(matches[i].position.z - at.z) < MAX_RISE) return true;
  }
  return false;
}

// Returns how far to extend an edge from this point, which is 0 if it is on a pavement or none is in reach.
static double reach_to_pavement(const Map *map, Vec3 from, Vec3 outwards) {
  if (!has_pavement(map, from, MAX_REACH) || has_pavement(map, from, 0)) return 0;
  for (int step = 1; step * REACH_STEP < MAX_REACH + REACH_ROUNDING; step++) {
    if (has_pavement(map, moved(from, outwards, step * REACH_STEP), 0))
      return lesser((step + OVERLAP_STEPS) * REACH_STEP, MAX_REACH);
  }
  return 0;
}

static uint32_t strip_count(Vec3 from, Vec3 to) {
  return (uint32_t)lesser(ceil(plan_distance(from, to) / STRIP_WIDTH), MAX_STRIPS);
}

static void extend_edge(const Crosswalk *crosswalk, Vec3 from, Vec3 to) {
  Vec3 outwards = unit((Vec3){to.y - from.y, from.x - to.x, 0});
  uint32_t strips = strip_count(from, to);
  for (uint32_t i = 0; i < strips; i++) {
    Vec3 a = drape(&crosswalk->canvas, between(from, to, (double)i / strips)),
         b = drape(&crosswalk->canvas, between(from, to, (i + 1.0) / strips));
    double reach = reach_to_pavement(crosswalk->plain->mesher->map, between(a, b, 0.5), outwards);
    if (reach > 0) add_face(crosswalk, (const Vec3[]){a, moved(a, outwards, reach), moved(b, outwards, reach), b}, 4);
  }
}

static void add_crosswalk(Plain *plain, const Plan *plan, uint32_t road) {
  Mesher *mesher = plain->mesher;
  Crosswalk crosswalk = {plain, {mesher, &mesher->map->roads.items[road], plan->s}, plan->key};
  const Vec3 *given = &mesher->plan_points.items[plan->points.first];
  uint32_t count = plan->points.count;
  mesher->outline.count = 0;
  if (!RESERVE(&mesher->error, mesher->outline, count) ||
      !RESERVE(&mesher->error, mesher->scratch, 4 * (uint64_t)count))
    return;
  Vec3 *points = mesher->outline.items;
  uint32_t *triangles = mesher->scratch.items + count;
  bool is_clockwise = polygon_area(given, count) < 0;
  for (uint32_t i = 0; i < count; i++) points[i] = drape(&crosswalk.canvas, given[is_clockwise ? count - 1 - i : i]);
  polygon_triangulate(points, count, mesher->scratch.items, triangles);
  for (uint32_t i = 0; i < 3 * (count - 2); i += 3)
    add_draped(&crosswalk, (const Vec3[]){points[triangles[i]], points[triangles[i + 1]], points[triangles[i + 2]]}, 0);
  for (uint32_t i = 0; i < count; i++) extend_edge(&crosswalk, points[i], points[(i + 1) % count]);
}

// Returns the road of the crosswalk whose outer ring this is, or NONE. People may walk over a crosswalk's holes too.
static uint32_t crosswalk_road(const Map *map, const Plan *plan) {
  if (plan->kind != XODR_PLAN_AREA) return NONE;
  // Of the signals, only crosswalks have a plan.
  if (plan->key < OBJECT_KEY_BASE) return map->signals.items[plan->key - SIGNAL_KEY_BASE].road;
  const Object *object = &map->objects.items[plan->key - OBJECT_KEY_BASE];
  return shows_crosswalk(map, object) ? object->road : NONE;
}

void plain_crosswalks(Plain *plain) {
  const Mesher *mesher = plain->mesher;
  for (uint32_t i = 0; i < mesher->plans.count && !failed(&mesher->error); i++) {
    uint32_t road = crosswalk_road(mesher->map, &mesher->plans.items[i]);
    if (road != NONE) add_crosswalk(plain, &mesher->plans.items[i], road);
  }
}

double crosswalk_triangles(const Mesher *mesher) {
  double triangles = 0;
  for (uint32_t i = 0; i < mesher->plans.count; i++) {
    const Plan *plan = &mesher->plans.items[i];
    if (crosswalk_road(mesher->map, plan) == NONE) continue;
    const Vec3 *points = &mesher->plan_points.items[plan->points.first];
    uint32_t count = plan->points.count;
    for (uint32_t j = 0; j < count; j++) triangles += strip_count(points[j], points[(j + 1) % count]);
    // A draped triangle is about half as long as the longest that is allowed.
    double draped = fabs(polygon_area(points, count)) / (DRAPE_STEP * DRAPE_STEP / 8);
    triangles += lesser(draped, (double)count * (1 << MAX_SPLITS));
  }
  return triangles;
}
