#include "sim/follower/waypoints.h"

#include <string.h>

#include "query/speeds.h"
#include "route/forks.h"
#include "sim/follower/lane_plan.h"
#include "traffic/idm.h"

// All of these are in metres.
#define LEAST_SIGHT 90.0 // It sees this much further than it needs to stop gently.
#define BLEND_LENGTH 10.0 // An offset at the start or the goal, or a gap between lanes, is closed over at least this.
#define MIN_JUMP 0.02 // A smaller gap between lanes is ignored.
#define MIN_STEP 0.01 // Waypoints that are closer have no direction.
#define MAX_RISE 2.5 // A lane under a bare line is at most this far above or below the last waypoint.

#define BLEND_SECONDS 2.0 // At speed, the offset at the start is closed in this time.
#define JUMP_RATIO 5.0 // A gap is closed over this many times its size.
#define BEND_ACCELERATION 2.0 // It takes bends at this many m/s² sideways,
#define CRAWL 1.5 // but none at fewer m/s than this.
#define SPAN_SECONDS 0.5 // A bend is measured over about this much of the way to each side, which evens out kinks.
// These are numbers of waypoints.
enum { SHORTEST_SPAN = 2, LONGEST_SPAN = 16, DROPPED_AT_ONCE = 16, SEARCHED = 8 };

static double ease(double share) {
  share = clamp(share, 0, 1);
  return share * share * (3 - 2 * share);
}

static double share_left(const Fade *fade, double station) {
  return station >= fade->to ? 0 : 1 - ease((station - fade->from) / (fade->to - fade->from));
}

// ---- Where a waypoint lies. Both functions note in the pen when they have given the last.

static Waypoint point_on_lanes(Simulation *sim) {
  const Map *map = sim->map;
  Follower *follower = &sim->follower;
  WaypointPen *pen = &follower->state.pen;
  const LanePiece *piece = &follower->pieces.items[pen->index];
  for (; pen->index + 1 < follower->pieces.count && piece->end < pen->station; pen->index++, piece++) {
    Vec3 jump = subtract(way_point(map, piece->way, piece->to), way_point(map, piece[1].way, piece[1].from));
    if (norm(jump) < MIN_JUMP) continue;
    jump = moved(jump, pen->jump.offset, share_left(&pen->jump, piece->end));
    pen->jump = (Fade){jump, piece->end, piece->end + greater(JUMP_RATIO * norm(jump), BLEND_LENGTH)};
  }
  double end = end_of_pieces(follower), s = s_on_piece(piece, pen->station);
  Vec3 point = moved(way_point(map, piece->way, s), pen->jump.offset, share_left(&pen->jump, pen->station));
  if (pen->station < pen->aside.to) {
    Vec2 aside = rotate2((Vec2){0, pen->aside.offset.y}, direction_of(way_heading(map, piece->way, s)));
    point = moved(point, (Vec3){aside.x, aside.y, pen->aside.offset.z}, share_left(&pen->aside, pen->station));
  }
  if (!follower->state.lanes_to_go && pen->station > end - BLEND_LENGTH) {
    const LanePiece *last = &follower->pieces.items[follower->pieces.count - 1];
    Vec3 to_goal = subtract(follower->line.items[follower->line.count - 1], way_point(map, last->way, last->to));
    point = moved(point, to_goal, ease(1 - (end - pen->station) / clamp(end, MIN_STEP, BLEND_LENGTH)));
  }
  pen->has_ended = pen->station >= end;
  Waypoint waypoint = {point, .way = piece->way};
  waypoint.limit = (float)way_speed_limit(map, piece->way, s, XODR_VEHICLE_PASSENGER_CAR).max;
  return waypoint;
}

// A bare line's heights may be made up, so the waypoints take those of the lanes.
static Waypoint point_on_line(Simulation *sim) {
  const Map *map = sim->map;
  Follower *follower = &sim->follower;
  WaypointPen *pen = &follower->state.pen;
  const Vec3 *from = &follower->line.items[pen->index];
  for (; pen->index + 2 < follower->line.count && pen->segment_start + plan_distance(*from, from[1]) < pen->station;
       pen->index++, from++)
    pen->segment_start += plan_distance(*from, from[1]);
  double share = (pen->station - pen->segment_start) / greater(plan_distance(*from, from[1]), MIN_STEP);
  pen->has_ended = !(share < 1) && pen->index + 2 == follower->line.count;
  Waypoint waypoint = {between(*from, from[1], clamp(share, 0, 1)), .limit = NAN, .way = NONE};
  const Waypoint *before = follower->waypoints.count ? &follower->waypoints.items[follower->waypoints.count - 1] : NULL;
  Vec3 *at = &waypoint.position;
  xodr_query pose = {at->x, at->y, before ? before->position.z : sim->footprint.centre.z,
                     atan2(from[1].y - from->y, from[1].x - from->x)};
  xodr_match match = {0};
  at->z = pose.z;
  if (!find_ego_lane(map, NULL, &pen->trail, pose, 1, MAX_RISE, &match)) return waypoint;
  at->z = match.position.z;
  waypoint.way = pen->trail.way;
  waypoint.limit = (float)way_speed_limit(map, usual_way(map, match.key), match.s, XODR_VEHICLE_PASSENGER_CAR).max;
  waypoint.enters_lane = before && before->way != waypoint.way &&
                         (before->way == NONE || way_section(map, before->way) == way_section(map, waypoint.way));
  return waypoint;
}

// ---- What is there

static void note_stop_lines(Simulation *sim, const Waypoint *from, const Waypoint *to) {
  const StopLines *all = traffic_stop_lines(sim->traffic);
  RTreeSearch search;
  rtree_search(&search, &all->tree, (Vec2){to->position.x, to->position.y}, to->along - from->along);
  for (uint32_t i = rtree_next(&search); i != NONE; i = rtree_next(&search)) {
    double share = stop_line_crossing(&all->lines.items[i], from->position, to->position);
    if (!isnan(share) && all->lines.items[i].users & USER_SET(PASSENGER_CAR))
      PUSH(&sim->error, sim->follower.lines, (LineAhead){mix(from->along, to->along, share), i, to->way});
  }
}

static bool meets_solid(Simulation *sim, Vec3 from, Vec3 to) {
  SensorMemory *memory = sim->sensors;
  Footprint body = {to, xodr_vec2_unit((Vec2){to.x - from.x, to.y - from.y}), sim->footprint.half_length,
                    sim->footprint.half_width};
  find_solids(sim->map, &sim->error, &memory->solids, to, body.half_length + body.half_width, &memory->near);
  FOR_RANGE(i, SINCE(memory->near, 0)) {
    if (touches_solid(&body, &memory->near.items[i])) return true;
  }
  return false;
}

static void add_waypoint(Simulation *sim) {
  Follower *follower = &sim->follower;
  Waypoint next = follower->pieces.count ? point_on_lanes(sim) : point_on_line(sim);
  const Waypoint *before = follower->waypoints.count ? &follower->waypoints.items[follower->waypoints.count - 1] : NULL;
  follower->state.pen.station++;
  next.along = before ? before->along + plan_distance(before->position, next.position) : follower->state.along;
  next.is_in_junction = next.way != NONE && is_in_junction(sim->map, next.way);
  // Files often state no limit within a junction.
  if (!(next.limit > 0)) next.limit = before && next.is_in_junction ? before->limit : (float)USUAL_LIMIT;
  next.speed = next.limit = (float)lesser(next.limit, TOP_SPEED);
  if (before && next.along - before->along > MIN_STEP) {
    note_stop_lines(sim, before, &next);
    next.is_blocked = meets_solid(sim, before->position, next.position);
  }
  PUSH(&sim->error, follower->waypoints, next);
}

static double speed_in_bend(const Follower *follower, uint32_t index) {
  double speed = INFINITY;
  uint32_t count = follower->waypoints.count;
  for (uint32_t span = SHORTEST_SPAN; span <= LONGEST_SPAN && 2 * span < count; span *= 2) {
    const Waypoint *middle = &follower->waypoints.items[(uint32_t)clamp(index, span, count - 1 - span)];
    Vec3 in = subtract(middle->position, (middle - span)->position);
    Vec3 out = subtract(middle[span].position, middle->position);
    double turn = fabs(atan2(in.x * out.y - in.y * out.x, in.x * out.x + in.y * out.y));
    speed = turn > 0 ? sqrt(BEND_ACCELERATION * (middle[span].along - (middle - span)->along) / 2 / turn) : INFINITY;
    if (speed * SPAN_SECONDS < 2 * span || isinf(speed)) break;
  }
  return greater(speed, CRAWL);
}

static void drop_passed(Follower *follower) {
  FollowerState *state = &follower->state;
  if (state->nearest < LONGEST_SPAN + DROPPED_AT_ONCE || state->measured < DROPPED_AT_ONCE) return;
  Waypoint *items = follower->waypoints.items;
  follower->waypoints.count -= DROPPED_AT_ONCE;
  memmove(items, items + DROPPED_AT_ONCE, follower->waypoints.count * sizeof *items);
  state->nearest -= DROPPED_AT_ONCE;
  state->measured -= DROPPED_AT_ONCE;
  state->first_station += DROPPED_AT_ONCE;
  uint32_t kept = 0;
  FOR_RANGE(i, SINCE(follower->lines, 0)) {
    if (follower->lines.items[i].along >= items->along) follower->lines.items[kept++] = follower->lines.items[i];
  }
  follower->lines.count = kept;
}

void lay_waypoints(Simulation *sim) {
  Follower *follower = &sim->follower;
  FollowerState *state = &follower->state;
  drop_passed(follower);
  double sight = lesser(LEAST_SIGHT + sim->motion.speed * sim->motion.speed / (2 * GENTLE_BRAKING), MAX_SIGHT);
  while (!state->pen.has_ended && follower->waypoints.count < state->nearest + (uint32_t)sight && !failed(&sim->error))
    add_waypoint(sim);
  for (; state->measured + (state->pen.has_ended ? 0 : LONGEST_SPAN) < follower->waypoints.count; state->measured++) {
    Waypoint *waypoint = &follower->waypoints.items[state->measured];
    waypoint->speed = (float)lesser(waypoint->limit, speed_in_bend(follower, state->measured));
  }
}

// ---- The ego's place

// Puts the pen abreast of the ego, on the first segment that the ego has not passed.
static void start_on_line(Simulation *sim) {
  Follower *follower = &sim->follower;
  WaypointPen *pen = &follower->state.pen;
  for (;; pen->index++) {
    const Vec3 *from = &follower->line.items[pen->index];
    Vec3 chord = subtract(from[1], *from), away = subtract(sim->footprint.centre, *from);
    double length = greater(norm2(chord.x, chord.y), MIN_STEP), along = (away.x * chord.x + away.y * chord.y) / length;
    pen->segment_start = -greater(along, 0);
    if (along < length || pen->index + 2 == follower->line.count) return;
  }
}

static void start_on_lanes(Simulation *sim, double change_length) {
  const LanePiece *piece = sim->follower.pieces.items;
  Footprint middle = {way_point(sim->map, piece->way, piece->from),
                      direction_of(way_heading(sim->map, piece->way, piece->from))};
  Vec3 offset = {0, point_seen_from(&middle, sim->footprint.centre).y, sim->footprint.centre.z - middle.centre.z};
  double length = change_length > 0 ? change_length : greater(BLEND_LENGTH, BLEND_SECONDS * sim->motion.speed);
  sim->follower.state.pen.aside = (Fade){offset, 0, length};
}

void restart_waypoints(Simulation *sim, double change_length) {
  Follower *follower = &sim->follower;
  FollowerState *state = &follower->state;
  follower->waypoints.count = follower->lines.count = state->nearest = state->measured = 0;
  state->first_station = 0;
  state->changing_until = change_length;
  state->pen = (WaypointPen){.trail = sim->lane_trail};
  if (follower->pieces.count) start_on_lanes(sim, change_length);
  else start_on_line(sim);
  lay_waypoints(sim);
}

Vec2 waypoint_direction(const Follower *follower, uint32_t index) {
  const Waypoint *items = follower->waypoints.items;
  Vec3 chord =
      subtract(items[index + (index + 1 < follower->waypoints.count)].position, items[index - (index > 0)].position);
  double length = norm2(chord.x, chord.y);
  return length > 0 ? (Vec2){chord.x / length, chord.y / length} : (Vec2){1, 0};
}

// It looks past a few waypoints that are further away, since the ego cuts a sharp corner.
void find_own_waypoint(Simulation *sim) {
  Follower *follower = &sim->follower;
  FollowerState *state = &follower->state;
  const Waypoint *items = follower->waypoints.items;
  Vec3 ego = sim->footprint.centre;
  double least = plan_distance(items[state->nearest].position, ego);
  for (uint32_t i = state->nearest + 1; i < follower->waypoints.count && i <= state->nearest + SEARCHED; i++) {
    double gap = plan_distance(items[i].position, ego);
    if (gap >= least) continue;
    least = gap;
    state->nearest = i;
  }
  Footprint frame = {items[state->nearest].position, waypoint_direction(follower, state->nearest)};
  state->along = items[state->nearest].along + point_seen_from(&frame, ego).x;
}
