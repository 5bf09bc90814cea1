// Tells which map and catalogs a scenario needs, before it can be read.
#include <string.h>

#include "scenario/read/catalogs.h"

enum { MAX_NEEDS = 1000 };

typedef struct {
  xodr_need_kind kind;
  Text text;
  uint32_t line;
} Need;

typedef ARRAY(Need) Needs;

static void add_need(Reader *reader, Needs *needs, const Tag *tag, Need need) {
  FOR_RANGE(i, SINCE(*needs, 0)) {
    if (needs->items[i].kind == need.kind && needs->items[i].text == need.text) return;
  }
  if (require_few(reader, tag, needs->count + 1, MAX_NEEDS, "catalogs")) PUSH(reader->error, *needs, need);
}

// A name that depends on a parameter of an inner scope cannot be known yet, and is left out.
static void list_catalogs(Reader *reader, Needs *needs, uint32_t file, bool is_scenario) {
  const Files *files = reader->files;
  FOR_RANGE(i, files->files.items[file].tags) {
    const Tag *tag = &files->tags.items[i];
    if (!tag_is(reader, tag, "CatalogReference") || !spend(reader, tag, files->files.count)) continue;
    xodr_error *error = reader->error, own = {0};
    reader->error = &own;
    Text name = optional_text(reader, tag, "catalogName");
    reader->error = error;
    if (failed(&own) && !strcmp(own.code, "out-of-memory")) *error = own;
    bool is_there = !name || failed(&own);
    for (uint32_t other = 0; other < files->files.count && !is_there; other++)
      is_there = is_catalog_named(files, other, script_text(reader->script, name));
    if (!is_there) add_need(reader, needs, tag, (Need){XODR_NEED_CATALOG, name, is_scenario ? tag->source.line : 0});
  }
}

static void list_needs(Reader *reader, const xodr_scenario_choice *choice, Needs *needs) {
  const Tag *root = enter_scenario(reader, choice);
  const Tag *logic = child(reader, child(reader, root, "RoadNetwork"), "LogicFile");
  const Tag *locations = child(reader, root, "CatalogLocations");
  Text path = optional_text(reader, logic, "filepath");
  if (path) add_need(reader, needs, logic, (Need){XODR_NEED_MAP, path, logic->source.line});
  FOR_CHILDREN(location, reader, locations, NULL) {
    FOR_CHILDREN(directory, reader, location, "Directory") {
      Need need = {XODR_NEED_DIRECTORY, optional_text(reader, directory, "path"), directory->source.line};
      add_need(reader, needs, directory, need);
    }
  }
  if (root) list_catalogs(reader, needs, choice->file, true);
  for (uint32_t file = 0; root && file < reader->files->files.count; file++) {
    if (reader->files->files.items[file].kind == XODR_FILE_CATALOG) list_catalogs(reader, needs, file, false);
  }
}

bool xodr_get_scenario_needs(xodr_scenario_files *files, const xodr_scenario_choice *choice, xodr_scenario_needs *out,
                             xodr_error *error) {
  error = CLEARED(error);
  Script *script = &files->needs_script;
  Needs needs = {0};
  Reader reader;
  clear_script(script);
  files->needs.count = 0;
  if (open_reader(&reader, files, script, error)) list_needs(&reader, choice, &needs);
  FOR_RANGE(i, SINCE(needs, 0)) {
    const Need *need = &needs.items[i];
    PUSH(error, files->needs, (xodr_scenario_need){need->kind, script_text(script, need->text), need->line});
  }
  *out = (xodr_scenario_needs){files->needs.items, failed(error) ? 0 : files->needs.count};
  close_reader(&reader);
  free(needs.items);
  return !failed(error);
}
