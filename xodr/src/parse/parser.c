#include "parse/parser.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/xmlerror.h>
#include <string.h>

#include "parse/input.h"
#include "parse/reader.h"
#include "parse/resolve.h"

enum { MAX_RULE_DEPTH = 16, CHUNK_BYTES = 1 << 16 };

typedef struct {
  const Rule *rule;
  uint32_t serial, line;
} OpenElement;

struct Parser {
  Reader reader;
  Input input;
  xmlParserCtxt *xml;
  OpenElement open[MAX_RULE_DEPTH];
  uint32_t depth, skipped_depth; // open elements that are read, and those inside them that are not
  uint32_t serial, last_tag_line;
  double bytes;
  bool is_ending;
};

static uint32_t current_line(void *context) {
  const Parser *parser = context;
  return (uint32_t)xmlSAX2GetLineNumber(parser->xml) + parser->input.skipped_lines;
}

// libxml2 reports where a tag ends. One that spans lines is found by looking back to its "<".
static uint32_t tag_start_line(Parser *parser) {
  uint32_t end_line = current_line(parser), line = end_line;
  if (end_line > parser->last_tag_line + 1) {
    const xmlParserInput *input = parser->xml->input;
    for (const xmlChar *at = input->cur; at > input->base && *at != '<'; at--) line -= *at == '\n';
  }
  parser->last_tag_line = end_line;
  return line;
}

static void refuse_root(Reader *reader, const char *name) {
  Slice root = slice_of(name);
  if (slice_is(root, "OpenSCENARIO")) {
    fail(reader->error, "openscenario", reader->line,
         "This is an OpenSCENARIO file, not a map. Open the .xodr file that its <LogicFile> names.");
  } else if (slice_is(root, "html")) {
    fail(reader->error, "html-page", reader->line,
         "This is an HTML page, not an OpenDRIVE map. The address may be wrong, or need a login.");
  } else {
    fail(reader->error, "not-opendrive", reader->line, "This is XML, but not OpenDRIVE: its root element is <%.60s>.",
         name);
  }
}

static void report_unread(Reader *reader, const char *name, Name parent) {
  if (name == reader->names[N_userData] || name == reader->names[N_dataQuality]) return;
  if (name == reader->names[N_include] || name == reader->names[N_CRG]) {
    report_habit(reader->reporter, UNREAD_FILE, name, here(reader),
                 "<%s> refers to another file, which is not read. What it holds is missing from the map.", name);
  } else {
    report_habit(reader->reporter, UNREAD_ELEMENT, name, here(reader), "<%.60s> in <%s> is not read.", name,
                 reader->names[parent]);
  }
}

static const Rule *find_rule(Parser *parser, const char *name) {
  static const Rule ROOT = {N_OpenDRIVE, NULL, ROOT_RULES, NULL};
  Reader *reader = &parser->reader;
  if (!parser->depth) {
    if (slice_is(slice_of(name), "OpenDRIVE")) return &ROOT;
    // In a file that ends inside this tag, libxml2 reports the cut next.
    if (!parser->is_ending || !slice_starts_with(slice_of("OpenDRIVE"), name)) refuse_root(reader, name);
    return NULL;
  }
  const OpenElement *parent = &parser->open[parser->depth - 1];
  reader->parent_serial = parent->serial;
  for (const Rule *rule = parent->rule->children; rule && rule->name; rule++) {
    if (reader->names[rule->name] == name) return rule;
  }
  report_unread(reader, name, parent->rule->name);
  return NULL;
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri, int namespace_count,
                     const xmlChar **namespaces, int attribute_count, int defaulted_count, const xmlChar **attributes) {
  (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted_count;
  Parser *parser = context;
  Reader *reader = &parser->reader;
  if (parser->depth + parser->skipped_depth >= reader->map->limits.nesting) {
    fail(reader->error, "limit-nesting", current_line(parser),
         "Elements are nested more than %.0f deep, which is the limit \"nesting\".", reader->map->limits.nesting);
  }
  if (failed(reader->error)) xmlStopParser(parser->xml);
  if (parser->skipped_depth || failed(reader->error)) {
    parser->skipped_depth++;
    return;
  }
  reader->line = tag_start_line(parser);
  const Rule *rule = find_rule(parser, (const char *)name);
  reader->skips_children = !rule;
  if (rule && rule->open) {
    reader->element = rule->name;
    reader->attributes = (const char *const *)attributes;
    reader->attribute_count = attribute_count;
    rule->open(reader);
  }
  if (reader->skips_children) parser->skipped_depth = 1;
  else parser->open[parser->depth++] = (OpenElement){rule, ++parser->serial, reader->line};
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
  (void)name, (void)prefix, (void)uri;
  Parser *parser = context;
  parser->last_tag_line = current_line(parser);
  if (parser->skipped_depth) {
    parser->skipped_depth--;
    return;
  }
  const OpenElement *element = &parser->open[--parser->depth];
  if (!element->rule->close || failed(parser->reader.error)) return;
  parser->reader.element = element->rule->name;
  parser->reader.line = element->line;
  parser->reader.attribute_count = 0;
  element->rule->close(&parser->reader);
}

static void on_characters(void *context, const xmlChar *characters, int length) {
  Parser *parser = context;
  Reader *reader = &parser->reader;
  if (!reader->collects_characters || parser->skipped_depth || length <= 0 ||
      !RESERVE(reader->error, reader->characters, (uint32_t)length))
    return;
  memcpy(reader->characters.items + reader->characters.count, characters, (size_t)length);
  reader->characters.count += (uint32_t)length;
}

static void refuse_declarations(Parser *parser) {
  fail(parser->reader.error, "dtd-declaration", current_line(parser),
       "The file's DOCTYPE declares entities or attributes. These are never expanded; remove them.");
  xmlStopParser(parser->xml);
}

// NOLINTBEGIN(readability-non-const-parameter): libxml2 fixes the signature
static void on_entity(void *context, const xmlChar *name, int type, const xmlChar *public_id, const xmlChar *system_id,
                      xmlChar *content) {
  (void)name, (void)type, (void)public_id, (void)system_id, (void)content;
  refuse_declarations(context);
}
// NOLINTEND(readability-non-const-parameter)

static void on_attribute_declaration(void *context, const xmlChar *element, const xmlChar *name, int type, int def,
                                     const xmlChar *default_value, xmlEnumeration *values) {
  (void)element, (void)name, (void)type, (void)def, (void)default_value;
  xmlFreeEnumeration(values);
  refuse_declarations(context);
}

static void on_error(void *context, const xmlError *cause) {
  Parser *parser = context;
  xodr_error *error = parser->reader.error;
  if (cause->code == XML_ERR_NO_MEMORY) fail_out_of_memory(error);
  if (cause->level != XML_ERR_FATAL || failed(error)) return;
  uint32_t line = (uint32_t)cause->line + parser->input.skipped_lines;
  bool is_closed = input_ends_near(&parser->input, "</OpenDRIVE>") || input_ends_near(&parser->input, ":OpenDRIVE>");
  if (parser->is_ending && !is_closed && (parser->depth || !parser->serial)) {
    fail(error, "truncated", line, "The file is cut short: it ends on line %u, before </OpenDRIVE>.", line);
  } else {
    const char *message = cause->message ? cause->message : "";
    fail(error, "malformed-xml", line, "The XML is malformed on line %u: %.*s.", line, (int)strcspn(message, "\n"),
         message);
  }
  error->column = (uint32_t)cause->int2;
}

static void write_xml(void *context, const char *bytes, size_t size) {
  Parser *parser = context;
  // libxml2 copies what it is given, so small chunks keep its buffer small and in the cache.
  for (size_t at = 0; at < size && !failed(parser->reader.error); at += CHUNK_BYTES) {
    xmlParseChunk(parser->xml, bytes + at, (int)(size - at < CHUNK_BYTES ? size - at : CHUNK_BYTES), 0);
  }
}

static bool intern_names(Parser *parser) {
#define AS_STRING(name) #name "\0"
  const char *name = XML_NAMES(AS_STRING);
  for (int i = NO_NAME + 1; i < NAME_COUNT; i++, name += strlen(name) + 1) {
    parser->reader.names[i] = (const char *)xmlDictLookup(xmlCtxtGetDict(parser->xml), (const xmlChar *)name, -1);
    if (!parser->reader.names[i]) return false;
  }
  return true;
}

static void parser_free(Parser *parser) {
  Reader *reader = &parser->reader;
  if (parser->xml) xmlFreeDoc(xmlCtxtGetDocument(parser->xml));
  xmlFreeParserCtxt(parser->xml);
  free(reader->draft_sections.items);
  free(reader->draft_lanes.items);
  free(reader->shape_records.items);
  free(reader->characters.items);
  free(reader->road_ids.chars.items);
  free(reader->road_ids.slots.items);
  free(parser);
}

Parser *parser_create(Map *map, Reporter *reporter, bool wants_temporary_layer) {
  Parser *parser = calloc(1, sizeof *parser);
  if (!parser) return NULL;
  parser->reader = (Reader){
      .map = map, .reporter = reporter, .error = &reporter->error, .wants_temporary_layer = wants_temporary_layer};
  parser->input = (Input){.reporter = reporter, .write = write_xml, .current_line = current_line, .context = parser};
  xmlSAXHandler handler = {
      .initialized = XML_SAX2_MAGIC,
      .startElementNs = on_start,
      .endElementNs = on_end,
      .characters = on_characters,
      .ignorableWhitespace = on_characters,
      .cdataBlock = on_characters,
      .entityDecl = on_entity,
      .attributeDecl = on_attribute_declaration,
  };
  parser->xml = xmlCreatePushParserCtxt(&handler, parser, NULL, 0, NULL);
  if (!parser->xml || !intern_names(parser)) {
    parser_free(parser);
    return NULL;
  }
  // NOENT only decodes the five built-in entities, since declaring others is refused. Our limits replace libxml2's.
  xmlCtxtSetOptions(parser->xml,
                    XML_PARSE_NOENT | XML_PARSE_NO_XXE | XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC);
  xmlCtxtSetErrorHandler(parser->xml, on_error, parser);
  return parser;
}

void parser_feed(Parser *parser, const char *bytes, size_t size) {
  Reader *reader = &parser->reader;
  parser->bytes += (double)size;
  if (parser->bytes > reader->map->limits.bytes) {
    fail(reader->error, "limit-bytes", 0, "The map is larger than %.0f bytes, which is the limit \"bytes\".",
         reader->map->limits.bytes);
  }
  if (!failed(reader->error)) input_feed(&parser->input, bytes, size);
}

void parser_finish(Parser *parser) {
  Reader *reader = &parser->reader;
  if (!failed(reader->error)) input_finish(&parser->input);
  parser->is_ending = true;
  if (!failed(reader->error)) xmlParseChunk(parser->xml, NULL, 0, 1);
  if (reader->roads_seen && !reader->plan_views_seen) {
    fail(reader->error, "apollo-dialect", 0,
         "No road has a <planView>. This looks like Apollo's dialect of OpenDRIVE, which lists points instead and is "
         "not supported.");
  }
  if (!reader->roads_seen)
    report(reader->reporter, NO_ROADS, (Place){.line = parser->open[0].line}, "The file has no roads.");
  if (!failed(reader->error)) resolve_ids(reader->map, reader->reporter);
  parser_free(parser);
}
