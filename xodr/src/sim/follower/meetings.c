#include "sim/follower/meetings.h"

#include "sim/actors.h"
#include "sim/follower/lane_change.h"
#include "sim/follower/leaders.h"
#include "sim/score/precedence.h"

// All of these are in seconds.
#define FORESIGHT 9.0 // It looks this far along the others' ways where roads meet,
#define PLAIN_FORESIGHT 3.0 // and this far elsewhere.
#define YIELDING_LEAD 2.5 // It must be through this long before someone to whom it gives way,
#define PRESSED_LEAD 1.7 // or this long if it could wait only by braking hard,
#define LEAST_LEAD 0.7 // and this long before anyone else.
#define PATIENCE 20.0 // After giving way for this long, it takes a gap that makes traffic slow down.
#define LAG 0.8 // It comes no sooner than this after the other has gone.
// All of these are in metres.
#define LEAST_REACH 45.0 // It looks this much further along its own way than it needs to stop,
#define LEAST_OTHER_REACH 25.0 // and this much further along another's than that will come.
#define MEETING_GAP 1.5 // It waits this far before the other's way.
#define PASSING_ROOM 0.25 // It keeps this much further from someone who moves than from someone who stands.
#define DEEP_INSIDE 35.0 // For a meeting further into a junction than this, it does not wait at the entry.
#define PAST_LIGHT 2.0 // To turn across oncoming traffic, it waits with its front this far beyond the light's line.
#define IN_LINE 0.7 // One whose way has come this near to the middle of the ego's, and runs along that, has joined.

#define PARALLEL 0.97 // Two ways run along each other if the cosine of their angle is above this.
#define SURE_ACCELERATION 1.3 // The ego reckons with this many m/s² for itself, and with IDM's for traffic.
#define UNDER_WAY 4.5 // Above this many m/s, the ego has got away from where it waited.
#define STARTING 0.3 // A standing vehicle that speeds up by this many m/s² is setting off.
// These are numbers of waypoints, or of the other's poses.
enum { MAX_OTHER_WAY = 160, NEAR_MEETING = 10, NEAR_CHANGE = 25, GUESSED = 24 };

typedef struct {
  Footprint boxes[MAX_OTHER_WAY]; // There is one for each metre.
  int count;
  double cleared; // It will stop after this many metres, unless it is let into a junction.
} OtherWay;

// The other's boxes from `arrives` to `leaves` touch the ego's from `first` to `last`.
typedef struct {
  int first, last, arrives, leaves;
  int joined_at; // If the other stays in the ego's way, it is in line with this box as it `leaves`. Else this is -1.
} Meeting;

static void predict_way(const Simulation *sim, const RoadUser *user, double metres, OtherWay *way) {
  way->count = (int)lesser(metres, MAX_OTHER_WAY);
  way->cleared = INFINITY;
  if (user->vehicle != NONE) {
    way->count = (int)traffic_way_ahead(sim->traffic, user->vehicle, way->boxes, (uint32_t)way->count, &way->cleared);
    return;
  }
  const Actor *found = actor_with_id(sim, user->id);
  Actor actor = found ? *found : (Actor){0};
  Vec2 ahead = xodr_vec2_unit(user->velocity);
  for (int i = 0; i < way->count; i++) {
    way->boxes[i] = user->box;
    way->boxes[i].centre = moved(user->box.centre, (Vec3){ahead.x, ahead.y}, i);
    if (!actor.given.lane.key) continue;
    way->boxes[i].centre = actor.given.position;
    way->boxes[i].direction = direction_of(actor.given.heading);
    if (actor.given.speed != 0) move_along_lane(sim->map, &actor, 1 / fabs(actor.given.speed));
  }
}

static bool find_meeting(const Outlook *outlook, int reach, const OtherWay *way, Meeting *meeting) {
  *meeting = (Meeting){.arrives = -1, .joined_at = -1};
  for (int j = 0; j < way->count; j++) {
    Footprint box = way->boxes[j];
    box.half_width += PASSING_ROOM;
    Touch touch = find_touch(outlook, reach, &box);
    if (touch.first < 0 && meeting->arrives >= 0) break;
    if (touch.first < 0) {
      j += (int)touch.clearance;
      continue;
    }
    if (meeting->arrives < 0) *meeting = (Meeting){touch.first, touch.last, j, j, -1};
    meeting->first = touch.first < meeting->first ? touch.first : meeting->first;
    meeting->last = touch.last > meeting->last ? touch.last : meeting->last;
    meeting->leaves = j;
    const Footprint *own = &outlook->boxes[(touch.first + touch.last) / 2];
    if (xodr_vec2_dot(own->direction, box.direction) > PARALLEL && fabs(point_seen_from(own, box.centre).y) < IN_LINE) {
      meeting->joined_at = touch.first;
      break;
    }
  }
  return meeting->arrives >= 0;
}

static bool enters_lane_near(const Outlook *outlook, const Meeting *meeting) {
  for (int i = meeting->first; i < outlook->count && i < meeting->first + NEAR_CHANGE; i++) {
    if (outlook->points[i].enters_lane) return true;
  }
  return false;
}

// Asks for each road that the ego takes around the meeting, since it may touch the other before or after a junction.
static Precedence precedence_at(Simulation *sim, const Outlook *outlook, const Meeting *meeting, const OtherWay *way) {
  if (!outlook->points[meeting->first].is_in_junction && enters_lane_near(outlook, meeting))
    return (Precedence){XODR_CAUSE_CUT_IN, true};
  int end = (meeting->arrives + meeting->leaves) / 2 + 1;
  int start = (int)greater(meeting->arrives - GUESSED, 0);
  Way own[2 * NEAR_MEETING];
  uint32_t count = 0;
  for (int i = (int)greater(meeting->first - NEAR_MEETING, 0); i < outlook->count && i < meeting->first + NEAR_MEETING;
       i++) {
    Way next = outlook->points[i].way;
    if (next != NONE && (!count || way_road(sim->map, next) != way_road(sim->map, own[count - 1]))) own[count++] = next;
  }
  return foresee_precedence(sim, own, count, way->boxes + start, (uint32_t)(end - start));
}

static double lowest_speed(const Outlook *outlook, int first, int last) {
  double speed = INFINITY;
  for (int i = first; i <= last; i++) speed = lesser(speed, outlook->points[i].speed);
  return speed;
}

// Returns by how many seconds the ego would be through before the other comes.
static double lead_over(const Outlook *outlook, const Meeting *meeting, const RoadUser *user) {
  double speed = xodr_vec2_length(user->velocity), top = lowest_speed(outlook, meeting->first, meeting->last);
  double other_top = user->vehicle == NONE ? speed : greater(speed, outlook->points[meeting->first].limit);
  if (meeting->joined_at < 0)
    return seconds_for(meeting->arrives - 1, speed, IDM_ACCELERATION, other_top) -
           seconds_for(metres_to(outlook, meeting->last) + 1, outlook->speed, SURE_ACCELERATION, top);
  // One who comes up behind must also have time to slow down to the ego's speed.
  double metres = metres_to(outlook, meeting->last);
  double reached = lesser(top, sqrt(outlook->speed * outlook->speed + 2 * SURE_ACCELERATION * metres));
  return seconds_for(meeting->leaves, speed, IDM_ACCELERATION, other_top) -
         seconds_for(metres, outlook->speed, SURE_ACCELERATION, top) - greater(speed - reached, 0) / (2 * IDM_BRAKING);
}

static bool is_gone_in_time(const Outlook *outlook, const Meeting *meeting, double speed) {
  double top = greater(outlook->speed, outlook->points[meeting->first].speed);
  return (meeting->leaves + 1) / greater(speed, STANDSTILL) + LAG <
         seconds_for(metres_to(outlook, meeting->first) - 1, outlook->speed, FOLLOWER_ACCELERATION, top);
}

// Past the light's line, the ego can finish its turn when the oncoming traffic gets red.
static double room_past_light(const Simulation *sim, const Outlook *outlook, JunctionRun run, int meeting) {
  double along = outlook->points[run.entry].along;
  FOR_RANGE(i, SINCE(sim->follower.lines, 0)) {
    const LineAhead *line = &sim->follower.lines.items[i];
    if (line->along < outlook->points[meeting].along) along = greater(along, line->along + LINE_GAP + PAST_LIGHT);
  }
  return room_before(outlook, along);
}

// Waits before the junction if it still can, and otherwise before the other's way. Too late for that, it drives on.
static double pace_to_wait(const Simulation *sim, const Outlook *outlook, const Meeting *meeting, xodr_cause cause) {
  double before_way = metres_to(outlook, meeting->first - 1);
  if (braking_to_stop(outlook->speed, before_way + 1) > MAX_BRAKE) return INFINITY;
  // Where the ego must brake hard, it gives up its gap to the other's way.
  double pace = greater(pace_to_stop(outlook->speed, before_way - MEETING_GAP),
                        lesser(pace_to_stop(outlook->speed, before_way), -FIRM_BRAKING));
  JunctionRun run = junction_run_after(outlook, meeting->first - NEAR_MEETING);
  if (cause != XODR_CAUSE_CUT_IN && run.entry >= 0 && meeting->first - run.entry < DEEP_INSIDE) {
    double sooner = cause == XODR_CAUSE_TURN ? room_past_light(sim, outlook, run, meeting->first)
                                             : room_before_run(sim, outlook, run);
    if (!isnan(sooner) && braking_to_stop(outlook->speed, sooner + LINE_GAP) <= FIRM_BRAKING)
      pace = lesser(pace, greater(pace_to_stop(outlook->speed, sooner), -FIRM_BRAKING));
    // Within the junction, it does not edge up to one's way, since that would put it in another's.
    else if (outlook->speed < CREEPING && meeting->first < NEAR_MEETING) pace = lesser(pace, -HOLDING);
  }
  return pace;
}

// Rather than brake hard, the ego goes on if the other, at its present speed, still leaves it time. Traffic that must
// give way to it can also be trusted to stop, if that is easy.
static bool may_press_on(const Outlook *outlook, const Meeting *meeting, const RoadUser *user, bool yields) {
  double speed = greater(xodr_vec2_length(user->velocity), STANDSTILL);
  if (!yields && user->vehicle != NONE && braking_to_stop(speed, meeting->arrives - STANDING_GAP) < GENTLE_BRAKING)
    return true;
  double top = lowest_speed(outlook, meeting->first, meeting->last);
  double through = seconds_for(metres_to(outlook, meeting->last), outlook->speed, SURE_ACCELERATION, top);
  return meeting->arrives / speed - through > (yields ? PRESSED_LEAD : LEAST_LEAD);
}

// Whether traffic that keeps its speed until the ego is in its way could then stop with ease.
static bool can_let_in(const Outlook *outlook, const Meeting *meeting, const RoadUser *user) {
  double speed = xodr_vec2_length(user->velocity);
  double seconds = seconds_for(metres_to(outlook, meeting->first), outlook->speed, SURE_ACCELERATION, UNDER_WAY);
  double left = meeting->arrives - speed * (seconds + LAG) - 2 * STANDING_GAP;
  return user->vehicle != NONE && left > speed * PRESSED_LEAD && braking_to_stop(speed, left) < IDM_BRAKING;
}

// Asks for the place on the other's way that is nearest to the ego.
static void ask_to_join(Simulation *sim, const Meeting *meeting, const OtherWay *way) {
  const Footprint *nearest = way->boxes;
  for (const Footprint *box = way->boxes; box <= way->boxes + meeting->leaves; box++) {
    if (plan_distance(box->centre, sim->footprint.centre) < plan_distance(nearest->centre, sim->footprint.centre))
      nearest = box;
  }
  if (nearest > way->boxes) ask_for_room(sim, nearest->centre, nearest->direction);
}

static double pace_for_meeting(Simulation *sim, const Outlook *outlook, const Meeting *meeting, const RoadUser *user,
                               const OtherWay *way) {
  double speed = xodr_vec2_length(user->velocity), lead = lead_over(outlook, meeting, user);
  bool joins = meeting->joined_at >= 0, is_let_in = way->cleared >= meeting->arrives;
  if (lead > YIELDING_LEAD || (!joins && is_let_in && is_gone_in_time(outlook, meeting, speed))) return INFINITY;
  if (sim->follower.state.waited > PATIENCE && can_let_in(outlook, meeting, user)) return INFINITY;
  Precedence precedence = precedence_at(sim, outlook, meeting, way);
  // Traffic that is slowing for the place that the ego has asked for will let it in.
  if (precedence.cause == XODR_CAUSE_CUT_IN && is_leaving_room(sim, user)) return INFINITY;
  if (!precedence.ego_yields) {
    bool is_behind = point_seen_from(&sim->footprint, user->box.centre).x < -2 * sim->footprint.half_length &&
                     xodr_vec2_dot(user->box.direction, sim->footprint.direction) > PARALLEL;
    if (!is_let_in || lead > LEAST_LEAD || is_behind) return INFINITY;
  }
  if (precedence.cause == XODR_CAUSE_CUT_IN && joins && user->vehicle != NONE && outlook->speed < CREEPING &&
      meeting->first < NEAR_MEETING)
    ask_to_join(sim, meeting, way);
  double waiting = pace_to_wait(sim, outlook, meeting, precedence.cause);
  if (waiting < -FIRM_BRAKING && may_press_on(outlook, meeting, user, precedence.ego_yields)) return INFINITY;
  if (!joins || !is_let_in) return waiting;
  // The ego may instead fall in behind the other, as if that were in its lane already.
  double gap = metres_to(outlook, meeting->joined_at) - meeting->leaves;
  return gap > 0 ? greater(waiting, pace_behind(outlook->speed, gap, speed)) : waiting;
}

static bool roads_meet_within(const Simulation *sim, const Outlook *outlook, int reach) {
  for (int i = 0; i < reach; i++) {
    const Waypoint *point = &outlook->points[i];
    if (point->is_in_junction || point->enters_lane || point->way == NONE ||
        way_road(sim->map, point->way) != way_road(sim->map, outlook->points->way))
      return true;
  }
  return false;
}

double pace_for_meetings(Simulation *sim, const Outlook *outlook, double seconds) {
  double pace = INFINITY;
  int reach = (int)lesser(LEAST_REACH + outlook->speed * outlook->speed / (2 * GENTLE_BRAKING), outlook->count);
  double foresight = roads_meet_within(sim, outlook, reach) ? FORESIGHT : PLAIN_FORESIGHT;
  OtherWay way;
  Meeting meeting;
  FOR_RANGE(i, SINCE(sim->around, 0)) {
    const RoadUser *user = &sim->around.items[i];
    double speed = xodr_vec2_length(user->velocity), metres = speed * foresight + LEAST_OTHER_REACH;
    if (user->kind == XODR_ACTOR_PEDESTRIAN || (speed < STANDSTILL && acceleration_of(sim, user) < STARTING) ||
        find_touch(outlook, reach, &user->box).clearance > metres)
      continue;
    predict_way(sim, user, metres, &way);
    // One who is ahead in the ego's lane is a leader.
    if (find_meeting(outlook, reach, &way, &meeting) && meeting.first > 0 && (meeting.leaves || meeting.joined_at < 0))
      pace = lesser(pace, pace_for_meeting(sim, outlook, &meeting, user, &way));
  }
  FollowerState *state = &sim->follower.state;
  if (outlook->speed > UNDER_WAY || !isnan(state->light_at)) state->waited = 0;
  else if (pace < 0 && outlook->speed < STANDSTILL) state->waited += seconds;
  return pace;
}
