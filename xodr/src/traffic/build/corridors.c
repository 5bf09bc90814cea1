#include "traffic/build/corridors.h"

#define SIDE_MARGIN 0.04 // Vehicles keep this many metres to each side.
#define STRAIGHT 0.002 // A vehicle whose line turns by less than this along it does not swing out.
#define MIN_COSINE 0.5
enum { RUN_SEGMENTS = 8 };

static void index_line(Network *network, uint32_t index) {
  const Line *line = &network->lines.items[index];
  uint32_t last = range_end(line->samples) - 1;
  for (uint32_t first = line->samples.first; first < last; first += RUN_SEGMENTS) {
    LineRun run = {index, {first, 1 + (last - first < RUN_SEGMENTS ? last - first : RUN_SEGMENTS)}};
    Box box = empty_box();
    FOR_RANGE(i, run.samples) box_include(&box, sample_point(line, &network->samples.items[i]));
    rtree_add(network->error, &network->index, &box, 0);
    PUSH(network->error, network->runs, run);
  }
}

// `place` is an index into the samples, with a fraction.
static Vec2 point_among(const Sample *samples, Range range, double place) {
  place = clamp(place, range.first, range_end(range) - 1.000001);
  const Sample *a = &samples[(uint32_t)place];
  return (Vec2){mix(a->x, a[1].x, place - floor(place)), mix(a->y, a[1].y, place - floor(place))};
}

// Widens the corridor for the largest vehicle of a size, as it stands with its middle at one sample.
static void sweep_vehicle(Builder *builder, const Line *line, Range range, uint32_t middle, Size size) {
  const Sample *samples = builder->network->samples.items;
  double length = size == LARGE ? LARGE_LENGTH : SMALL_LENGTH, width = size == LARGE ? LARGE_WIDTH : SMALL_WIDTH;
  uint32_t span = (uint32_t)lesser(ceil(length / 2 * line->samples_per_metre), range.count);
  uint32_t first = middle - range.first < span ? range.first : middle - span;
  uint32_t last = middle + span < range_end(range) ? middle + span : range_end(range) - 1;
  if (fabsf(samples[first].heading - samples[middle].heading) + fabsf(samples[last].heading - samples[middle].heading) <
      STRAIGHT)
    return;
  Vec2 centre = {samples[middle].x, samples[middle].y}, axis = {samples[middle].along_x, samples[middle].along_y};
  if (size == LARGE) {
    double guide = GUIDE_SHARE * length * line->samples_per_metre;
    Vec2 rear = point_among(samples, range, middle - guide), front = point_among(samples, range, middle + guide);
    if (xodr_vec2_length(xodr_vec2_subtract(front, rear)) < 1) return;
    centre = xodr_vec2_scale(xodr_vec2_add(rear, front), 0.5);
    axis = xodr_vec2_unit(xodr_vec2_subtract(front, rear));
  }
  for (uint32_t i = first; i <= last; i++) {
    // The slice runs through the vehicle's two sides, and may leave it through an end before it reaches one.
    Vec2 back = {samples[i].along_x, -samples[i].along_y}, along = rotate2(axis, back);
    Vec2 local = rotate2((Vec2){centre.x - samples[i].x, centre.y - samples[i].y}, back);
    if (along.x < MIN_COSINE) continue;
    for (Side side = RIGHT; side <= LEFT; side++) {
      double sign = side == LEFT ? 1 : -1;
      Vec2 flank = {local.x - sign * along.y * width / 2, local.y + sign * along.x * width / 2};
      double run = -flank.x / along.x, inside = clamp(run, -length / 2, length / 2);
      if (fabs(run - inside) * line->samples_per_metre > 1) continue;
      float *reach = &builder->corridors[i].reach[size][side];
      *reach = (float)clamp(sign * (flank.y + inside * along.y) + SIDE_MARGIN, *reach, MAX_REACH - 1);
    }
  }
}

static void survey_line(Builder *builder, uint32_t index) {
  const Line *line = &builder->network->lines.items[index];
  Range range = samples_with_aprons(builder->network, index);
  bool is_for_cyclists = line->kinds == FOR_CYCLISTS;
  float small = (float)((is_for_cyclists ? CYCLE_WIDTH : SMALL_WIDTH) / 2 + SIDE_MARGIN);
  float large = (float)(LARGE_WIDTH / 2 + SIDE_MARGIN);
  FOR_RANGE(i, range) builder->corridors[i] = (Corridor){{{small, small}, {large, large}}};
  if (is_for_cyclists) return;
  FOR_RANGE(i, range) {
    sweep_vehicle(builder, line, range, i, SMALL);
    if (line->kinds & FOR_LARGE) sweep_vehicle(builder, line, range, i, LARGE);
  }
}

void survey_corridors(Builder *builder) {
  Network *network = builder->network;
  builder->corridors = allocate_zeroed(network->error, network->samples.count, sizeof *builder->corridors);
  for (uint32_t i = 0; i < network->lines.count && !failed(network->error); i++) {
    index_line(network, i);
    survey_line(builder, i);
  }
  rtree_pack(network->error, &network->index);
}

Footprint slice_at(const Builder *builder, const Line *line, uint32_t sample, Size size) {
  const Sample *here = &builder->network->samples.items[sample];
  const Corridor *corridor = &builder->corridors[sample];
  double reach[2];
  for (Side side = RIGHT; side <= LEFT; side++) {
    reach[side] = corridor->reach[SMALL][side];
    if (size == LARGE && line->kinds & FOR_LARGE) reach[side] = greater(reach[side], corridor->reach[LARGE][side]);
  }
  // On a bend the slices fan out, and so need to be thicker.
  bool is_inner = sample - line->samples.first - 1 < line->samples.count - 2;
  double fan = is_inner ? fabsf(here[1].heading - here[-1].heading) / 2 * greater(reach[LEFT], reach[RIGHT]) : 0;
  Vec3 centre =
      moved(sample_point(line, here), (Vec3){-here->along_y, here->along_x, 0}, (reach[LEFT] - reach[RIGHT]) / 2);
  return (Footprint){centre,
                     {here->along_x, here->along_y},
                     (1 / line->samples_per_metre + lesser(fan, 1)) / 2,
                     (reach[LEFT] + reach[RIGHT]) / 2};
}
