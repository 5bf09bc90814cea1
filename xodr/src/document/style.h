// Writes new text in the manner of the file around it. It all goes to the end of the document's `staged_text`.
#pragma once

#include "document/elements.h"

// How the children of one element are laid out. In a file that is all on one line, all four are empty.
typedef struct {
  Slice line_end;
  Slice outer, inner; // The parent's tags are indented by the first, and each child by both.
  Slice unit; // Each further level adds this.
} Layout;

Layout layout_within(const Document *document, Element parent);
// Returns the line end that the file uses, or a line feed if it has none.
Slice line_end_of(const Document *document);
// Returns the quote around the root's, or else the header's, first attribute.
char usual_quote(const Document *document);

void put_raw(Document *document, Slice text);
// Escapes a value for this quote. It fails on a character that XML cannot hold.
void put_value(Document *document, const char *value, char quote);
// Writes well-formed XML with the file's line ends, and with references for what the file's encoding may lack.
void put_verbatim(Document *document, Slice xml);
// Writes well-formed XML as a child, with each tag on a line of its own. It starts with the break before the first.
void put_indented(Document *document, Slice xml, const Layout *layout);
