// Runs any bytes through the whole core, and aborts if a promise is broken. The fuzzer and the C tests share it.
#pragma once

#include <xodr/xodr.h>

// Gives the code of the first failure, or NULL.
const char *exercise(const uint8_t *bytes, size_t size);
