// Fails each allocation in turn, libxml2's too. The answer must be "out-of-memory", with nothing leaked or corrupted.
#include <string.h>

#include "check.h"
#include "exercise.h"
#include "exercise_scenario.h"

static long countdown = -1;

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker chooses these names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *items, size_t size);
void *__wrap_malloc(size_t size) { return countdown-- ? __real_malloc(size) : NULL; }
void *__wrap_calloc(size_t count, size_t size) { return countdown-- ? __real_calloc(count, size) : NULL; }
void *__wrap_realloc(void *items, size_t size) { return countdown-- ? __real_realloc(items, size) : NULL; }
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

// The distribution brings in the scenario and its catalog. By 7 s, every action has started.
static void test_scenario(void) {
  FileBytes file = scenario_stage()->distribution;
  xodr_run_options options = xodr_run_defaults();
  options.tick = 0.1;
  for (long allowed = 0; countdown < 0; allowed++) {
    countdown = allowed;
    const char *code = exercise_scenario(file, options, 70);
    CHECK(countdown < 0 ? is_text(code, "out-of-memory") : !code);
  }
  countdown = -1;
}

int main(int count, char **paths) {
  test_scenario();
  for (int i = 1; i < count; i++) {
    size_t size = 0;
    const uint8_t *bytes = read_file(paths[i], &size);
    if (exercise(bytes, size) || strstr(paths[i], "/fuzzed/")) continue;
    for (long allowed = 0; countdown < 0; allowed++) {
      countdown = allowed;
      const char *code = exercise(bytes, size);
      CHECK(countdown < 0 ? code && strcmp(code, "out-of-memory") == 0 : !code);
    }
    countdown = -1;
    // The document makes many more allocations, so one map must do. It gets by without some of them.
    for (long allowed = 0; strstr(paths[i], "/furniture.xodr") && countdown < 0; allowed++) {
      countdown = allowed;
      const char *code = exercise_document(bytes, size);
      CHECK(!code || (countdown < 0 && strcmp(code, "out-of-memory") == 0));
    }
    countdown = -1;
  }
  return check_summary();
}
