// Opens a document, and describes its elements to callers.
#include <string.h>

#include "document/history.h"
#include "document/paths.h"
#include "document/spans.h"
#include "xml/utf8.h"

xodr_document_options xodr_document_defaults(void) { return (xodr_document_options){0}; }

static bool is_mendable(const xodr_error *error) {
  static const char *const CODES[] = {"limit-road-length", "limit-network-length", "limit-repeats",
                                      "limit-lanes",       "limit-branches",       "apollo-dialect"};
  for (size_t i = 0; i < LENGTH_OF(CODES); i++) {
    if (strcmp(error->code, CODES[i]) == 0) return true;
  }
  return false;
}

// Loading the map is the test of the XML, since nearly every use of a document needs that map anyway.
static void read_bytes(Document *document, const void *bytes, size_t size) {
  xodr_error *error = &document->error;
  document->map = xodr_load(bytes, size, &(xodr_options){document->options.limits}, &document->map_error);
  if (!document->map && !is_mendable(&document->map_error)) *error = document->map_error;
  if (failed(error) || !RESERVE(error, document->bytes, size + 1)) return;
  memcpy(document->bytes.items, bytes, size);
  document->bytes.items[size] = '\0';
  document->bytes.count = (uint32_t)size;
  find_spans(document);
  if (document->map || failed(error)) return;
  // The loader stopped at the limit, and has not seen the rest.
  const Span *root = span_of(document, ROOT);
  require_element_xml(document, (Slice){document->bytes.items + root->start, size - root->start}, root->line);
}

xodr_document *xodr_document_open(const void *bytes, size_t size, const xodr_document_options *options,
                                  xodr_error *error) {
  error = CLEARED(error);
  Document *document = calloc(1, sizeof *document);
  if (!document) {
    fail_out_of_memory(error);
    return NULL;
  }
  if (options) document->options = *options;
  document->staged_text.error = &document->error;
  read_bytes(document, bytes, size);
  if (document_leave(document, error)) return document;
  xodr_document_free(document);
  return NULL;
}

void xodr_document_free(xodr_document *document) {
  if (!document) return;
  forget_derived(document);
  free_history(document);
  FOR_RANGE(i, SINCE(document->outgrown, 0)) free(document->outgrown.items[i]);
  for (int kind = 0; kind < ID_KINDS; kind++) free(document->ids[kind].items);
  void *const arrays[] = {document->bytes.items,       document->spans.items,       document->spare_spans.items,
                          document->texts.chars.items, document->texts.slots.items, (void *)document->outgrown.items,
                          document->ordinals.items,    document->staged.items,      document->staged_text.output.items,
                          document->decoded.items,     document->path.items,        document->attributes.items};
  for (size_t i = 0; i < LENGTH_OF(arrays); i++) free(arrays[i]);
  free(document);
}

xodr_text xodr_document_text(const xodr_document *document) {
  return (xodr_text){(const uint8_t *)document->bytes.items, document->bytes.count};
}

const xodr_map *xodr_document_map(xodr_document *document, xodr_error *error) {
  document_enter(document);
  if (!document_map(document) && !failed(&document->error)) document->error = document->map_error;
  document_leave(document, error);
  return document->map;
}

uint32_t xodr_element_count(const xodr_document *document) { return document->spans.count; }

static const char *kept(Document *document, Slice raw) {
  return text_of(document, document_intern(document, decoded_value(document, raw)));
}

bool xodr_get_element(xodr_document *document, uint32_t index, xodr_element *out) {
  document_enter(document);
  if (index >= document->spans.count) return false;
  document->attributes.count = 0;
  RawAttribute raw;
  for (Slice rest = attributes_of(document, index); take_attribute(&rest, &raw);) {
    xodr_attribute attribute = {kept(document, raw.name), kept(document, raw.value)};
    PUSH(&document->error, document->attributes, attribute);
  }
  const Span *span = span_of(document, index);
  Element child = first_child(document, index, NULL);
  *out = (xodr_element){name_of(document, index),
                        path_of(document, index),
                        span->parent,
                        child,
                        next_sibling(document, index, NULL),
                        span->line,
                        span->start,
                        span->end,
                        document->attributes.items,
                        document->attributes.count,
                        child == NONE ? content_text(document, index) : ""};
  return !failed(&document->error);
}

const char *xodr_element_xml(xodr_document *document, uint32_t index) {
  document_enter(document);
  if (index >= document->spans.count) return NULL;
  document->decoded.count = 0;
  for (Slice rest = source_of(document, index); rest.length;) {
    char spare[LATIN1_CHARACTER_BYTES];
    Slice piece = utf8_take(&rest, spare);
    if (!RESERVE(&document->error, document->decoded, piece.length + rest.length + 1)) return NULL;
    memcpy(document->decoded.items + document->decoded.count, piece.chars, piece.length);
    document->decoded.count += (uint32_t)piece.length;
    document->decoded.items[document->decoded.count] = '\0';
  }
  return document->decoded.items;
}

uint32_t xodr_find_element(xodr_document *document, const char *path, xodr_error *error) {
  document_enter(document);
  Element element = find_path(document, path);
  document_leave(document, error);
  return element;
}
