// Describes signs, lights and painted signals, the lanes that they govern, and their controllers.
//
// Signals have consecutive keys from XODR_FIRST_SIGNAL_KEY, in the file's order. A string that the file does not give
// is empty.
#ifndef XODR_SIGNALS_H
#define XODR_SIGNALS_H

#include "xodr.h"

#ifdef __cplusplus
extern "C" {
#endif

// Signals' keys lie above those of all lanes.
#define XODR_FIRST_SIGNAL_KEY 0x40000000U

// The lanes with these ids, and all between them.
typedef struct {
  int32_t from, to;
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
  XODR_SIGNAL_WORD
} xodr_signal_kind;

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
  double heading; // The direction that the sign faces.
  uint64_t reserved[24];
} xodr_signal;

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

// The next three fail with "unknown-signal" or "out-of-memory".

// Lists the other places where the signal applies, which are its <signalReference> elements.
XODR_API bool xodr_signal_references(const xodr_map *map, uint32_t key, xodr_placements *out, xodr_error *error);
// Lists the lanes that the signal governs, at its own place and at its references. Each is listed once.
XODR_API bool xodr_signal_lanes(const xodr_map *map, uint32_t key, xodr_keys *out, xodr_error *error);
// Lists where traffic on those lanes must stop. That is at the stop line that the signal links to, or else at the
// nearest one up to 30 m before it, or else where the signal applies.
XODR_API bool xodr_signal_stops(const xodr_map *map, uint32_t key, xodr_matches *out, xodr_error *error);

// ---- Controllers, which group the signals that switch together. They are numbered from 0.

typedef struct {
  const char *id, *name;
  double sequence;
  uint32_t signal_count;
  uint64_t reserved[4];
} xodr_controller;

XODR_API uint32_t xodr_controller_count(const xodr_map *map);
XODR_API bool xodr_get_controller(const xodr_map *map, uint32_t controller, xodr_controller *out);
// Returns the id of one of the signals that the controller names, or NULL past the last.
XODR_API const char *xodr_controller_signal(const xodr_map *map, uint32_t controller, uint32_t index);

#ifdef __cplusplus
}
#endif
#endif
