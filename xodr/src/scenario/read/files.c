#include "scenario/read/files.h"

#include <string.h>

#include "xml/sax.h"

enum { MAX_DEPTH = 100, MAX_FILES = 1000, MAX_TAGS = 2000000 };

typedef struct {
  Files *files;
  xodr_error *error;
  const char *name;
  Sax sax;
  uint32_t open[MAX_DEPTH + 1], last_child[MAX_DEPTH + 1]; // These are by depth.
  uint32_t depth;
} TreeBuilder;

const Tag *find_child(const Files *files, const Tag *tag, const char *name) {
  const Tag *child = tag ? tag_at(files, tag->first_child) : NULL;
  while (child && strcmp(tag_name(files, child), name) != 0) child = tag_at(files, child->next);
  return child;
}

const TagAttribute *find_attribute(const Files *files, const Tag *tag, const char *name) {
  if (!tag) return NULL;
  FOR_RANGE(i, tag->attributes) {
    const TagAttribute *attribute = &files->attributes.items[i];
    if (!strcmp(text_chars(&files->texts, attribute->name), name)) return attribute;
  }
  return NULL;
}

const char *written_attribute(const Files *files, const Tag *tag, const char *name) {
  const TagAttribute *attribute = find_attribute(files, tag, name);
  return attribute ? text_chars(&files->texts, attribute->value) : NULL;
}

static bool on_start(void *context, const SaxTag *tag) {
  TreeBuilder *builder = context;
  Files *files = builder->files;
  uint32_t index = files->tags.count, first = files->attributes.count;
  if (!builder->depth && strcmp(tag->name, "OpenSCENARIO") != 0)
    fail_in_file(builder->error, "not-openscenario", builder->name, tag->line,
                 "The root element is <%.60s>, and not <OpenSCENARIO>.", tag->name);
  if (index >= MAX_TAGS)
    fail_in_file(builder->error, "limit-scenario", builder->name, tag->line, "There are more than %u %s.", MAX_TAGS,
                 "elements");
  const char *const *entry = tag->attributes;
  // An attribute with a prefix, such as the schema's location, is no part of the standard.
  for (int i = 0; i < tag->attribute_count; i++, entry += ATTRIBUTE_POINTERS) {
    if (entry[ATTRIBUTE_PREFIX]) continue;
    Text name = text_intern(builder->error, &files->texts, slice_of(entry[ATTRIBUTE_NAME]));
    Text value = text_intern(builder->error, &files->texts, slice_trim(sax_value(entry)));
    PUSH(builder->error, files->attributes, (TagAttribute){name, value});
  }
  Text name = text_intern(builder->error, &files->texts, slice_of(tag->name));
  PUSH(builder->error, files->tags,
       (Tag){{files->files.count, tag->line}, name, NONE, NONE, SINCE(files->attributes, first)});
  if (failed(builder->error) || builder->depth > MAX_DEPTH) return false;
  if (builder->depth) {
    uint32_t *last = &builder->last_child[builder->depth - 1];
    *(*last == NONE ? &files->tags.items[builder->open[builder->depth - 1]].first_child
                    : &files->tags.items[*last].next) = index;
    *last = index;
  }
  builder->open[builder->depth] = index;
  builder->last_child[builder->depth++] = NONE;
  return true;
}

static void on_end(void *builder) { ((TreeBuilder *)builder)->depth--; }

static void on_malformed(void *context, SaxFault fault) {
  TreeBuilder *builder = context;
  Slice reason = slice_trim(fault.reason);
  fail_in_file(builder->error, "malformed-xml", builder->name, fault.line, "The XML is not well formed: %.*s",
               (int)reason.length, reason.chars);
}

static void on_unknown_entity(void *context, const char *name) {
  TreeBuilder *builder = context;
  fail_in_file(builder->error, "malformed-xml", builder->name, sax_line(&builder->sax),
               "The entity &%.60s; is not built into XML.", name);
}

// XML allows nothing before its declaration, but editors leave a byte order mark or empty lines there.
static Slice without_lead_in(Slice bytes, uint32_t *lines) {
  static const char MARK[] = "\xEF\xBB\xBF";
  size_t at = slice_starts_with(bytes, MARK) ? strlen(MARK) : 0;
  for (; at < bytes.length && bytes.chars[at] && strchr(" \t\r\n", bytes.chars[at]); at++)
    *lines += bytes.chars[at] == '\n';
  return (Slice){bytes.chars + at, bytes.length - at};
}

static void parse_file(Files *files, xodr_error *error, const char *name, Slice bytes) {
  static const SaxHandler HANDLER = {on_start, on_end, .malformed = on_malformed, .unknown_entity = on_unknown_entity};
  TreeBuilder builder = {files, error, name};
  builder.sax = (Sax){&HANDLER, &builder, error, MAX_DEPTH};
  bytes = without_lead_in(bytes, &builder.sax.skipped_lines);
  if (!slice_starts_with(bytes, "<")) {
    fail_in_file(error, "not-openscenario", name, 1, "The file is not XML.");
    return;
  }
  if (!sax_open(&builder.sax)) fail_out_of_memory(error);
  if (!failed(error)) sax_feed(&builder.sax, bytes);
  if (!failed(error)) sax_finish(&builder.sax);
  sax_close(&builder.sax);
}

xodr_scenario_files *xodr_scenario_files_create(void) { return calloc(1, sizeof(Files)); }

void xodr_scenario_files_free(xodr_scenario_files *files) {
  if (!files) return;
  void *const blocks[] = {files->files.items, files->tags.items, files->attributes.items, files->values.items,
                          files->needs.items};
  for (size_t i = 0; i < LENGTH_OF(blocks); i++) free(blocks[i]);
  free_texts(&files->texts);
  clear_script(&files->variation_script);
  clear_script(&files->needs_script);
  free(files);
}

static const char *or_empty(const char *text) { return text ? text : ""; }

bool xodr_add_scenario_file(xodr_scenario_files *files, const char *name, const uint8_t *bytes, uint32_t byte_count,
                            xodr_scenario_file *out, xodr_error *error) {
  error = CLEARED(error);
  uint32_t first_tag = files->tags.count, first_attribute = files->attributes.count;
  if (byte_count > XODR_MAX_SCENARIO_BYTES - files->byte_count)
    fail_in_file(error, "limit-scenario", name, 1, "There are more than %u %s.", XODR_MAX_SCENARIO_BYTES, "bytes");
  if (files->files.count == MAX_FILES)
    fail_in_file(error, "limit-scenario", name, 1, "There are more than %u %s.", MAX_FILES, "files");
  if (!failed(error)) parse_file(files, error, name, (Slice){byte_count ? (const char *)bytes : "", byte_count});
  if (files->tags.count == first_tag) fail_in_file(error, "not-openscenario", name, 1, "The file is not XML.");
  Text own_name = text_intern(error, &files->texts, slice_of(name));
  if (failed(error) || !RESERVE(error, files->files, 1)) {
    files->tags.count = first_tag;
    files->attributes.count = first_attribute;
    return false;
  }
  const Tag *root = &files->tags.items[first_tag], *catalog = find_child(files, root, "Catalog");
  xodr_scenario_file_kind kind = catalog                                                 ? XODR_FILE_CATALOG
                                 : find_child(files, root, "ParameterValueDistribution") ? XODR_FILE_DISTRIBUTION
                                                                                         : XODR_FILE_SCENARIO;
  *out = (xodr_scenario_file){files->files.count, kind,
                              or_empty(written_attribute(files, find_child(files, root, "FileHeader"), "description")),
                              or_empty(written_attribute(files, catalog, "name"))};
  files->files.items[files->files.count++] = (ScenarioFile){own_name, kind, SINCE(files->tags, first_tag)};
  files->byte_count += byte_count;
  return true;
}
