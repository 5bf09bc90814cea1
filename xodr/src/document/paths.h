// Goes between elements and their XPaths. xodr/document.h says which paths are understood.
#pragma once

#include "document/elements.h"

// The result lasts until the next call.
const char *path_of(Document *document, Element element);
// Returns NONE if nothing is there, and fails if the path is malformed.
Element find_path(Document *document, const char *path);
// Also fails, with "unknown-element", if nothing is there.
Element require_path(Document *document, const char *path);
