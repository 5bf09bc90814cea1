// Only the next few metres of the route are compared with the ego, so a route may cross or repeat itself. The rest is
// searched when the ego has left those, and whatever it has skipped by then earns nothing.
#include "sim/score/progress.h"

#include "sim/score/events.h"

#define MIN_SEGMENT 0.3 // Points of a route that are closer than this many metres count as one.
#define MAX_COORDINATE 1e9 // Coordinates are cut off at this many metres, so that lengths stay finite.
#define CORRIDOR 12.0 // The ego is on the route within this many metres, which allows for three lanes aside.
#define MAX_AWAY 30.0 // The run ends this many metres from the route.
#define WINDOW 10.0 // A look finds the ego up to this many metres further than it has driven.
#define LOOK_BACK 50.0 // An ego that has backed up to this many metres is still on the route.
#define SEARCH_SPACING 1.0 // An ego that is off the route is sought again after this many metres.
#define GOAL_REACH 5.0 // metres

// The point of a stretch of the route that is nearest to another.
typedef struct {
  double along, away;
  double rise; // The other is this much higher.
  Vec2 direction;
} Foot;

static double route_length(const Score *score) { return score->route.items[score->route.count - 1].along; }

static double bounded(double coordinate) { return clamp(coordinate, -MAX_COORDINATE, MAX_COORDINATE); }

void keep_route(Simulation *sim, const Vec3 *points, uint32_t count) {
  Score *score = &sim->score;
  score->route.count = 0;
  score->state.progress = (Progress){0};
  for (uint32_t i = 0; i < count && !failed(&sim->error); i++) {
    Milestone next = {0, {bounded(points[i].x), bounded(points[i].y), bounded(points[i].z)}};
    if (i) {
      const Milestone *last = &score->route.items[score->route.count - 1];
      double step = plan_distance(next.position, last->position);
      if (step < MIN_SEGMENT) continue;
      next.along = last->along + step;
    }
    PUSH(&sim->error, score->route, next);
  }
}

static Foot foot_on_segment(const Milestone *start, Vec3 point, double from, double to) {
  const Milestone *end = start + 1;
  double length = greater(end->along - start->along, MIN_SEGMENT);
  Vec2 direction = {(end->position.x - start->position.x) / length, (end->position.y - start->position.y) / length};
  double along = clamp(start->along + seen_from(start->position, direction, point).x, greater(from, start->along),
                       lesser(to, end->along));
  Vec3 foot = between(start->position, end->position, (along - start->along) / length);
  return (Foot){along, plan_distance(foot, point), point.z - foot.z, direction};
}

static uint32_t segment_at(const Score *score, double along) {
  uint32_t found = FIND_RECORD(score->route, ((Range){0, score->route.count - 1}), along);
  return found == NONE ? 0 : found;
}

static Foot nearest_foot(const Score *score, Vec3 point, double from, double to) {
  Foot best = {from, INFINITY};
  for (uint32_t i = segment_at(score, from); i + 1 < score->route.count && score->route.items[i].along <= to; i++) {
    Foot foot = foot_on_segment(&score->route.items[i], point, from, to);
    if (foot.away < best.away) best = foot;
  }
  return best;
}

double distance_to_route_ahead(const Score *score, Vec3 point, double metres) {
  double reached = score->state.progress.reached;
  return score->route.count ? nearest_foot(score, point, reached, reached + metres).away : INFINITY;
}

// The ego rejoins at the first place that is near it, on its level and in its direction.
static void search_route(Simulation *sim) {
  const Score *score = &sim->score;
  const Footprint *ego = &sim->footprint;
  Progress *progress = &sim->score.state.progress;
  double from = progress->reached - LOOK_BACK;
  progress->searched_at = odometer_of(sim);
  progress->is_lost = true;
  progress->away = INFINITY;
  for (uint32_t i = segment_at(score, from); i + 1 < score->route.count && progress->is_lost; i++) {
    Foot foot = foot_on_segment(&score->route.items[i], ego->centre, from, INFINITY);
    progress->away = lesser(foot.away, progress->away);
    if (foot.away > CORRIDOR || fabs(foot.rise) > LEVEL_HEIGHT ||
        xodr_vec2_dot(foot.direction, ego->direction) < SAME_WAY_COSINE)
      continue;
    double joined =
        greater(nearest_foot(score, ego->centre, foot.along, foot.along + CORRIDOR).along, progress->reached);
    progress->skipped += joined - progress->reached;
    progress->reached = joined;
    progress->is_lost = false;
  }
}

xodr_finish judge_progress(Simulation *sim) {
  Score *score = &sim->score;
  Progress *progress = &score->state.progress;
  if (!score->route.count) return XODR_FINISH_NONE;
  Foot foot =
      nearest_foot(score, sim->footprint.centre, progress->reached, progress->reached + score->state.moved + WINDOW);
  // An ego that comes back beside a later place has not driven up to it, so the search decides that too.
  bool is_following = foot.away <= CORRIDOR && (!progress->is_lost || foot.along <= progress->reached);
  if (is_following) {
    if (offence_of(sim, XODR_SCORE_OFF_ROAD)->is_listed && !score->state.where.is_on_road)
      progress->skipped += foot.along - progress->reached;
    *progress = (Progress){foot.along, progress->skipped, foot.away};
  } else if (score->route.count > 1 &&
             (!progress->is_lost || odometer_of(sim) - progress->searched_at >= SEARCH_SPACING)) {
    search_route(sim);
  }
  track_offence(sim, XODR_SCORE_OFF_ROUTE, progress->is_lost, score->state.moved);
  if (progress->is_lost) return progress->away > MAX_AWAY ? XODR_FINISH_OFF_ROUTE : XODR_FINISH_NONE;
  if (progress->reached < route_length(score) - GOAL_REACH) return XODR_FINISH_NONE;
  // An ego that has skipped all of the route gets nothing for its last metres either.
  if (progress->skipped > 0 && progress->skipped >= progress->reached) progress->skipped = route_length(score);
  progress->reached = route_length(score);
  return XODR_FINISH_GOAL;
}

double route_completion(const Score *score) {
  const Progress *progress = &score->state.progress;
  if (!score->route.count || route_length(score) == 0) return 1;
  return clamp((progress->reached - progress->skipped) / route_length(score), 0, 1);
}
