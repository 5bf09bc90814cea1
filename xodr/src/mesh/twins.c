#include "mesh/twins.h"

#include "catalog/faces.h"
#include "query/edges.h"

// A signal lies within this many metres of the box round its object.
#define REACH 0.5
// An arrow is at least this long, a line across a lane this wide, and a crosswalk both. All sizes are metres.
#define MIN_SIZE 1.5
#define MAX_ARROW_LENGTH 8.0
// A line across the road is no thicker than this.
#define MAX_LINE 1.0
// An arrow covers less than this share of its box, and a crosswalk more, even if each bar has its own outline.
#define SPARSE 0.45
// A signal is compared with at most this many of the things around it.
enum { MAX_NEIGHBOURS = 256 };

// Measures an object as seen from a signal, with x along the road.
typedef struct {
  EdgeVisitor visitor;
  Placement from;
  Box box;
  double area;
} Extent;

static void measure_edge(EdgeVisitor *visitor, const Edge *edge) {
  Extent *extent = (Extent *)visitor;
  Vec3 from = seen_from(&extent->from, edge->from), to = seen_from(&extent->from, edge->to);
  box_include(&extent->box, from);
  box_include(&extent->box, to);
  if (edge->is_closed) extent->area += (from.x * to.y - from.y * to.x) / 2;
}

// Whether the object shows paint of this kind: by what it says of itself, or else by its shape.
static bool shows(const Map *map, const Object *object, const Extent *extent, xodr_face_kind kind) {
  if (shows_crosswalk(map, object))
    return kind == XODR_FACE_CROSSWALK && !slice_is(map_slice(map, object->subtype), "virtual");
  if (object->face != NONE) return kind == map->faces.items[object->face].kind;
  if (object->arrows) return kind == XODR_FACE_ARROW;
  double length = extent->box.max.x - extent->box.min.x, width = extent->box.max.y - extent->box.min.y;
  bool is_sparse = fabs(extent->area) < SPARSE * length * width;
  if (kind == XODR_FACE_ARROW) return is_sparse && length > greater(width, MIN_SIZE) && length < MAX_ARROW_LENGTH;
  if (kind == XODR_FACE_CROSSWALK) return !is_sparse && lesser(length, width) > MIN_SIZE;
  return kind != XODR_FACE_WORD && width > greater(length, MIN_SIZE) && fabs(extent->area) < MAX_LINE * width;
}

static void pair_signal(Map *map, Signal *signal) {
  uint32_t face = signal->face, looked = 0;
  xodr_face_kind kind = map->faces.items[face].kind;
  if (kind < XODR_FACE_STOP_LINE) return;
  Placement at = placement_on_road(map, &map->roads.items[signal->road], signal->s, signal->t, 0);
  RTreeSearch search;
  rtree_search(&search, &map->anchor_index, (Vec2){at.origin.x, at.origin.y}, REACH);
  for (uint32_t i = rtree_next(&search); i != NONE && looked++ < MAX_NEIGHBOURS; i = rtree_next(&search)) {
    const Anchor *anchor = &map->anchors.items[i];
    if (anchor->key < OBJECT_KEY_BASE) continue;
    Object *object = &map->objects.items[anchor->key - OBJECT_KEY_BASE];
    if (object->kind != OBJECT_CROSSWALK && object->kind != OBJECT_PAINT && object->kind != OBJECT_STENCIL) continue;
    Extent extent = {{measure_edge}, at, empty_box()};
    visit_edges(map, anchor, &extent.visitor);
    const Box *box = &extent.box;
    double gap = greater(greater(box->min.x, -box->max.x), greater(box->min.y, -box->max.y));
    if (gap > REACH || fabs(box->min.z) > MIN_SIZE || !shows(map, object, &extent, kind)) continue;
    signal->face = NONE;
    if (kind == XODR_FACE_CROSSWALK) object->face = face;
  }
}

// Whether a name is what is written on the road: a usual word, or a speed.
static bool is_wording(Slice name) {
  static const char WORDS[][8] = {"BUS", "TAXI", "TRAM", "STOP", "SLOW", "ONLY", "ZONE", "SCHOOL"};
  for (size_t i = 0; i < LENGTH_OF(WORDS); i++) {
    if (slice_is(name, WORDS[i])) return true;
  }
  return name.length == 2 && name.chars[0] > '0' && name.chars[0] <= '9' && name.chars[1] == '0';
}

void pair_paint(Map *map, xodr_error *error) {
  FOR_RANGE(i, SINCE(map->objects, 0)) {
    Object *object = &map->objects.items[i];
    Slice name = map_slice(map, object->name);
    if (object->kind != OBJECT_PAINT || object->arrows) continue;
    if (slice_contains(name, "crosswalk") || slice_contains(name, "zebra"))
      object->face = add_face(error, map, (Face){XODR_FACE_CROSSWALK});
    else if (object->outlines.count == 1 && is_wording(name))
      object->face = add_face(error, map, (Face){XODR_FACE_WORD, .label = object->name});
  }
  for (uint32_t i = 0; i < map->signals.count && !failed(error); i++) pair_signal(map, &map->signals.items[i]);
}
