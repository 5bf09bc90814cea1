#include "route/match_filter.h"

#include <stddef.h>
#include <string.h>

// The receiver. Its bias is a Gauss-Markov process, a little wider than the accuracy since receivers flatter
// themselves.
#define BIAS_IN_ACCURACIES 1.3
#define BIAS_SECONDS 50.0
#define MIN_ACCURACY 0.05
// These are shares of the variance that a fix states.
#define MIN_BIAS_SHARE 0.3
#define FIRST_WHITE_SHARE 0.5
#define MIN_WHITE_SHARE 0.01
#define MAX_WHITE_SHARE 2.25
#define WHITE_MEMORY 40 // The white noise is measured over about this many fixes.
#define BIAS_JUMP_SCORE (-8.0) // The bias jumps when a satellite comes into view.
#define BIAS_KEPT_IN_JUMP 0.7
#define OFFSET_JUMP 0.5 // Linked lanes may lie about this many metres apart, which looks the same.
#define STRAY_SLOPE 0.2 // A stray fix scores this much less for each metre from the lane.
#define STRAY_SCORE (-6.5)
#define SECOND_STRAY_SCORE (-20.0)
// Beyond three deviations from a lane, or up to four for a poor receiver, no bias excuses a fix. Each one more costs
// this.
#define TAIL_SLOPE 4.0

// The driver. Speeds are in metres a second.
#define USUAL_SPEED 10.0
#define USUAL_SECONDS 0.1 // A standing vehicle's fixes are taken to be this far apart.
#define LONGEST_WAIT 5.0
#define TOP_SPEED 70.0
#define STRIDE_RATE 0.05
#define STANDING_STRIDE 0.25 // A vehicle stands while its mean step is less than this share of the white noise.
#define STANDING_CHANGES 0.05 // It then changes lanes this much less often.
#define U_TURN_BONUS 9.0 // A U-turn is a break that scores this much more than others.
#define WANDER_SECONDS 3.0
#define SECONDS_BETWEEN_CHANGES 45.0 // This is for each side.
#define CHANGE_SECONDS 3.0
#define CHANGE_SPEED 1.3
#define STALLED_SPEED 0.25
#define CHANGE_SPEED_SPREAD 0.8
#define CHANGE_SPEED_NOISE 0.3 // The variance of that speed grows by this much in a second.

// A logistic curve of this slope stands in for the normal distribution.
#define LOGISTIC_SLOPE 1.7
// Hypotheses below these weights are not worth their time.
#define MIN_WEIGHT_TO_CHANGE 1e-3
#define MIN_CHANGING_WEIGHT 1e-6
#define MIN_WEIGHT 0.05 // This is a share of the weight of a break.

enum { BIAS_X, BIAS_Y, OFFSET, SIDEWAYS_SPEED };
enum { MAX_SLOTS = MAX_CANDIDATES * PHASE_COUNT };

// The work for one fix. There is a slot for each candidate in each phase, which is valid once it has weight.
typedef struct {
  const Map *map;
  const xodr_fix *fix;
  const Candidate *candidates;
  double seconds, bias_variance, white_variance;
  double change_chance; // This is for starting a lane change to one side.
  double change_score; // This is for a whole lane change between two fixes.
  double least_deviations; // Scores are relative to the nearest candidate's, so that a far fix does not underflow.
  double excused_deviations;
  uint32_t origin;
  double weights[MAX_SLOTS], best_parts[MAX_SLOTS];
  Hypothesis slots[MAX_SLOTS];
  double parts[MAX_SLOTS][MAX_HYPOTHESES + 1];
} Step;

static double square(double value) { return value * value; }
static double chance_below(double deviations) { return 1 / (1 + exp(-LOGISTIC_SLOPE * clamp(deviations, -60, 60))); }
// Returns 1 for a change to the left, and -1 for one to the right.
static int side_of(Phase phase) { return phase == LEAVING_LEFT || phase == ARRIVING_LEFT ? 1 : -1; }
static bool is_leaving(Phase phase) { return phase == LEAVING_LEFT || phase == LEAVING_RIGHT; }

// Learns the white noise from how much three fixes in a row zigzag, which a slow bias and the speed do not affect.
static void learn_receiver(const Belief *before, const xodr_fix *fix, Belief *after) {
  double accuracy = greater(fix->accuracy, MIN_ACCURACY);
  after->fix = *fix;
  after->fix_count = before->fix_count + (before->fix_count < WHITE_MEMORY);
  after->white_share = before->white_share ? before->white_share : FIRST_WHITE_SHARE;
  after->step = after->stride = (Vec2){0, 0};
  if (!before->fix_count) return;
  Vec2 step = {fix->x - before->fix.x, fix->y - before->fix.y};
  double rate = greater(1.0 / before->fix_count, STRIDE_RATE);
  after->step = step;
  after->stride = (Vec2){mix(before->stride.x, step.x, rate), mix(before->stride.y, step.y, rate)};
  if (before->fix_count < 2) return;
  Vec2 chord = xodr_vec2_add(before->step, step);
  double zigzag = 2 * xodr_vec2_cross(before->step, step) / greater(norm2(chord.x, chord.y), 1e-9);
  // A second difference has six times the variance of the fixes. One stray fix must not count for much.
  double share = lesser(square(zigzag / accuracy) / 6, 9 * before->white_share);
  after->white_share =
      clamp(mix(before->white_share, share, 1.0 / before->fix_count), MIN_WHITE_SHARE, MAX_WHITE_SHARE);
}

double measure_white_share(const xodr_fix *fixes, uint32_t count) {
  Belief beliefs[2] = {0};
  count = count < WHITE_MEMORY ? count : WHITE_MEMORY;
  for (uint32_t i = 0; i < count; i++) learn_receiver(&beliefs[i % 2], &fixes[i], &beliefs[1 - i % 2]);
  return beliefs[count % 2].white_share;
}

// Sets the time since the last fix. The fixes' own times count only where they give a speed that a vehicle may have.
static void time_step(Step *step, const Belief *before, const Belief *after) {
  double length = norm2(after->step.x, after->step.y), noise = sqrt(step->white_variance);
  double metres = clamp(norm2(after->stride.x, after->stride.y), length - 5 * noise, length + 5 * noise);
  double seconds = after->fix.time - before->fix.time;
  bool stands = metres < STANDING_STRIDE * noise;
  if (!(seconds > metres / TOP_SPEED && seconds < metres + LONGEST_WAIT))
    seconds = stands ? USUAL_SECONDS : metres / USUAL_SPEED;
  step->seconds = seconds;
  step->change_chance = seconds / SECONDS_BETWEEN_CHANGES * (stands ? STANDING_CHANGES : 1);
  // A whole change is the less likely, the less time there is for it.
  double share = lesser(seconds / CHANGE_SECONDS, 1);
  step->change_score = log(share * sqrt(share) * CHANGE_SECONDS / SECONDS_BETWEEN_CHANGES) - 1;
}

static void add_hypothesis(Step *step, const Hypothesis *hypothesis, double weight) {
  if (!(weight > 1e-100)) return;
  uint32_t index = hypothesis->candidate * PHASE_COUNT + hypothesis->phase;
  Hypothesis *slot = &step->slots[index];
  if (!step->weights[index]) {
    *slot = *hypothesis;
    memset(step->parts[index], 0, sizeof step->parts[index]);
  }
  step->weights[index] += weight;
  step->parts[index][step->origin] += weight;
  double share = weight / step->weights[index];
  estimate_blend(&slot->estimate, &hypothesis->estimate, share);
  slot->s = mix(slot->s, hypothesis->s, share);
  slot->unfinished = mix(slot->unfinished, hypothesis->unfinished, share);
  if (weight < step->best_parts[index]) return;
  step->best_parts[index] = weight;
  slot->took_stray = hypothesis->took_stray;
  slot->is_break = step->origin == MAX_HYPOTHESES;
}

static double observe_fix(const Step *step, const Foot *foot, Estimate *estimate) {
  Vec2 left = {-foot->ahead.y, foot->ahead.x};
  double offset = (step->fix->x - foot->centre.x) * left.x + (step->fix->y - foot->centre.y) * left.y;
  return estimate_observe(estimate, (double[ESTIMATE_SIZE]){left.x, left.y, 1}, offset, step->white_variance);
}

static void fade_bias(const Step *step, Estimate *estimate, double kept) {
  for (int axis = BIAS_X; axis <= BIAS_Y; axis++)
    estimate_fade(estimate, axis, kept, step->bias_variance * (1 - kept * kept));
}

static void keep_lane(Hypothesis *hypothesis, double kept) {
  hypothesis->phase = KEEPING;
  estimate_fade(&hypothesis->estimate, OFFSET, kept, WANDER * WANDER * (1 - kept * kept));
  estimate_fade(&hypothesis->estimate, SIDEWAYS_SPEED, 0, 0);
}

// Scores a fix by the best of three explanations: it is as foreseen, the bias has jumped, or the fix is a stray one.
static double explain_fix(const Step *step, const Foot *foot, Hypothesis *hypothesis) {
  const Candidate *candidate = &step->candidates[hypothesis->candidate];
  double tail = TAIL_SLOPE * greater(candidate->deviations - step->excused_deviations, 0);
  Estimate foreseen = hypothesis->estimate, jumped = foreseen;
  double score = observe_fix(step, foot, &hypothesis->estimate) - tail;
  bool may_stray = step->fix->accuracy > 0;
  double stray_score =
      (hypothesis->took_stray ? SECOND_STRAY_SCORE : STRAY_SCORE) - STRAY_SLOPE * candidate->match.distance;
  hypothesis->took_stray = false;
  if (score > STRAY_SCORE) return score;
  fade_bias(step, &jumped, BIAS_KEPT_IN_JUMP);
  estimate_fade(&jumped, OFFSET, 1, OFFSET_JUMP * OFFSET_JUMP);
  double jump_score = BIAS_JUMP_SCORE + observe_fix(step, foot, &jumped) - tail;
  if (jump_score > score) {
    hypothesis->estimate = jumped;
    score = jump_score;
  }
  if (score > stray_score || !may_stray) return score;
  hypothesis->estimate = foreseen;
  hypothesis->took_stray = true;
  return stray_score;
}

// Returns the chance that the vehicle is between the ends of the way that it has reached. Its place along the road is
// as unsure as the bias, so a hypothesis hands its weight on to the next way bit by bit.
static double chance_on_way(const Step *step, const Reached *via, const Foot *foot, Hypothesis *hypothesis) {
  double(*covariance)[ESTIMATE_SIZE] = hypothesis->estimate.covariance;
  Vec2 ahead = foot->ahead;
  double variance = step->white_variance + ahead.x * ahead.x * covariance[BIAS_X][BIAS_X] +
                    2 * ahead.x * ahead.y * covariance[BIAS_X][BIAS_Y] + ahead.y * ahead.y * covariance[BIAS_Y][BIAS_Y];
  double scale = way_sign(via->way) / sqrt(variance), was_unfinished = hypothesis->unfinished;
  double to_entry = ((via->is_onward ? via->s : way_entry(step->map, via->way)) - foot->s) * scale;
  double unfinished = chance_below((way_exit(step->map, via->way) - foot->s) * scale);
  hypothesis->unfinished = via->is_onward ? unfinished : lesser(unfinished, was_unfinished);
  if (!via->is_onward) return hypothesis->unfinished / was_unfinished * exp(-2 * greater(to_entry - 2, 0));
  double unstarted = chance_below(to_entry);
  return greater((lesser(unfinished, was_unfinished) - unstarted) / was_unfinished, 1e-3 * (unfinished - unstarted));
}

// A lane change ends as the vehicle reaches the new centre line.
static void add_arriving(Step *step, Hypothesis *hypothesis, double weight) {
  Estimate *estimate = &hypothesis->estimate;
  double spread = sqrt(estimate->covariance[OFFSET][OFFSET] + WANDER * WANDER);
  double arrived = chance_below(side_of(hypothesis->phase) * estimate->mean[OFFSET] / spread);
  double unended = exp(-step->seconds * CHANGE_SPEED * LOGISTIC_SLOPE / spread * arrived);
  add_hypothesis(step, hypothesis, weight * unended);
  estimate_observe(estimate, (double[ESTIMATE_SIZE]){[OFFSET] = 1}, 0, WANDER * WANDER);
  keep_lane(hypothesis, 1);
  add_hypothesis(step, hypothesis, weight * (1 - unended));
}

// Moves a hypothesis, which has been carried forward in time, to one candidate's way.
static void move_to(Step *step, const Reach *reach, const Hypothesis *from, uint32_t index, double weight) {
  const Candidate *candidate = &step->candidates[index];
  const Reached *via = best_move(step->map, reach, candidate->way, candidate->foot.s, step->change_score);
  int side = side_of(from->phase);
  bool crosses = is_leaving(from->phase) && side * from->estimate.mean[OFFSET] > from->width / 2;
  if (!via || (from->phase != KEEPING && via->shift != (crosses ? side : 0))) return;
  const double *mean = from->estimate.mean;
  Foot foot = foot_of(step->map, candidate, (Vec2){step->fix->x - mean[BIAS_X], step->fix->y - mean[BIAS_Y]});
  Hypothesis next = *from;
  next.way = candidate->way;
  next.candidate = (uint8_t)index;
  next.s = foot.s;
  next.width = foot.width;
  double score = move_score(step->map, reach, via, foot.s) + (via->changes - crosses) * step->change_score +
                 heading_score(step->fix, foot.ahead) + candidate->height_score;
  if (crosses) {
    next.phase = side > 0 ? ARRIVING_LEFT : ARRIVING_RIGHT;
    next.estimate.mean[OFFSET] -= side * (from->width + foot.width) / 2;
  }
  weight *= chance_on_way(step, via, &foot, &next);
  weight *= exp(score + explain_fix(step, &foot, &next));
  if (next.phase == KEEPING || is_leaving(next.phase)) add_hypothesis(step, &next, weight);
  else add_arriving(step, &next, weight);
}

static void carry_forward(Step *step, const Reach *reach, Hypothesis hypothesis, uint32_t count, double weight) {
  fade_bias(step, &hypothesis.estimate, exp(-step->seconds / BIAS_SECONDS));
  if (hypothesis.phase == KEEPING || step->seconds > CHANGE_SECONDS) {
    keep_lane(&hypothesis, exp(-step->seconds / WANDER_SECONDS));
  } else {
    estimate_fade(&hypothesis.estimate, SIDEWAYS_SPEED, 1, CHANGE_SPEED_NOISE * step->seconds);
    estimate_add(&hypothesis.estimate, OFFSET, SIDEWAYS_SPEED, step->seconds);
    estimate_fade(&hypothesis.estimate, OFFSET, 1, 2 * WANDER * WANDER * step->seconds / WANDER_SECONDS);
    // A change that stalls is none, and must not excuse a lasting offset.
    if (side_of(hypothesis.phase) * hypothesis.estimate.mean[SIDEWAYS_SPEED] < STALLED_SPEED)
      weight *= exp(-2 * step->seconds);
  }
  for (uint32_t i = 0; i < count; i++) move_to(step, reach, &hypothesis, i, weight);
}

static void start_changes(Step *step, const Reach *reach, const Hypothesis *from, uint32_t count) {
  if (from->phase != KEEPING || from->weight < MIN_WEIGHT_TO_CHANGE || step->seconds > CHANGE_SECONDS) return;
  // The ways beside its own come right after those that follow it.
  for (const Reached *via = reach->items + 1; via < reach->items + reach->count && !via->parent; via++) {
    if (!via->shift) continue;
    Hypothesis leaving = *from;
    leaving.phase = via->shift > 0 ? LEAVING_LEFT : LEAVING_RIGHT;
    leaving.estimate.mean[SIDEWAYS_SPEED] = via->shift * CHANGE_SPEED;
    leaving.estimate.covariance[SIDEWAYS_SPEED][SIDEWAYS_SPEED] = CHANGE_SPEED_SPREAD * CHANGE_SPEED_SPREAD;
    carry_forward(step, reach, leaving, count, from->weight * step->change_chance);
  }
}

// The vehicle may have been put on any candidate, with any bias.
static void start_afresh(Step *step, uint32_t index, double break_score) {
  const Candidate *candidate = &step->candidates[index];
  Hypothesis fresh = {.s = candidate->foot.s,
                      .width = candidate->foot.width,
                      .unfinished = 1,
                      .way = candidate->way,
                      .candidate = (uint8_t)index};
  fade_bias(step, &fresh.estimate, 0);
  keep_lane(&fresh, 0);
  observe_fix(step, &candidate->foot, &fresh.estimate);
  double score = candidate->score - error_score(step->least_deviations);
  add_hypothesis(step, &fresh, exp(break_score + score));
}

// Whether the vehicle moves across its road, and the candidate is on that road's other side. One that reverses does
// not.
static bool may_turn_into(const Step *step, const Belief *before, const Belief *after, const Candidate *candidate) {
  Way way = before->items[0].way;
  if (!before->count || way % 2 == candidate->way % 2 ||
      way_road(step->map, way) != way_road(step->map, candidate->way))
    return false;
  double noise = sqrt(step->white_variance);
  Vec2 move = norm2(after->step.x, after->step.y) > 5 * noise ? after->step : after->stride;
  return fabs(xodr_vec2_cross(move, candidate->foot.ahead)) >
         greater(norm2(move.x, move.y) / 2, STANDING_STRIDE * noise);
}

// Keeps the likeliest slots, best first, as long as they could still beat a break.
static void keep_likeliest(Step *step, uint32_t slot_count, double break_score, Belief *after, Origins *origins) {
  double sum = 0;
  for (uint32_t i = 0; i < slot_count; i++) sum += step->weights[i];
  for (uint32_t i = 0; i < slot_count; i++) {
    if (i % PHASE_COUNT != KEEPING && step->weights[i] < sum * MIN_CHANGING_WEIGHT) step->weights[i] = 0;
  }
  for (after->count = 0; after->count < MAX_HYPOTHESES; after->count++) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < slot_count; i++) {
      if (step->weights[i] > step->weights[best]) best = i;
    }
    double weight = step->weights[best];
    if (!(weight > sum * exp(break_score) * MIN_WEIGHT)) return;
    after->items[after->count] = step->slots[best];
    after->items[after->count].weight = weight / sum;
    for (uint32_t i = 0; origins && i <= MAX_HYPOTHESES; i++)
      origins[after->count][i] = (float)(step->parts[best][i] / weight);
    step->weights[best] = 0;
  }
}

void filter_fix(const Map *map, const Belief *before, const xodr_fix *fix, const Candidate *candidates, uint32_t count,
                double break_score, Belief *after, Origins *origins) {
  double accuracy = greater(fix->accuracy, MIN_ACCURACY);
  learn_receiver(before, fix, after);
  Step step; // Its large arrays are written only where they are needed.
  memset(&step, 0, offsetof(Step, slots));
  step.map = map;
  step.fix = fix;
  step.candidates = candidates;
  step.white_variance = after->white_share * square(accuracy);
  // The more of the stated variance the white noise explains, the less is left for a bias.
  double explained = after->white_share * (0.6 + 0.8 * after->white_share);
  step.bias_variance = square(accuracy) * greater(square(BIAS_IN_ACCURACIES) - explained, MIN_BIAS_SHARE);
  time_step(&step, before, after);
  step.least_deviations = INFINITY;
  for (uint32_t i = 0; i < count; i++) step.least_deviations = lesser(candidates[i].deviations, step.least_deviations);
  step.excused_deviations = greater(step.least_deviations, clamp(2.5 + accuracy, 3, 4));
  for (; step.origin < before->count; step.origin++) {
    const Hypothesis *from = &before->items[step.origin];
    Reach reach;
    explore(map, from->way, from->s, &before->fix, fix, &reach);
    carry_forward(&step, &reach, *from, count, from->weight);
    start_changes(&step, &reach, from, count);
  }
  step.origin = MAX_HYPOTHESES;
  for (uint32_t i = 0; i < count; i++)
    start_afresh(&step, i, break_score + U_TURN_BONUS * may_turn_into(&step, before, after, &candidates[i]));
  keep_likeliest(&step, count * PHASE_COUNT, break_score, after, origins);
}
