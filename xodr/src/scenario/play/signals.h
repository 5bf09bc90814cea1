// Sets the states of signals, and takes their controllers through their phases.
#pragma once

#include "scenario/play/run.h"

void set_signal(Run *run, SignalSetting setting);
// The phase lasts from this time of the run.
void enter_phase(Run *run, uint32_t index, double time);
// Puts each controller into the phase that it has at the start.
void start_controllers(Run *run);
void step_controllers(Run *run);
// Holds the simulation's lights of this signal as the scenario has it. A state that they cannot show releases them.
void show_signal(Run *run, uint32_t signal);
