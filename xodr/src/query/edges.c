#include "query/edges.h"

#include "model/shapes.h"

// A continuous repeat is followed in steps of this many metres, unless that would take too many.
#define RUN_STEP 1.0
// A round object counts as a polygon of this many corners, which is within half a per cent of its radius.
enum { ROUND_CORNERS = 32, MAX_RUN_STEPS = 512 };

static void visit_polygon(EdgeVisitor *visitor, const Vec3 *corners, uint32_t count, double height) {
  for (uint32_t i = 0; i < count; i++)
    visitor->edge(visitor, &(Edge){corners[i], corners[(i + 1) % count], height, true});
}

static void visit_outline(EdgeVisitor *visitor, const ObjectShape *shape, const Outline *outline, bool has_heights) {
  Edge edge = {.is_closed = outline->is_closed};
  for (uint32_t i = 0; i < outline->corners.count + outline->is_closed; i++) {
    const Corner *corner = &shape->map->corners.items[outline->corners.first + i % outline->corners.count];
    double before = edge.height, own = has_heights ? or_else(corner->height, or_else(shape->height, 0)) : 0;
    edge = (Edge){edge.to, corner_point(shape, corner), greater(before, own), edge.is_closed};
    if (i) visitor->edge(visitor, &edge);
    edge.height = own;
  }
}

static void visit_copy(EdgeVisitor *visitor, const ObjectShape *shape) {
  const Object *object = shape->object;
  const Map *map = shape->map;
  double height = or_else(shape->height, 0);
  Vec3 corners[ROUND_CORNERS] = {shape->at.origin};
  uint32_t count = object->outlines.count || object->polylines.count ? 0 : 1;
  FOR_RANGE(i, object->outlines) visit_outline(visitor, shape, &map->outlines.items[i], true);
  FOR_RANGE(i, object->polylines) visit_outline(visitor, shape, &map->polylines.items[i], false);
  if (count && shape->radius > NO_SIZE) {
    for (count = 0; count < ROUND_CORNERS; count++) {
      Vec2 direction = direction_of(2 * PI * count / ROUND_CORNERS);
      corners[count] = placed(&shape->at, shape->radius * direction.x, shape->radius * direction.y, 0);
    }
  } else if (count && (shape->length > NO_SIZE || shape->width > NO_SIZE)) {
    for (count = 0; count < 4; count++) corners[count] = footprint_corner(shape, (int)count);
  }
  visit_polygon(visitor, corners, count, height);
  if (visitor->end_of_copy) visitor->end_of_copy(visitor);
}

// A continuous repeat, a bridge or a tunnel counts as a row of boxes. `repeat` is NULL for the last two.
static void visit_run(EdgeVisitor *visitor, const ObjectShape *original, const Repeat *repeat, double from, double to) {
  uint32_t steps = (uint32_t)clamp(ceil((to - from) / RUN_STEP), 1, MAX_RUN_STEPS);
  Vec3 before = {0};
  for (uint32_t i = 0; i <= steps; i++) {
    double ds = mix(from, to, (double)i / steps);
    ObjectShape shape = repeat ? repeated_shape(original, repeat, ds) : *original;
    if (!repeat) shape.at = object_placement(shape.map, shape.object, shape.s + ds, 0, 0);
    Vec3 here = shape.at.origin;
    Vec3 side = scaled(unit((Vec3){before.y - here.y, here.x - before.x, 0}),
                       or_else(shape.width, 2 * or_else(shape.radius, 0)) / 2);
    if (i)
      visit_polygon(visitor,
                    (const Vec3[]){subtract(before, side), subtract(here, side), add(here, side), add(before, side)}, 4,
                    or_else(shape.height, 0));
    if (i && visitor->end_of_copy) visitor->end_of_copy(visitor);
    before = here;
  }
}

void visit_edges(const Map *map, const Anchor *anchor, EdgeVisitor *visitor) {
  const Object *object = map_object(map, anchor->key);
  if (!object) {
    visitor->edge(visitor, &(Edge){anchor->position, anchor->position});
    return;
  }
  ObjectShape original = object_shape(map, object);
  const Repeat *repeat = anchor->repeat == NONE ? NULL : &map->repeats.items[anchor->repeat];
  if (object->kind >= OBJECT_BRIDGE || (repeat && repeat->distance == 0 && anchor->to > anchor->from)) {
    visit_run(visitor, &original, repeat, anchor->from, anchor->to);
  } else if (!repeat) {
    visit_copy(visitor, &original);
  } else {
    uint32_t last = repeat->distance > 0 ? (uint32_t)rint((anchor->to - anchor->from) / repeat->distance) : 0;
    for (uint32_t i = 0; i <= last; i++) {
      ObjectShape copy = repeated_shape(&original, repeat, anchor->from + i * repeat->distance);
      visit_copy(visitor, &copy);
    }
  }
}
