#include "guide/guide.h"

#include <string.h>

#include "query/points.h"

// Past this many points of lines, a guide forgets what it knows before its next call.
enum { MAX_REMEMBERED_POINTS = 1 << 18 };

static void forget(Guide *guide) {
  memset(guide->ways, 0, 2 * sizeof(WayMemo) * guide->map->lanes.count);
  memset(guide->junctions, 0, sizeof(Range) * guide->map->junctions.count);
  guide->lines.points.count = guide->lines.alongs.count = 0;
  guide->landmarks.count = guide->branches.count = guide->conflicts.count = 0;
}

xodr_guide *xodr_guide_create(const xodr_map *map) {
  Guide *guide = calloc(1, sizeof *guide);
  if (!guide) return NULL;
  guide->map = map;
  guide->ways = calloc(2 * (size_t)map->lanes.count + 1, sizeof(WayMemo));
  guide->junctions = calloc((size_t)map->junctions.count + 1, sizeof(Range));
  if (guide->ways && guide->junctions) return guide;
  xodr_guide_free(guide);
  return NULL;
}

void xodr_guide_free(xodr_guide *guide) {
  if (!guide) return;
  void *const blocks[] = {guide->ways,
                          guide->junctions,
                          guide->lines.points.items,
                          guide->lines.alongs.items,
                          guide->landmarks.items,
                          guide->branches.items,
                          guide->conflicts.items,
                          guide->path.items,
                          guide->draft.points.items,
                          guide->draft.alongs.items,
                          guide->frame.items,
                          guide->events.items,
                          guide->keys.items,
                          guide->lanes.items,
                          guide->stretches.items};
  for (size_t i = 0; i < LENGTH_OF(blocks); i++) free(blocks[i]);
  free(guide);
}

xodr_horizon_options xodr_horizon_defaults(void) {
  return (xodr_horizon_options){.length = 1000, .vehicle = XODR_VEHICLE_PASSENGER_CAR};
}

bool guide_begin(Guide *guide, const xodr_route *route) {
  if (guide->lines.points.count > MAX_REMEMBERED_POINTS) forget(guide);
  guide->error.code = NULL;
  for (uint32_t i = 0; route && i < route->step_count; i++) {
    const xodr_route_step *step = &route->steps[i];
    const Lane *lane = map_lane(guide->map, step->key);
    const Section *section = lane ? lane_section(guide->map, lane) : NULL;
    if (!require(&guide->error,
                 section && within(step->s_start, section->s, section->end) &&
                     within(step->s_end, section->s, section->end),
                 "The route is not one of this map."))
      return false;
  }
  return true;
}

bool guide_end(Guide *guide, xodr_error *error) {
  error = CLEARED(error);
  if (!failed(&guide->error)) return true;
  // What was being learnt may be incomplete.
  forget(guide);
  *error = guide->error;
  return false;
}
