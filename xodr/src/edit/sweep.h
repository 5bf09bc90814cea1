// Removes elements together with all that refers to them, in time linear in the file.
#pragma once

#include "edit/writing.h"

typedef struct {
  Document *document;
  bool takes_dangling; // Whether references that led nowhere before go too.
  bool *is_gone; // There is one for each element.
  ARRAY(uint8_t) had, has; // For each id's handle, these have a bit for each kind of element that bore, and bears, it.
} Sweep;

// Returns whether nothing has failed so far. Call sweep_close in either case.
bool sweep_open(Document *document, Sweep *sweep);
void sweep_take(Sweep *sweep, Element element);
// Stages the removals, and frees the sweep's memory.
void sweep_close(Sweep *sweep);
