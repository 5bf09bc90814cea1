#include "sketch/draft.h"

#define SAME_PROBLEM_METRES 25.0 // Problems of one kind that are this near, plus the road's width, are one.

void sketch_free(Sketch *sketch) {
  void *blocks[] = {sketch->points.items,    sketch->roads.items,    sketch->spans.items,
                    sketch->cuts.items,      sketch->profiles.items, sketch->problems.items,
                    sketch->positions.items, sketch->uvs.items,      sketch->indices.items};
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
