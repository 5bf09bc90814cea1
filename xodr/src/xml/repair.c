// Applies the rule for stray bytes to a whole text.
#include <string.h>
#include <xodr/unstable/xml.h>

#include "xml/utf8.h"

bool xodr_repair_utf8(const void *bytes, size_t size, xodr_bytes *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  for (Slice rest = {bytes, size}; rest.length;) {
    char spare[LATIN1_CHARACTER_BYTES];
    Slice piece = utf8_take(&rest, spare);
    if (!RESERVE(error, *out, piece.length + rest.length)) return false;
    memcpy(out->items + out->count, piece.chars, piece.length);
    out->count += (uint32_t)piece.length;
  }
  return true;
}
