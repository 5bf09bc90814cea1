// Reads ASAM OpenDRIVE maps and answers questions about their lanes.
//
// These rules hold for every header of the library.
//
// - Units are metres, radians and seconds; z is up. A number that is unknown is NaN.
// - A loaded map is never changed, so any number of threads may query it. Whatever else you create serves one thread
//   at a time.
// - Strings are UTF-8. Strings and arrays in a description belong to the map, and last until it is freed.
// - A function named xodr_get_... fills `out` and returns true, or returns false if there is no such thing.
// - A function that takes an xodr_error clears it first, and fills it when it fails. The pointer may be NULL.
// - A struct that ends in `reserved` gains its later fields there, so that its size never changes. Leave those words
//   alone, and start a struct of options from its defaults function. A struct without them is complete.
// - An enum may gain values at its end.
#ifndef XODR_XODR_H
#define XODR_XODR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(__EMSCRIPTEN__)
#define XODR_API __attribute__((visibility("default")))
#else
#define XODR_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// The index that stands for no road, junction or section.
#define XODR_NONE 0xFFFFFFFFU
// An s is still accepted this many metres outside its road or section.
#define XODR_S_TOLERANCE 1e-3

typedef struct xodr_map xodr_map;
typedef struct xodr_loader xodr_loader;

typedef struct {
  double x, y, z;
} xodr_point;

// A box whose sides lie along the axes.
typedef struct {
  xodr_point min, max;
} xodr_bounds;

typedef struct {
  const char *code; // stable, such as "malformed-xml"; NULL while nothing has failed
  uint32_t line, column; // from 1; 0 where unknown
  char message[400];
} xodr_error;

// Zero selects a field's default.
typedef struct {
  double bytes; // of XML; 512 MiB
  double nesting; // of elements; 256
  double road_length; // of one road; 1,000 km
  double network_length; // of all roads; 100,000 km
  double repeats; // instances made by all <repeat> elements; 2 million
  double triangles; // of one mesh; 40 million
} xodr_limits;

typedef struct {
  xodr_limits limits;
  bool temporary_layer; // lets version 1.9's temporary lanes override the permanent ones
} xodr_options;

// ---- Loading. Input is UTF-8; bytes that are not are read as Latin-1 and reported.

// `options` may be NULL. Gives NULL when out of memory.
XODR_API xodr_loader *xodr_loader_create(const xodr_options *options);
// Takes chunks of any size. After false, call xodr_loader_finish for the reason.
XODR_API bool xodr_loader_feed(xodr_loader *loader, const void *bytes, size_t size);
// Frees the loader. Gives the map, or NULL and fills `error`.
XODR_API xodr_map *xodr_loader_finish(xodr_loader *loader, xodr_error *error);
// The three calls above, for a file that is in memory.
XODR_API xodr_map *xodr_load(const void *bytes, size_t size, const xodr_options *options, xodr_error *error);
XODR_API void xodr_free(xodr_map *map);

typedef enum { XODR_INFO, XODR_WARNING, XODR_ERROR } xodr_severity;

typedef struct {
  xodr_severity severity;
  const char *code, *message;
  const char *road; // NULL where it concerns none
  uint32_t line, count; // the first occurrence, and how many are grouped with it
  xodr_point position; // NaN where it has none
} xodr_diagnostic;

XODR_API uint32_t xodr_diagnostic_count(const xodr_map *map);
XODR_API bool xodr_get_diagnostic(const xodr_map *map, uint32_t index, xodr_diagnostic *out);

// ---- Lanes. A key names one lane of one section, from 1 to xodr_lane_count. Zero means none.

typedef struct {
  const char *road, *type;
  uint32_t section;
  int32_t id;
  int32_t direction; // traffic moves with s (1), against it (-1), or both ways (0)
  double s_start, s_end;
  const uint32_t *successors, *predecessors; // keys, in driving direction
  uint32_t successor_count, predecessor_count;
} xodr_lane;

typedef struct {
  xodr_point position;
  double heading, t, width;
} xodr_surface_point;

// A place on a lane. `offset` counts from the lane's centre, to the left of increasing s.
typedef struct {
  uint32_t key;
  double s, offset;
} xodr_lane_place;

XODR_API uint32_t xodr_lane_count(const xodr_map *map);
XODR_API bool xodr_get_lane(const xodr_map *map, uint32_t key, xodr_lane *out);
// An s on a border between sections belongs to the section that starts there.
XODR_API uint32_t xodr_lane_key(const xodr_map *map, const char *road, int32_t lane, double s);
// `offset` counts leftwards from the lane's centre. The heading is that of travel.
// False for an unknown key, or an s more than 1 mm outside the lane.
XODR_API bool xodr_lane_point(const xodr_map *map, uint32_t key, double s, double offset, xodr_surface_point *out);
// The heading is that of the reference line, and the width is 0.
XODR_API bool xodr_road_point(const xodr_map *map, const char *road, double s, double t, xodr_surface_point *out);

// ---- From a position to a lane.

typedef struct {
  double x, y;
  double z, heading; // only rank the candidates; NaN where unknown
  double max_distance; // in plan
  uint32_t hint; // the last key, or 0
  uint32_t type_count;
  const char *const *types; // the lane types to consider; NULL for all
  bool traffic_only; // leaves out all but driving lanes, ramps, and bus, taxi and HOV lanes
} xodr_query;

typedef struct {
  uint32_t key;
  double s, t, offset;
  double distance; // to the lane in plan; 0 inside it
  xodr_point position; // on the lane's surface, at s and t
} xodr_match;

// A query for this point, with everything else unknown.
XODR_API xodr_query xodr_query_at(double x, double y);
// Writes up to `capacity` matches, best first, and gives their number. A result below `capacity` is complete.
XODR_API uint32_t xodr_locate(const xodr_map *map, const xodr_query *query, xodr_match *matches, uint32_t capacity);

// ---- Lists. A result whose length is not known beforehand comes in a list that you own. Zero it before its first
// use. Each call replaces its contents and reuses its memory, and `items` goes to xodr_free_items in the end, also
// after a failure.

typedef struct {
  uint32_t *items;
  uint32_t count, capacity;
} xodr_keys;

typedef struct {
  xodr_match *items;
  uint32_t count, capacity;
} xodr_matches;

typedef struct {
  xodr_point *items;
  uint32_t count, capacity;
} xodr_points;

// Frees the `items` of any list. It accepts NULL.
XODR_API void xodr_free_items(void *items);

#ifdef __cplusplus
}
#endif
#endif
