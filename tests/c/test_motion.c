// The tracker's public API.
#include <math.h>
#include <xodr/motion.h>

#include "check.h"

static xodr_motion track(xodr_tracker *tracker, double time, double x, double y) {
  xodr_fix fix = xodr_fix_at(x, y);
  fix.time = time;
  xodr_motion motion = {0};
  CHECK(xodr_tracker_update(tracker, &fix, NAN, &motion, NULL));
  return motion;
}

int main(void) {
  xodr_tracker *tracker = xodr_tracker_create();
  xodr_motion motion = track(tracker, 0, 0, 0);
  CHECK(motion.speed == 0 && isnan(motion.course) && isnan(motion.heading));
  // It drives north at 5 m/s, with one stray fix. Then it stands, and then it backs at 1 m/s.
  for (int i = 1; i <= 30; i++) {
    motion = track(tracker, i / 10.0, i == 20 ? 4 : 0, i / 2.0);
    CHECK(motion.is_stray == (i == 20) && (i < 5 || (fabs(motion.speed - 5) < 1e-9 && sin(motion.heading) > 0.999)));
  }
  for (int i = 31; i <= 60; i++) motion = track(tracker, i / 10.0, 0, 15);
  CHECK(motion.speed == 0 && motion.is_parked && sin(motion.heading) > 0.999);
  for (int i = 1; i <= 30; i++) motion = track(tracker, 6 + i / 10.0, 0, 15 - i / 10.0);
  CHECK(fabs(motion.speed - 1) < 1e-9 && sin(motion.course) < -0.999 && sin(motion.heading) > 0.999);
  // Without times there is a course, but no speed.
  xodr_tracker_reset(tracker);
  for (int i = 0; i < 10; i++) motion = track(tracker, NAN, -i, 0);
  CHECK(isnan(motion.speed) && cos(motion.heading) < -0.999);
  xodr_error error;
  xodr_fix fix = xodr_fix_at(0, INFINITY);
  CHECK(!xodr_tracker_update(tracker, &fix, 0, &motion, &error) && has_code(&error, "invalid-argument"));
  xodr_tracker_free(tracker);
  return check_summary();
}
