#include "scenario/read/catalogs.h"

#include <string.h>

enum { MAX_CATALOG_DEPTH = 16 };

bool is_catalog_named(const Files *files, uint32_t file, const char *name) {
  if (files->files.items[file].kind != XODR_FILE_CATALOG) return false;
  const char *stated = written_attribute(files, find_child(files, root_of(files, file), "Catalog"), "name");
  const char *path = text_chars(&files->texts, files->files.items[file].name), *slash = strrchr(path, '/');
  const char *stem = slash ? slash + 1 : path, *dot = strrchr(stem, '.');
  return (stated && !strcmp(stated, name)) || slice_is((Slice){stem, dot ? (size_t)(dot - stem) : strlen(stem)}, name);
}

// Entries are told by their names as written, since their own parameters are not in scope yet.
static const Tag *find_entry(Reader *reader, const Tag *reference, const char *kinds) {
  const Files *files = reader->files;
  Text catalog = read_text(reader, reference, "catalogName"), entry = read_text(reader, reference, "entryName");
  const char *catalog_name = script_text(reader->script, catalog), *entry_name = script_text(reader->script, entry);
  bool has_catalog = false;
  for (uint32_t file = 0; file < files->files.count && spend(reader, reference, 1); file++) {
    if (!is_catalog_named(files, file, catalog_name)) continue;
    has_catalog = true;
    const Tag *tag = tag_at(files, find_child(files, root_of(files, file), "Catalog")->first_child);
    for (; tag && spend(reader, reference, 1); tag = tag_at(files, tag->next)) {
      const char *name = written_attribute(files, tag, "name");
      if (name && !strcmp(name, entry_name) && name_among(reader, tag, kinds) >= 0) return tag;
    }
  }
  if (has_catalog)
    REFUSE(reader, reference, "The catalog \"%.60s\" has no entry \"%.60s\" of the kind: %s", catalog_name, entry_name,
           kinds);
  else REFUSE_AS(reader, "missing-catalog", reference, "The catalog \"%.60s\" was not found.", catalog_name);
  return NULL;
}

Entry enter_entry(Reader *reader, const Tag *tag, const char *kinds) {
  bool is_reference = tag_is(reader, tag, "CatalogReference");
  Entry entry = {is_reference ? find_entry(reader, tag, kinds) : tag, reader->bindings.count, is_reference};
  reader->catalog_depth += is_reference;
  if (!require_few(reader, tag, reader->catalog_depth, MAX_CATALOG_DEPTH, "catalog references within each other"))
    entry.tag = NULL;
  pass_over_attributes(reader, entry.tag, "name");
  enter_scope(reader, entry.tag, is_reference ? child(reader, tag, "ParameterAssignments") : NULL);
  return entry;
}

const Tag *entry_in(Reader *reader, const Tag *holder, const char *kinds) {
  const Files *files = reader->files;
  for (const Tag *tag = holder ? tag_at(files, holder->first_child) : NULL; tag; tag = tag_at(files, tag->next)) {
    if (name_among(reader, tag, kinds) >= 0 || tag_is(reader, tag, "CatalogReference"))
      return child(reader, holder, tag_name(files, tag));
  }
  if (holder)
    REFUSE(reader, holder, "<%.60s> needs a <CatalogReference>, or one of: %s", tag_name(files, holder), kinds);
  return NULL;
}

void leave_entry(Reader *reader, Entry entry) {
  leave_scope(reader, entry.scope);
  reader->catalog_depth -= entry.is_from_catalog;
  if (!entry.is_from_catalog || !entry.tag || failed(reader->error)) return;
  // An entry is reported on its first use only.
  bool *is_reported = &reader->read_tags[entry.tag - reader->files->tags.items];
  if (!*is_reported) report_unread(reader, entry.tag);
  *is_reported = true;
}
