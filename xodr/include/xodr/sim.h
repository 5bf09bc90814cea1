// Simulates traffic on a map, and optionally one vehicle of your own, the ego, with its sensors.
//
// A run advances in fixed ticks. The same map, options and controls give the same run. Between machines that holds to
// the last bit only where their C libraries round sin, exp and the like in the same way.
//
// A function that needs the ego fails with "no-ego" in a run without one. After "out-of-memory" a run can only be
// freed.
#ifndef XODR_SIM_H
#define XODR_SIM_H

#include "route.h"
#include "vector.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct xodr_sim xodr_sim;

// ---- Starting a run

// The ego's build. Its footprint is 4.5 by 1.85 m.
typedef struct {
  double mass; // From 100 to 50,000 kg; 1,500 by default.
  double wheelbase; // From 1 to 10 m; 2.7 by default.
  double steering_ratio; // Of the steering wheel to the road wheels, from 1 to 100; 16 by default.
  double max_steering; // Of the road wheels, from 0.01 to 1.2 radians; 30 degrees by default.
  uint64_t reserved[8];
} xodr_chassis;

// The radar in the middle of the ego's front bumper. The noises are standard deviations.
typedef struct {
  double range; // Up to 1,000 m; 50 by default.
  double field_of_view; // Up to a full turn; 90 degrees by default.
  double resolution; // Between beams, from 0.001 to 1 radian; 1 degree by default.
  double range_noise; // Up to 100 m; 0.1 by default.
  double azimuth_noise; // Up to 1 radian; 0.2 degrees by default.
  double speed_noise; // Up to 100 m/s; 0.1 by default.
  uint64_t reserved[4];
} xodr_radar;

// Each is a share of the traffic, from 0 to 1, and together they are at most 1. The rest are cars. A kind that no lane
// of the map admits is left out.
typedef struct {
  double trucks; // 0.06 by default.
  double buses; // 0.03 by default.
  double cyclists; // 0.03 by default.
  uint64_t reserved[3];
} xodr_traffic_mix;

typedef struct xodr_actor xodr_actor;

typedef struct {
  uint64_t seed; // 0 by default.
  uint32_t vehicles; // How many vehicles of traffic are wanted; none by default. As many as fit are placed.
  double tick; // From 0.0001 to 0.2 s; 0.02 by default.
  xodr_lane_place ego; // Where the ego starts. The default key of 0 means a run without one.
  xodr_chassis chassis;
  xodr_radar radar;
  double ego_speed; // The ego starts at this many m/s, up to 100; at rest by default.
  xodr_traffic_mix mix;
  // These are there from the start, so that the traffic is placed clear of them. They get their ids in this order.
  const xodr_actor *actors;
  uint32_t actor_count;
  uint64_t reserved[7];
} xodr_sim_options;

XODR_API xodr_sim_options xodr_sim_defaults(void);
// `options` may be NULL. The map must outlive the run. Returns NULL and fails with "invalid-argument", "unknown-lane",
// "out-of-range", "limit-actors" or "out-of-memory".
XODR_API xodr_sim *xodr_sim_create(const xodr_map *map, const xodr_sim_options *options, xodr_error *error);
XODR_API void xodr_sim_free(xodr_sim *sim);

// ---- Time

XODR_API bool xodr_sim_step(xodr_sim *sim, uint32_t ticks, xodr_error *error);
// Returns the seconds since the start.
XODR_API double xodr_sim_time(const xodr_sim *sim);
// Returns a number that is equal for equal states, to compare runs by.
XODR_API uint64_t xodr_sim_hash(const xodr_sim *sim);

// ---- Saving and restoring

// All that changes in a run, without its map. The bytes are this build's memory and no file format: keep them while
// the program runs, and never restore those of a stranger. Free `items` as that of any list.
typedef struct {
  uint8_t *items;
  uint32_t count, capacity;
} xodr_sim_state;

XODR_API bool xodr_sim_save(xodr_sim *sim, xodr_sim_state *out, xodr_error *error);
// Returns to a state of this run, or of another with the same map and options, and then goes on bit for bit as that
// did. For any other state, or a damaged one, it fails with "invalid-state" and changes nothing.
XODR_API bool xodr_sim_restore(xodr_sim *sim, const uint8_t *bytes, uint32_t byte_count, xodr_error *error);

// ---- Traffic

typedef enum {
  XODR_ACTOR_CAR,
  XODR_ACTOR_TRUCK,
  XODR_ACTOR_BUS,
  XODR_ACTOR_CYCLIST,
  XODR_ACTOR_PEDESTRIAN,
  XODR_ACTOR_OTHER // It is a thing, such as a box on the road.
} xodr_actor_kind;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): Programs that are already compiled fix this order.
typedef struct {
  uint32_t id; // From 1. A car that leaves the map and enters it again gets a new one.
  xodr_point position; // The centre of its footprint.
  double heading, speed, length, width;
  double height;
  xodr_actor_kind kind;
  uint64_t reserved[2];
} xodr_car;

// Returns how many cars were placed. No more than that are ever on the map.
XODR_API uint32_t xodr_sim_placed(const xodr_sim *sim);
// Writes up to `capacity` of the cars that are on the map now, and returns their number.
XODR_API uint32_t xodr_sim_cars(const xodr_sim *sim, xodr_car *cars, uint32_t capacity);

typedef enum { XODR_LIGHT_NONE, XODR_LIGHT_RED, XODR_LIGHT_YELLOW, XODR_LIGHT_GREEN } xodr_light;

// Returns what the signal with this key shows, or XODR_LIGHT_NONE if it is no light that anyone obeys.
XODR_API xodr_light xodr_sim_light(const xodr_sim *sim, uint32_t key);
// Holds a light for vehicles, cyclists or pedestrians in this state, and XODR_LIGHT_NONE gives it back to its cycle.
// Vehicles that can no longer stop drive on. It fails with "unknown-signal", or with "invalid-argument" for a signal
// that is no light.
XODR_API bool xodr_sim_set_light(xodr_sim *sim, uint32_t key, xodr_light state, xodr_error *error);

// ---- Actors. You place and move them. The traffic, the follower, the sensors and the score all see them.

// Actors have ids from this one, above those of all vehicles and pedestrians, and below the keys of objects. No id is
// used twice in a run.
#define XODR_FIRST_ACTOR_ID 2000000000U
// A run holds at most this many actors at a time.
#define XODR_MAX_ACTORS 10000U

struct xodr_actor {
  uint32_t id; // The run sets it, and ignores what you give.
  xodr_actor_kind kind;
  xodr_point position; // The centre of its footprint.
  double heading;
  double speed; // Each tick moves it along its heading by this many m/s, from -1,000 to 1,000.
  double length, width, height; // Each is at most 100 m, and 0 stands for the usual size of its kind.
  bool keeps_to_surface; // The run then sets its z, to that of the nearest level. Give a z of NaN for any level.
  // With a key, it stands here and drives along the lanes, by the straightest branch, until they end. The run then sets
  // its position and its heading, and ignores what you give.
  xodr_lane_place lane;
  uint64_t reserved[5];
};

// Returns the new actor's id, or 0. It fails with "invalid-argument", "unknown-lane" or "out-of-range", or with
// "limit-actors" past XODR_MAX_ACTORS.
XODR_API uint32_t xodr_sim_add_actor(xodr_sim *sim, const xodr_actor *actor, xodr_error *error);
// Replaces all but the id. It fails with "unknown-actor", or as xodr_sim_add_actor does for the actor.
XODR_API bool xodr_sim_set_actor(xodr_sim *sim, uint32_t id, const xodr_actor *actor, xodr_error *error);
// Both fail with "unknown-actor".
XODR_API bool xodr_sim_find_actor(const xodr_sim *sim, uint32_t id, xodr_actor *out, xodr_error *error);
XODR_API bool xodr_sim_remove_actor(xodr_sim *sim, uint32_t id, xodr_error *error);
// Gives one actor as it is now, from index 0, in the order in which they were added.
XODR_API bool xodr_get_actor(const xodr_sim *sim, uint32_t index, xodr_actor *out);

// ---- The ego

// All zeros release everything. Values beyond their range count as its ends.
typedef struct {
  double throttle, brake; // From 0 to 1.
  double steering; // From -1 to 1, positive to the left.
  bool is_reversing;
  uint64_t reserved[4];
} xodr_control;

typedef struct {
  xodr_point position; // The centre of its footprint, on the road's surface.
  double heading;
  double speed, side_speed; // Along the heading, so negative in reverse; and to the left of it.
  double yaw_rate;
  double pitch, roll; // They are positive with the nose up, and with the left side up.
  xodr_control control; // As last applied, also by the follower.
  double steering_wheel; // Its angle, positive to the left.
  xodr_match lane; // Its key is 0 beside the lanes.
  uint64_t reserved[8];
} xodr_ego;

// Returns false in a run without an ego.
XODR_API bool xodr_get_ego(const xodr_sim *sim, xodr_ego *out);
// Holds these controls from now on, and takes over from the follower. It fails with "invalid-argument" for a NaN.
XODR_API bool xodr_sim_control(xodr_sim *sim, const xodr_control *control, xodr_error *error);
// Says which way the ego means to go. It steers nothing: the sensors take the route's branch at each fork, and the
// score counts its completion afresh, keeping the events so far. The route is copied, and NULL forgets it. It needs at
// least two finite points, and may be without steps; it then has no lane changes. It fails with "invalid-argument".
XODR_API bool xodr_sim_set_route(xodr_sim *sim, const xodr_route *route, xodr_error *error);
// Returns the metres of the route that lie beyond its point nearest to the ego, or NaN without a route.
XODR_API double xodr_sim_distance_to_goal(const xodr_sim *sim);
// Lets the built-in follower drive along a line that starts where the ego is, such as a route's, and stop at its end.
// The line becomes the route, unless that has these very points. If it has, and has steps, the follower chooses among
// the route's lanes, so call xodr_sim_set_route first. The points are copied. It fails with "invalid-argument" unless
// there are at least two, and all are finite.
XODR_API bool xodr_sim_follow(xodr_sim *sim, const xodr_point *points, uint32_t point_count, xodr_error *error);

// The moment at which the ego began to touch someone else, or a solid object of the map.
typedef struct {
  double time;
  uint32_t id; // Of the other. For an object this is its key, and the kind is XODR_ACTOR_OTHER.
  double relative_speed;
  xodr_actor_kind kind; // Of the other.
  uint64_t reserved[7];
} xodr_collision;

// Gives one of the collisions that began during the last call of xodr_sim_step, in order of time, from index 0.
XODR_API bool xodr_get_collision(const xodr_sim *sim, uint32_t index, xodr_collision *out);

// ---- The ego's sensors. Reading one changes nothing, and gives the same throughout a tick. sensors.h has more.

typedef struct {
  xodr_point position; // On the map.
  double range;
  double azimuth; // It is positive to the left.
  double radial_speed; // It is positive away from the ego.
  double intensity; // From 0 to 1.
  uint32_t id; // Of the road user, or the key of the map's object.
  uint64_t reserved[2];
} xodr_echo;

typedef struct {
  xodr_echo *items;
  uint32_t count, capacity;
} xodr_echoes;

// Lists an echo for each beam that meets a road user or a solid object of the map, from right to left.
XODR_API bool xodr_sim_radar(const xodr_sim *sim, xodr_echoes *out, xodr_error *error);

// The two borders of a lane. x is ahead of the ego's centre, and y is to its left.
typedef struct {
  xodr_vec2 left, right;
} xodr_border_pair;

// Writes a pair for every `spacing` metres of the ego's lane and of those that follow it, up to `capacity`, and
// returns their number. At a fork it takes the route's branch, or else the straightest. There are none beside the
// lanes, without an ego, or unless `spacing` is positive and finite.
XODR_API uint32_t xodr_sim_lane_borders(const xodr_sim *sim, double spacing, xodr_border_pair *pairs,
                                        uint32_t capacity);

// ---- Pedestrians. You steer them. The run lets them cross the road, and makes cars stop for them.

// Pedestrians have consecutive ids from this one, above those of all cars.
#define XODR_FIRST_PEDESTRIAN_ID 1000000000U

typedef enum {
  XODR_PEDESTRIAN_WALKING,
  XODR_PEDESTRIAN_WAITING, // It stands at a kerb. The run changes this to crossing when that is safe.
  XODR_PEDESTRIAN_CROSSING // Cars keep clear of the rest of its way across.
} xodr_pedestrian_state;

typedef struct {
  xodr_point position, velocity; // Each tick moves it by its velocity.
  xodr_vec2 far_kerb; // Where it is bound for, while it is waiting or crossing.
  double heading; // Each tick turns it towards where it is going.
  xodr_pedestrian_state state;
  uint64_t reserved[2];
} xodr_pedestrian;

// Replaces all pedestrians by copies of these, decides who may cross, and tells the cars where to stop. Call it about
// ten times a second. It fails with "invalid-argument" for a number that is not finite.
XODR_API bool xodr_sim_set_pedestrians(xodr_sim *sim, const xodr_pedestrian *pedestrians, uint32_t pedestrian_count,
                                       xodr_error *error);
// Writes up to `capacity` pedestrians as they are now, in the order in which they were set, and returns their number.
XODR_API uint32_t xodr_sim_pedestrians(const xodr_sim *sim, xodr_pedestrian *pedestrians, uint32_t capacity);

#ifdef __cplusplus
}
#endif
#endif
