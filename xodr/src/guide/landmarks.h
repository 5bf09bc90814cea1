// Finds what stands on a way, and remembers it.
#pragma once

#include "guide/memos.h"

// Returns the way's signals, crosswalks, tunnels and bridges, the lanes beside it that begin or end, and the junctions
// that its road runs through. They are in the guide's `landmarks`, in no order.
Range way_landmarks(Guide *guide, Way way);
