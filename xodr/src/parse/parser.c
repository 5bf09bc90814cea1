#include "parse/parser.h"

#include <string.h>

#include "parse/input.h"
#include "parse/reader.h"
#include "xml/tape.h"

// No chain of rules is longer than this.
enum { MAX_RULE_DEPTH = 16 };

typedef struct {
  const Rule *rule;
  uint32_t serial, line;
} OpenElement;

struct Parser {
  Reader reader;
  Input input;
  OpenElement open[MAX_RULE_DEPTH]; // The SAX parser's depth counts these.
  uint32_t serial; // This counts the elements that have been read.
  double bytes;
  bool is_ending;
};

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
  if (name == reader->names[N_userData] || name == reader->names[N_dataQuality] || parent == N_userData) return;
  if (name == reader->names[N_include] || name == reader->names[N_CRG]) {
    report_habit(reader->reporter, UNREAD_FILE, name, here(reader),
                 "<%s> refers to another file, which is not read. What it holds is missing from the map.", name);
  } else {
    report_habit(reader->reporter, UNREAD_ELEMENT, name, here(reader), "<%.60s> in <%s> is not read.", name,
                 reader->names[parent]);
  }
}

// An attribute that is empty says nothing, and one with a prefix belongs to another vocabulary.
static void report_unread_attributes(Reader *reader) {
  const char *const *entry = reader->attributes;
  uint64_t bit = 1;
  for (int left = reader->attribute_count; left; left--, entry += ATTRIBUTE_POINTERS, bit <<= 1) {
    if (reader->read_attributes & bit || entry[ATTRIBUTE_PREFIX] || !sax_value(entry).length) continue;
    report_each(reader->reporter, UNREAD_ATTRIBUTE, entry[ATTRIBUTE_NAME], reader->element, here(reader),
                "The attribute %.60s of <%s> is not read.", entry[ATTRIBUTE_NAME], element_name(reader));
  }
}

static const Rule *find_rule(Parser *parser, const char *name) {
  static const Rule ROOT = {N_OpenDRIVE, NULL, ROOT_RULES, NULL};
  Reader *reader = &parser->reader;
  if (!reader->sax.depth) {
    if (slice_is(slice_of(name), "OpenDRIVE")) return &ROOT;
    // In a file that ends inside this tag, libxml2 reports the cut next.
    if (!parser->is_ending || !slice_starts_with(slice_of("OpenDRIVE"), name)) refuse_root(reader, name);
    return NULL;
  }
  const OpenElement *parent = &parser->open[reader->sax.depth - 1];
  reader->parent_serial = parent->serial;
  for (const Rule *rule = parent->rule->children; rule && rule->name; rule++) {
    if (reader->names[rule->name] == name) return rule;
  }
  report_unread(reader, name, parent->rule->name);
  return NULL;
}

static bool on_start(void *context, const SaxTag *tag) {
  Parser *parser = context;
  Reader *reader = &parser->reader;
  reader->line = tag->line;
  const Rule *rule = find_rule(parser, tag->name);
  if (!rule) return false;
  reader->skips_children = false;
  reader->element = rule->name;
  reader->attributes = tag->attributes;
  reader->attribute_count = tag->attribute_count;
  reader->read_attributes = 0;
  if (rule->open) rule->open(reader);
  if (reader->skips_children || failed(reader->error)) return false;
  if (has_unread_attributes(reader)) report_unread_attributes(reader);
  parser->open[reader->sax.depth] = (OpenElement){rule, ++parser->serial, reader->line};
  return true;
}

static void on_end(void *context) {
  Parser *parser = context;
  Reader *reader = &parser->reader;
  const OpenElement *element = &parser->open[reader->sax.depth];
  if (!element->rule->close || failed(reader->error)) return;
  reader->element = element->rule->name;
  reader->line = element->line;
  reader->attribute_count = 0;
  element->rule->close(reader);
}

static void on_text(void *context, Slice text) {
  Reader *reader = &((Parser *)context)->reader;
  if (!RESERVE(reader->error, reader->characters, text.length)) return;
  memcpy(reader->characters.items + reader->characters.count, text.chars, text.length);
  reader->characters.count += (uint32_t)text.length;
}

void open_text(Reader *reader) {
  sax_want_text(&reader->sax, true);
  reader->characters.count = 0;
}

Slice close_text(Reader *reader) {
  sax_want_text(&reader->sax, false);
  return slice_trim((Slice){reader->characters.items, reader->characters.count});
}

static void on_malformed(void *context, SaxFault fault) {
  Parser *parser = context;
  uint32_t line = fault.line;
  xodr_error *error = parser->reader.error;
  bool is_closed = input_ends_near(&parser->input, "</OpenDRIVE>") || input_ends_near(&parser->input, ":OpenDRIVE>");
  if (parser->is_ending && !is_closed && (parser->reader.sax.depth || !parser->serial)) {
    fail(error, "truncated", line, "The file is cut short: it ends on line %u, column %u, before </OpenDRIVE>.", line,
         fault.column);
  } else {
    fail(error, "malformed-xml", line, "The XML is malformed on line %u, column %u: %.*s.", line, fault.column,
         (int)fault.reason.length, fault.reason.chars);
  }
}

static void on_stray_byte(void *context) {
  Reader *reader = &((Parser *)context)->reader;
  report(reader->reporter, INVALID_ENCODING, (Place){.line = sax_line(&reader->sax)},
         "The file holds bytes that are not UTF-8, and does not declare another encoding. They are read as Latin-1.");
}

static void on_declaration(void *context) {
  Reader *reader = &((Parser *)context)->reader;
  fail(reader->error, "dtd-declaration", sax_line(&reader->sax),
       "The file's DOCTYPE declares entities or attributes. These are never expanded; remove them.");
}

static bool intern_names(Reader *reader) {
#define AS_STRING(name) #name "\0"
  const char *name = XML_NAMES(AS_STRING);
  for (int i = NO_NAME + 1; i < NAME_COUNT; i++, name += strlen(name) + 1) {
    reader->names[i] = sax_intern(&reader->sax, name);
    if (!reader->names[i]) return false;
  }
  return true;
}

static void parser_free(Parser *parser) {
  Reader *reader = &parser->reader;
  sax_close(&reader->sax);
  free(reader->records.draft_sections.items);
  free(reader->records.draft_lanes.items);
  free(reader->records.shapes.items);
  free(reader->characters.items);
  free(reader->road_ids.chars.items);
  free(reader->road_ids.slots.items);
  free(parser);
}

Parser *parser_create(Map *map, Reporter *reporter, const RecordSink *sink, bool wants_temporary_layer) {
  static const SaxHandler HANDLER = {on_start, on_end, on_text, on_malformed, on_stray_byte, on_declaration};
  Parser *parser = calloc(1, sizeof *parser);
  if (!parser) return NULL;
  Reader *reader = &parser->reader;
  reader->map = reader->records.map = map;
  reader->reporter = reader->records.reporter = reporter;
  reader->error = reader->records.error = &reporter->error;
  reader->wants_temporary_layer = wants_temporary_layer;
  reader->sink = sink;
  reader->sax = (Sax){&HANDLER, parser, reader->error, map->limits.nesting};
  parser->input = (Input){&reader->sax, reporter};
  if (sax_open(&reader->sax) && intern_names(reader)) return parser;
  parser_free(parser);
  return NULL;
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

bool parser_play(Parser *parser, const void *tape) {
  Reader *reader = &parser->reader;
  double bytes = parser->bytes + tape_piece_size(tape);
  if (failed(reader->error) || bytes > reader->map->limits.bytes || !tape_play(tape, &reader->sax)) return false;
  parser->bytes = bytes;
  return true;
}

void parser_finish(Parser *parser) {
  Reader *reader = &parser->reader;
  if (!failed(reader->error)) input_flush(&parser->input);
  parser->is_ending = true;
  sax_finish(&reader->sax);
  if (reader->roads_seen && !reader->plan_views_seen) {
    fail(reader->error, "apollo-dialect", 0,
         "No road has a <planView>. This looks like Apollo's dialect of OpenDRIVE, which lists points instead and is "
         "not supported.");
  }
  if (!reader->roads_seen)
    report(reader->reporter, NO_ROADS, (Place){.line = parser->open[0].line}, "The file has no roads.");
  parser_free(parser);
}
