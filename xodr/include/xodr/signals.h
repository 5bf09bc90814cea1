// Describes signs, lights and painted signals, the lanes that they govern, and their controllers.
//
// Signals have consecutive keys from XODR_FIRST_SIGNAL_KEY, in the file's order. A string that the file does not give
// is empty.
#ifndef XODR_SIGNALS_H
#define XODR_SIGNALS_H

#include "meanings.h"
#include "network.h"

#ifdef __cplusplus
extern "C" {
#endif

// Signals' keys lie above those of all lanes.
#define XODR_FIRST_SIGNAL_KEY 0x40000000U

// The lanes with these ids, and all between them.
typedef struct {
  int32_t from, to;
  bool is_temporary; // Whether the ids are those of the temporary layer.
} xodr_validity;

// Where a signal or an object applies.
typedef struct {
  uint32_t road; // An index, for xodr_get_road.
  double s, t;
  int32_t orientation; // It addresses traffic with s (1), against it (-1), or both ways (0).
  const xodr_validity *validities; // Without any, it applies to all lanes.
  uint32_t validity_count;
  uint64_t reserved[2];
} xodr_placement;

typedef struct {
  xodr_placement *items;
  uint32_t count, capacity;
} xodr_placements;

// ---- Signals

// The class of a signal. Each xodr_meaning belongs to one.
typedef enum {
  XODR_SIGNAL_OTHER,
  XODR_SIGNAL_TRAFFIC_LIGHT,
  XODR_SIGNAL_PEDESTRIAN_LIGHT,
  XODR_SIGNAL_STOP,
  XODR_SIGNAL_GIVE_WAY,
  XODR_SIGNAL_SPEED_LIMIT,
  XODR_SIGNAL_SPEED_LIMIT_END,
  XODR_SIGNAL_PRIORITY,
  XODR_SIGNAL_NO_ENTRY,
  XODR_SIGNAL_STOP_LINE,
  XODR_SIGNAL_CROSSWALK,
  XODR_SIGNAL_ARROW,
  XODR_SIGNAL_WORD,
  XODR_SIGNAL_MINIMUM_SPEED,
  XODR_SIGNAL_MINIMUM_SPEED_END,
  XODR_SIGNAL_ADVISORY_SPEED,
  XODR_SIGNAL_ADVISORY_SPEED_END,
  XODR_SIGNAL_RIGHT_OF_WAY,
  XODR_SIGNAL_MANDATORY,
  XODR_SIGNAL_PROHIBITION,
  XODR_SIGNAL_WARNING,
  XODR_SIGNAL_INFORMATION,
  XODR_SIGNAL_MARKER,
  XODR_SIGNAL_MARKING,
  XODR_SIGNAL_SUPPLEMENTARY,
  XODR_SIGNAL_VARIABLE_SIGN,
  XODR_SIGNAL_BOARD
} xodr_signal_kind;

// Where a signal's meaning comes from, from the least trusted to the most.
typedef enum {
  XODR_BASIS_NONE,
  XODR_BASIS_GUESS, // Its name, size or place.
  XODR_BASIS_CODE,
  XODR_BASIS_CATALOGUE, // An xodr_sign_entry.
  XODR_BASIS_SEMANTICS
} xodr_basis;

typedef struct {
  const char *id, *name;
  xodr_signal_kind kind; // What Laneway takes it to mean.
  const char *country, *type, *subtype;
  double value; // In its own `unit`.
  const char *unit, *text;
  double speed_limit; // In m/s. It is NaN unless the signal sets one.
  bool is_dynamic;
  double width, height;
  uint32_t line; // In the XML, from 1.
  xodr_placement placement;
  xodr_point position; // The middle of the sign's bottom edge.
  double heading; // The direction that the sign faces. One that shows its back to its lanes is turned, and reported.
  xodr_meaning meaning;
  xodr_basis basis;
  double speed; // In m/s: the number on any speed sign, also on a minimum, an advice or an end.
  // The next five take its supplementary plates into account. The sets are as in meanings.h.
  uint32_t users, arrows, conditions;
  double starts_after; // It holds from this many metres on: 0 as a rule, and NaN if a plate gives no number.
  double lasts_for; // It holds for this many metres, or NaN if no plate says so.
  const char *country_revision;
  double length;
  bool is_invalidated; // It is crossed out, and governs no lane.
  bool is_temporary;
  uint32_t board; // The key of the board that it is a <sign> on, or 0.
  uint32_t plate_of; // The key of the first sign that this supplementary plate belongs to, or 0.
  uint32_t semantic_count, display_count;
  uint64_t reserved[24];
} xodr_signal;

// One child of <semantics>, as it is written.
typedef struct {
  const char *element; // Such as "speed" or "supplementaryAllows".
  const char *type, *unit;
  double value;
  uint32_t users; // The set of road users that it names.
  uint64_t reserved[4];
} xodr_semantic;

// A <vmsBoard>, or one of the <displayArea> elements that follow it.
typedef struct {
  bool is_area;
  const char *type; // The board's displayType.
  double index; // Of an area.
  double v, z, width, height; // In the signal's own frame.
  uint64_t reserved[4];
} xodr_display;

// A <reference> or a <dependency>, which names another element by its id.
typedef struct {
  const char *element_type; // It is "signal" or "object" for a reference, and empty for a dependency.
  const char *id, *type;
  uint64_t reserved[2];
} xodr_signal_link;

XODR_API uint32_t xodr_signal_count(const xodr_map *map);
// Returns the key of the first signal with this id, or 0.
XODR_API uint32_t xodr_find_signal(const xodr_map *map, const char *id);
XODR_API bool xodr_get_signal(const xodr_map *map, uint32_t key, xodr_signal *out);
// Gives one of the signal's <reference> elements, such as the one from a light to its stop line.
XODR_API bool xodr_get_signal_link(const xodr_map *map, uint32_t key, uint32_t index, xodr_signal_link *out);
XODR_API bool xodr_get_signal_dependency(const xodr_map *map, uint32_t key, uint32_t index, xodr_signal_link *out);
// Gives the signal's own semantics, and then those that the header's regulations add for its code.
XODR_API bool xodr_get_signal_semantic(const xodr_map *map, uint32_t key, uint32_t index, xodr_semantic *out);
XODR_API bool xodr_get_signal_display(const xodr_map *map, uint32_t key, uint32_t index, xodr_display *out);

// The next three fail with "unknown-signal" or "out-of-memory".

// Lists the other places where the signal applies, which are its <signalReference> elements.
XODR_API bool xodr_signal_references(const xodr_map *map, uint32_t key, xodr_placements *out, xodr_error *error);
// Lists the lanes that the signal governs, at its own place and at its references. Each is listed once.
XODR_API bool xodr_signal_lanes(const xodr_map *map, uint32_t key, xodr_keys *out, xodr_error *error);
// Lists where traffic on those lanes must stop. That is at the stop line that the signal links to, or else at the
// nearest one up to 30 m before it, or else at a light that stands before the place where it applies, or else at that
// place. An invalidated signal has none, nor has one that only announces another.
XODR_API bool xodr_signal_stops(const xodr_map *map, uint32_t key, xodr_matches *out, xodr_error *error);

// ---- The header's <defaultRegulations>. They are numbered from 0.

typedef struct {
  bool is_for_signals; // It is for signals of this type and subtype, or else for roads of this type.
  const char *type, *subtype;
  uint64_t reserved[4];
} xodr_regulation;

XODR_API bool xodr_get_regulation(const xodr_map *map, uint32_t regulation, xodr_regulation *out);
XODR_API bool xodr_get_regulation_semantic(const xodr_map *map, uint32_t regulation, uint32_t index,
                                           xodr_semantic *out);

// ---- Controllers, which group the signals that switch together. They are numbered from 0.

typedef struct {
  const char *id, *name;
  double sequence;
  uint32_t signal_count;
  uint64_t reserved[4];
} xodr_controller;

XODR_API uint32_t xodr_controller_count(const xodr_map *map);
XODR_API bool xodr_get_controller(const xodr_map *map, uint32_t controller, xodr_controller *out);
// Describes one of the signals that the controller names. Returns false past the last.
XODR_API bool xodr_get_control(const xodr_map *map, uint32_t controller, uint32_t index, xodr_controlled *out);

#ifdef __cplusplus
}
#endif
#endif
