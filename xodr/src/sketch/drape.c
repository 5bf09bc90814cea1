#include "sketch/drape.h"

#include "geom/polygon.h"
#include "geom/rtree.h"
#include "terrain/clip.h"

#define NO_AREA 1e-10 // A piece of fewer square metres than this is dropped.
#define MIN_OVERLAP 1e-4 // Quads that share more square metres than this are a crossing.
#define MIN_HEADROOM 4.5 // A road that is this many metres above another passes over it.
enum { MAX_TRIANGLES = 8000000 };

// The shares across a quad from its left, and along it, of the line across that passes through the point.
static Vec2 place_in_quad(const Vec3 quad[4], Vec3 point) {
  Vec3 across = subtract(quad[0], quad[3]), along = subtract(quad[2], quad[3]),
       twist = subtract(subtract(quad[1], quad[2]), across);
  Vec3 offset = subtract(point, quad[3]);
  double a = cross(along, twist).z, b = cross(along, across).z - cross(offset, twist).z, c = -cross(offset, across).z;
  double share = clamp(2 * c / (sqrt(greater(b * b - 4 * a * c, 0)) - b), 0, 1);
  Vec3 line = moved(across, twist, share);
  return (Vec2){clamp(dot(moved(offset, along, -share), line) / dot(line, line), 0, 1), share};
}

// A junction has no lines, so its asphalt takes one spot of the texture, in the middle of a lane.
static Vec2 texture_at(const Sketch *sketch, const Cut *far, Vec2 place) {
  const xodr_sketch_options *options = &sketch->options;
  if (far->look == LOOK_ASPHALT) return (Vec2){(options->pavement_width + options->lane_width / 2) / sketch->width, 0};
  return (Vec2){far->look == LOOK_PAVEMENT ? 1 - (1 - place.x) * options->pavement_width / sketch->width : place.x,
                mix(far[-1].s, far->s, place.y) / options->tile_length};
}

static void add_piece(Sketch *sketch, const Convex *piece, const Vec3 quad[4], const Cut *far) {
  xodr_error *error = &sketch->error;
  uint32_t first = sketch->uvs.count / 2;
  if (piece->count < 3 || polygon_area(piece->points, piece->count) < NO_AREA) return;
  if (sketch->indices.count / 3 > MAX_TRIANGLES)
    fail(error, "limit-sketch", 0, "The roads cover too much of this terrain: they need over %d triangles.",
         MAX_TRIANGLES);
  if (!RESERVE(error, sketch->positions, 3ULL * piece->count) || !RESERVE(error, sketch->uvs, 2ULL * piece->count) ||
      !RESERVE(error, sketch->indices, 3ULL * piece->count))
    return;
  for (uint32_t i = 0; i < piece->count; i++) {
    Vec3 at = piece->points[i];
    Vec2 place = place_in_quad(quad, at), texture = texture_at(sketch, far, place);
    const double position[] = {at.x, at.y, at.z + sketch->options.lift + mix(far[-1].rise, far->rise, place.y)},
                 uv[] = {texture.x, texture.y};
    for (int axis = 0; axis < 3; axis++) sketch->positions.items[sketch->positions.count++] = (float)position[axis];
    for (int axis = 0; axis < 2; axis++) sketch->uvs.items[sketch->uvs.count++] = (float)uv[axis];
    const uint32_t fan[] = {first, first + i - 1, first + i};
    for (int corner = 0; corner < 3 && i >= 2; corner++) sketch->indices.items[sketch->indices.count++] = fan[corner];
  }
}

static Box box_of(const Vec3 quad[4]) {
  Box box = empty_box();
  for (int i = 0; i < 4; i++) box_include(&box, quad[i]);
  return box;
}

// Gives the quad that ends at a cut, relative to the sketch's origin.
static void local_quad(const Sketch *sketch, const Cut *far, Vec3 quad[4]) {
  quad_between(far - 1, far, quad);
  for (int i = 0; i < 4; i++) quad[i] = subtract(quad[i], (Vec3){sketch->origin.x, sketch->origin.y, 0});
}

static void drape_quad(Sketch *sketch, const Cut *far) {
  const Grid *grid = sketch->grid;
  Vec3 quad[4], corner = subtract((Vec3){grid->origin.x, grid->origin.y, 0}, sketch->origin);
  local_quad(sketch, far, quad);
  Box box = box_of(quad);
  CellRange cells = cells_under(grid, (Vec2){corner.x, corner.y}, &box);
  for (uint32_t row = cells.south; row <= cells.north && !failed(&sketch->error); row++) {
    for (uint32_t column = cells.west; column <= cells.east; column++) {
      Vec3 nodes[4];
      for (uint32_t i = 0; i < 4; i++) {
        uint32_t x = column + i % 2, y = row + i / 2;
        nodes[i] = add(corner, (Vec3){x * grid->cell, y * grid->cell, *grid_node(grid, x, y)});
      }
      Convex lower = clipped_to_quad((Convex){{nodes[0], nodes[1], nodes[3]}, 3}, quad),
             upper = clipped_to_quad((Convex){{nodes[0], nodes[3], nodes[2]}, 3}, quad);
      add_piece(sketch, &lower, quad, far);
      add_piece(sketch, &upper, quad, far);
    }
  }
}

// Whether two quads may overlap without a word: in one junction, at a bridge, or where a problem has said so already.
static bool may_overlap(const Cut *a, const Cut *b) {
  return (a->junction != NONE && a->junction == b->junction) || a->is_refused || b->is_refused ||
         fabs(a->rise + a->levelling.height - b->rise - b->levelling.height) > MIN_HEADROOM;
}

static bool is_shown(const Sketch *sketch, uint32_t index) {
  return ends_quad(sketch, index) && sketch->cuts.items[index].look != LOOK_HIDDEN;
}

// Quads that follow each other only touch, so any that share an area are a crossing.
static void find_crossings(Sketch *sketch) {
  RTree tree = {0};
  FOR_RANGE(i, SINCE(sketch->cuts, 0)) {
    Vec3 quad[4] = {0};
    if (ends_quad(sketch, i)) local_quad(sketch, &sketch->cuts.items[i], quad);
    Box box = box_of(quad);
    rtree_add(&sketch->error, &tree, &box, 0);
  }
  rtree_pack(&sketch->error, &tree);
  for (uint32_t i = 0; i < sketch->cuts.count && !failed(&sketch->error); i++) {
    if (!is_shown(sketch, i)) continue;
    Vec3 quad[4];
    local_quad(sketch, &sketch->cuts.items[i], quad);
    Box box = box_of(quad);
    RTreeSearch search;
    rtree_search_box(&search, &tree, &box);
    for (uint32_t j = rtree_next(&search); j != NONE; j = rtree_next(&search)) {
      if (j + 1 >= i || !is_shown(sketch, j) || may_overlap(&sketch->cuts.items[i], &sketch->cuts.items[j])) continue;
      Convex other = {.count = 4};
      local_quad(sketch, &sketch->cuts.items[j], other.points);
      Convex shared = clipped_to_quad(other, quad);
      double area = shared.count > 2 ? polygon_area(shared.points, shared.count) : 0;
      if (area > MIN_OVERLAP) report_problem(sketch, XODR_PROBLEM_CROSSING, &sketch->cuts.items[i], area);
    }
  }
  free(tree.nodes.items);
}

void sketch_drape(Sketch *sketch) {
  if (failed(&sketch->error) || !sketch->cuts.count) return;
  Box box = empty_box();
  FOR_RANGE(i, SINCE(sketch->cuts, 0)) box_include(&box, sketch->cuts.items[i].centre);
  Vec3 middle = box_centre(&box), first = sketch->cuts.items[0].centre;
  sketch->origin = (Vec3){rint(middle.x), rint(middle.y), rint(grid_height(sketch->grid, first.x, first.y))};
  for (uint32_t i = 0; i < sketch->cuts.count && !failed(&sketch->error); i++) {
    if (is_shown(sketch, i)) drape_quad(sketch, &sketch->cuts.items[i]);
  }
  find_crossings(sketch);
}
