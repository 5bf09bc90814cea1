// Finds where each element stands in the bytes.
#pragma once

#include "document/document.h"

// Lists the spans of the whole text. For a text that it has listed before, it needs no memory.
void find_spans(Document *document);
// Follows a change that lies between these offsets of the old text, and made the text longer by `growth` bytes. Only
// the element around it is read again.
void update_spans(Document *document, uint32_t from, uint32_t to, int64_t growth);

// Fails with "malformed-xml" unless the text is one element. The error's line counts from `first_line`.
bool require_element_xml(Document *document, Slice xml, uint32_t first_line);
