// Finds elements by the names on the way to them.
#pragma once

#include "document/elements.h"

typedef ARRAY(Element) Selection;

// Adds the elements at a path such as "road/*/object" below an element. The empty path gives that element.
void select_elements(Document *document, Element from, const char *path, Selection *out);
