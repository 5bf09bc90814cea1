#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void fail(xodr_error *error, const char *code, uint32_t line, const char *format, ...) {
  if (failed(error)) return;
  *error = (xodr_error){.code = code, .line = line};
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
}

void fail_out_of_memory(xodr_error *error) {
  fail(error, "out-of-memory", 0, "There is not enough memory for this map.");
}

bool require(xodr_error *error, bool condition, const char *message) {
  if (!condition) fail(error, "invalid-argument", 0, "%s", message);
  return !failed(error);
}
