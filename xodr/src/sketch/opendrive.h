// Writes sketched roads as OpenDRIVE 1.8.
#pragma once

#include "sketch/draft.h"

// Returns a string that the caller frees, or NULL after a failure, which goes to the sketch's error.
char *write_opendrive(Sketch *sketch);
