// The order in which the standard wants an element's children.
#pragma once

#include "document/elements.h"

// Returns the child before which the XML's first element belongs, or NONE if it goes last. See stage_child.
Element child_to_follow(Document *document, Element parent, Slice xml);
