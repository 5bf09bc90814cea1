// Watches the two ends of a file on its way to the XML parser. The first bytes show a file that is not XML at all, and
// the last ones show whether it was cut short. A byte order mark, blank lines and comments before the XML are
// dropped.
#pragma once

#include "base/diagnostics.h"
#include "xml/sax.h"

// This many bytes are kept of each end.
enum { INPUT_SAMPLE = 64 };

// The caller sets the first two members, and zeroes the rest.
typedef struct {
  Sax *sax;
  Reporter *reporter;
  bool has_started, has_comment, in_comment;
  uint32_t dashes; // The open comment ends with this many so far.
  char head[INPUT_SAMPLE], tail[INPUT_SAMPLE];
  size_t head_size, tail_size;
} Input;

void input_feed(Input *input, const char *bytes, size_t size);
// Passes on a file that is too short to have filled `head`.
void input_flush(Input *input);
// Tells whether the last bytes hold this text.
bool input_ends_near(const Input *input, const char *text);
