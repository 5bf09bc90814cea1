// Writes JSON, for results that hold text and lists. Speed matters little here.
#pragma once

#include "boundary.h"

void json_begin(void);
// Copies the template, with ' as ", and drops a comma before a closing bracket. It fills in:
//   %n double (NaN is null)   %u unsigned   %i int   %b bool   %p Vec3 pointer
//   %s string (NULL is null)  %t Text       %o Text (empty is null)
void json(const char *template, ...);
// Zero-terminated, and valid until the next json_begin. NULL when out of memory.
const char *json_end(void);
