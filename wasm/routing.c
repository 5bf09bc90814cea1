// Exports on the lane graph: routes, advancing, stops and trace matching.
#include "positions.h"
#include "route/itinerary.h"
#include "route/matching.h"
#include "route/stops.h"

_Static_assert(sizeof(RouteStep) == 6 * sizeof(double) && sizeof(Manoeuvre) == 7 * sizeof(double),
               "web/core/routing.ts");
_Static_assert(sizeof(TraceFix) == 6 * sizeof(double), "web/core/matching.ts");

static Matches matches;
static Keys driven_lanes;

// Lists the length, duration and cost; the steps; the points; and the manoeuvres. Without a route the list is empty.
// NULL on an error.
EXPORT(route)
const Block *route(uint32_t from, double from_s, double from_offset, uint32_t to, double to_s, double to_offset,
                   Vehicle vehicle, bool allows_changes, bool is_by_time, bool is_exhaustive) {
  static Router router;
  static Itinerary itinerary;
  static double totals[3];
  static Block blocks[5];
  router.map = current_map;
  bool is_found = router_find(
      &router,
      &(RouteRequest){
          {from, from_s, from_offset}, {to, to_s, to_offset}, vehicle, allows_changes, is_by_time, is_exhaustive});
  if (is_found) itinerary_build(&router, &itinerary);
  last_error = router.error;
  totals[0] = itinerary.length;
  totals[1] = itinerary.duration;
  totals[2] = router.cost;
  blocks[0] = is_found ? (Block){totals, sizeof totals} : LAST_BLOCK;
  blocks[1] = BLOCK_OF(itinerary.steps);
  blocks[2] = BLOCK_OF(itinerary.points);
  blocks[3] = BLOCK_OF(itinerary.manoeuvres);
  blocks[4] = LAST_BLOCK;
  return failed(&last_error) ? NULL : blocks;
}

// These give the number of positions, or -1.

EXPORT(advance) int32_t advance(uint32_t key, double s, double offset, double distance, Vehicle vehicle) {
  begin_positions();
  advance_along(current_map, &last_error, &(xodr_match){.key = key, .s = s, .offset = offset}, distance, vehicle,
                &matches);
  return list_positions(matches.items, matches.count);
}

EXPORT(signalStops) int32_t signal_stops(uint32_t signal) {
  begin_positions();
  find_stops(current_map, &last_error, signal, &matches);
  return list_positions(matches.items, matches.count);
}

EXPORT(liveMatcherSize) uint32_t live_matcher_size(void) { return sizeof(LiveMatcher); }

EXPORT(matchLive) int32_t match_next(LiveMatcher *matcher, const TraceFix *fix) {
  Matched matched = match_live(current_map, matcher, fix);
  begin_positions();
  add_position(&matched.match, matched.confidence);
  return end_positions();
}

EXPORT(matchTrace) int32_t match_whole(const TraceFix *fixes, uint32_t count) {
  static ARRAY(Matched) results;
  begin_positions();
  if (RESERVE(&last_error, results, count))
    match_trace(current_map, &last_error, fixes, count, results.items, &driven_lanes);
  for (uint32_t i = 0; i < count && !failed(&last_error); i++)
    add_position(&results.items[i].match, results.items[i].confidence);
  return end_positions();
}

// Lists the lanes of the last matchTrace.
EXPORT(drivenLanes) const Block *last_driven_lanes(void) {
  static Block blocks[2];
  blocks[0] = BLOCK_OF(driven_lanes);
  blocks[1] = LAST_BLOCK;
  return blocks;
}
