// Says what differs in meaning between two versions of a map. Another order of elements, another way to write a number
// or a curve, and another split into sections are no change. The rules of xodr.h apply.
#ifndef XODR_COMPARE_H
#define XODR_COMPARE_H

#include "document.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  XODR_CHANGE_GEOREFERENCE,
  XODR_CHANGE_ROAD_ADDED,
  XODR_CHANGE_ROAD_REMOVED,
  XODR_CHANGE_ROAD_MOVED,
  XODR_CHANGE_ROAD_RENAMED, // It lies where it did, under another id.
  XODR_CHANGE_ROAD_CHANGED,
  XODR_CHANGE_LANE_ADDED,
  XODR_CHANGE_LANE_REMOVED,
  XODR_CHANGE_LANE_MOVED,
  XODR_CHANGE_LANE_CHANGED,
  XODR_CHANGE_SPEED_LIMIT,
  XODR_CHANGE_LINK_ADDED,
  XODR_CHANGE_LINK_REMOVED,
  XODR_CHANGE_JUNCTION_ADDED,
  XODR_CHANGE_JUNCTION_REMOVED,
  XODR_CHANGE_JUNCTION_CHANGED,
  XODR_CHANGE_SIGNAL_ADDED,
  XODR_CHANGE_SIGNAL_REMOVED,
  XODR_CHANGE_SIGNAL_MOVED,
  XODR_CHANGE_SIGNAL_CHANGED,
  XODR_CHANGE_OBJECT_ADDED,
  XODR_CHANGE_OBJECT_REMOVED,
  XODR_CHANGE_OBJECT_MOVED,
  XODR_CHANGE_OBJECT_CHANGED,
  XODR_CHANGE_CONTROLLER
} xodr_change_kind;

typedef struct {
  xodr_change_kind kind;
  const char *message;
  // These are the road's ids in the two maps. Each is empty where that map lacks the road, or the change has none.
  const char *old_road, *new_road;
  int32_t lane; // This is 0 where the change is not one lane's.
  double s_start, s_end; // The change covers this stretch of the road. Both are NaN where it has none.
  double distance; // Something has moved, or a width has changed, by this many metres. It is NaN for the other kinds.
  xodr_point position; // This is NaN where it has none.
  uint64_t reserved[4];
} xodr_change;

typedef struct {
  double tolerance; // Lengths that differ by no more than this many metres are equal. The default is 0.01.
  uint64_t reserved[4];
} xodr_compare_options;

typedef struct xodr_comparison xodr_comparison;

XODR_API xodr_compare_options xodr_compare_defaults(void);
// The result does not depend on the maps' being kept. `options` may be NULL.
XODR_API xodr_comparison *xodr_compare_maps(const xodr_map *old_map, const xodr_map *new_map,
                                            const xodr_compare_options *options, xodr_error *error);
// Does the same for the maps that two documents describe, and fails if one of them does not load.
XODR_API xodr_comparison *xodr_compare_documents(xodr_document *old_document, xodr_document *new_document,
                                                 const xodr_compare_options *options, xodr_error *error);
XODR_API void xodr_comparison_free(xodr_comparison *comparison);

// Changes are numbered from 0. Their strings last as long as the comparison.
XODR_API bool xodr_get_change(const xodr_comparison *comparison, uint32_t index, xodr_change *out);

#ifdef __cplusplus
}
#endif
#endif
