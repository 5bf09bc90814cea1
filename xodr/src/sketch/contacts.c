#include "sketch/contacts.h"

#include "geom/rtree.h"

#define END_GAP 2.0 // An end that stops up to this many metres short of a road's edge still meets it.
#define MAX_CLEARING 5.8 // In radii. Straight roads at 20° are clear of each other after 1 / tan(10°) of them.
#define TOLERANCE 1e-6
enum { MAX_CONTACTS = 4096 };

double touching_distance(const Sketch *sketch) { return sketch->width / 2 + lesser(END_GAP, sketch->width / 2); }

static Vec3 nearest_on_quad(const Sketch *sketch, uint32_t quad, Vec3 point) {
  Vec3 from = sketch->cuts.items[quad - 1].centre, along = subtract(sketch->cuts.items[quad].centre, from);
  return moved(from, along, clamp(dot(subtract(point, from), along) / dot(along, along), 0, 1));
}

// No bend is so tight that a road comes back to itself within two of its widths.
static bool is_same_pass(const Sketch *sketch, uint32_t quad, uint32_t other) {
  if (quad == other || next_quad(sketch, quad, 1) == other || next_quad(sketch, quad, -1) == other) return true;
  return distance_along(sketch, quad, other) < 2 * sketch->width;
}

static bool is_near_end(const Sketch *sketch, uint32_t quad, Vec3 point) {
  const Chain *chain = &sketch->chains.items[sketch->cuts.items[quad].chain];
  const Cut *cut = &sketch->cuts.items[quad];
  double s = cut->s - plan_distance(cut->centre, point), length = sketch->cuts.items[range_end(chain->cuts) - 1].s;
  return !chain->is_closed && lesser(s, length - s) < touching_distance(sketch);
}

static void add_contact(Sketch *sketch, uint32_t quad, uint32_t other, Vec3 position, bool is_crossing) {
  const Cut *cuts = sketch->cuts.items;
  bool is_first = cuts[quad].road == cuts[other].road ? quad < other : cuts[quad].road < cuts[other].road;
  position.z = grid_height(sketch->grid, position.x, position.y);
  if (sketch->contacts.count == MAX_CONTACTS)
    fail(&sketch->error, "limit-sketch", 0, "The roads meet in over %d places.", MAX_CONTACTS);
  PUSH(&sketch->error, sketch->contacts,
       (Contact){{is_first ? quad : other, is_first ? other : quad}, position, is_crossing});
}

// A crossing that lies exactly on a cut is found from the quads on both sides of it.
static bool is_known(const Sketch *sketch, uint32_t quad, uint32_t other, Vec3 position) {
  FOR_RANGE(i, SINCE(sketch->contacts, 0)) {
    const Contact *known = &sketch->contacts.items[i];
    if (plan_distance(known->position, position) > sketch->width) continue;
    for (int which = 0; which <= 1; which++) {
      if (is_same_pass(sketch, known->quads[which], quad) && is_same_pass(sketch, known->quads[!which], other))
        return true;
    }
  }
  return false;
}

static Box box_of_centre_line(const Sketch *sketch, uint32_t quad) {
  Box box = empty_box();
  box_include(&box, sketch->cuts.items[quad].centre);
  box_include(&box, sketch->cuts.items[quad - ends_quad(sketch, quad)].centre);
  return box_grown(&box, TOLERANCE);
}

static void find_crossings_of(Sketch *sketch, const RTree *tree, uint32_t quad) {
  const Cut *cuts = sketch->cuts.items;
  Vec3 from = cuts[quad - 1].centre, along = subtract(cuts[quad].centre, from);
  Box box = box_of_centre_line(sketch, quad);
  RTreeSearch search;
  rtree_search_box(&search, tree, &box);
  for (uint32_t other = rtree_next(&search); other != NONE && !failed(&sketch->error); other = rtree_next(&search)) {
    if (other >= quad || !ends_quad(sketch, other) || is_same_pass(sketch, quad, other)) continue;
    Vec3 offset = subtract(cuts[other - 1].centre, from), across = subtract(cuts[other].centre, cuts[other - 1].centre);
    double area = cross(along, across).z;
    if (fabs(area) < TOLERANCE * norm(along) * norm(across)) continue;
    double share = cross(offset, across).z / area, other_share = cross(offset, along).z / area;
    if (greater(fabs(share - 0.5), fabs(other_share - 0.5)) > 0.5 + TOLERANCE) continue;
    Vec3 point = moved(from, along, share);
    if (!is_near_end(sketch, quad, point) && !is_near_end(sketch, other, point) &&
        !is_known(sketch, quad, other, point))
      add_contact(sketch, quad, other, point, true);
  }
}

// Adds a contact at each place where a road passes nearest to the end at which one leaves this quad.
static void find_roads_at_end(Sketch *sketch, const RTree *tree, uint32_t quad, int way) {
  Vec3 end = exit_of(sketch, quad, way)->centre;
  RTreeSearch search;
  rtree_search(&search, tree, (Vec2){end.x, end.y}, touching_distance(sketch));
  for (uint32_t other = rtree_next(&search); other != NONE && !failed(&sketch->error); other = rtree_next(&search)) {
    if (!ends_quad(sketch, other) || is_same_pass(sketch, quad, other)) continue;
    Vec3 point = nearest_on_quad(sketch, other, end);
    double distance = plan_distance(point, end);
    bool is_nearest = distance <= touching_distance(sketch);
    for (int side = -1; side <= 1 && is_nearest; side += 2) {
      uint32_t next = next_quad(sketch, other, side);
      is_nearest = next == NONE || plan_distance(nearest_on_quad(sketch, next, end), end) >= distance - TOLERANCE;
    }
    if (is_nearest && !is_known(sketch, quad, other, point)) add_contact(sketch, quad, other, point, false);
  }
}

void find_contacts(Sketch *sketch) {
  RTree tree = {0};
  FOR_RANGE(i, SINCE(sketch->cuts, 0)) {
    Box box = box_of_centre_line(sketch, i);
    rtree_add(&sketch->error, &tree, &box, 0);
  }
  if (!failed(&sketch->error)) rtree_pack(&sketch->error, &tree);
  for (uint32_t quad = 0; quad < sketch->cuts.count && !failed(&sketch->error); quad++) {
    if (!ends_quad(sketch, quad)) continue;
    find_crossings_of(sketch, &tree, quad);
    for (int way = -1; way <= 1; way += 2) {
      if (next_quad(sketch, quad, way) == NONE) find_roads_at_end(sketch, &tree, quad, way);
    }
  }
  free(tree.nodes.items);
}

// Whether the circles on both sides of a cut keep off the centre line that runs for `reach` each way from a quad.
static bool is_clear_of(const Sketch *sketch, const Cut *cut, uint32_t start, double reach, double radius) {
  for (int way = -1; way <= 1; way += 2) {
    double gone = 0;
    for (uint32_t quad = start; quad != NONE && gone < reach; quad = next_quad(sketch, quad, way)) {
      for (int side = -1; side <= 1; side += 2) {
        Vec3 centre = moved(cut->centre, cut->left, side * radius);
        if (plan_distance(nearest_on_quad(sketch, quad, centre), centre) < radius - TOLERANCE) return false;
      }
      gone += quad_length(sketch, quad);
    }
  }
  return true;
}

uint32_t find_clearing(const Sketch *sketch, const Contact *contact, int which, int way, double radius) {
  uint32_t quad = contact->quads[which], other = contact->quads[!which];
  // Where a road meets itself, the other pass is followed only half way to this one.
  double half_loop = distance_along(sketch, quad, other) / 2;
  double gone = plan_distance(exit_of(sketch, quad, way)->centre, nearest_on_quad(sketch, quad, contact->position));
  for (;;) {
    uint32_t next = next_quad(sketch, quad, way);
    double reach = lesser(gone + 2 * radius, half_loop);
    if (next == NONE || (gone >= radius && is_clear_of(sketch, exit_of(sketch, quad, way), other, reach, radius)))
      return quad;
    if (gone > MAX_CLEARING * radius) return NONE;
    quad = next;
    gone += quad_length(sketch, quad);
  }
}

void report_contact(Sketch *sketch, xodr_problem_kind kind, const Contact *contact, double value) {
  report_problem(sketch, kind, &(Cut){.centre = contact->position, .road = sketch->cuts.items[contact->quads[1]].road},
                 value);
}
