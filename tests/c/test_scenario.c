// Plays a scenario through the C API, and then with each of its values replaced by awkward ones.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "exercise_scenario.h"

static xodr_scenario_file add(xodr_scenario_files *files, const char *name, FileBytes file) {
  xodr_scenario_file added = {0};
  CHECK(xodr_add_scenario_file(files, name, file.bytes, file.size, &added, NULL));
  return added;
}

static void test_run(const xodr_scenario *scenario) {
  xodr_error error;
  xodr_run_options options = xodr_run_defaults();
  options.tick = 1;
  CHECK(!xodr_run_create(scenario, &options, &error) && has_code(&error, "invalid-argument"));
  xodr_scenario_run *run = xodr_run_create(scenario, NULL, &error);
  xodr_sim_state state = {0};
  xodr_entity ego = {0};
  CHECK(xodr_run_step(run, 200, &error) && xodr_run_save(run, &state, &error) && !xodr_run_sim(run));
  CHECK(xodr_get_entity(run, xodr_scenario_ego(scenario), &ego));
  CHECK_NEAR(ego.position.x, 950 + 2 * 12, 1e-6);
  CHECK(xodr_run_step(run, UINT32_MAX, &error) && xodr_get_run_status(run).is_finished);
  CHECK_NEAR(xodr_get_run_status(run).time, 20, 1e-9);
  CHECK(!xodr_run_restore(run, state.items, state.count - 1, &error) && has_code(&error, "invalid-state"));
  CHECK(xodr_run_restore(run, state.items, state.count, &error));
  CHECK_NEAR(xodr_get_run_status(run).time, 2, 1e-9);
  free(state.items);
  xodr_run_free(run);
}

static void test_api(const Stage *stage) {
  xodr_error error;
  xodr_scenario_files *files = xodr_scenario_files_create();
  xodr_parameter_value pace = {"pace", "12"};
  xodr_scenario_choice choice = {add(files, "busy.xosc", stage->scenario).index, &pace, 1};
  xodr_scenario_needs needs;
  CHECK(xodr_get_scenario_needs(files, &choice, &needs, &error) && needs.need_count == 3);
  CHECK(is_text(needs.needs[0].text, "ground.xodr") && is_text(needs.needs[2].text, "Parts"));
  CHECK(!xodr_scenario_create(stage->map, files, &choice, &error) && has_code(&error, "missing-catalog"));
  CHECK(add(files, "any.xosc", stage->catalog).kind == XODR_FILE_CATALOG);
  xodr_variation variation;
  uint32_t distribution = add(files, "variations.xosc", stage->distribution).index;
  CHECK(xodr_get_variation(files, distribution, 2, &variation, &error) && variation.count == 3);
  CHECK(!xodr_get_variation(files, distribution, 3, &variation, &error) && has_code(&error, "out-of-range"));
  xodr_scenario *scenario = xodr_scenario_create(stage->map, files, &choice, &error);
  xodr_scenario_files_free(files);
  test_run(scenario);
  xodr_scenario_free(scenario);
}

static void test_awkward_values(FileBytes file) {
  static const char *const VALUES[] = {"", "0", "-1e300", "1e-300", "inf", "${$pace", "Cart"};
  enum { VALUE_COUNT = sizeof VALUES / sizeof *VALUES, LONGEST_VALUE = 8, TICKS = 80 };
  xodr_run_options options = xodr_run_defaults();
  options.tick = 0.1;
  CHECK(!exercise_scenario(file, options, TICKS));
  const char *text = (const char *)file.bytes;
  char *changed = malloc(file.size + LONGEST_VALUE);
  for (const char *at = strstr(text, "=\""); at && changed; at = strstr(at + 1, "=\"")) {
    for (int i = 0; i < VALUE_COUNT; i++) {
      int size = snprintf(changed, file.size + LONGEST_VALUE, "%.*s%s%s", (int)(at + 2 - text), text, VALUES[i],
                          strchr(at + 2, '"'));
      const char *code = exercise_scenario((FileBytes){(uint8_t *)changed, (uint32_t)size}, options, TICKS);
      CHECK(!is_text(code, "out-of-memory") && !is_text(code, "malformed-xml"));
    }
  }
  free(changed);
}

int main(void) {
  const Stage *stage = scenario_stage();
  test_api(stage);
  test_awkward_values(stage->scenario);
  test_awkward_values(stage->catalog);
  test_awkward_values(stage->distribution);
  return check_summary();
}
