// Finds where centre lines cross or end on each other, and how far each road must go to be clear of the other.
#pragma once

#include "sketch/draft.h"

void find_contacts(Sketch *sketch);

// An end that is this near to a centre line is on that road.
double touching_distance(const Sketch *sketch);

// Goes from a contact along one of its two roads, at least for `radius`, until a circle of that radius fits between
// the two centre lines, or the chain ends. Returns the last quad, or NONE if the roads meet at less than about 20°.
uint32_t find_clearing(const Sketch *sketch, const Contact *contact, int which, int way, double radius);

void report_contact(Sketch *sketch, xodr_problem_kind kind, const Contact *contact, double value);
