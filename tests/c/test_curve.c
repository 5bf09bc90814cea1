#include "check.h"
#include "geom/curve.h"

static xodr_error error;
static Knots knots;

static Curve prepared(Curve curve) {
  curve.direction = (Vec2){1, 0};
  CHECK(curve_prepare(&error, &curve, &knots));
  return curve;
}

// Against Simpson's rule on the definition.
static void spirals_follow_their_curvature(void) {
  for (int trial = 0; trial < 100; trial++) {
    double length = random_between(1, 400), start = random_between(-0.1, 0.1),
           rate = (random_between(-0.1, 0.1) - start) / length;
    Curve curve = prepared((Curve){.kind = CURVE_SPIRAL, .length = length, .curvature = start, .curvature_rate = rate});
    const int steps = 4000;
    double s = random_between(0, length), x = 0, y = 0;
    for (int i = 0; i <= steps; i++) {
      double u = s * i / steps, angle = start * u + rate * u * u / 2, weight = i % steps ? 2 + 2 * (i % 2) : 1;
      x += weight * cos(angle) * s / steps / 3;
      y += weight * sin(angle) * s / steps / 3;
    }
    Pose pose = curve_pose(&curve, &knots, s);
    CHECK_NEAR(norm2(pose.position.x - x, pose.position.y - y), 0, 1e-7);
    CHECK_NEAR(pose.direction.y, sin(start * s + rate * s * s / 2), 1e-10);
  }
}

// The length of v = c u^2 has a closed form.
static void a_parabola_is_measured_along_its_arc(void) {
  const double c = 0.02, u = 30, slope = 2 * c * u, length = (slope * sqrt(1 + slope * slope) + asinh(slope)) / (4 * c);
  Curve poly = prepared((Curve){.kind = CURVE_POLY3, .length = 60, .u = {.b = 1}, .v = {.c = c}, .parameter_end = 60});
  Pose pose = curve_pose(&poly, &knots, length);
  CHECK_NEAR(pose.position.x, u, 1e-7);
  CHECK_NEAR(pose.position.y, c * u * u, 1e-7);
  CHECK_NEAR(pose.curvature, 2 * c / pow(1 + slope * slope, 1.5), 1e-9);
}

static void a_curve_that_starts_at_rest_is_stretched_evenly(void) {
  Curve curve =
      prepared((Curve){.kind = CURVE_PARAM_POLY3, .length = 25, .u = {.d = 30}, .v = {.d = 40}, .parameter_end = 1});
  for (int s = 0; s <= 25; s++) {
    Pose pose = curve_pose(&curve, &knots, s);
    CHECK_NEAR(pose.position.x, 1.2 * s, 1e-7);
    CHECK_NEAR(pose.direction.y, 0.8, 1e-9);
  }
}

static void cubic_extremes_lie_inside_too(void) {
  Extremes extremes = cubic_extremes(&(Cubic){10, 0, -3, 0, 1}, 8.5, 11.5);
  CHECK_NEAR(extremes.min, -2, 1e-12);
  CHECK_NEAR(extremes.s_of_min, 11, 1e-12);
  CHECK_NEAR(extremes.max, 2, 1e-12);
}

int main(void) {
  spirals_follow_their_curvature();
  a_parabola_is_measured_along_its_arc();
  a_curve_that_starts_at_rest_is_stretched_evenly();
  cubic_extremes_lie_inside_too();
  CHECK(!curve_prepare(&error, &(Curve){.kind = CURVE_ARC, .length = 1e4, .curvature = 1e3}, &knots));
  free(knots.items);
  return check_summary();
}
