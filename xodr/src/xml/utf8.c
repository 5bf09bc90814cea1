#include "xml/utf8.h"

#include <libxml/xmlstring.h>
#include <string.h>

// A byte is ASCII if its highest bit is clear.
#define HIGH_BITS 0x8080808080808080ULL

enum { BLOCK_BYTES = 8 * sizeof(uint64_t) };

static bool is_ascii_block(const char *bytes) {
  uint64_t words[BLOCK_BYTES / sizeof(uint64_t)];
  memcpy(words, bytes, sizeof words);
  return !((words[0] | words[1] | words[2] | words[3] | words[4] | words[5] | words[6] | words[7]) & HIGH_BITS);
}

// Maps are nearly all ASCII, so libxml2 is asked only about the blocks that are not.
static size_t valid_length(Slice text) {
  size_t at = 0;
  while (at < text.length) {
    while (at + BLOCK_BYTES <= text.length && is_ascii_block(text.chars + at)) at += BLOCK_BYTES;
    for (size_t block_end = at + BLOCK_BYTES; at < block_end && at < text.length;) {
      int length = text.length - at < MAX_CHARACTER_BYTES ? (int)(text.length - at) : MAX_CHARACTER_BYTES;
      if (xmlGetUTF8Char((const xmlChar *)text.chars + at, &length) < 0) return at;
      at += (size_t)length;
    }
  }
  return at;
}

Slice utf8_take(Slice *rest, char spare[LATIN1_CHARACTER_BYTES]) {
  Slice valid = {rest->chars, valid_length(*rest)};
  size_t taken = valid.length ? valid.length : 1;
  *rest = (Slice){rest->chars + taken, rest->length - taken};
  if (valid.length) return valid;
  // A Latin-1 byte is its own code point. UTF-8 puts its upper two bits in one byte, and its lower six in the next.
  uint8_t stray = (uint8_t)valid.chars[0];
  spare[0] = (char)(0xC0 | stray >> 6);
  spare[1] = (char)(0x80 | (stray & 0x3F));
  return (Slice){spare, LATIN1_CHARACTER_BYTES};
}
