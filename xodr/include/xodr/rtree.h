// An R-tree of your own points and segments. Items are numbered from 0, in the order they are added.
// Any number of threads may query a tree while none adds to it.
#ifndef XODR_RTREE_H
#define XODR_RTREE_H

#include "xodr.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct xodr_rtree xodr_rtree;

// A point has the same start and end.
typedef struct {
  xodr_point start, end;
} xodr_segment;

typedef struct {
  uint32_t item;
  double distance;
} xodr_hit;

// Only the items that `accepts` returns true for are found. Every query takes NULL for no filter.
typedef struct {
  bool (*accepts)(uint32_t item, void *context);
  void *context;
} xodr_filter;

// Gives NULL when out of memory.
XODR_API xodr_rtree *xodr_rtree_create(void);
XODR_API void xodr_rtree_free(xodr_rtree *tree);
// False, with nothing added, when out of memory or a coordinate is not a number within 1e15.
// The tree is packed anew now and then, so many items are added faster in one call.
XODR_API bool xodr_rtree_add(xodr_rtree *tree, const xodr_segment *items, uint32_t count);

// Writes up to `capacity` items, nearest in space first, and gives their number.
XODR_API uint32_t xodr_rtree_nearest(const xodr_rtree *tree, xodr_point point, double max_distance,
                                     const xodr_filter *filter, xodr_hit *hits, uint32_t capacity);
// These two write up to `capacity` items, in no order, and give the number of all.
// The items that reach into a box, whose sides may be infinite.
XODR_API uint32_t xodr_rtree_within(const xodr_rtree *tree, xodr_point min, xodr_point max, const xodr_filter *filter,
                                    uint32_t *items, uint32_t capacity);
// The items that cross or touch a segment, in plan.
XODR_API uint32_t xodr_rtree_crossing(const xodr_rtree *tree, xodr_segment segment, const xodr_filter *filter,
                                      uint32_t *items, uint32_t capacity);

#ifdef __cplusplus
}
#endif
#endif
