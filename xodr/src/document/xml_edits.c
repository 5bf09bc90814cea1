// The public edits that work on any element.
#include <string.h>

#include "document/history.h"
#include "document/paths.h"
#include "document/spans.h"
#include "document/staging.h"

// The names of OpenDRIVE and its extensions need only ASCII.
static bool require_name(Document *document, const char *name) {
  static const char STARTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_";
  bool is_name = name && *name && strchr(STARTERS, *name);
  for (const char *at = name; is_name && *at; at++) is_name = strchr(STARTERS, *at) || strchr("0123456789.-:", *at);
  if (!is_name)
    fail(&document->error, "invalid-argument", 0, "\"%.60s\" is not a name for an attribute.", name ? name : "");
  return is_name;
}

bool xodr_set_attribute(xodr_document *document, const char *path, const char *name, const char *value,
                        xodr_error *error) {
  uint32_t mark = edit_begin(document);
  Element element = require_path(document, path);
  // One that the file has already may have any name that XML allows.
  if ((name && has_attribute(document, element, name)) || require_name(document, name))
    stage_attribute(document, element, name, value ? value : "");
  return edit_end(document, mark, error);
}

bool xodr_remove_attribute(xodr_document *document, const char *path, const char *name, xodr_error *error) {
  uint32_t mark = edit_begin(document);
  stage_no_attribute(document, require_path(document, path), name ? name : "");
  return edit_end(document, mark, error);
}

bool xodr_add_element(xodr_document *document, const char *path, const char *xml, uint32_t position,
                      xodr_error *error) {
  uint32_t mark = edit_begin(document);
  Element parent = require_path(document, path);
  Slice text = slice_of(xml ? xml : "");
  if (parent != NONE && require_element_xml(document, text, 1)) {
    Element before = first_child(document, parent, NULL);
    for (uint32_t i = 0; i < position && before != NONE; i++) before = next_sibling(document, before, NULL);
    if (position == NONE) stage_child(document, parent, text);
    else stage_insertion(document, parent, before, text);
  }
  return edit_end(document, mark, error);
}

bool xodr_remove_element(xodr_document *document, const char *path, xodr_error *error) {
  uint32_t mark = edit_begin(document);
  stage_removal(document, require_path(document, path));
  return edit_end(document, mark, error);
}

bool xodr_replace_element(xodr_document *document, const char *path, const char *xml, xodr_error *error) {
  uint32_t mark = edit_begin(document);
  Element element = require_path(document, path);
  Slice text = slice_trim(slice_of(xml ? xml : ""));
  if (element != NONE && require_element_xml(document, text, span_of(document, element)->line))
    stage_replacement(document, element, text);
  if (element == ROOT && edit_apply(document))
    require(&document->error, is_named(document, ROOT, "OpenDRIVE"), "The root element must be <OpenDRIVE>.");
  return edit_end(document, mark, error);
}
