// A Gaussian estimate of a few quantities, and the steps of a Kalman filter on it.
#pragma once

enum { ESTIMATE_SIZE = 4 };

// Quantities that a filter does not need stay 0.
typedef struct {
  double mean[ESTIMATE_SIZE];
  double covariance[ESTIMATE_SIZE][ESTIMATE_SIZE];
} Estimate;

// Adds `factor` times the quantity `from` to the quantity `to`. Any linear step in time is a series of these.
void estimate_add(Estimate *estimate, int to, int from, double factor);
// Multiplies a quantity by `kept`, and adds noise of this variance. With a `kept` of 0 it starts afresh.
void estimate_fade(Estimate *estimate, int index, double kept, double variance);
// Takes in a measurement of the quantities' weighted sum. Returns the logarithm of its density, without the constant.
double estimate_observe(Estimate *estimate, const double weights[ESTIMATE_SIZE], double value, double variance);
// Becomes the Gaussian with the mean and covariance of a mixture, in which `other` has this share.
void estimate_blend(Estimate *estimate, const Estimate *other, double share);
