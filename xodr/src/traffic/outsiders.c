#include "traffic/outsiders.h"

#include "traffic/lights.h"

#define WIDEST (LARGE_WIDTH / 2 + SIDE_ROOM) // Nothing further than this from a line is in anyone's way.
#define ALONG_COSINE 0.8 // An outsider drives along a line if their angle has at least this cosine,
#define ALONG_OFFSET 1.8 // and its centre is within this many metres of the line.
#define ACROSS_COSINE 0.7 // One whose angle has a smaller cosine blocks a line before it gets there:
#define CROSSING_SECONDS 1.0 // by this many seconds,
#define CROSSING_BRAKING 4.0 // or as soon as it would have to brake by this many m/s² to stop short of it.
#define LONGEST_SWEEP 40.0 // That is never more than this many metres before.
#define SIGHT_SECONDS 10.0 // Traffic sees an outsider coming from this many seconds away,
#define SIGHT_METRES 10.0 // and this many metres more.
enum { MAX_ZONES_AHEAD = 3 };

// Joins the block to the line's latest, if that is the same outsider's and lies beside it. `first` is its first block.
static void add_block(Traffic *traffic, Block block, uint32_t first) {
  uint32_t *head = &traffic->first_blocks[block.line];
  Block *latest = *head != NONE && *head >= first ? &traffic->blocks.items[*head] : NULL;
  if (latest && block.from <= latest->to + 1 && latest->from <= block.to + 1) {
    if (block.clearance < latest->clearance) latest->speed = block.speed;
    latest->from = lesser(latest->from, block.from);
    latest->to = greater(latest->to, block.to);
    latest->clearance = lesser(latest->clearance, block.clearance);
    latest->drives_along = latest->drives_along || block.drives_along;
  } else if (RESERVE(traffic->network.error, traffic->blocks, 1)) {
    block.next = *head;
    traffic->blocks.items[ *head = traffic->blocks.count++] = block;
  }
}

// `swept` is the ground that the outsider covers until it could stand.
static void block_run(Traffic *traffic, const Outsider *outsider, const Footprint *swept, const LineRun *run,
                      uint32_t first) {
  const Line *line = &traffic->network.lines.items[run->line];
  double step = 1 / line->samples_per_metre;
  FOR_RANGE(i, run->samples) {
    const Sample *sample = &traffic->network.samples.items[i];
    Footprint slice = {sample_point(line, sample), {sample->along_x, sample->along_y}, step / 2, WIDEST};
    double cosine = xodr_vec2_dot(slice.direction, outsider->box.direction);
    bool is_swept = fabs(cosine) < ACROSS_COSINE && footprints_overlap(&slice, swept);
    const Footprint *box = is_swept ? swept : &outsider->box;
    if (!is_swept && !footprints_overlap(&slice, box)) continue;
    Vec2 left = {-slice.direction.y, slice.direction.x};
    Vec2 away = {box->centre.x - slice.centre.x, box->centre.y - slice.centre.y};
    double along = xodr_vec2_dot(away, slice.direction), aside = fabs(xodr_vec2_dot(away, left));
    double reach = footprint_reach(box, slice.direction), at = (i - line->samples.first) * step;
    add_block(traffic,
              (Block){.from = at + greater(along - reach, -step / 2),
                      .to = at + lesser(along + reach, step / 2),
                      .speed = outsider->speed * cosine,
                      .clearance = aside - footprint_reach(box, left),
                      .line = run->line,
                      .drives_along = cosine >= ALONG_COSINE && aside <= ALONG_OFFSET && fabs(along) <= reach,
                      .is_ego = outsider->is_ego},
              first);
  }
}

// Announces an outsider on every path from a link, since nobody knows which it will take. `block` is in the link's
// distances.
static void announce(Traffic *traffic, uint32_t link, Block block, int zones) {
  const Network *network = &traffic->network;
  double length = network->lines.items[link].length;
  if (!zones || length - block.to > greater(block.speed, 0) * SIGHT_SECONDS + SIGHT_METRES) return;
  block.from -= length;
  block.to -= length;
  block.clearance = INFINITY;
  FOR_RANGE(i, network->links.items[link].paths) {
    const Path *path = &network->paths.items[i];
    Block onward = block;
    onward.line = line_of_path(network, i);
    add_block(traffic, onward, NONE);
    if (block.is_ego && zones == MAX_ZONES_AHEAD && !has_green(traffic, path, XODR_ACTOR_CAR))
      traffic->clock.ego_waiting_since = traffic->clock.time;
    if (path->to == NONE || block.speed < STANDING_SPEED || !has_green(traffic, path, XODR_ACTOR_CAR)) continue;
    onward.from -= path_line(network, i)->length;
    onward.to -= path_line(network, i)->length;
    announce(traffic, path->to, onward, zones - 1);
  }
}

static void place_outsider(Traffic *traffic, const Outsider *outsider) {
  const Network *network = &traffic->network;
  double speed = fabs(outsider->speed);
  double onward = lesser(speed * greater(CROSSING_SECONDS, speed / (2 * CROSSING_BRAKING)), LONGEST_SWEEP);
  Footprint swept = footprint_swept(&outsider->box, copysign(onward, outsider->speed), outsider->curvature);
  // In a bend, the outsider's own body juts out of what it sweeps.
  double margin = WIDEST + (outsider->curvature != 0 ? outsider->box.half_length : 0);
  Vec3 reach = {footprint_reach(&swept, (Vec2){1, 0}) + margin, footprint_reach(&swept, (Vec2){0, 1}) + margin, 0};
  uint32_t first = traffic->blocks.count;
  RTreeSearch search;
  rtree_search_box(&search, &network->index, &(Box){subtract(swept.centre, reach), add(swept.centre, reach)});
  for (uint32_t i = rtree_next(&search); i != NONE; i = rtree_next(&search))
    block_run(traffic, outsider, &swept, &network->runs.items[i], first);
  if (outsider->is_ego && speed >= STANDING_SPEED) traffic->clock.ego_waiting_since = traffic->clock.time;
  for (uint32_t i = first, end = traffic->blocks.count; i < end; i++) {
    Block block = traffic->blocks.items[i];
    uint32_t link = block.line;
    if (link >= network->links.count) {
      link = network->paths.items[block.line - network->links.count].to;
      block.from -= network->lines.items[block.line].length;
      block.to -= network->lines.items[block.line].length;
    }
    if (block.drives_along && link != NONE && (link == block.line || block.speed >= STANDING_SPEED))
      announce(traffic, link, block, MAX_ZONES_AHEAD - (link != block.line));
  }
}

void place_outsiders(Traffic *traffic) {
  const Outsiders *outsiders = traffic->company.outsiders;
  FOR_RANGE(i, SINCE(traffic->blocks, 0)) traffic->first_blocks[traffic->blocks.items[i].line] = NONE;
  traffic->blocks.count = 0;
  for (uint32_t i = 0; i < outsiders->count && traffic->car_count; i++) place_outsider(traffic, &outsiders->items[i]);
}

const Block *block_ahead(const Traffic *traffic, const Car *car, uint32_t line, double at) {
  const Block *nearest = NULL;
  FOR_BLOCKS(block, traffic, line) {
    // One that comes up from behind is not ahead until its middle is.
    double place = block->drives_along ? (block->from + block->to) / 2 : block->to;
    if (is_in_the_way(block, car) && place > at && (!nearest || block->from < nearest->from)) nearest = block;
  }
  return nearest;
}
