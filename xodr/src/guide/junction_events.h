// Describes the junctions on the path, and the branches that it does not take.
#pragma once

#include "guide/path.h"

// Adds the events for the junction that the piece starts in or leads into, and for the branches beside it.
void add_forks(Guide *guide, const Piece *piece);
// Adds the event for a junction that the piece's road runs through, between two values of u.
void add_through_junction(Guide *guide, const Piece *piece, const Landmark *mark, double from, double to);

// Returns the branch by which the path leaves the piece, or NULL if it ends there or changes lanes.
const Branch *branch_taken(Guide *guide, const Piece *piece);
