// Lists what happens along the path.
#pragma once

#include "guide/frame.h"

// Sets the guide's `events`. It needs the frame.
void list_events(Guide *guide, const xodr_frenet *frame);
