#include "exercise_scenario.h"

#include <math.h>
#include <string.h>

#include "exercise.h"

enum { MAX_FIXTURE_BYTES = 1 << 15, MAX_PATH = 4096, WAY_POINTS = 20 };

static FileBytes read_fixture(const char *name, uint8_t room[MAX_FIXTURE_BYTES]) {
  // CMake compiles this file by its full path.
  char path[MAX_PATH];
  (void)snprintf(path, sizeof path, "%.*s/../fixtures/scenarios/%s", (int)(strrchr(__FILE__, '/') - &__FILE__[0]),
                 __FILE__, name);
  FILE *file = fopen(path, "rb");
  PROMISE(file);
  size_t size = fread(room, 1, MAX_FIXTURE_BYTES, file);
  PROMISE(fclose(file) == 0 && size < MAX_FIXTURE_BYTES);
  return (FileBytes){room, (uint32_t)size};
}

const Stage *scenario_stage(void) {
  static uint8_t rooms[4][MAX_FIXTURE_BYTES];
  static Stage stage;
  if (stage.map) return &stage;
  FileBytes ground = read_fixture("ground.xodr", rooms[0]);
  stage = (Stage){xodr_load(ground.bytes, ground.size, NULL, NULL), read_fixture("busy.xosc", rooms[1]),
                  read_fixture("parts.xosc", rooms[2]), read_fixture("variations.xosc", rooms[3])};
  PROMISE(stage.map);
  return &stage;
}

static void describe_run(const xodr_scenario_run *run) {
  xodr_entity it;
  for (uint32_t i = 0; xodr_get_entity(run, i, &it); i++) {
    PROMISE(!it.is_present || isfinite(it.position.x + it.position.y + it.position.z + it.heading));
    PROMISE(!it.is_present || isfinite(it.pitch + it.roll + it.speed + it.acceleration));
  }
  xodr_scenario_diagnostic diagnostic;
  for (uint32_t i = 0; xodr_get_run_diagnostic(run, i, &diagnostic); i++)
    PROMISE(*diagnostic.message && *diagnostic.file && diagnostic.line);
  xodr_variable variable;
  for (uint32_t i = 0; xodr_get_variable(run, i, &variable); i++) PROMISE(variable.name && variable.text);
  xodr_signal_state signal;
  for (uint32_t i = 0; xodr_get_signal_state(run, i, &signal); i++) PROMISE(signal.id && signal.text);
  xodr_point way[WAY_POINTS];
  PROMISE(xodr_get_environment(run).friction >= 0 && xodr_run_way_ahead(run, 2, way, WAY_POINTS) <= WAY_POINTS);
}

// The second half is played twice, and must end alike.
static void play(const xodr_scenario *scenario, xodr_run_options options, uint32_t ticks, xodr_error *error) {
  xodr_scenario_run *run = xodr_run_create(scenario, &options, error);
  xodr_sim_state state = {0};
  if (run) describe_run(run);
  if (run && xodr_run_step(run, ticks / 2, error) && xodr_run_save(run, &state, error) &&
      xodr_run_step(run, ticks / 2, error)) {
    uint64_t hash = xodr_run_hash(run);
    describe_run(run);
    if (xodr_run_restore(run, state.items, state.count, error) && xodr_run_step(run, ticks / 2, error))
      PROMISE(xodr_run_hash(run) == hash);
  }
  free(state.items);
  xodr_run_free(run);
}

static xodr_scenario *read_scenario(xodr_scenario_files *files, FileBytes given, xodr_error *error) {
  const Stage *stage = scenario_stage();
  xodr_scenario_file first, own, parts;
  if (!xodr_add_scenario_file(files, "given.xosc", given.bytes, given.size, &first, error)) return NULL;
  own = first;
  if (first.kind != XODR_FILE_SCENARIO &&
      !xodr_add_scenario_file(files, "busy.xosc", stage->scenario.bytes, stage->scenario.size, &own, error))
    return NULL;
  if (!xodr_add_scenario_file(files, "parts.xosc", stage->catalog.bytes, stage->catalog.size, &parts, error))
    return NULL;
  xodr_variation variation = {0};
  if (first.kind == XODR_FILE_DISTRIBUTION &&
      !(xodr_get_variation(files, first.index, 0, &variation, error) &&
        xodr_get_variation(files, first.index, variation.count - 1, &variation, error)))
    return NULL;
  xodr_scenario_choice choice = {own.index, variation.values, variation.value_count};
  xodr_scenario_needs needs;
  if (!xodr_get_scenario_needs(files, &choice, &needs, error)) return NULL;
  return xodr_scenario_create(stage->map, files, &choice, error);
}

const char *exercise_scenario(FileBytes file, xodr_run_options options, uint32_t ticks) {
  static xodr_error error;
  xodr_scenario_files *files = xodr_scenario_files_create();
  if (!files) return "out-of-memory";
  xodr_scenario *scenario = read_scenario(files, file, &error);
  xodr_scenario_files_free(files);
  xodr_geo_position place;
  for (uint32_t i = 0; scenario && xodr_get_geo_position(scenario, i, &place); i++)
    PROMISE(xodr_place_geo_position(scenario, i, place.longitude, place.latitude, 0));
  if (scenario) play(scenario, options, ticks, &error);
  xodr_scenario_free(scenario);
  PROMISE(scenario || error.code);
  PROMISE(!error.code || (*error.message && strcmp(error.code, "internal") != 0));
  return error.code;
}
