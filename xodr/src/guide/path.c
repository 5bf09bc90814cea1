#include "guide/path.h"

#include "query/points.h"
#include "route/permissions.h"
#include "route/roundabout_exits.h"

// All of these are in metres.
#define MAX_LENGTH 1e5 // Without a route, a path may go round for ever.
#define MARGIN 60.0 // The path goes on this far, so that what begins within its length is seen whole.
#define LONG_CHANGE 15.0 // These are half the lengths of the router's two kinds of lane change.
#define SHORT_CHANGE 5.0
#define MAX_OVERLAP 10.0 // Of two lanes that overlap at their ends, at most this much is left out.
// On a roundabout, the probable exit is the first that leads no more than this many radians short of straight on.
#define STRAIGHT_ENOUGH 0.8
// Lanes without length may form a loop, which this many in a row are taken for.
enum { MAX_SLIVERS = 256 };

bool piece_holds(const Piece *piece, double s) {
  return within(s, lesser(piece->from, piece->to), greater(piece->from, piece->to));
}

static Piece *last_piece(Guide *guide) { return &guide->path.items[guide->path.count - 1]; }

static void end_piece(Guide *guide, Piece *piece, double to) {
  piece->to = to;
  piece->end = greater(piece_u(guide, piece, to), piece > guide->path.items ? piece[-1].end : 0);
}

// Most pieces run from end to end of their ways, and those two points are known already.
static Vec3 point_of(Guide *guide, Way way, double s) {
  Range line = way_line(guide, way);
  bool is_entry = s == way_entry(guide->map, way);
  if (!line.count || (!is_entry && s != way_exit(guide->map, way))) return way_point(guide->map, way, s);
  return guide->lines.points.items[is_entry ? line.first : range_end(line) - 1];
}

// Linked lanes may lie apart or overlap, so the new piece starts as far ahead of the last as it really does.
static bool add_piece(Guide *guide, Piece piece) {
  const Map *map = guide->map;
  if (guide->path.count) {
    const Piece *last = last_piece(guide);
    Vec3 gap = subtract(point_of(guide, piece.way, piece.from), point_of(guide, last->way, last->to));
    piece.start = piece_u(guide, last, last->to);
    if (piece.change == 0 && norm(gap) > S_TOLERANCE) {
      Vec2 ahead = direction_of(way_heading(map, last->way, last->to));
      piece.start += clamp(gap.x * ahead.x + gap.y * ahead.y, -lesser(MAX_OVERLAP, piece.start - last->start), MARGIN);
    }
  }
  piece.origin = piece.start - way_along(guide, piece.way, piece.from);
  PUSH(&guide->error, guide->path, piece);
  if (!failed(&guide->error)) end_piece(guide, last_piece(guide), piece.to);
  return !failed(&guide->error);
}

static bool is_long_enough(Guide *guide) {
  return last_piece(guide)->end > guide->here + guide->options.length + MARGIN;
}

// ---- Along a route

// Returns the index of the step that is nearest to the place, and sets `s` to the nearest s on it. A step on the same
// side of the same road comes before any other, since the route may come back along the other side.
static uint32_t nearest_step(Guide *guide, const xodr_route *route, Way way, xodr_lane_place from, double *s) {
  const Map *map = guide->map;
  xodr_surface_point point = {0};
  xodr_lane_point(map, from.key, from.s, from.offset, &point);
  uint32_t best = 0;
  double least = INFINITY;
  for (int pass = 0; pass < 2 && isinf(least); pass++) {
    for (uint32_t i = 0; i < route->step_count; i++) {
      const xodr_route_step *step = &route->steps[i];
      Way own = step_way(map, step);
      double low = lesser(step->s_start, step->s_end), high = greater(step->s_start, step->s_end), at = from.s;
      if (!pass && !((are_abreast(map, own, way) || step->key == from.key) && within(at, low, high))) continue;
      uint32_t tries = pass ? (uint32_t)ceil((high - low) / MARGIN) + 1 : 1;
      for (uint32_t j = 0; j < tries; j++) {
        if (pass) at = road_coordinates(map, way_road(map, own), point.position, low + j * (high - low) / tries).x;
        at = clamp(at, low, high);
        double gap = norm(subtract(way_point(map, own, at), point.position));
        if (gap >= least - S_TOLERANCE) continue;
        least = gap;
        best = i;
        *s = at;
      }
    }
  }
  return best;
}

// A step ends half way through a lane change, and the change's manoeuvre stands where it begins.
static double change_before(const Map *map, const xodr_route *route, const xodr_route_step *step) {
  if (step == route->steps || step->key == step[-1].key ||
      way_road(map, step_way(map, step)) != way_road(map, step_way(map, step - 1)))
    return 0;
  FOR_DEPARTURES(passage, map, step_way(map, step - 1)) {
    if (way_key(passage->to) == step->key) return 0;
  }
  Vec3 middle = way_point(map, step_way(map, step - 1), step[-1].s_end);
  double nearest = INFINITY;
  for (uint32_t i = 0; i < route->manoeuvre_count; i++) {
    double away = norm(subtract(route->manoeuvres[i].position, middle));
    // The next change may begin just where this one ends, but in the other lane.
    if (route->manoeuvres[i].type == XODR_MANOEUVRE_CHANGE && fabs(away - LONG_CHANGE) < fabs(nearest - LONG_CHANGE))
      nearest = away;
    if (route->manoeuvres[i].type == XODR_MANOEUVRE_CHANGE && fabs(away - SHORT_CHANGE) < SHORT_CHANGE / 2)
      return SHORT_CHANGE;
  }
  return fabs(nearest - LONG_CHANGE) < LONG_CHANGE / 2 ? LONG_CHANGE : SHORT_CHANGE;
}

static void follow_steps(Guide *guide, const xodr_route *route, Way way, xodr_lane_place from) {
  double s = route->steps->s_start, behind = 0;
  uint32_t nearest = nearest_step(guide, route, way, from, &s), first = nearest;
  for (behind = fabs(s - route->steps[first].s_start); first && behind < MARGIN; first--)
    behind += fabs(route->steps[first - 1].s_end - route->steps[first - 1].s_start);
  for (uint32_t i = first; i < route->step_count && (i <= nearest || !is_long_enough(guide)); i++) {
    const xodr_route_step *step = &route->steps[i];
    double change = i > first ? change_before(guide->map, route, step) : 0;
    if (!add_piece(guide, (Piece){step_way(guide->map, step), step->s_start, step->s_end, .change = change, .step = i}))
      return;
    if (i == nearest) guide->here = greater(piece_u(guide, last_piece(guide), s), 0);
  }
}

// ---- Along the most probable path

static bool is_open(const Guide *guide, Way way, double s) {
  return lane_is_open(guide->map, way_lane(guide->map, way), guide->options.vehicle, s, s);
}

// Returns the branch at the way's end that a driver most likely takes, or NULL. `entered` is the heading with which
// they came onto the roundabout that they are on, or NaN.
static const Branch *likeliest_branch(Guide *guide, Way way, double entered) {
  // These are the costs of what drivers avoid, in radians of turning. The gap's is for each metre.
  static const double CLOSED = 100, DEAD_END = 10, WRONG_EXIT = 8, OFF_THE_MAIN_ROAD = 1, GAP = 0.2;
  const Map *map = guide->map;
  const Branch *best = NULL;
  double least = INFINITY;
  Range branches = way_branches(guide, way);
  FOR_RANGE(i, branches) {
    const Branch *branch = &guide->branches.items[i];
    if (branch->passage.from_s != way_exit(map, way)) continue;
    double cost = fabs(branch->turn) + OFF_THE_MAIN_ROAD * (branch->direction != XODR_ARROW_STRAIGHT) +
                  GAP * branch->gap + DEAD_END * is_in_junction(map, branch->out) +
                  CLOSED * !is_open(guide, branch->passage.to, branch->passage.to_s);
    if (map->roundabouts.count && way_roundabout(map, branch->passage.to) != NONE &&
        way_roundabout(map, branch->out) == NONE) {
      double turn = wrap_angle(way_heading(map, branch->out, way_entry(map, branch->out)) - entered);
      bool is_early = turn * (way_road(map, way)->is_left_hand ? -1 : 1) < -STRAIGHT_ENOUGH;
      cost += is_early ? WRONG_EXIT : -WRONG_EXIT;
    }
    if (cost >= least) continue;
    least = cost;
    best = branch;
  }
  return best;
}

// Where a lane ends beside one that goes on, the path changes to that.
static bool merge_aside(Guide *guide) {
  const Map *map = guide->map;
  Piece *last = last_piece(guide);
  for (int side = LEFT; side >= RIGHT; side--) {
    Way beside = way_beside(map, last->way, side);
    if (beside == NONE || !is_open(guide, beside, last->to) || !likeliest_branch(guide, beside, NAN)) continue;
    double exit = last->to, half = lesser(last->end / 2, LONG_CHANGE);
    double s = exit - way_sign(beside) * lesser(half, fabs(exit - last->from));
    end_piece(guide, last, s);
    // With no room left, the line still starts in its own lane, and closes the gap afterwards.
    return add_piece(guide, (Piece){beside, s, exit, .change = half < SHORT_CHANGE ? 0 : half});
  }
  return false;
}

static void follow_likeliest(Guide *guide, Way way, double s) {
  const Map *map = guide->map;
  double entered = NAN;
  bool goes_on = add_piece(guide, (Piece){way, s, way_exit(map, way)});
  for (uint32_t slivers = 0; goes_on && slivers < MAX_SLIVERS && !is_long_enough(guide);) {
    Piece last = *last_piece(guide);
    if (map->roundabouts.count && way_roundabout(map, last.way) == NONE) entered = way_heading(map, last.way, last.to);
    const Branch *branch = likeliest_branch(guide, last.way, entered);
    goes_on =
        branch ? add_piece(guide, (Piece){branch->passage.to, branch->passage.to_s, way_exit(map, branch->passage.to)})
               : merge_aside(guide);
    slivers = last_piece(guide)->end - last.end < LINE_STEP / 10 ? slivers + 1 : 0;
  }
}

bool lay_path(Guide *guide, xodr_lane_place from, const xodr_route *route, xodr_horizon_options options) {
  const Map *map = guide->map;
  xodr_error *error = &guide->error;
  if (!guide_begin(guide, route) || !require_place(map, error, &from) || !require_vehicle(error, options.vehicle) ||
      !require(error, !route || route->step_count, "The route has no steps.") ||
      !require(error, options.length >= 0 && (route || options.length <= MAX_LENGTH),
               "The length must be at least 0 and, without a route, at most 100 km."))
    return false;
  guide->options = options;
  guide->path.count = 0;
  guide->here = 0;
  Way way = usual_way(map, from.key);
  if (!way_lane(map, way)->direction) way += options.direction < 0;
  if (route) follow_steps(guide, route, way, from);
  else follow_likeliest(guide, way, clamp(from.s, way_section(map, way)->s, way_section(map, way)->end));
  return !failed(error);
}
