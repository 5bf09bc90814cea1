#include "route/estimate.h"

#include <math.h>

#define FOR_QUANTITIES(index) for (int(index) = 0; (index) < ESTIMATE_SIZE; (index)++)

void estimate_add(Estimate *estimate, int to, int from, double factor) {
  estimate->mean[to] += factor * estimate->mean[from];
  FOR_QUANTITIES(i) estimate->covariance[to][i] += factor * estimate->covariance[from][i];
  FOR_QUANTITIES(i) estimate->covariance[i][to] += factor * estimate->covariance[i][from];
}

void estimate_fade(Estimate *estimate, int index, double kept, double variance) {
  estimate_add(estimate, index, index, kept - 1);
  estimate->covariance[index][index] += variance;
}

double estimate_observe(Estimate *estimate, const double weights[ESTIMATE_SIZE], double value, double variance) {
  double shared[ESTIMATE_SIZE] = {0}; // The covariance of each quantity with the measurement.
  FOR_QUANTITIES(i) {
    FOR_QUANTITIES(j) shared[i] += estimate->covariance[i][j] * weights[j];
    value -= weights[i] * estimate->mean[i];
    variance += weights[i] * shared[i];
  }
  FOR_QUANTITIES(i) {
    double gain = shared[i] / variance;
    estimate->mean[i] += gain * value;
    FOR_QUANTITIES(j) estimate->covariance[i][j] -= gain * shared[j];
  }
  return -(value * value / variance + log(variance)) / 2;
}

void estimate_blend(Estimate *estimate, const Estimate *other, double share) {
  double apart[ESTIMATE_SIZE];
  FOR_QUANTITIES(i) apart[i] = other->mean[i] - estimate->mean[i];
  FOR_QUANTITIES(i) {
    estimate->mean[i] += share * apart[i];
    FOR_QUANTITIES(j) {
      estimate->covariance[i][j] =
          (1 - share) * (estimate->covariance[i][j] + share * apart[i] * apart[j]) + share * other->covariance[i][j];
    }
  }
}
