// Changes lanes by MOBIL (Kesting, Treiber and Helbing, 2007), where the marks allow it.
#pragma once

#include "traffic/state.h"

// Starts a change if that is safe and worth it.
void consider_changing(Traffic *traffic, Car *car);

// Someone whom a car would follow, or who would follow it.
typedef struct {
  double gap; // It is infinite where there is nobody.
  double speed;
  const Car *car; // It is NULL for an outsider.
} Neighbour;

// Those around a place on a link.
typedef struct {
  Neighbour ahead, behind;
  uint32_t visit_ahead, visit_behind; // These are the nearest in the link's queue, or NONE.
} Surroundings;

// Looks around the place at which the centre of a car would be that is not on this link.
Surroundings surroundings_at(const Traffic *traffic, const Car *car, uint32_t link, double at);
// Returns the m/s² by which a neighbour would brake for something at this speed.
double braking_of(const Neighbour *behind, double speed_ahead);
