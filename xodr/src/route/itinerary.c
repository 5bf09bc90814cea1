#include "route/itinerary.h"

// All of these are in metres.
#define LINE_TOLERANCE 0.03 // The line stays this close to the lanes' centres.
#define BLEND_LENGTH 10.0 // Over this length the line absorbs an offset at its ends, or a gap between linked lanes.
#define BLEND_STEP 1.0 // While it does so, its points are about this far apart.
#define SAME_POINT 1e-3
#define MAX_BACKSTEP 5.0 // The line waits out a step back that is up to this much longer than the last jump.
#define SLIVER 0.1 // A step this short has no direction worth keeping, if it turns sharply.
// The line closes a jump over at least this many times its length, so that it keeps moving ahead meanwhile.
#define FADE_RATIO 3.0
enum { MAX_DEPTH = 5 };

void itinerary_free(Itinerary *itinerary) {
  free(itinerary->steps.items);
  free(itinerary->points.items);
  free(itinerary->milestones.items);
  free(itinerary->manoeuvres.items);
}

// ---- Steps. A change hands over half way, where the line crosses the border.

static void add_step(Router *router, Itinerary *itinerary, Way way, double from, double to) {
  xodr_route_step *last = itinerary->steps.count ? &itinerary->steps.items[itinerary->steps.count - 1] : NULL;
  if (last && last->key == way_key(way) && last->s_end == from) {
    last->s_end = to;
    return;
  }
  PUSH(&router->error, itinerary->steps, (xodr_route_step){way_key(way), from, to});
}

static void add_steps(Router *router, Itinerary *itinerary, const Leg *leg) {
  const double *progress = leg->progress;
  if (progress[1] < 0.5 || progress[0] >= 0.5) {
    add_step(router, itinerary, progress[1] < 0.5 ? leg->way : way_beside(router->map, leg->way, leg->side), leg->from,
             leg->to);
    return;
  }
  double middle = mix(leg->from, leg->to, (0.5 - progress[0]) / (progress[1] - progress[0]));
  add_step(router, itinerary, leg->way, leg->from, middle);
  add_step(router, itinerary, way_beside(router->map, leg->way, leg->side), middle, leg->to);
}

// ---- The line.

typedef struct {
  Router *router;
  Itinerary *itinerary;
  const Leg *leg;
  double before, after; // metres of s from the last jump to this leg's start, and from its end to the goal
  Vec3 jump; // from the lanes to the line, at the last place where they parted
  double jump_fade; // over how much s that closes
  Vec3 goal_shift;
  double goal_fade;
} Pen;

static double ease(double share) {
  share = clamp(share, 0, 1);
  return share * share * (3 - 2 * share);
}

static Vec3 leg_point(const Map *map, const Leg *leg, double s) {
  CrossSection cross;
  cross_section_at(map, way_section(map, leg->way), s, &cross);
  uint32_t slot = leg->way / 2 - cross.section->lanes.first;
  double t = lane_middle(&cross, slot);
  if (leg->progress[1] > 0) {
    uint32_t other = way_beside(map, leg->way, leg->side) / 2 - cross.section->lanes.first;
    double progress =
        mix(leg->progress[0], leg->progress[1], leg->to == leg->from ? 0 : (s - leg->from) / (leg->to - leg->from));
    // Half way it is on the border, however the two widths differ.
    double border = cross.borders[other > slot ? other : slot], own = lane_width(&cross, slot), share = ease(progress);
    double width = mix(own, lane_width(&cross, other), share);
    double towards = lane_middle(&cross, other) - t;
    if (progress > 0.5) slot = other;
    // Beside a much wider lane, the line would otherwise swing out past the middle of the narrow one.
    double most = lane_width(&cross, slot) / 2;
    t = border + clamp(copysign(width, towards) * (share - 0.5), -most, most);
  }
  return lane_surface(map, &cross, slot, t);
}

static Vec3 pen_point(const Pen *pen, double s) {
  Vec3 point = leg_point(pen->router->map, pen->leg, s);
  point = moved(point, pen->jump, 1 - ease((pen->before + fabs(s - pen->leg->from)) / pen->jump_fade));
  return moved(point, pen->goal_shift, 1 - ease((pen->after + fabs(pen->leg->to - s)) / pen->goal_fade));
}

// Whether the line would double back at its last point on the way to this one, or turn sharply for a sliver.
static bool turns_back(const Itinerary *itinerary, Vec3 point) {
  if (itinerary->points.count < 2) return false;
  const Vec3 *last = &itinerary->points.items[itinerary->points.count - 1];
  double before = plan_distance(*last, last[-1]), after = plan_distance(point, *last);
  double ahead = (last->x - last[-1].x) * (point.x - last->x) + (last->y - last[-1].y) * (point.y - last->y);
  return ahead < (lesser(before, after) < SLIVER ? before * after / 2 : 0);
}

// Where lanes overlap at their ends, the points that lie behind are left out. The goal stays, and takes the place of
// those that lie past it.
static void add_point(Pen *pen, Vec3 point, bool is_goal) {
  Itinerary *itinerary = pen->itinerary;
  double reach = MAX_BACKSTEP + norm(pen->jump);
  for (double undone = 0; turns_back(itinerary, point) && undone < reach; itinerary->points.count--) {
    const Vec3 *last = &itinerary->points.items[itinerary->points.count - 1];
    double before = norm(subtract(*last, last[-1])), after = norm(subtract(point, *last));
    if (!is_goal && after < reach && before >= lesser(after, SLIVER)) return;
    if (lesser(before, after) >= reach) break;
    itinerary->length -= before;
    undone += before;
  }
  double step =
      itinerary->points.count ? norm(subtract(point, itinerary->points.items[itinerary->points.count - 1])) : 0;
  if (itinerary->points.count && step < SAME_POINT) return;
  itinerary->length += step;
  PUSH(&pen->router->error, itinerary->points, point);
}

static void line_to(Pen *pen, Vec3 point) { add_point(pen, point, false); }

static bool is_blending(const Pen *pen, double from, double to) {
  bool near_jump = dot(pen->jump, pen->jump) > 0 && pen->before + fabs(from - pen->leg->from) < pen->jump_fade;
  bool near_goal = dot(pen->goal_shift, pen->goal_shift) > 0 && pen->after + fabs(pen->leg->to - to) < pen->goal_fade;
  return pen->leg->progress[1] > 0 || near_jump || near_goal;
}

static void curve_to(Pen *pen, double from, Vec3 start, double to, Vec3 end, int depth) {
  double stops[4] = {from, mix(from, to, 1.0 / 3), mix(from, to, 2.0 / 3), to};
  if (depth == MAX_DEPTH || fabs(to - from) < 0.3) {
    line_to(pen, end);
    return;
  }
  Vec3 points[4] = {start, pen_point(pen, stops[1]), pen_point(pen, stops[2]), end}, chord = unit(subtract(end, start));
  double sag = greater(norm(cross(subtract(points[1], start), chord)), norm(cross(subtract(points[2], start), chord)));
  bool is_coarse = fabs(to - from) > 2 * BLEND_STEP && is_blending(pen, from, to);
  for (int i = 0; i < 3 && (sag > LINE_TOLERANCE || is_coarse); i++) {
    // A third of the length has a ninth of the sag.
    if (sag < 6 * LINE_TOLERANCE && !is_coarse) line_to(pen, points[i + 1]);
    else curve_to(pen, stops[i], points[i], stops[i + 1], points[i + 1], depth + 1);
  }
  line_to(pen, end);
}

// The slabs' ends are the first cuts, since a slab turns little.
static void draw_leg(Pen *pen) {
  const Map *map = pen->router->map;
  const Leg *leg = pen->leg;
  Range slabs = way_section(map, leg->way)->slabs;
  double s = leg->from, sign = way_sign(leg->way);
  Vec3 point = pen_point(pen, s);
  line_to(pen, point);
  for (uint32_t i = 0; i <= slabs.count; i++) {
    double next =
        i == slabs.count ? leg->to : map->slabs.items[sign > 0 ? slabs.first + i : range_end(slabs) - 1 - i].ends[0].s;
    if ((next - s) * sign <= 0 || (next - leg->to) * sign > 0) continue;
    Vec3 end = pen_point(pen, next);
    curve_to(pen, s, point, next, end, 0);
    s = next;
    point = end;
  }
}

static Vec3 end_point(const Map *map, const xodr_lane_place *end) {
  xodr_surface_point point = {0};
  xodr_lane_point(map, end->key, end->s, end->offset, &point);
  return point.position;
}

static void draw_line(Router *router, Itinerary *itinerary) {
  const Map *map = router->map;
  const Leg *first = router->legs.items, *last = first + router->legs.count - 1;
  Vec3 goal = end_point(map, &router->request.to);
  Pen pen = {router, itinerary, .jump_fade = 1};
  for (const Leg *leg = first; leg <= last; leg++) pen.after += fabs(leg->to - leg->from);
  pen.goal_fade = clamp(pen.after, SAME_POINT, BLEND_LENGTH);
  if (router->request.to.offset != 0) pen.goal_shift = subtract(goal, leg_point(map, last, last->to));
  line_to(&pen, end_point(map, &router->request.from));
  for (pen.leg = first; pen.leg <= last && !failed(&router->error); pen.leg++) {
    double span = fabs(pen.leg->to - pen.leg->from), length = itinerary->length;
    Vec3 here = itinerary->points.items[itinerary->points.count - 1];
    PUSH(&router->error, itinerary->milestones, (Milestone){length, here});
    pen.after = greater(pen.after - span, 0);
    if (span < SAME_POINT) continue;
    if (norm(subtract(here, pen_point(&pen, pen.leg->from))) > LINE_TOLERANCE) {
      pen.jump = (Vec3){0};
      pen.jump = subtract(here, pen_point(&pen, pen.leg->from));
      pen.jump_fade = lesser(pen.after + span, greater(FADE_RATIO * norm(pen.jump), BLEND_LENGTH));
      pen.before = 0;
    }
    draw_leg(&pen);
    pen.before += span;
    uint32_t samples = (uint32_t)clamp(span / 25, 1, 32);
    for (uint32_t i = 0; i < samples; i++) {
      itinerary->duration += (itinerary->length - length) / samples /
                             cruising_speed(router, pen.leg->way, mix(pen.leg->from, pen.leg->to, (i + 0.5) / samples));
    }
  }
  add_point(&pen, goal, true);
  // Even a route without length has two points.
  if (itinerary->points.count == 1) PUSH(&router->error, itinerary->points, goal);
}

void itinerary_build(Router *router, Itinerary *itinerary) {
  itinerary->steps.count = itinerary->points.count = itinerary->milestones.count = itinerary->manoeuvres.count = 0;
  itinerary->length = itinerary->duration = 0;
  FOR_RANGE(i, SINCE(router->legs, 0)) add_steps(router, itinerary, &router->legs.items[i]);
  draw_line(router, itinerary);
}
