// Finds a signal in the catalogue that the user has passed.
#pragma once

#include "catalog/catalog.h"

// Returns the first entry that matches, or NULL. `country` is the signal's own, or else its road's.
const OwnSign *find_own_sign(const Map *map, const OwnSigns *signs, const Signal *signal, Slice country);
