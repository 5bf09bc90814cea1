// Reads a document's elements as they are written. Every function accepts NONE, and then finds nothing. Names are
// compared exactly, with their prefixes.
#pragma once

#include "document/document.h"
#include "document/tokens.h"

static inline const Span *span_of(const Document *document, Element element) { return &document->spans.items[element]; }

static inline Element parent_of(const Document *document, Element element) {
  return element == NONE ? NONE : span_of(document, element)->parent;
}

const char *name_of(const Document *document, Element element);
bool is_named(const Document *document, Element element, const char *name);
// Returns the nearest element of this name that is the given one, or lies around it.
Element enclosing(const Document *document, Element element, const char *name);

// With a NULL name, these take elements of any name.
Element first_child(const Document *document, Element parent, const char *name);
Element next_sibling(const Document *document, Element element, const char *name);
Element last_child(const Document *document, Element parent, const char *name);
uint32_t count_children(const Document *document, Element parent, const char *name);

#define FOR_CHILDREN(child, document, parent, name) \
  for (Element child = first_child(document, parent, name); (child) != NONE; \
       (child) = next_sibling(document, child, name))

// Visits all that lies inside an element, at any depth. The element must not be NONE.
#define FOR_INNER(inner, document, element) \
  for (Element inner = (element) + 1; (inner) < span_of(document, element)->after; (inner)++)

// Returns the element's bytes, with both its tags.
Slice source_of(const Document *document, Element element);
// Returns the part of its start tag from which take_attribute takes its attributes, one by one.
Slice attributes_of(const Document *document, Element element);

// Returns a value as it is written. Its `chars` are NULL if the element lacks the attribute.
Slice raw_attribute(const Document *document, Element element, const char *name);
static inline bool has_attribute(const Document *document, Element element, const char *name) {
  return raw_attribute(document, element, name).chars != NULL;
}

// Resolves a raw value's references, and gives it as UTF-8. The result lasts until the next call.
Slice decoded_value(Document *document, Slice raw);
// Returns a value's handle, which is equal for equal values. It is 0 for one that is missing or empty.
Text attribute_id(Document *document, Element element, const char *name);
// Returns a value, or "" for one that is missing. The string stays valid.
const char *attribute_text(Document *document, Element element, const char *name);
bool attribute_is(Document *document, Element element, const char *name, const char *value);
// Reads a number as the loader does, which forgives a decimal comma. It is NaN if it is missing or no number.
double attribute_number(Document *document, Element element, const char *name);
// Returns the characters that stand in the element itself, without white space at their ends. The string stays valid.
const char *content_text(Document *document, Element element);
