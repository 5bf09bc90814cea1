#include <math.h>
#include <stdio.h>

#include "base/number.h"
#include "check.h"

static void expect(const char *text, NumberKind kind, double expected) {
  double value = -7;
  CHECK(number_parse(slice_of(text), &value) == kind);
  CHECK_NEAR(value, expected, fabs(expected) * 1e-15);
}

static void matches_strtod(void) {
  for (int i = 0; i < 100000; i++) {
    char text[64];
    double value = 0, original = random_between(-1, 1) * pow(10, floor(random_between(-3, 8)));
    (void)snprintf(text, sizeof text, i % 2 ? "%.16e" : "%.9f", original);
    CHECK(number_parse(slice_of(text), &value) == NUMBER_CLEAN);
    CHECK_NEAR(value, strtod(text, NULL), fabs(original) < 1e-5 ? 1e-20 : 0);
  }
}

int main(void) {
  static const char *const INVALID[] = {"",    " ",   "-",     ".",    "e5",    "1e",  "1e+",
                                        "NaN", "INF", "1e999", "0x10", "1.2.3", "1 2", "3m"};
  matches_strtod();
  expect(" +.5e1\t", NUMBER_CLEAN, 5);
  expect("1.", NUMBER_CLEAN, 1);
  expect("1e-999", NUMBER_CLEAN, 0);
  expect("0.000000000000000000000000000000125", NUMBER_CLEAN, 1.25e-31);
  expect("123456789012345678901234567890", NUMBER_CLEAN, 1.2345678901234568e29);
  expect("3,25", NUMBER_ODD, 3.25);
  expect("1.5+02", NUMBER_ODD, 150);
  expect("1.5D-1", NUMBER_ODD, 0.15);
  for (size_t i = 0; i < LENGTH_OF(INVALID); i++) expect(INVALID[i], NUMBER_INVALID, -7);
  return check_summary();
}
