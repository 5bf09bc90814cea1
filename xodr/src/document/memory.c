// The document's error, its strings, and what it remembers between changes.
#include <string.h>

#include "document/document.h"

void document_enter(Document *document) { cleared_error(&document->error, NULL); }

bool document_leave(Document *document, xodr_error *error) {
  if (error) *error = document->error;
  return !failed(&document->error);
}

const xodr_map *document_map(Document *document) {
  if (document->map || failed(&document->map_error)) return document->map;
  xodr_options options = {document->options.limits};
  document->map = xodr_load(document->bytes.items, document->bytes.count, &options, &document->map_error);
  if (!document->map && strcmp(document->map_error.code, "out-of-memory") == 0) {
    document->map_error.code = NULL;
    fail_out_of_memory(&document->error);
  }
  return document->map;
}

void forget_derived(Document *document) {
  xodr_free(document->map);
  document->map = NULL;
  document->map_error.code = NULL;
  document->has_ids = false;
  document->ordinals.count = 0;
}

// Moves the pool's characters to a larger buffer, and keeps the old one.
static bool outgrow(Document *document, size_t extra) {
  TextPool *pool = &document->texts;
  ARRAY(char) larger = {0};
  if (!RESERVE(&document->error, document->outgrown, 1) ||
      !RESERVE(&document->error, larger, 2 * (uint64_t)pool->chars.count + extra))
    return false;
  if (larger.items && pool->chars.count) memcpy(larger.items, pool->chars.items, pool->chars.count);
  document->outgrown.items[document->outgrown.count++] = pool->chars.items;
  pool->chars.items = larger.items;
  pool->chars.capacity = larger.capacity;
  return true;
}

Text document_intern(Document *document, Slice text) {
  TextPool *pool = &document->texts;
  Text known = text_find(pool, text);
  if (known || !text.length) return known;
  size_t needed = text.length + 2; // A zero ends the string, and another starts the pool.
  if (pool->chars.count + needed > pool->chars.capacity && !outgrow(document, needed)) return 0;
  return text_intern(&document->error, pool, text);
}
