#include "sim/follower/leaders.h"

#include "sim/score/driving.h"

#define FLOWING 2.5 // A vehicle above this many m/s will leave a junction, unless it is braking
#define QUEUEING 8.0 // and below this many.
#define NOTICEABLE 0.4 // A vehicle brakes or speeds up if it does so by more m/s² than this.
#define CREEP_SECONDS 3.0 // A slow vehicle is trusted to go on for this long.
#define LONGEST_RUN 60.0 // The ego needs a free exit only from a junction that is shorter than this many metres.
#define CROSSING_SPEED 2.0 // One who crosses the ego's way at more m/s than this is about to be gone,
#define CROSSING_SECONDS 2.5 // and matters here only if the ego would be there within this many seconds.
#define EDGING 8.0 // A standing ego does not move up to crossing traffic that is within this many metres.
#define WALKER_GAP 2.0 // The ego waits this many metres before a pedestrian's way.
// A staged pedestrian claims the way up to this many seconds after the ego would be there. That is at least the first
// of these many metres, and at most the second.
#define CLAIM_SECONDS 2.0
#define SHORTEST_CLAIM 5.0
#define LONGEST_CLAIM 12.0
#define CLAIM_HALF_WIDTH 0.6
enum { MAX_QUEUE = 16 };

double acceleration_of(const Simulation *sim, const RoadUser *user) {
  Vehicle vehicle;
  return user->vehicle != NONE && traffic_vehicle(sim->traffic, user->vehicle, &vehicle) ? vehicle.acceleration : 0;
}

typedef struct {
  double gap, room; // It is this far ahead, and takes this many metres of a queue.
  double run_out; // It will go on for this many metres.
} Leader;

// The nearest leaders, in no order.
typedef struct {
  Leader items[MAX_QUEUE];
  int count;
} LeaderQueue;

static void add_leader(LeaderQueue *queue, Leader leader) {
  if (queue->count < MAX_QUEUE) {
    queue->items[queue->count++] = leader;
    return;
  }
  Leader *furthest = queue->items;
  for (Leader *other = queue->items; other < queue->items + MAX_QUEUE; other++) {
    if (other->gap > furthest->gap) furthest = other;
  }
  if (leader.gap < furthest->gap) *furthest = leader;
}

static double run_out_of(double speed, double acceleration) {
  if (acceleration < -NOTICEABLE && speed < QUEUEING) return speed * speed / (2 * -acceleration);
  return speed > FLOWING || acceleration > NOTICEABLE ? INFINITY : speed * CREEP_SECONDS;
}

// Returns how far the ego will get once the queue has closed up.
static double room_in_queue(const LeaderQueue *queue) {
  double least = INFINITY;
  for (const Leader *leader = queue->items; leader < queue->items + queue->count; leader++) {
    double room = leader->gap + leader->run_out - STANDING_GAP;
    for (const Leader *nearer = queue->items; nearer < queue->items + queue->count; nearer++) {
      if (nearer->gap < leader->gap) room -= nearer->room;
    }
    least = lesser(least, room);
  }
  return least;
}

static double pace_for_exit(const Simulation *sim, const Outlook *outlook, const LeaderQueue *queue) {
  JunctionRun run = junction_run_after(outlook, 0);
  if (!run.entry) run = junction_run_after(outlook, run.exit);
  if (run.entry < 0) return INFINITY;
  double needed =
      metres_to(outlook, run.entry) + lesser(run.exit - run.entry, LONGEST_RUN) + sim->footprint.half_length;
  if (room_in_queue(queue) >= lesser(needed, metres_to(outlook, outlook->count - 1))) return INFINITY;
  double room = room_before_run(sim, outlook, run);
  return isnan(room) ? INFINITY : greater(pace_to_stop(outlook->speed, room), -FIRM_BRAKING);
}

// IDM keeps a headway behind one who moves. It would creep up to one who stands, so the ego plainly stops for those.
static double pace_for_leader(double speed, double gap, double speed_ahead) {
  return speed_ahead < STANDSTILL ? pace_to_stop(speed, gap - STANDING_GAP) : pace_behind(speed, gap, speed_ahead);
}

double pace_for_leaders(const Simulation *sim, const Outlook *outlook) {
  double pace = INFINITY, speed = outlook->speed;
  LeaderQueue queue = {0};
  FOR_RANGE(i, SINCE(sim->around, 0)) {
    const RoadUser *user = &sim->around.items[i];
    Touch touch = find_touch(outlook, outlook->count, &user->box);
    if (touch.first < 0 || (touch.first <= 1 && touch.last < 2 * sim->footprint.half_length &&
                            point_seen_from(&sim->footprint, user->box.centre).x < 0))
      continue;
    double gap = gap_to_touch(outlook, touch.first, &user->box), whole = xodr_vec2_length(user->velocity);
    double onward = xodr_vec2_dot(user->velocity, outlook->boxes[touch.first].direction);
    if (whole > CROSSING_SPEED && fabs(onward) < SAME_DIRECTION * whole &&
        gap > speed * CROSSING_SECONDS + speed * speed / (2 * FIRM_BRAKING))
      continue;
    double acceleration = acceleration_of(sim, user);
    pace = lesser(pace, pace_for_leader(speed, gap, onward));
    // Edging up to crossing traffic would put the ego in the way of those who follow that.
    if (speed < CREEPING && gap < EDGING && user->vehicle != NONE &&
        xodr_vec2_dot(user->box.direction, outlook->boxes[touch.first].direction) < SAME_DIRECTION)
      pace = lesser(pace, -HOLDING);
    // The ego must also be able to stop behind the place where a braking leader will stand.
    if (acceleration < -NOTICEABLE && onward > 0)
      pace = lesser(pace, pace_to_stop(speed, gap + onward * onward / (2 * -acceleration) - STANDING_GAP));
    if (user->kind != XODR_ACTOR_PEDESTRIAN)
      add_leader(&queue, (Leader){gap, 2 * user->box.half_length + STANDING_GAP, run_out_of(whole, acceleration)});
  }
  return lesser(pace, pace_for_exit(sim, outlook, &queue));
}

// Gives the ground that a pedestrian is about to walk over. Returns false if there is none.
static bool find_claim(const Simulation *sim, const Outlook *outlook, const RoadUser *user, Footprint *claim) {
  const Walker *walker = walker_behind(sim, user);
  if (walker) {
    *claim = walker_way_across(walker);
    return walker->state == XODR_PEDESTRIAN_CROSSING;
  }
  double speed = xodr_vec2_length(user->velocity);
  if (user->kind != XODR_ACTOR_PEDESTRIAN || speed < STANDSTILL) return false;
  double seconds = plan_distance(user->box.centre, sim->footprint.centre) / greater(outlook->speed, FLOWING);
  double half = clamp(speed * (seconds + CLAIM_SECONDS), SHORTEST_CLAIM, LONGEST_CLAIM) / 2;
  Vec2 direction = xodr_vec2_unit(user->velocity);
  *claim =
      (Footprint){moved(user->box.centre, (Vec3){direction.x, direction.y}, half), direction, half, CLAIM_HALF_WIDTH};
  return true;
}

double pace_for_pedestrians(const Simulation *sim, const Outlook *outlook) {
  double pace = INFINITY;
  FOR_RANGE(i, SINCE(sim->around, 0)) {
    Footprint claim;
    if (!find_claim(sim, outlook, &sim->around.items[i], &claim)) continue;
    // An ego that is on the pedestrian's way already drives on, to clear that.
    Touch touch = find_touch(outlook, outlook->count, &claim);
    if (touch.first > 0)
      pace = lesser(pace, pace_to_stop(outlook->speed, gap_to_touch(outlook, touch.first, &claim) - WALKER_GAP));
  }
  return pace;
}
