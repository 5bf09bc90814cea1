#include "check/validity/selection.h"

#include <string.h>

void select_elements(Document *document, Element from, const char *path, Selection *out) {
  Slice step = {path, strcspn(path, "/")};
  if (!step.length) {
    PUSH(&document->error, *out, from);
    return;
  }
  const char *rest = slice_end(step) + (path[step.length] == '/');
  // Where the file has no such name at all, there is nothing to walk.
  Text name = *path == '*' ? 0 : text_find(&document->texts, step);
  if (!name && *path != '*') return;
  FOR_CHILDREN(child, document, from, NULL) {
    if (!name || span_of(document, child)->name == name) select_elements(document, child, rest, out);
  }
}
