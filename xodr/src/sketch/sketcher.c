// The public sketcher: it checks the arguments, runs the steps of a sketch, and hands out the result.
#include "sketch/bridges.h"
#include "sketch/chains.h"
#include "sketch/contacts.h"
#include "sketch/drape.h"
#include "sketch/fit.h"
#include "sketch/junctions.h"
#include "sketch/opendrive.h"
#include "sketch/spline.h"
#include "sketch/stretches.h"
#include "terrain/terrain.h"

struct xodr_sketcher {
  Sketch sketch;
  char *opendrive;
};

xodr_sketch_options xodr_sketch_defaults(void) {
  return (xodr_sketch_options){.lanes = 2,
                               .lane_width = 3.5,
                               .lift = 0.01,
                               .tile_length = 10,
                               .max_grade = 0.3,
                               .name = "Sketch",
                               .geo_reference = ""};
}

xodr_sketcher *xodr_sketcher_create(const xodr_terrain *terrain) {
  xodr_sketcher *sketcher = calloc(1, sizeof *sketcher);
  if (sketcher) sketcher->sketch.grid = &terrain->grid;
  return sketcher;
}

static void forget_sketch(xodr_sketcher *sketcher) {
  sketch_free(&sketcher->sketch);
  free(sketcher->opendrive);
  *sketcher = (xodr_sketcher){.sketch.grid = sketcher->sketch.grid};
}

void xodr_sketcher_free(xodr_sketcher *sketcher) {
  if (sketcher) forget_sketch(sketcher);
  free(sketcher);
}

static void check_arguments(Sketch *sketch, const xodr_sketched_road *roads, uint32_t count) {
  const xodr_sketch_options *options = &sketch->options;
  xodr_error *error = &sketch->error;
  require(error, options->lanes >= 1 && options->lanes <= XODR_MAX_SKETCH_LANES, "There must be from 1 to 16 lanes.");
  require(error, isfinite(sketch->width + options->lift + options->tile_length + options->max_grade),
          "The options must be finite.");
  require(error, options->lane_width > 0 && options->tile_length > 0 && options->max_grade > 0,
          "The lane width, the tile length and the greatest grade must be positive.");
  require(error, options->pavement_width >= 0, "The pavement's width must be at least 0.");
  require(error, options->name && options->geo_reference, "The name and the georeference may be empty, but not NULL.");
  for (uint32_t i = 0; i < count; i++) {
    require(error, roads[i].point_count >= 2, "A road needs at least two points.");
    for (uint32_t j = 0; j < roads[i].point_count; j++)
      require(error, isfinite(roads[i].points[j].x) && isfinite(roads[i].points[j].y),
              "A road's points must be finite.");
  }
}

static void check_bridges(Sketch *sketch, const xodr_sketch_bridge *bridges, uint32_t count, uint32_t road_count) {
  xodr_error *error = &sketch->error;
  require(error, !count || sketch->options.junctions, "Bridges need the option for junctions.");
  for (uint32_t i = 0; i < count; i++) {
    require(error, bridges[i].first_road < road_count && bridges[i].second_road < road_count,
            "A bridge must name two of the roads.");
    require(error, isfinite(bridges[i].place.x) && isfinite(bridges[i].place.y), "A bridge's place must be finite.");
  }
}

static void make_network(Sketch *sketch, const xodr_sketch_bridge *bridges, uint32_t bridge_count) {
  find_contacts(sketch);
  if (!failed(&sketch->error)) choose_bridges(sketch, bridges, bridge_count);
  if (!failed(&sketch->error)) make_junctions(sketch);
  if (!failed(&sketch->error)) raise_bridges(sketch);
  FOR_RANGE(i, SINCE(sketch->contacts, 0)) {
    const Contact *contact = &sketch->contacts.items[i];
    const Cut *cuts = sketch->cuts.items;
    if (!contact->is_crossing) continue;
    PUSH(&sketch->error, sketch->crossings,
         (xodr_sketch_crossing){cuts[contact->quads[0]].road, cuts[contact->quads[1]].road, contact->kind,
                                contact->is_made, contact->position});
  }
}

// A chain goes on for as long as each road's successor comes next.
static void add_chains(Sketch *sketch) {
  const SketchedRoad *roads = sketch->roads.items;
  uint32_t first = 0;
  for (uint32_t last = 0; last < sketch->roads.count && !failed(&sketch->error); last++) {
    if (last + 1 < sketch->roads.count && roads[last].successor == roads[last + 1].road) continue;
    sketch_chain(sketch, &roads[first], last + 1 - first, roads[last].successor != NONE);
    first = last + 1;
  }
}

// A problem as a record, which sorts by its first number.
typedef struct {
  double order;
  xodr_sketch_problem problem;
} Ranked;

// The sort is stable, so sorting by value and then by kind leaves each kind's worst first.
static void sort_problems(Sketch *sketch) {
  ARRAY(Ranked) ranked = {0};
  FOR_RANGE(i, SINCE(sketch->problems, 0))
    PUSH(&sketch->error, ranked, (Ranked){-sketch->problems.items[i].value, sketch->problems.items[i]});
  SORT_RECORDS(&sketch->error, ranked, SINCE(ranked, 0));
  FOR_RANGE(i, SINCE(ranked, 0)) ranked.items[i].order = -(double)ranked.items[i].problem.kind;
  SORT_RECORDS(&sketch->error, ranked, SINCE(ranked, 0));
  FOR_RANGE(i, SINCE(ranked, 0)) sketch->problems.items[i] = ranked.items[i].problem;
  free(ranked.items);
}

bool xodr_sketch_network(xodr_sketcher *sketcher, const xodr_sketched_road *roads, uint32_t road_count,
                         const xodr_sketch_bridge *bridges, uint32_t bridge_count, const xodr_sketch_options *options,
                         xodr_sketch *out, xodr_error *error) {
  Sketch *sketch = &sketcher->sketch;
  forget_sketch(sketcher);
  sketch->options = options ? *options : xodr_sketch_defaults();
  sketch->width = sketch->options.lanes * sketch->options.lane_width + 2 * sketch->options.pavement_width;
  check_arguments(sketch, roads, road_count);
  check_bridges(sketch, bridges, bridge_count, road_count);
  if (!failed(&sketch->error)) chain_roads(sketch, roads, road_count);
  add_chains(sketch);
  double length = 0;
  FOR_RANGE(i, SINCE(sketch->spans, 0)) length += sketch->spans.items[i].length;
  if (!failed(&sketch->error) && sketch->options.junctions && road_count) make_network(sketch, bridges, bridge_count);
  if (!failed(&sketch->error)) cut_stretches(sketch);
  fit_profiles(sketch);
  sketch_drape(sketch);
  sort_problems(sketch);
  if (!failed(&sketch->error)) sketcher->opendrive = write_opendrive(sketch);
  if (error) *error = sketch->error;
  if (failed(&sketch->error)) return false;
  *out = (xodr_sketch){
      .opendrive = sketcher->opendrive,
      .length = length,
      .max_error = sketch->worst_error,
      .rms_error = sqrt(sketch->squared_errors / greater(sketch->error_count, 1)),
      .problems = sketch->problems.items,
      .problem_count = sketch->problems.count,
      .origin = sketch->origin,
      .vertex_count = sketch->positions.count / 3,
      .index_count = sketch->indices.count,
      .positions = sketch->positions.items,
      .uvs = sketch->uvs.items,
      .indices = sketch->indices.items,
  };
  return true;
}

bool xodr_sketch_roads(xodr_sketcher *sketcher, const xodr_sketched_road *roads, uint32_t road_count,
                       const xodr_sketch_options *options, xodr_sketch *out, xodr_error *error) {
  return xodr_sketch_network(sketcher, roads, road_count, NULL, 0, options, out, error);
}

uint32_t xodr_sketch_junction_count(const xodr_sketcher *sketcher) {
  return failed(&sketcher->sketch.error) ? 0 : sketcher->sketch.junctions.count;
}

bool xodr_sketch_get_crossing(const xodr_sketcher *sketcher, uint32_t index, xodr_sketch_crossing *out) {
  const Sketch *sketch = &sketcher->sketch;
  if (failed(&sketch->error) || index >= sketch->crossings.count) return false;
  *out = sketch->crossings.items[index];
  return true;
}

xodr_vec2 xodr_sketch_fault(const xodr_sketcher *sketcher) {
  return (xodr_vec2){sketcher->sketch.fault.x, sketcher->sketch.fault.y};
}
