// Tells a driver what lies ahead: the shape of the road, what happens along it, which lanes to be in, and what to do
// next.
//
// Left and right are the driver's. Besides "out-of-memory", these functions fail with "unknown-lane", "out-of-range" or
// "invalid-argument" when a place or a route does not fit the map.
#ifndef XODR_GUIDANCE_H
#define XODR_GUIDANCE_H

#include "meanings.h"
#include "route.h"

#ifdef __cplusplus
extern "C" {
#endif

// A guide keeps what it has learnt about a map's lanes, up to about 10 MB, so its later answers are faster. The arrays
// in an answer belong to it, and last until its next call.
typedef struct xodr_guide xodr_guide;

// Returns NULL when out of memory. The map must outlive the guide.
XODR_API xodr_guide *xodr_guide_create(const xodr_map *map);
XODR_API void xodr_guide_free(xodr_guide *guide);

// ---- The Frenet frame

// A smooth line along the lanes' centres, as the control points of a uniform cubic B-spline. Its curvature is
// continuous. It needs no map, so a copy of it with its points stays valid.
typedef struct {
  const xodr_point *points; // The second one belongs to the distance 0. There are at least four.
  uint32_t point_count;
  double spacing; // The metres along the line from one point to the next.
  uint64_t reserved[4];
} xodr_frenet;

typedef struct {
  xodr_point position;
  double heading, curvature; // Both are those of the line itself. Curvature is in 1/m, and positive to the left.
  double grade; // It rises by this much for each metre in plan.
  uint64_t reserved[4];
} xodr_frenet_point;

typedef struct {
  double distance, lateral; // The metres along the line, and to the left of it.
  uint64_t reserved[2];
} xodr_frenet_place;

// Gives the point beside the line, level with it. Before its start and past its end, the line goes straight on.
XODR_API void xodr_frenet_at(const xodr_frenet *frame, double distance, double lateral, xodr_frenet_point *out);
// This is the reverse. A z of NaN is unknown, and any other tells levels apart. Of equal places it gives the first.
XODR_API void xodr_frenet_project(const xodr_frenet *frame, xodr_point point, xodr_frenet_place *out);

// ---- The horizon

// Each line names the members of xodr_event that the type sets.
typedef enum {
  XODR_EVENT_SPEED_LIMIT, // `value` is in m/s; infinite for no limit, and NaN if unknown. `key` is its sign's, or 0.
  XODR_EVENT_SIGNAL, // A signal with this `key` applies here.
  XODR_EVENT_STOP_LINE, // Traffic stops here for the light, stop sign or give-way sign with this `key`.
  XODR_EVENT_JUNCTION, // `index`, `length`, `turn`, `rule` and `lanes`
  XODR_EVENT_BRANCH, // A `turn` that is not taken leads to the road with this `index`, and its lane with this `key`.
  XODR_EVENT_CROSSWALK, // `length`, and the `key` of its object or signal. That is 0 for a junction's cross path.
  XODR_EVENT_LANE_BEGINS, // The lane with this `key` becomes wide enough to drive on. It lies `lane_offset` lanes left.
  XODR_EVENT_LANE_ENDS, // The same, where it ends or becomes too narrow.
  XODR_EVENT_TUNNEL, // `length`, and its object's `key`
  XODR_EVENT_BRIDGE, // The same.
  XODR_EVENT_BEND // It is too sharp for the limit. `length` and `turn`, and its least radius as `value`.
} xodr_event_type;

// What a junction's lights and signs say to the traffic on the horizon.
typedef enum { XODR_RULE_NONE, XODR_RULE_LIGHTS, XODR_RULE_GIVE_WAY, XODR_RULE_PRIORITY } xodr_junction_rule;

typedef struct {
  double distance; // Along the frame, to where it begins. That is 0 for a stretch that has begun already.
  double length; // This much of it lies on the horizon.
  double value;
  xodr_event_type type;
  uint32_t key, index;
  int32_t lane_offset;
  xodr_arrow turn; // It is left, straight, right or back.
  xodr_junction_rule rule;
  const uint32_t *lanes; // The keys of the lanes whose traffic goes first.
  uint32_t lane_count;
  uint64_t reserved[4];
} xodr_event;

typedef struct {
  double length; // In metres; 1,000 by default. It may be infinite along a route, and is otherwise at most 100 km.
  xodr_vehicle vehicle; // It decides which signs hold and which lanes are open. It is a passenger car by default.
  int32_t direction; // On a lane that runs both ways, -1 travels against s. By default it travels with s.
  uint64_t reserved[12];
} xodr_horizon_options;

typedef struct {
  double length; // It is less than was asked for where the route or the lanes end.
  xodr_frenet frame;
  const xodr_event *events; // They are in order of distance, and begin with the speed limit at 0.
  uint32_t event_count;
  uint64_t reserved[8];
} xodr_horizon;

XODR_API xodr_horizon_options xodr_horizon_defaults(void);

// Looks along the route, from its point that is nearest to `from`. Only its steps and manoeuvres are read. If `route`
// is NULL, it looks along the most probable path. `options` may be NULL.
XODR_API bool xodr_look_ahead(xodr_guide *guide, xodr_lane_place from, const xodr_route *route,
                              const xodr_horizon_options *options, xodr_horizon *out, xodr_error *error);

// ---- The lanes at the next junction

typedef struct {
  uint32_t key;
  uint32_t turns; // The set of xodr_arrow that it allows.
  bool is_recommended; // The route can be followed from it. Without a route, no lane is.
  uint64_t reserved[2];
} xodr_guided_lane;

typedef struct {
  double distance; // To the junction or fork.
  const xodr_guided_lane *lanes; // Those of this direction, from left to right.
  uint32_t lane_count;
  uint32_t turns; // The set that holds the route's own turn. It is empty without a route.
  uint64_t reserved[4];
} xodr_lane_guidance;

// Takes the same arguments as xodr_look_ahead, but always looks 2 km ahead. If no junction or fork comes that soon, the
// result is false and the error stays clear.
XODR_API bool xodr_guide_lanes(xodr_guide *guide, xodr_lane_place from, const xodr_route *route,
                               const xodr_horizon_options *options, xodr_lane_guidance *out, xodr_error *error);

// ---- Following a route

// Where a vehicle is. `key` and `s` are the place that it was matched to, and `key` is 0 away from the lanes.
typedef struct {
  xodr_point position;
  double heading, s;
  uint32_t key;
  uint64_t reserved[4];
} xodr_whereabouts;

typedef struct {
  xodr_manoeuvre manoeuvre; // Its distance counts from the vehicle, and is 0 from when it may begin until it is made.
  double within; // It must be made within this many metres of the vehicle.
  uint32_t lanes; // A change must cross this many lanes in all. For any other manoeuvre it is 0.
  uint64_t reserved[4];
} xodr_instruction;

// Zero one for a new route, and then give each result back with the next place.
typedef struct {
  double along; // The metres of the route that are behind.
  double shown_to; // A display should draw the route this far, since past it lies far off or beside what comes before.
  bool is_off_route;
  uint32_t steady_count; // This many places in a row were on the route.
  // The next two things to do. Lane changes count from the vehicle's own lane, and not from the route's.
  xodr_instruction instructions[2];
  uint32_t count; // This many of them are set.
  uint64_t reserved[8];
} xodr_progress;

// `before` and `out` may be the same.
XODR_API bool xodr_follow_route(xodr_guide *guide, const xodr_route *route, const xodr_whereabouts *vehicle,
                                const xodr_progress *before, xodr_progress *out, xodr_error *error);

#ifdef __cplusplus
}
#endif
#endif
