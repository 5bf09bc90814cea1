// Failure is sticky: the first cause is kept, and long jobs check for it between steps.
#pragma once

#include <xodr/xodr.h>

static inline bool failed(const xodr_error *error) { return error->code != NULL; }

__attribute__((format(printf, 4, 5))) void fail(xodr_error *error, const char *code, uint32_t line, const char *format,
                                                ...);
void fail_out_of_memory(xodr_error *error);
