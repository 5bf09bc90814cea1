// A tape holds the events of a piece of XML: a run of whole elements from just inside the root. Any thread can record
// one, and playing it has the same effect on a parser as feeding it the piece, in a fraction of the time.
//
// Nothing relies on where a piece was cut. Whatever could make a difference is declined, and the caller then feeds the
// piece's bytes as usual. So every fault is found, worded and placed by the one parser that has seen the whole file.
#pragma once

#include <xodr/unstable/xml.h>

#include "xml/sax.h"

// Replaces the tape's contents. Returns false if the piece is not well formed by itself, has a namespace prefix or a
// byte that is not UTF-8, is unusually wide or deep, or if memory runs out.
bool tape_record(Slice piece, xodr_bytes *tape);
// Returns the number of bytes of the piece that the tape stands for.
uint32_t tape_piece_size(const void *tape);
// Returns false, and does nothing, unless the parser stands between two children of the root, and allows the piece's
// depth. Blank text is passed on only where other text has come before it in the same element.
bool tape_play(const void *tape, Sax *sax);
