// Lets other threads take a share of loading and meshing. xodr/src/xml/tape.h explains the tapes.
//
// UNSTABLE: this header serves Laneway's own web packages. It is not installed, and may change in any release.
#pragma once

#include "xml.h"

// Returns the most triangles that a mesh of this map may have.
double xodr_triangle_limit(const xodr_map *map);

// Records a piece of a file as a tape. The tape is left empty unless the piece is a run of whole elements.
void xodr_record_tape(const void *bytes, size_t size, xodr_bytes *out);
// Takes a tape in place of its piece. If this returns false, nothing has happened, and the piece must be fed. A fault
// in the piece shows at the next call to xodr_loader_feed or xodr_loader_finish.
bool xodr_loader_play(xodr_loader *loader, const void *bytes, size_t size);
