// Failure is sticky: the first cause is kept, and long jobs check for it between steps.
#pragma once

#include <xodr/xodr.h>

static inline bool failed(const xodr_error *error) { return error->code != NULL; }

__attribute__((format(printf, 4, 5))) void fail(xodr_error *error, const char *code, uint32_t line, const char *format,
                                                ...);
void fail_out_of_memory(xodr_error *error);

// Opens a public function, whose caller may pass NULL for its error. It gives a cleared error that is never NULL, and
// that lasts until the end of the block.
#define CLEARED(error) cleared_error(error, &(xodr_error){0})

static inline xodr_error *cleared_error(xodr_error *given, xodr_error *spare) {
  if (!given) return spare;
  given->code = NULL;
  given->line = given->column = 0;
  given->message[0] = '\0';
  return given;
}

// Fails with "invalid-argument" and this message unless the condition holds. Returns whether nothing has failed so far.
bool require(xodr_error *error, bool condition, const char *message);
