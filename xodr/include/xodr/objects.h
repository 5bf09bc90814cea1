// Describes what stands on and beside the roads: buildings, poles, barriers, crosswalks, bridges and tunnels.
//
// Objects have consecutive keys from XODR_FIRST_OBJECT_KEY, in the file's order. A string that the file does not give
// is empty.
#ifndef XODR_OBJECTS_H
#define XODR_OBJECTS_H

#include "signals.h"

#ifdef __cplusplus
extern "C" {
#endif

// Objects' keys lie above those of all signals.
#define XODR_FIRST_OBJECT_KEY 0x80000000U

typedef struct {
  const char *id, *name;
  const char *type, *subtype; // The type is "bridge" or "tunnel" for those elements.
  bool is_dynamic;
  const char *parking_access;
  uint32_t line; // In the XML, from 1.
  double length, width, height, radius;
  xodr_placement placement;
  xodr_point position; // Its origin.
  double heading;
  uint32_t repeat_count;
  uint32_t arrows; // The set of directions of a painted arrow, as in meanings.h.
  uint32_t part_count;
  double valid_length;
  bool is_invalidated, is_temporary;
  uint64_t reserved[12];
} xodr_object;

// Copies of an object along its road.
typedef struct {
  double s, length;
  double distance; // Between the copies. With 0 they are one continuous body.
  uint64_t reserved[16];
} xodr_repeat;

typedef enum {
  XODR_PART_OUTLINE,
  XODR_PART_HOLE, // An inner outline that lies within another, from which it is cut out.
  XODR_PART_SKELETON,
  XODR_PART_BORDER,
  XODR_PART_MARKING
} xodr_part_kind;

// A line that gives an object its shape.
typedef struct {
  xodr_part_kind kind;
  bool is_closed;
  const char *type; // An outline's fillType, a border's type, or a marking's colour.
  double width, height; // Of a border or a marking.
  double line_length, space_length; // Of a marking's dashes.
  uint64_t reserved[4];
} xodr_object_part;

typedef struct {
  xodr_point position;
  double height; // Of an outline above this point.
  double radius; // Of a skeleton around it.
} xodr_part_point;

typedef struct {
  xodr_part_point *items;
  uint32_t count, capacity;
} xodr_part_points;

XODR_API uint32_t xodr_object_count(const xodr_map *map);
// Returns the key of the first <object> with this id, or 0. Bridges and tunnels have ids of their own, and are not
// found.
XODR_API uint32_t xodr_find_object(const xodr_map *map, const char *id);
XODR_API bool xodr_get_object(const xodr_map *map, uint32_t key, xodr_object *out);
XODR_API bool xodr_get_repeat(const xodr_map *map, uint32_t key, uint32_t index, xodr_repeat *out);
XODR_API bool xodr_get_object_part(const xodr_map *map, uint32_t key, uint32_t index, xodr_object_part *out);
// Lists a part's points where the object itself stands, whatever its repeats. It fails with "invalid-argument" or
// "out-of-memory".
XODR_API bool xodr_object_part_points(const xodr_map *map, uint32_t key, uint32_t index, xodr_part_points *out,
                                      xodr_error *error);
// Lists the other places where the object applies, which are its <objectReference> elements. It fails with
// "unknown-object" or "out-of-memory".
XODR_API bool xodr_object_references(const xodr_map *map, uint32_t key, xodr_placements *out, xodr_error *error);

#ifdef __cplusplus
}
#endif
#endif
