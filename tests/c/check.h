// What the C tests share. Each test program gets the paths of all fixtures as its arguments.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <xodr/xodr.h>

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define CHECK_NEAR(actual, expected, tolerance) check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)

void check(bool holds, const char *text, const char *file, int line);
void check_near(double actual, double expected, double tolerance, const char *text, const char *file, int line);
// The exit status. A program that checked nothing fails.
int check_summary(void);

// Seeded, so that every run is the same.
double random_between(double low, double high);

// Valid until the next call.
const uint8_t *read_file(const char *path, size_t *size);

// Loads the fixture whose path ends in this name, from a test's arguments. The caller frees it.
xodr_map *load_fixture(char **paths, const char *name);

bool is_text(const char *actual, const char *expected);
// Whether a call has failed with this code.
bool has_code(const xodr_error *error, const char *code);
