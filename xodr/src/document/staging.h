// Plans changes to elements. Nothing changes until history.h applies them, so any number can be staged while the
// document is read, and are then made in one pass.
//
// Each function does nothing for the element NONE. What is staged for an element that is removed or replaced at the
// same time is dropped. Of two values for one attribute the later counts. Elements that are added at one place keep
// the order in which they were staged. Names must be XML names, and XML must be well formed.
#pragma once

#include "document/elements.h"

void stage_attribute(Document *document, Element element, const char *name, const char *value);
// The number is written with 13 digits. An attribute that already has this value keeps its spelling.
void stage_number(Document *document, Element element, const char *name, double value);
// Do not also set the same attribute.
void stage_no_attribute(Document *document, Element element, const char *name);

// Removes the element, with the line break and the indentation before it.
void stage_removal(Document *document, Element element);
// Replaces the element by XML that is not indented anew.
void stage_replacement(Document *document, Element element, Slice xml);
// Replaces the element by pieces of the document's own bytes, which are copied exactly.
void stage_rearrangement(Document *document, Element element, const Slice *pieces, uint32_t count);

// Adds XML before the child `before`, or last if that is NONE. To copy or move an element, pass its source_of.
void stage_insertion(Document *document, Element parent, Element before, Slice xml);
// Adds one element where the standard's order of elements puts it, and among those of its name by its s or sOffset,
// after any that are equal. Lanes go by falling id.
void stage_child(Document *document, Element parent, Slice xml);
// Does the same with what a writer holds, and finishes that writer. Its error must be the document's.
void stage_written(Document *document, Element parent, XmlWriter *writer);
