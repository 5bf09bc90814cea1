// The module that meshes what carries raised roads. It is fetched only for a map that is not flat.
#include <xodr/unstable/supports.h>

#include "../export.h"

EXPORT(xodr_supports_create);
EXPORT(xodr_supports_step);
EXPORT(xodr_supports_mesh);
