// A map's file as it was written: its bytes, its elements, and edits that change nothing but their own span.
//
// A compiled xodr_map is repaired and cannot be written back. A document is the source from which one is loaded.
// xodr/edits.h has the edits that know OpenDRIVE, and xodr/check.h the rules. The rules of xodr.h apply, and these:
//
// - An edit names its element by a path: an XPath of child steps, each with at most one predicate, which is a position
//   or an attribute's value, as in /OpenDRIVE/road[@id="7"]/lanes/laneSection[2]. A step takes its first match.
// - An edit that fails changes nothing. One that succeeds is one step to undo, unless it had nothing to change.
// - New text follows the file's line ends, indentation and quotes.
// - An element's index, and every string and array that a document gives, last until it next changes.
#ifndef XODR_DOCUMENT_H
#define XODR_DOCUMENT_H

#include "xodr.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct xodr_document xodr_document;

typedef struct {
  xodr_limits limits;
  // Set this if you have converted the file to UTF-8, and will convert it back. Otherwise, in a file that declares
  // another encoding, new characters beyond ASCII are written as references.
  bool is_transcoded;
  uint64_t reserved[4];
} xodr_document_options;

XODR_API xodr_document_options xodr_document_defaults(void);
// Copies the bytes. `options` may be NULL. It refuses what xodr_load refuses, with the same error, except a map that is
// only past a limit on its roads or objects, or lacks their geometry, so that such a one can be mended.
XODR_API xodr_document *xodr_document_open(const void *bytes, size_t size, const xodr_document_options *options,
                                           xodr_error *error);
XODR_API void xodr_document_free(xodr_document *document);

typedef struct {
  const uint8_t *bytes;
  size_t size;
} xodr_text;

// Gives the file as it now stands.
XODR_API xodr_text xodr_document_text(const xodr_document *document);
// Gives the map that the file now describes, or NULL if it does not load. The document owns it.
XODR_API const xodr_map *xodr_document_map(xodr_document *document, xodr_error *error);

// ---- Elements. Their indices count from 0, the root, in the order of the file.

typedef struct {
  const char *name, *value; // The value has its references resolved.
} xodr_attribute;

typedef struct {
  const char *name;
  const char *path; // Its steps have positions, and only where siblings share the name.
  uint32_t parent, first_child, next_sibling; // Each is XODR_NONE where there is none.
  uint32_t line; // The start tag begins on this line, counted from 1.
  uint32_t start, end; // The element, with both its tags, is these bytes of the text.
  const xodr_attribute *attributes;
  uint32_t attribute_count;
  const char *text; // This is the content of an element that has no children, without white space at its ends.
  uint64_t reserved[2];
} xodr_element;

XODR_API uint32_t xodr_element_count(const xodr_document *document);
// `path` and `attributes` last only until the next call. It returns false for an unknown index, or without memory.
XODR_API bool xodr_get_element(xodr_document *document, uint32_t index, xodr_element *out);
// Returns an element's XML as UTF-8, or NULL for an unknown index or without memory. It lasts until the next call.
XODR_API const char *xodr_element_xml(xodr_document *document, uint32_t index);
// Returns the index of the first element at the path, or XODR_NONE. Only a path that is malformed is a failure.
XODR_API uint32_t xodr_find_element(xodr_document *document, const char *path, xodr_error *error);
// Returns the innermost element that holds this byte of the text, or XODR_NONE outside the root.
XODR_API uint32_t xodr_element_at(const xodr_document *document, uint32_t offset);
// Returns the <lane> that describes a lane at an s, or XODR_NONE. An s on a border belongs to the later section.
XODR_API uint32_t xodr_lane_element(xodr_document *document, const char *road, int32_t lane, double s);
// Finds where on the map an element lies. It returns false for one that has no place, such as the header.
XODR_API bool xodr_element_position(xodr_document *document, uint32_t index, xodr_point *out);

// ---- Edits of any element. Each fails with "unknown-element" if nothing is at its path, and with "malformed-xml" or
// "invalid-argument" if the result would not be XML.

XODR_API bool xodr_set_attribute(xodr_document *document, const char *path, const char *name, const char *value,
                                 xodr_error *error);
XODR_API bool xodr_remove_attribute(xodr_document *document, const char *path, const char *name, xodr_error *error);
// Adds one element as a child of that at `path`, and indents it. It goes before the child at `position`, counted from
// 0, or last if there is none such. With XODR_NONE it goes where the standard's order of elements, and its s, put it.
XODR_API bool xodr_add_element(xodr_document *document, const char *path, const char *xml, uint32_t position,
                               xodr_error *error);
XODR_API bool xodr_remove_element(xodr_document *document, const char *path, xodr_error *error);
// Puts other XML in an element's place, as it is typed but for its line ends.
XODR_API bool xodr_replace_element(xodr_document *document, const char *path, const char *xml, xodr_error *error);

// ---- History

// Each returns false if there is no such step, or while a group is open. Neither can run out of memory.
XODR_API bool xodr_undo(xodr_document *document);
XODR_API bool xodr_redo(xodr_document *document);

typedef struct {
  bool can_undo, can_redo;
  uint32_t revision; // This is 0 as the file was opened. An undo gives back the number that the earlier text had.
  uint64_t reserved[2];
} xodr_history;

XODR_API xodr_history xodr_document_history(const xodr_document *document);

// The edits between these two calls are one step, or with `keeps` false, are all taken back. Groups may nest. Pass the
// second what the first returned.
XODR_API uint32_t xodr_begin_edits(xodr_document *document);
XODR_API void xodr_end_edits(xodr_document *document, uint32_t mark, bool keeps);

#ifdef __cplusplus
}
#endif
#endif
