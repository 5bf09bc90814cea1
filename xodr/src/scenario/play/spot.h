// A pose, with its place on the lanes.
#pragma once

#include "route/ways.h"

typedef struct {
  Vec3 position;
  double heading;
  double pitch, roll; // Each is NaN where it follows the ground.
  uint32_t lane; // This is a key, or 0 away from the roads. The spot may lie beside that lane.
  double s, t, offset;
  double lane_heading; // The lane has this heading there, with s.
  double stretch; // A line through the spot, along the lane, has this many metres for each one of s.
  double lift; // The spot lies this many metres above the ground.
} Spot;

static inline const Lane *spot_lane(const Map *map, const Spot *spot) { return map_lane(map, spot->lane); }
static inline const Road *spot_road(const Map *map, const Spot *spot) {
  return section_road(map, lane_section(map, spot_lane(map, spot)));
}
static inline bool faces_against(const Spot *spot) {
  return fabs(wrap_angle(spot->heading - spot->lane_heading)) > PI / 2;
}

// Both face along s, which they clamp.
Spot spot_on_lane(const Map *map, uint32_t key, double s, double offset);
Spot spot_on_road(const Map *map, const Road *road, double s, double t);
// Finds the place on the lanes of a spot that has a position and a heading. Its z only chooses among levels if it is
// grounded, and may then be NaN. `hint` is the lane that it was last on, or 0.
void bind_spot(const Map *map, Spot *spot, uint32_t hint, bool is_grounded);
// Returns the key of the lane that holds a spot, or of the nearest one across its road. The spot must have a lane.
uint32_t lane_under(const Map *map, const Spot *spot);
// Returns the key of the lane that lies this many to the left of another, along s, or 0.
uint32_t lane_to_the_left(const Map *map, uint32_t key, int32_t count);
// Returns the ground's pitch and roll for something with the spot's heading, as x and y.
Vec2 ground_tilt(const Map *map, const Spot *spot);
// Returns the spot's own pitch and roll, or the ground's where it has none.
Vec2 spot_tilt(const Map *map, const Spot *spot);
