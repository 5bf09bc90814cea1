#include "check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SHOWN = 20 };

static int checks, failures;

void check(bool holds, const char *text, const char *file, int line) {
  checks++;
  if (!holds && failures++ < MAX_SHOWN) printf("%s:%d: failed: %s\n", file, line, text);
}

void check_near(double actual, double expected, double tolerance, const char *text, const char *file, int line) {
  checks++;
  if (!(fabs(actual - expected) <= tolerance) && failures++ < MAX_SHOWN)
    printf("%s:%d: %s is %.17g, not %.17g\n", file, line, text, actual, expected);
}

int check_summary(void) {
  printf("%d of %d checks failed\n", failures, checks);
  return failures || !checks;
}

double random_between(double low, double high) {
  static uint64_t state = 1;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return low + (high - low) * (double)(state >> 11) / 9007199254740992.0;
}

const uint8_t *read_file(const char *path, size_t *size) {
  static uint8_t bytes[1 << 20];
  FILE *file = fopen(path, "rb");
  *size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
  CHECK(file && fclose(file) == 0 && *size < sizeof bytes);
  return bytes;
}

xodr_map *load_fixture(char **paths, const char *name) {
  for (; *paths; paths++) {
    const char *last_slash = strrchr(*paths, '/');
    if (!last_slash || !is_text(last_slash + 1, name)) continue;
    size_t size = 0;
    const uint8_t *bytes = read_file(*paths, &size);
    xodr_map *map = xodr_load(bytes, size, NULL, NULL);
    if (map) return map;
  }
  printf("%s is not among the arguments, or does not load\n", name);
  exit(EXIT_FAILURE);
}

bool is_text(const char *actual, const char *expected) { return actual && strcmp(actual, expected) == 0; }

bool has_code(const xodr_error *error, const char *code) { return is_text(error->code, code) && *error->message; }
