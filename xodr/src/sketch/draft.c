#include "sketch/draft.h"

#define SAME_PROBLEM_METRES 25.0 // Problems of one kind that are this near, plus the road's width, are one.

void sketch_free(Sketch *sketch) {
  void *blocks[] = {
      sketch->points.items,    sketch->roads.items,      sketch->spans.items,     sketch->cuts.items,
      sketch->profiles.items,  sketch->problems.items,   sketch->positions.items, sketch->uvs.items,
      sketch->indices.items,   sketch->chains.items,     sketch->contacts.items,  sketch->arms.items,
      sketch->junctions.items, sketch->connectors.items, sketch->stretches.items, sketch->crossings.items};
  for (size_t i = 0; i < LENGTH_OF(blocks); i++) free(blocks[i]);
}

void report_problem(Sketch *sketch, xodr_problem_kind kind, const Cut *cut, double value) {
  xodr_sketch_problem problem = {
      kind, cut->road, value, {cut->centre.x, cut->centre.y, grid_height(sketch->grid, cut->centre.x, cut->centre.y)}};
  for (uint32_t i = sketch->problems.count; i--;) {
    xodr_sketch_problem *other = &sketch->problems.items[i];
    if (other->kind != kind) continue;
    if (other->road != cut->road || plan_distance(other->position, cut->centre) > SAME_PROBLEM_METRES + sketch->width)
      break;
    if (value > other->value) *other = problem;
    return;
  }
  PUSH(&sketch->error, sketch->problems, problem);
}

uint32_t next_quad(const Sketch *sketch, uint32_t quad, int way) {
  const Chain *chain = &sketch->chains.items[sketch->cuts.items[quad].chain];
  uint32_t first = chain->cuts.first + 1, last = range_end(chain->cuts) - 1;
  if (quad != (way > 0 ? last : first)) return way > 0 ? quad + 1 : quad - 1;
  if (!chain->is_closed) return NONE;
  return way > 0 ? first : last;
}

bool ends_road(const Sketch *sketch, uint32_t quad, int way) {
  uint32_t next = next_quad(sketch, quad, way);
  return next != (way > 0 ? quad + 1 : quad - 1) || sketch->cuts.items[next].road != sketch->cuts.items[quad].road;
}

double distance_along(const Sketch *sketch, uint32_t quad, uint32_t other) {
  const Cut *cuts = sketch->cuts.items;
  if (cuts[quad].chain != cuts[other].chain) return INFINITY;
  const Chain *chain = &sketch->chains.items[cuts[quad].chain];
  double direct = fabs(cuts[quad].s - cuts[other].s);
  return chain->is_closed ? lesser(direct, cuts[range_end(chain->cuts) - 1].s - direct) : direct;
}

Cut *twin_of(const Sketch *sketch, Cut *cut) {
  const Chain *chain = &sketch->chains.items[cut->chain];
  Cut *first = &sketch->cuts.items[chain->cuts.first], *last = first + chain->cuts.count - 1;
  if (!chain->is_closed || (cut != first && cut != last)) return cut;
  return cut == first ? last : first;
}
