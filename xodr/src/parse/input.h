// Prepares raw bytes for libxml2: names files that are not XML, drops what precedes the XML, and repairs the encoding.
#pragma once

#include "base/diagnostics.h"

enum { INPUT_SAMPLE = 64 };

typedef struct {
  Reporter *reporter;
  void (*write)(void *context, const char *bytes, size_t size);
  void *context;
  uint32_t skipped_lines; // blank ones, which libxml2 never sees
  uint32_t (*current_line)(void *context);
  bool has_started;
  char head[INPUT_SAMPLE], tail[INPUT_SAMPLE];
  size_t head_size, tail_size;
  char partial[4]; // a character cut by the end of a chunk
  size_t partial_size;
} Input;

void input_feed(Input *input, const char *bytes, size_t size);
void input_finish(Input *input);
// Whether the last bytes hold this text.
bool input_ends_near(const Input *input, const char *text);
