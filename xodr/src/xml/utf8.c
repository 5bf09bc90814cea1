#include "xml/utf8.h"

#include <libxml/xmlstring.h>
#include <string.h>

// A byte is ASCII if its highest bit is clear.
#define HIGH_BITS 0x8080808080808080ULL

// Maps are nearly all ASCII, which this passes over 32 bytes at a time.
static size_t valid_length(Slice text) {
  size_t at = 0;
  while (at < text.length) {
    size_t left = text.length - at;
    uint64_t words[4];
    if (left >= sizeof words) {
      memcpy(words, text.chars + at, sizeof words);
      if (!((words[0] | words[1] | words[2] | words[3]) & HIGH_BITS)) {
        at += sizeof words;
        continue;
      }
    }
    int length = left < MAX_CHARACTER_BYTES ? (int)left : MAX_CHARACTER_BYTES;
    if (xmlGetUTF8Char((const xmlChar *)text.chars + at, &length) < 0) break;
    at += (size_t)length;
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
