// Lists what happens along the path.
#pragma once

#include "guide/frame.h"

// Sets the guide's `events`. It needs the frame.
void list_events(Guide *guide, const xodr_frenet *frame);

// Adds an event that reaches between two values of u.
void add_event(Guide *guide, xodr_event event, double from, double to);
