// Plays any bytes as OpenSCENARIO, and aborts if a promise is broken. The fuzzer and the C tests share it.
#pragma once

#include <xodr/scenario.h>

typedef struct {
  const uint8_t *bytes;
  uint32_t size;
} FileBytes;

// These are the files of tests/fixtures/scenarios.
typedef struct {
  xodr_map *map;
  FileBytes scenario, catalog, distribution;
} Stage;

// Reads the fixtures on the first call, and keeps them until the program ends.
const Stage *scenario_stage(void);

// A catalog is played with the stage's scenario, and so is a distribution's last variation. `options` names the driver.
// Returns the code of the first failure, or NULL.
const char *exercise_scenario(FileBytes file, xodr_run_options options, uint32_t ticks);
