#include "route/velocity.h"

#define START_SPEED 30.0 // This is the spread of the first velocity, in metres a second.
#define JUMP_SPEED 6.0 // After a jump, the velocity is this much less certain.
#define ACCELERATION 2.0 // This is the spread of a manoeuvre's, in metres a second squared.
#define HARDEST_ACCELERATION 10.0
#define ACCELERATION_SECONDS 4.0 // An acceleration fades over this time.
#define MAX_JERK 6.0 // Its variance grows by at most this much between two samples, so that sparse strays still show.
#define SECONDS_IN_GAIT 8.0
#define STOPPING_SPEED 0.3 // A vehicle may stop dead from about this speed.
#define DRIFT_SECONDS 25.0 // A standing receiver drifts by its accuracy in this time.
#define DRIFT_SPEED 0.3 // Less than this many accuracies a second is the receiver's drift, up to MAX_DRIFT_SPEED.
#define MAX_DRIFT_SPEED 0.6
#define SURE_OF_MOVING 1e-4 // A vehicle sets off when the chance that it stands is below this, and stops above a half.
// It also sets off when that chance has been low for this many seconds, of which a fix counts for at most a quarter.
#define CREEPING_CHANCE 0.2
#define CREEPING_SECONDS 1.5
#define MIN_NOISE 1e-5 // This is in square metres.
#define MAX_NOISE 3.0 // This is in accuracies.
#define FIRST_NOISE 2.0 // Until it is measured, the noise is this many times the stated variance.
#define NOISE_MEMORY 40 // The noise is measured over about this many samples.
#define NOISE_PRIOR 5 // That first guess counts as this many.
#define EXACT_SHARE 1e-4 // A sample is exact if it shows less than this share of the noise.
#define CLOCK_JITTER 0.05 // Poses that are stamped on arrival may be this many seconds off.
#define GATE_DEVIATIONS 4.0
#define MIN_STRAY 2.2 // However long the interval, a fix this many metres off may be a stray one.

enum { POSITION, VELOCITY, ACCELERATING };

#define FOR_AXES(axis) for (int(axis) = 0; (axis) < 2; (axis)++)
#define FOR_GAITS(gait) for (int(gait) = 0; (gait) < GAIT_COUNT; (gait)++)

// The variance that an acceleration gains in a second.
static const double JERK[GAIT_COUNT] = {[CRUISING] = 0.02, [MANOEUVRING] = 20};

static double square(double value) { return value * value; }

static void put_at(VelocityFilter *filter, const Sample *sample, double speed_spread) {
  filter->run = 1;
  filter->exact_count = 0;
  FOR_AXES(axis) filter->differences[0][axis] = sample->at[axis];
  FOR_GAITS(gait) {
    filter->weights[gait] = mix(filter->weights[gait], 1.0 / GAIT_COUNT, 0.1);
    FOR_AXES(axis) {
      Estimate *estimate = &filter->axes[gait][axis];
      estimate_fade(estimate, POSITION, 0, filter->noise);
      estimate->mean[POSITION] = sample->at[axis];
      estimate_fade(estimate, VELOCITY, 1, gait == STANDING ? 0 : square(speed_spread));
      estimate_fade(estimate, ACCELERATING, 0, gait == MANOEUVRING ? square(ACCELERATION) : 0);
    }
  }
}

void start_velocity(VelocityFilter *filter, const Sample *sample) {
  *filter = (VelocityFilter){.noise = greater(FIRST_NOISE * square(sample->accuracy), MIN_NOISE)};
  put_at(filter, sample, START_SPEED);
}

void jump_to(VelocityFilter *filter, const Sample *sample) { put_at(filter, sample, JUMP_SPEED); }

static void advance(Estimate *estimate, Gait gait, const Sample *sample) {
  double seconds = sample->seconds;
  if (gait == STANDING) estimate_fade(estimate, POSITION, 1, square(sample->accuracy) * seconds / DRIFT_SECONDS);
  estimate_fade(estimate, ACCELERATING, exp(-seconds / ACCELERATION_SECONDS), lesser(JERK[gait] * seconds, MAX_JERK));
  estimate_add(estimate, POSITION, VELOCITY, seconds);
  if (seconds > PAUSE_SECONDS) return;
  estimate_add(estimate, POSITION, ACCELERATING, seconds * seconds / 2);
  estimate_add(estimate, VELOCITY, ACCELERATING, seconds);
}

bool is_foreseen(const VelocityFilter *filter, const Sample *sample) {
  double miss[2] = {0}, variance = filter->noise;
  FOR_GAITS(gait) {
    FOR_AXES(axis) {
      Estimate estimate = filter->axes[gait][axis];
      advance(&estimate, gait, sample);
      miss[axis] += filter->weights[gait] * (sample->at[axis] - estimate.mean[POSITION]);
      variance += filter->weights[gait] * estimate.covariance[POSITION][POSITION] / 2;
    }
  }
  double possible = lesser(HARDEST_ACCELERATION * square(sample->seconds), MIN_STRAY);
  return norm2(miss[0], miss[1]) < greater(GATE_DEVIATIONS * sqrt(variance), possible);
}

// Measures the noise by the third difference of the positions, on which a steady acceleration has no effect.
static void learn_noise(VelocityFilter *filter, const Sample *sample) {
  double first = sample->seconds, second = filter->intervals[0], third = filter->intervals[1];
  double spans[] = {first, first + second, first + second + third}, excess = 0;
  FOR_AXES(axis) {
    double difference = sample->at[axis];
    for (int order = 0; order < 3; order++) {
      double before = filter->differences[order][axis];
      filter->differences[order][axis] = difference;
      difference = (difference - before) / spans[order];
    }
    excess += square(difference);
  }
  filter->intervals[0] = first;
  filter->intervals[1] = second;
  if (++filter->run < 4) return;
  // White noise of unit variance gives the third divided difference this variance.
  double gain = 1 / square(spans[0] * spans[1] * spans[2]) + 1 / square(first * second * (second + third)) +
                1 / square(spans[1] * second * third) + 1 / square(spans[2] * (second + third) * third);
  double noise = excess / 2 / gain;
  filter->exact_count = noise < EXACT_SHARE * filter->noise ? filter->exact_count + 1 : 0;
  filter->noise_count += filter->noise_count < NOISE_MEMORY;
  double most =
      square(MAX_NOISE * sample->accuracy) + square(CLOCK_JITTER * norm2(filter->velocity.x, filter->velocity.y));
  // Exact poses need not wait for the mean to fall.
  double rate = filter->exact_count > 1 ? 0.5 : 1.0 / (filter->noise_count + NOISE_PRIOR);
  filter->noise = greater(lesser(mix(filter->noise, noise, rate), most), MIN_NOISE);
}

// Turns the estimate of one gait into that of another, and returns the score of doing so.
static double change_gait(Estimate *estimate, Gait from, Gait to) {
  if (from == to) return 0;
  if (to == MANOEUVRING) {
    estimate_fade(estimate, VELOCITY, 1, square(STOPPING_SPEED));
    estimate_fade(estimate, ACCELERATING, 1, square(ACCELERATION));
    return 0;
  }
  estimate_fade(estimate, ACCELERATING, 0, 0);
  if (to == CRUISING) return from == STANDING ? -INFINITY : 0;
  double score = estimate_observe(estimate, (double[ESTIMATE_SIZE]){[VELOCITY] = 1}, 0, square(STOPPING_SPEED));
  estimate_fade(estimate, VELOCITY, 0, 0);
  return score;
}

// Tries every change of gait, and merges the results for each new gait.
static void weigh_gaits(VelocityFilter *filter, const Sample *sample) {
  const VelocityFilter before = *filter;
  double change = (1 - exp(-sample->seconds / SECONDS_IN_GAIT)) / 2, sum = 0;
  FOR_GAITS(to) {
    filter->weights[to] = 0;
    FOR_GAITS(from) {
      Estimate axes[2];
      double score = 0;
      FOR_AXES(axis) {
        axes[axis] = before.axes[from][axis];
        score += change_gait(&axes[axis], from, to);
        advance(&axes[axis], to, sample);
        score += estimate_observe(&axes[axis], (double[ESTIMATE_SIZE]){[POSITION] = 1}, sample->at[axis], before.noise);
      }
      // The floor keeps every gait alive.
      double weight =
          before.weights[from] * (from == to ? 1 - 2 * change : change) * exp(score) + 1e-200 * (from == to);
      if (!(weight > 0)) continue;
      filter->weights[to] += weight;
      FOR_AXES(axis) estimate_blend(&filter->axes[to][axis], &axes[axis], weight / filter->weights[to]);
    }
    sum += filter->weights[to];
  }
  FOR_GAITS(gait) filter->weights[gait] /= sum;
}

void add_sample(VelocityFilter *filter, const Sample *sample) {
  weigh_gaits(filter, sample);
  learn_noise(filter, sample);
  const double *weights = filter->weights;
  bool was_moving = filter->velocity.x || filter->velocity.y, is_exact = filter->exact_count > 1;
  double velocity[2];
  FOR_AXES(axis) {
    velocity[axis] =
        is_exact ? filter->differences[1][axis] + filter->differences[2][axis] * sample->seconds
                 : mix(filter->axes[CRUISING][axis].mean[VELOCITY], filter->axes[MANOEUVRING][axis].mean[VELOCITY],
                       weights[MANOEUVRING] / (weights[CRUISING] + weights[MANOEUVRING]));
  }
  filter->creeping =
      weights[STANDING] < CREEPING_CHANCE ? filter->creeping + lesser(sample->seconds, CREEPING_SECONDS / 4) : 0;
  bool is_moving =
      (is_exact || filter->creeping > CREEPING_SECONDS || weights[STANDING] < (was_moving ? 0.5 : SURE_OF_MOVING)) &&
      norm2(velocity[0], velocity[1]) > lesser(DRIFT_SPEED * sample->accuracy + 1e-6, MAX_DRIFT_SPEED);
  filter->velocity = is_moving ? (Vec2){velocity[0], velocity[1]} : (Vec2){0, 0};
}
