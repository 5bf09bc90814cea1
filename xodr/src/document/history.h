// Makes the staged edits, and takes them back.
//
// A public edit calls edit_begin, stages what it wants, and ends with edit_end. An edit that must see its own results
// calls edit_apply in between. That renumbers the elements and drops the map, so find both again afterwards.
#pragma once

#include "document/document.h"

// Clears the error, and returns the mark that edit_end needs.
uint32_t edit_begin(Document *document);
// Makes all that is staged. Returns whether nothing has failed so far.
bool edit_apply(Document *document);
// Applies the rest. After a failure it takes the whole edit back. `error` may be NULL.
bool edit_end(Document *document, uint32_t mark, xodr_error *error);

// Within an edit, the second takes back what has been applied since the first was called.
static inline uint32_t edit_mark(const Document *document) { return document->open.count; }
void edit_revert(Document *document, uint32_t mark);

void free_history(Document *document);
