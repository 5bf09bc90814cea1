// Checks ids.
#pragma once

#include "check/links/topology.h"

// Reports ids that are used twice, and those outside links and connections that name nothing.
void check_link_ids(Check *check);

// Reports an attribute that names a road, or a junction, which does not exist.
void check_reference(Check *check, Element element, const char *attribute, IdKind kind);
