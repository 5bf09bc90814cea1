#include "xml/sax.h"

#include <libxml/parser.h>
#include <libxml/xmlerror.h>
#include <string.h>

// libxml2 copies what it is given, so small chunks keep its buffer small and in the cache.
enum { CHUNK_BYTES = 1 << 16 };

uint32_t sax_line(const Sax *sax) { return (uint32_t)sax->libxml->input->line + sax->skipped_lines; }

uint32_t sax_column(const Sax *sax) { return (uint32_t)sax->libxml->input->col; }

bool sax_is_between_children(const Sax *sax) {
  const xmlParserInput *input = sax->libxml->input;
  return sax->depth == 1 && !sax->skipped_depth && !sax->held_size && input->cur == input->end;
}

// libxml2's own count must move, since some of its messages name a line.
void sax_pass_over(Sax *sax, uint32_t lines, uint32_t columns) {
  xmlParserInput *input = sax->libxml->input;
  input->line += (int)lines;
  input->col = (lines ? 1 : input->col) + (int)columns;
  sax->last_tag_line = sax_line(sax);
}

// libxml2 reports where a tag ends. The start of one that spans lines is found by looking back to its "<".
static uint32_t tag_start_line(Sax *sax) {
  uint32_t end_line = sax_line(sax), line = end_line;
  if (end_line > sax->last_tag_line + 1) {
    const xmlParserInput *input = sax->libxml->input;
    for (const xmlChar *at = input->cur; at > input->base && *at != '<'; at--) line -= *at == '\n';
  }
  sax->last_tag_line = end_line;
  return line;
}

static void stop_if_failed(Sax *sax) {
  if (failed(sax->error)) xmlStopParser(sax->libxml);
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri, int namespace_count,
                     const xmlChar **namespaces, int attribute_count, int defaulted_count, const xmlChar **attributes) {
  (void)uri, (void)namespace_count, (void)namespaces;
  Sax *sax = context;
  if (sax->depth + sax->skipped_depth >= sax->max_depth) {
    fail(sax->error, "limit-nesting", sax_line(sax),
         "Elements are nested more than %.0f deep, which is the limit \"nesting\".", sax->max_depth);
  }
  stop_if_failed(sax);
  if (sax->skipped_depth || failed(sax->error)) {
    sax->skipped_depth++;
    return;
  }
  SaxTag tag = {(const char *)name, (const char *)prefix, (const char *const *)attributes,
                attribute_count - defaulted_count, tag_start_line(sax)};
  if (sax->handler->start(sax->context, &tag)) sax->depth++;
  else sax->skipped_depth = 1;
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
  (void)name, (void)prefix, (void)uri;
  Sax *sax = context;
  sax->last_tag_line = sax_line(sax);
  if (sax->skipped_depth) {
    sax->skipped_depth--;
    return;
  }
  sax->depth--;
  if (!failed(sax->error)) sax->handler->end(sax->context);
}

static void on_characters(void *context, const xmlChar *characters, int length) {
  Sax *sax = context;
  if (!sax->skipped_depth && length > 0)
    sax->handler->text(sax->context, (Slice){(const char *)characters, (size_t)length});
}

static void pass_declaration(Sax *sax) {
  if (sax->handler->declaration) sax->handler->declaration(sax->context);
  stop_if_failed(sax);
}

// NOLINTBEGIN(readability-non-const-parameter): libxml2 fixes the signature.
static void on_entity_declaration(void *context, const xmlChar *name, int type, const xmlChar *public_id,
                                  const xmlChar *system_id, xmlChar *content) {
  (void)name, (void)type, (void)public_id, (void)system_id, (void)content;
  pass_declaration(context);
}
// NOLINTEND(readability-non-const-parameter)

static void on_attribute_declaration(void *context, const xmlChar *element, const xmlChar *name, int type, int def,
                                     const xmlChar *default_value, xmlEnumeration *values) {
  (void)element, (void)name, (void)type, (void)def, (void)default_value;
  xmlFreeEnumeration(values);
  pass_declaration(context);
}

// libxml2 asks here for every entity that is not built in. It never gets one, and so it can expand none.
static xmlEntity *on_entity(void *context, const xmlChar *name) {
  Sax *sax = context;
  if (sax->handler->unknown_entity && !xmlCtxtIsInSubset(sax->libxml))
    sax->handler->unknown_entity(sax->context, (const char *)name);
  return NULL;
}

static void on_error(void *context, const xmlError *cause) {
  Sax *sax = context;
  if (cause->code == XML_ERR_NO_MEMORY) fail_out_of_memory(sax->error);
  if (cause->level != XML_ERR_FATAL || failed(sax->error)) return;
  const char *message = cause->message ? cause->message : "";
  SaxFault fault = {(uint32_t)cause->line + sax->skipped_lines,
                    (uint32_t)cause->int2 + (cause->line == 1 ? sax->skipped_columns : 0),
                    {message, strcspn(message, "\n")},
                    cause->code == XML_ERR_COMMENT_NOT_FINISHED || cause->code == XML_ERR_CDATA_NOT_FINISHED};
  sax->handler->malformed(sax->context, fault);
  sax->error->column = fault.column;
}

bool sax_open(Sax *sax) {
  xmlSAXHandler handler = {
      .initialized = XML_SAX2_MAGIC,
      .startElementNs = on_start,
      .endElementNs = on_end,
      .getEntity = on_entity,
      .entityDecl = on_entity_declaration,
      .attributeDecl = on_attribute_declaration,
  };
  sax->libxml = xmlCreatePushParserCtxt(&handler, sax, NULL, 0, NULL);
  if (!sax->libxml) return false;
  // NOENT decodes the built-in entities in attributes. HUGE lifts libxml2's limits, since callers have their own.
  // IGNORE_ENC is needed because the bytes are UTF-8 by now, whatever they declare.
  xmlCtxtSetOptions(sax->libxml,
                    XML_PARSE_NOENT | XML_PARSE_NO_XXE | XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC);
  xmlCtxtSetErrorHandler(sax->libxml, on_error, sax);
  return true;
}

const char *sax_intern(Sax *sax, const char *name) {
  return (const char *)xmlDictLookup(xmlCtxtGetDict(sax->libxml), (const xmlChar *)name, -1);
}

void sax_want_text(Sax *sax, bool wants_text) {
  xmlSAXHandler *handler = xmlCtxtGetSaxHandler(sax->libxml);
  sax->wants_text = wants_text;
  handler->characters = handler->ignorableWhitespace = handler->cdataBlock = wants_text ? on_characters : NULL;
}

static void parse(Sax *sax, Slice text) {
  for (size_t at = 0; at < text.length && !failed(sax->error); at += CHUNK_BYTES)
    xmlParseChunk(sax->libxml, text.chars + at, (int)(text.length - at < CHUNK_BYTES ? text.length - at : CHUNK_BYTES),
                  0);
}

// Parses the bytes, but holds back any at their end that the next chunk may complete to a character.
static void parse_or_hold(Sax *sax, Slice rest) {
  bool ends_in_ascii = !(rest.chars[rest.length - 1] & 0x80);
  sax->held_size = 0;
  while (rest.length && !failed(sax->error)) {
    char spare[LATIN1_CHARACTER_BYTES];
    Slice before = rest, piece = utf8_take(&rest, spare);
    bool is_stray = piece.chars == spare;
    if (is_stray && before.length < MAX_CHARACTER_BYTES && !ends_in_ascii) {
      memmove(sax->held, before.chars, before.length);
      sax->held_size = before.length;
      return;
    }
    if (is_stray && sax->handler->stray_byte) sax->handler->stray_byte(sax->context);
    parse(sax, piece);
  }
}

void sax_feed(Sax *sax, Slice bytes) {
  for (; sax->held_size && bytes.length; bytes.chars++, bytes.length--) {
    sax->held[sax->held_size] = bytes.chars[0];
    parse_or_hold(sax, (Slice){sax->held, sax->held_size + 1});
  }
  if (bytes.length) parse_or_hold(sax, bytes);
}

// Bytes that are still held lie either after the root element, or in a file that is cut short. They do not matter.
void sax_finish(Sax *sax) {
  if (!failed(sax->error)) xmlParseChunk(sax->libxml, NULL, 0, 1);
}

void sax_close(Sax *sax) {
  // libxml2 makes a document to keep declared entities in, even though it builds no tree.
  if (sax->libxml) xmlFreeDoc(xmlCtxtGetDocument(sax->libxml));
  xmlFreeParserCtxt(sax->libxml);
}
