// Decides which lights are green together, in which order, and what each pedestrian light goes by.
#include "model/placement.h"
#include "traffic/build/sets.h"
#include "traffic/build/steps.h"

#define SAME_AXIS 0.85 // Without a controller, approaches share a phase if their angle has at least this cosine.
#define LONGEST_GREEN 20.0 // This many seconds are shortened where all phases together would take more than
#define ALL_GREENS 80.0 // this many.
#define KERB_REACH 25.0 // A pedestrian light goes by a light whose line is within this many metres.
// A ring has at most this many phases, and further ones share their turns. Grants keep that safe.
enum { MAX_RING = 8 };

// The lights of one zone.
typedef struct {
  Vec2 axes[MAX_RING]; // These are the axes of the lights that have no controller,
  uint32_t axis_signals[MAX_RING], axis_count; // and one light on each.
  uint32_t phases[MAX_RING], group_count;
} Crossing;

typedef struct {
  Builder *builder;
  uint32_t *groups; // These are disjoint sets of the signals that are green together.
  uint32_t *rings; // These are disjoint sets of the signals that take turns.
  bool *is_controlled;
  uint32_t *crossing_of; // This is by the root of a signal's ring, and counts from 1.
  ARRAY(Crossing) crossings;
} Planner;

static bool is_light_signal(const Map *map, uint32_t signal) {
  return map->signals.items[signal].kind == XODR_SIGNAL_TRAFFIC_LIGHT || is_cycle_light(&map->signals.items[signal]);
}

static void join_lights(Planner *planner, uint32_t a, uint32_t b) {
  sets_join(planner->groups, a, b);
  sets_join(planner->rings, a, b);
}

// A light that several controllers name goes with the first.
static void join_controlled(Planner *planner, const Map *map, const Controller *controller) {
  uint32_t first = NONE;
  FOR_RANGE(i, controller->references) {
    uint32_t signal = map_find(map, ID_SIGNAL, map->references.items[i].id);
    if (signal == NONE || planner->is_controlled[signal] || !is_light_signal(map, signal)) continue;
    planner->is_controlled[signal] = true;
    if (first == NONE) first = signal;
    join_lights(planner, first, signal);
  }
}

// Lights that a vehicle meets together must agree, or it could never go.
static void join_lights_in_a_row(Planner *planner, const Network *network, const Path *path) {
  const Mark *before = NULL;
  FOR_RANGE(i, path->marks) {
    const Mark *mark = &network->marks.items[i];
    if (!is_light_signal(network->map, mark->signal)) continue;
    if (before && mark->at - before->at <= SAME_STOP) join_lights(planner, before->signal, mark->signal);
    before = mark;
  }
}

static void join_lights_of_zones(Planner *planner) {
  Builder *builder = planner->builder;
  const StopLines *lines = &builder->network->stop_lines;
  // Each zone has one of its lights here, counting from 1.
  uint32_t *lights = allocate_zeroed(builder->graph.error, builder->graph.nodes.count, sizeof *lights);
  for (uint32_t i = 0; i < lines->lines.count && lights; i++) {
    const StopLine *line = &lines->lines.items[i];
    if (line->kind != XODR_SIGNAL_TRAFFIC_LIGHT || builder->line_zones[i] == NONE) continue;
    uint32_t *light = &lights[set_root(builder->graph.zones, builder->line_zones[i])];
    if (!*light) *light = line->signal + 1;
    sets_join(planner->rings, *light - 1, line->signal);
  }
  free(lights);
}

// Returns NULL if memory runs out.
static Crossing *crossing_of(Planner *planner, uint32_t signal) {
  uint32_t *number = &planner->crossing_of[set_root(planner->rings, signal)];
  if (!*number) {
    if (!RESERVE(planner->builder->graph.error, planner->crossings, 1)) return NULL;
    planner->crossings.items[planner->crossings.count++] = (Crossing){0};
    *number = planner->crossings.count;
  }
  return &planner->crossings.items[*number - 1];
}

static void join_by_axis(Planner *planner, const StopLine *line) {
  Crossing *crossing = planner->is_controlled[line->signal] ? NULL : crossing_of(planner, line->signal);
  if (!crossing) return;
  uint32_t axis = 0;
  while (axis < crossing->axis_count && fabs(xodr_vec2_dot(crossing->axes[axis], line->direction)) <= SAME_AXIS) axis++;
  if (axis < crossing->axis_count) {
    sets_join(planner->groups, crossing->axis_signals[axis], line->signal);
  } else if (axis < MAX_RING) {
    crossing->axes[crossing->axis_count] = line->direction;
    crossing->axis_signals[crossing->axis_count++] = line->signal;
  }
}

static void give_phase(Planner *planner, Network *network, uint32_t signal) {
  Wiring *wiring = &network->wirings.items[set_root(planner->groups, signal)];
  Crossing *crossing = wiring->phase == NONE ? crossing_of(planner, signal) : NULL;
  if (!crossing) return;
  if (crossing->group_count < MAX_RING) {
    crossing->phases[crossing->group_count] = network->phases.count;
    PUSH(network->error, network->phases, (Phase){0});
  }
  wiring->phase = crossing->phases[crossing->group_count++ % MAX_RING];
}

static void close_rings(const Planner *planner, Network *network) {
  FOR_RANGE(i, SINCE(planner->crossings, 0)) {
    const Crossing *crossing = &planner->crossings.items[i];
    uint32_t count = crossing->group_count < MAX_RING ? crossing->group_count : MAX_RING;
    for (uint32_t turn = 0; turn < count; turn++)
      network->phases.items[crossing->phases[turn]] =
          (Phase){crossing->phases[(turn + 1) % count], turn == 0, lesser(LONGEST_GREEN, ALL_GREENS / count)};
  }
}

// Returns the nearest light for vehicles, or NONE. One on the road that the pedestrian light stands on comes first.
static uint32_t find_opposite(const Network *network, const Signal *signal) {
  const Map *map = network->map;
  Vec3 place = signal_placement(map, signal).origin;
  uint32_t found = NONE;
  double nearest = INFINITY;
  RTreeSearch search;
  rtree_search(&search, &network->stop_lines.tree, (Vec2){place.x, place.y}, KERB_REACH);
  for (uint32_t i = rtree_next(&search); i != NONE; i = rtree_next(&search)) {
    const StopLine *line = &network->stop_lines.lines.items[i];
    double distance = plan_distance(line->position, place);
    if (line->kind != XODR_SIGNAL_TRAFFIC_LIGHT || distance > KERB_REACH) continue;
    if (way_section(map, line->way)->road != signal->road && map->signals.items[line->signal].road != signal->road)
      distance += KERB_REACH;
    if (distance >= nearest) continue;
    nearest = distance;
    found = line->signal;
  }
  return found;
}

static void wire_lights(Planner *planner, Network *network) {
  const Map *map = network->map;
  const StopLine *lines = network->stop_lines.lines.items;
  FOR_RANGE(i, SINCE(map->signals, 0)) planner->groups[i] = planner->rings[i] = i;
  FOR_RANGE(i, SINCE(map->controllers, 0)) join_controlled(planner, map, &map->controllers.items[i]);
  FOR_RANGE(i, SINCE(network->paths, 0)) join_lights_in_a_row(planner, network, &network->paths.items[i]);
  join_lights_of_zones(planner);
  FOR_RANGE(i, SINCE(network->stop_lines.lines, 0)) {
    if (lines[i].kind == XODR_SIGNAL_TRAFFIC_LIGHT) join_by_axis(planner, &lines[i]);
  }
  FOR_RANGE(i, SINCE(network->stop_lines.lines, 0)) {
    if (lines[i].kind == XODR_SIGNAL_TRAFFIC_LIGHT) give_phase(planner, network, lines[i].signal);
  }
  if (failed(network->error)) return;
  close_rings(planner, network);
  FOR_RANGE(i, SINCE(map->signals, 0)) {
    Wiring *wiring = &network->wirings.items[i];
    wiring->phase = network->wirings.items[set_root(planner->groups, i)].phase;
    if (wiring->phase == NONE && map->signals.items[i].kind == XODR_SIGNAL_PEDESTRIAN_LIGHT)
      wiring->opposite = find_opposite(network, &map->signals.items[i]);
  }
  FOR_RANGE(path, SINCE(network->paths, 0)) {
    FOR_RANGE(i, network->paths.items[path].marks) {
      Mark *mark = &network->marks.items[i];
      mark->phase = network->wirings.items[mark->signal].phase;
      if (mark->phase != NONE) network->links.items[network->paths.items[path].from].has_lights = true;
    }
  }
}

void plan_phases(Builder *builder) {
  Network *network = builder->network;
  uint32_t count = network->map->signals.count;
  Planner planner = {builder, allocate_zeroed(network->error, count, sizeof *planner.groups),
                     allocate_zeroed(network->error, count, sizeof *planner.rings),
                     allocate_zeroed(network->error, count, sizeof *planner.is_controlled),
                     allocate_zeroed(network->error, count, sizeof *planner.crossing_of)};
  if (planner.groups && planner.rings && planner.is_controlled && planner.crossing_of) wire_lights(&planner, network);
  free(planner.groups);
  free(planner.rings);
  free(planner.is_controlled);
  free(planner.crossing_of);
  free(planner.crossings.items);
}
