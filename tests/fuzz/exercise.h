// Runs any bytes through the whole core, and aborts if a promise is broken. The fuzzer and the C tests share it.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <xodr/xodr.h>

#define PROMISE(condition) \
  do { \
    if (!(condition)) { \
      (void)fprintf(stderr, "%s:%d: broken promise: %s\n", __FILE__, __LINE__, #condition); \
      abort(); \
    } \
  } while (0)

// Gives the code of the first failure, or NULL.
const char *exercise(const uint8_t *bytes, size_t size);
// Does the same for the document, its rules, its edits and comparing.
const char *exercise_document(const uint8_t *bytes, size_t size);
