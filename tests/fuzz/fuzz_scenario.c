// The libFuzzer target for scenarios, catalogs and distributions. Run it with `npm run fuzz -- SECONDS scenario`.
#include "exercise_scenario.h"

enum { TICKS = 80, DRIVER_SHARE = 16 };

// A driver's world takes long to set up, so only some inputs get one. The size decides which, and of what kind.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  xodr_run_options options = xodr_run_defaults();
  options.tick = 0.1;
  if (size % DRIVER_SHARE == 0) {
    options.driven = 0;
    options.controls = (xodr_controls)(size / DRIVER_SHARE % (XODR_CONTROLS_NONE + 1));
    options.has_follower = size / DRIVER_SHARE % 2;
  }
  exercise_scenario((FileBytes){bytes, (uint32_t)size}, options, TICKS);
  return 0;
}
