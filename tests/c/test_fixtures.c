// Every fixture, and every input that the fuzzer has found a fault with, under the sanitizers.
#include <stdio.h>
#include <string.h>

#include "check.h"
#include "exercise.h"

int main(int count, char **paths) {
  for (int i = 1; i < count; i++) {
    size_t size = 0;
    const uint8_t *bytes = read_file(paths[i], &size);
    const char *code = exercise(bytes, size);
    if (!code) code = exercise_document(bytes, size);
    printf("%s: %s\n", paths[i], code ? code : "loads");
    CHECK(!code || strstr(paths[i], "unquoted") || strstr(paths[i], "/fuzzed/"));
  }
  return check_summary();
}
