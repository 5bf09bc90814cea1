// The module that reads stray bytes in traces, meshes and settings as the engine does in maps.
#include <xodr/unstable/xml.h>

#include "../export.h"

EXPORT(xodr_repair_utf8);
