// The one rule for bytes that should be UTF-8 and are not: each such stray byte is read as Latin-1.
#pragma once

#include "base/text.h"

enum { MAX_CHARACTER_BYTES = 4, LATIN1_CHARACTER_BYTES = 2 };

// Removes a piece from the front of `rest`, which must not be empty, and returns it as UTF-8. The piece is either a run
// of valid characters, which is not copied, or one stray byte, which is converted into `spare`.
Slice utf8_take(Slice *rest, char spare[LATIN1_CHARACTER_BYTES]);
