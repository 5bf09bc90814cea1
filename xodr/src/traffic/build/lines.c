#include "traffic/build/lines.h"

#include "traffic/idm.h"

#define LONG_LINK 80.0 // A link of more metres than this has a sample every 2 m, and any other line one every metre.
#define MIN_SPEED 2.0
#define BEND_WINDOW 2 // A bend is measured over this many samples to each side, which spreads a small kink.
#define STEEP_GRADE 0.15 // Up to this grade, a slope does not slow a vehicle.
#define STEEP_CLIMB 2.0 // What a slope has beyond that grade is climbed at this many m/s.
#define EXTRA_REACH 2.5

// Vehicles take bends at this many m/s² sideways.
static const double BEND_ACCELERATIONS[SIZE_COUNT] = {2.2, 1.6};

// `heading` is that of `a`, as it has run on along the line.
static Sample sample_between(const Line *line, const Node *a, const Node *b, double heading, double share) {
  Vec3 local = subtract(between(a->position, b->position, share), line->origin);
  Vec2 along = xodr_vec2_unit((Vec2){mix(a->along_x, b->along_x, share), mix(a->along_y, b->along_y, share)});
  return (Sample){(float)local.x,
                  (float)local.y,
                  (float)local.z,
                  (float)(heading + share * wrap_angle(b->heading - a->heading)),
                  (float)along.x,
                  (float)along.y,
                  {fminf(a->limits[SMALL], b->limits[SMALL]), fminf(a->limits[LARGE], b->limits[LARGE])}};
}

static void resample(const NodeGraph *graph, const Indices *nodes, const Line *line, Sample *samples) {
  uint32_t segment = 0;
  double start = 0, heading = graph->nodes.items[nodes->items[0]].heading;
  for (uint32_t i = 0; i < line->samples.count; i++) {
    double at = i / line->samples_per_metre, length = 0;
    const Node *a = NULL, *b = NULL;
    for (;; segment++) {
      a = &graph->nodes.items[nodes->items[segment]];
      b = &graph->nodes.items[nodes->items[segment + 1]];
      length = plan_distance(a->position, b->position);
      if (at <= start + length || segment + 2 == nodes->count) break;
      start += length;
      heading += wrap_angle(b->heading - a->heading);
    }
    samples[i] = sample_between(line, a, b, heading, clamp((at - start) / greater(length, 1e-9), 0, 1));
  }
}

// Writes the apron that goes on from the sample `end`, along a link. Without a link it repeats that sample.
static void write_apron(const Network *network, const Line *line, Sample *end, uint32_t link, Towards towards) {
  const Line *along = link == NONE ? NULL : &network->lines.items[link];
  int sign = towards == AHEAD ? 1 : -1;
  for (int i = 1; i <= APRON; i++) {
    Sample *sample = &end[(ptrdiff_t)sign * i];
    *sample = sample[-sign];
    if (!along) continue;
    LinePose pose =
        line_pose(network, along, (towards == AHEAD ? 0 : along->length) + sign * i / line->samples_per_metre);
    Vec3 local = subtract(pose.position, line->origin);
    *sample = (Sample){(float)local.x,          (float)local.y,
                       (float)local.z,          (float)(sample->heading + wrap_angle(pose.heading - sample->heading)),
                       (float)pose.direction.x, (float)pose.direction.y};
  }
}

// `margin` samples before and after the line's own may be read. `next` is the sample that follows it, or NULL.
static void limit_speeds(const Line *line, Sample *samples, int margin, const Sample *next) {
  int count = (int)line->samples.count;
  double step = 1 / line->samples_per_metre;
  for (int i = count - 1; i >= 0; i--) {
    int first = i - BEND_WINDOW < -margin ? -margin : i - BEND_WINDOW;
    int last = i + BEND_WINDOW >= count + margin ? count + margin - 1 : i + BEND_WINDOW;
    double turn = 0, rise = 0;
    for (int j = first; j < last; j++) {
      turn += fabsf(samples[j + 1].heading - samples[j].heading);
      rise = greater(rise, fabsf(samples[j + 1].z - samples[j].z));
    }
    double radius = (last - first) * step / greater(turn, 1e-9);
    double climbing = STEEP_CLIMB / greater(rise / step - STEEP_GRADE, 1e-9);
    for (Size size = SMALL; size <= LARGE; size++) {
      double safe = greater(lesser(sqrt(BEND_ACCELERATIONS[size] * radius), climbing), MIN_SPEED);
      double ahead = next ? next->speeds[size] : TOP_SPEED, braking = i + 1 < count ? 2 * GENTLE_BRAKING * step : 0;
      samples[i].speeds[size] = (float)lesser(lesser(samples[i].speeds[size], safe), sqrt(ahead * ahead + braking));
    }
    next = &samples[i];
  }
}

void add_line_through(Network *network, const NodeGraph *graph, const Indices *nodes, const uint32_t links[2]) {
  Line line = {.origin = graph->nodes.items[nodes->items[0]].position, .kinds = UINT8_MAX};
  FOR_RANGE(i, SINCE(*nodes, 0)) {
    if (i) line.length += node_distance(graph, nodes->items[i - 1], nodes->items[i]);
    line.kinds &= graph->nodes.items[nodes->items[i]].kinds;
  }
  line.length = greater(line.length, 1e-3);
  uint32_t steps = (uint32_t)greater(rint(links || line.length < LONG_LINK ? line.length : line.length / 2), 1);
  uint32_t apron = links ? APRON : 0;
  if (!RESERVE(network->error, network->samples, steps + 1 + 2 * apron)) return;
  line.samples_per_metre = steps / line.length;
  line.samples = (Range){network->samples.count + apron, steps + 1};
  network->samples.count += steps + 1 + 2 * apron;
  Sample *samples = &network->samples.items[line.samples.first];
  const Sample *next = NULL;
  resample(graph, nodes, &line, samples);
  if (links) {
    write_apron(network, &line, samples, links[BACK], BACK);
    write_apron(network, &line, samples + steps, links[AHEAD], AHEAD);
    if (links[AHEAD] != NONE) next = &network->samples.items[network->lines.items[links[AHEAD]].samples.first];
  }
  limit_speeds(&line, samples, (int)apron, next);
  PUSH(network->error, network->lines, line);
}

// A line reaches further for a cycle lane, which files seldom name, and for a bridge, which leaves its lane's middle.
double edge_crossing(const StopLine *line, const Node *from, const Node *to) {
  if (!(kinds_among(line->users) & to->kinds)) return NAN;
  StopLine reaching = *line;
  if (to->kinds == FOR_CYCLISTS || to->is_bridge) reaching.reach += EXTRA_REACH;
  return stop_line_crossing(&reaching, from->position, to->position);
}
