// The storyboard's state machine.
#pragma once

#include "scenario/play/run.h"

void start_storyboard(Run *run);
// Evaluates every armed trigger once, in the file's order, and starts and stops what they say.
void step_storyboard(Run *run);
