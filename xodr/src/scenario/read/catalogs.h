// Finds what a <CatalogReference> stands for.
#pragma once

#include "scenario/read/parameters.h"

// Something that is written in place or taken from a catalog. Its parameters are in scope until it is left.
typedef struct {
  const Tag *tag; // It is NULL after a failure.
  uint32_t scope;
  bool is_from_catalog;
} Entry;

// `tag` is the thing itself or a reference to it. Its name must be among `kinds`, which have spaces between them.
Entry enter_entry(Reader *reader, const Tag *tag, const char *kinds);
// Returns the child that is one of those kinds or a reference, and fails if there is none.
const Tag *entry_in(Reader *reader, const Tag *holder, const char *kinds);
void leave_entry(Reader *reader, Entry entry);

// Returns whether the file is a catalog of this name. Its own name without the extension will do too.
bool is_catalog_named(const Files *files, uint32_t file, const char *name);
