// The pieces' lines are sampled at even steps, with the jumps between them eased out. Kinks are then rounded, and the
// result is sampled again, at even steps of its true length.
#include "guide/frame.h"

// These are in metres.
#define GAP_FADE 10.0 // A gap between linked lanes is closed over this length, or over three times its own.
#define MAX_ROUNDING 6.0 // A kink is rounded over at most this length to either side,
#define ROUNDING_CUT 0.05 // and by no more than cuts this far inside it.
#define LEAST_JUMP 1e-5
// A point is a kink if it turns by this many radians more than those around it.
#define LEAST_KINK 2e-3
// The line is continued by a few points beyond each end, which lets its curvature hold up to there.
enum { BEND_REACH = 3, EXTRA_POINTS = BEND_REACH + 1, MAX_POINTS = 1 << 24 };

// Interpolates a line of four points or more by cubics. `cursor` is an index at or near the place, and moves there.
__attribute__((always_inline)) static inline Vec3 point_along(const Line *all, Range line, double along,
                                                              uint32_t *cursor) {
  const double *alongs = all->alongs.items + line.first;
  uint32_t at = *cursor;
  while (at + 2 < line.count && alongs[at + 1] < along) at++;
  while (at && alongs[at] > along) at--;
  *cursor = at;
  uint32_t first = at + 2 < line.count ? at - (at > 0) : at - 2;
  double x = clamp((along - alongs[at]) / (alongs[at + 1] - alongs[at]), 0, 1) + (at - first);
  const Vec3 *p = all->points.items + line.first + first;
  Vec3 point = moved(p[0], subtract(p[1], p[0]), x * (x - 2) * (x - 3) / 2);
  point = moved(point, subtract(p[2], p[0]), x * (x - 1) * (3 - x) / 2);
  return moved(point, subtract(p[3], p[0]), x * (x - 1) * (x - 2) * (1.0 / 6));
}

static uint32_t cursor_near(const Guide *guide, const Piece *piece, double u) {
  Range line = guide->ways[piece->way].line;
  double share = (u - piece->origin) / guide->lines.alongs.items[range_end(line) - 1];
  return (uint32_t)clamp(share * line.count, 0, line.count - 2);
}

// Beyond its way, a piece goes straight on.
static Vec3 piece_point(const Guide *guide, const Piece *piece, double u, uint32_t *cursor) {
  Range line = guide->ways[piece->way].line;
  double along = u - piece->origin, excess = along - clamp(along, 0, guide->lines.alongs.items[range_end(line) - 1]);
  Vec3 point = point_along(&guide->lines, line, along, cursor);
  if (fabs(excess) < LEAST_JUMP) return point;
  Vec2 ahead = direction_of(way_heading(guide->map, piece->way, way_entry(guide->map, piece->way ^ (excess > 0))));
  return moved(point, (Vec3){ahead.x, ahead.y, 0}, excess);
}

static Vec3 left_of(Vec3 ahead) { return unit((Vec3){-ahead.y, ahead.x, 0}); }

static Vec3 piece_left(const Guide *guide, const Piece *piece, double u, uint32_t cursor) {
  return left_of(
      subtract(piece_point(guide, piece, u + LINE_STEP, &cursor), piece_point(guide, piece, u - LINE_STEP, &cursor)));
}

static double ease(double share) { return share * share * (3 - 2 * share); }

// Notes how the draft must move so that it does not jump where the piece begins. A lane change moves it sideways, which
// is noted in its `alongs` for now. Anything else moves it by one vector, which is noted in its points.
static void ease_jump(Guide *guide, const Piece *piece) {
  double u = piece[-1].end, half = piece->change, sideways = 0;
  uint32_t cursors[2] = {cursor_near(guide, piece - 1, u), cursor_near(guide, piece, u)};
  Vec3 jump = subtract(piece_point(guide, piece - 1, u, &cursors[0]), piece_point(guide, piece, u, &cursors[1]));
  if (norm(jump) < LEAST_JUMP) return;
  if (half > 0) {
    Vec3 left = piece_left(guide, piece, u, cursors[1]);
    sideways = dot(jump, left);
    jump = moved(jump, left, -sideways);
  }
  double from = u - half, to = u + (half > 0 ? half : greater(3 * norm(jump), GAP_FADE));
  for (uint32_t i = (uint32_t)greater(from / guide->draft_step, 0); i < guide->draft.points.count; i++) {
    double at = i * guide->draft_step, share = (at > u) - ease(clamp((at - from) / (to - from), 0, 1));
    if (at >= to) break;
    guide->draft.points.items[i] = moved(guide->draft.points.items[i], jump, share);
    guide->draft.alongs.items[i] += share * sideways;
  }
}

static void sample_pieces(Guide *guide) {
  const Piece *piece = guide->path.items, *last = piece + guide->path.count - 1;
  Vec3 *points = guide->draft.points.items;
  double *sideways = guide->draft.alongs.items;
  for (uint32_t i = 0; i < guide->draft.points.count; i++) {
    points[i] = (Vec3){0};
    sideways[i] = 0;
  }
  for (const Piece *next = piece + 1; next <= last; next++) ease_jump(guide, next);
  uint32_t cursor = cursor_near(guide, piece, 0);
  for (uint32_t i = 0; i < guide->draft.points.count; i++) {
    double u = i * guide->draft_step;
    while (piece < last && u > piece->end) cursor = cursor_near(guide, ++piece, u);
    points[i] = add(points[i], piece_point(guide, piece, u, &cursor));
    if (sideways[i] != 0) points[i] = moved(points[i], piece_left(guide, piece, u, cursor), sideways[i]);
  }
}

static double median_of_five(const double *values) {
  double low = greater(lesser(values[-2], values[-1]), lesser(values[1], values[2]));
  double high = lesser(greater(values[-2], values[-1]), greater(values[1], values[2]));
  return clamp(values[0], lesser(low, high), greater(low, high));
}

// A bend turns at many points in a row, and a kink at one or two. So what a point turns by beyond the median around it
// is a kink, and is spread over its neighbours. That happens once in plan, and once in height.
static void round_kinks(Guide *guide, bool is_upright) {
  Vec3 *points = guide->draft.points.items;
  double *turns = guide->draft.alongs.items, step = guide->draft_step;
  uint32_t count = guide->draft.points.count;
  double scale = 1 / (is_upright ? step : step * step);
  for (uint32_t i = 1; i + 1 < count; i++) {
    Vec3 before = subtract(points[i], points[i - 1]), after = subtract(points[i + 1], points[i]);
    turns[i] = scale * (is_upright ? after.z - before.z : before.x * after.y - before.y * after.x);
  }
  for (uint32_t i = 3; i + 3 < count; i++) {
    if (fabs(turns[i] - turns[i - 1]) + fabs(turns[i] - turns[i + 1]) < LEAST_KINK) continue;
    double kink = turns[i] - median_of_five(turns + i);
    if (fabs(kink) < LEAST_KINK || fabs(kink) > 1) continue;
    // The line's start stays where it is.
    int reach = (int)lesser(lesser(6 * ROUNDING_CUT / fabs(kink), MAX_ROUNDING) / step, lesser(i, count - 1 - i));
    Vec3 inwards = is_upright ? (Vec3){0, 0, 1} : left_of(subtract(points[i + 1], points[i - 1]));
    for (int j = 1 - reach; j < reach; j++) {
      double share = 1 - fabs((double)j) / reach;
      points[i + j] = moved(points[i + j], inwards, kink * reach * step * share * share * share / 6);
    }
  }
}

// An arc is longer than its chord, by a share that follows from how much the chords turn.
static void measure_draft(Guide *guide) {
  const Vec3 *points = guide->draft.points.items;
  double *alongs = guide->draft.alongs.items, scale = 1 / (24 * guide->draft_step * guide->draft_step);
  Vec3 before = subtract(points[1], points[0]);
  alongs[0] = 0;
  for (uint32_t i = 1; i < guide->draft.points.count; i++) {
    Vec3 chord = subtract(points[i], points[i - 1]), bend = subtract(chord, before);
    alongs[i] = alongs[i - 1] + norm(chord) * (1 + lesser(dot(bend, bend) * scale, 0.1));
    before = chord;
  }
}

static double true_along(const Guide *guide, double u) {
  double place = u / guide->draft_step;
  uint32_t index = (uint32_t)clamp(place, 0, guide->draft.alongs.count - 2);
  return mix(guide->draft.alongs.items[index], guide->draft.alongs.items[index + 1], place - index);
}

double distance_at(const Guide *guide, double u) { return true_along(guide, u) - true_along(guide, guide->here); }

// Returns the point before `first` on the circle through the three.
static Vec3 point_before(Vec3 first, Vec3 second, Vec3 third) {
  Vec3 chord = subtract(second, first), next = subtract(third, second);
  return moved(add(first, next), chord, -2 * dot(chord, next) / greater(dot(chord, chord), LEAST_JUMP));
}

static void sample_frame(Guide *guide, uint32_t steps, double spacing) {
  double start = true_along(guide, guide->here);
  uint32_t cursor = (uint32_t)lesser(guide->here / guide->draft_step, guide->draft.points.count - 2);
  Vec3 *p = guide->frame.items;
  for (uint32_t i = 0; i <= steps; i++)
    p[EXTRA_POINTS + i] = point_along(&guide->draft, SINCE(guide->draft.points, 0), start + i * spacing, &cursor);
  for (Vec3 *first = p + EXTRA_POINTS, *last = first + steps; first > p; first--, last++) {
    first[-1] = point_before(first[0], first[1], first[2]);
    last[1] = point_before(last[0], last[-1], last[-2]);
  }
  // A B-spline runs inside its control points, so these are moved outwards by as much. The bend is measured over
  // several points for that, or the curvature would overshoot where an arc begins.
  for (uint32_t i = 0; i < steps + 3; i++) {
    Vec3 own = p[i + BEND_REACH], bend = add(subtract(p[i], own), subtract(p[i + 2 * BEND_REACH], own));
    p[i] = moved(own, bend, -1.0 / (6 * BEND_REACH * BEND_REACH));
  }
}

xodr_frenet build_frame(Guide *guide) {
  xodr_error *error = &guide->error;
  const Piece *last = &guide->path.items[guide->path.count - 1];
  // Even a horizon without length has a direction.
  double end =
      greater(lesser(last->end, guide->here + 1.1 * guide->options.length + 4 * GAP_FADE), guide->here + 2 * LINE_STEP);
  if (!(end / LINE_STEP < MAX_POINTS)) fail_out_of_memory(error);
  uint32_t count = failed(error) ? 0 : (uint32_t)greater(ceil(end / LINE_STEP), 3) + 1;
  guide->draft.points.count = guide->draft.alongs.count = guide->frame.count = 0;
  if (!count || !RESERVE(error, guide->draft.points, count) || !RESERVE(error, guide->draft.alongs, count))
    return (xodr_frenet){0};
  guide->draft.points.count = guide->draft.alongs.count = count;
  guide->draft_step = end / (count - 1);
  sample_pieces(guide);
  round_kinks(guide, false);
  round_kinks(guide, true);
  measure_draft(guide);
  guide->length = clamp(distance_at(guide, lesser(last->end, end)), 0, guide->options.length);
  double span = greater(guide->length, LINE_STEP);
  uint32_t steps = (uint32_t)clamp(ceil(span / LINE_STEP), 3, MAX_POINTS);
  if (!RESERVE(error, guide->frame, steps + 1 + 2 * EXTRA_POINTS)) return (xodr_frenet){0};
  sample_frame(guide, steps, span / steps);
  guide->frame.count = steps + 3;
  return (xodr_frenet){guide->frame.items, guide->frame.count, span / steps};
}
