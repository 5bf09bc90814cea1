// Decides what a signal or an object is, from its semantics, the codes of its country and the names that producers use.
#pragma once

#include "model/map.h"

// An xodr_sign_entry, with its strings in the map.
typedef struct {
  Text country, revision;
  Text code; // Its type and subtype, as signal_code joins them.
  bool has_subtype;
  xodr_meaning meaning;
  double speed;
  uint16_t users;
  uint8_t arrows;
} OwnSign;

typedef ARRAY(OwnSign) OwnSigns;

// Checks an entry of the user's catalogue, and appends it.
void add_own_sign(xodr_error *error, Map *map, OwnSigns *signs, const xodr_sign_entry *entry);

// Sets what each signal means, and joins supplementary plates to their signs. It needs the ids to be resolved.
void classify_signals(Map *map, Reporter *reporter, const OwnSigns *own);
// Sets each signal's `face`, once its meaning is final.
void choose_signal_faces(Map *map, xodr_error *error);

// Sets the object's `kind`. It also sets the `face` of a sign or a stencil, and the `color` that a name implies.
void classify_object(xodr_error *error, Map *map, Object *object);

// Returns the limit in m/s that the header's regulations give to roads of this type, or NaN.
double regulated_speed(const Map *map, Text road_type);
// Whether those regulations say that traffic on such roads stops at every junction, and goes in order of arrival.
bool is_regulated_all_way(const Map *map, Text road_type);
