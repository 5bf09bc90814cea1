#include "check/links/meeting.h"

// Ends that meet differ by no more than this many metres in height, and this many radians in heading.
static const double MAX_MEETING_STEP = 1, MAX_MEETING_KINK = 0.5;
// A lane plainly continues another if both are this wide, and they fit this well, in metres.
static const double MIN_PLAIN_WIDTH = 0.5, MAX_PLAIN_GAP = 0.1, MAX_PLAIN_STEP = 0.2, MAX_PLAIN_WIDTH_CHANGE = 0.25;

Fit lane_fit(const Topology *topology, uint32_t a, uint32_t b) {
  return fit_of(pose_at(topology, a), pose_at(topology, b), a % 2 == b % 2);
}

// Returns 1 where traffic enters the lane, -1 where it leaves, and 0 where it does both.
static int inflow(const Topology *topology, uint32_t end) {
  return (end % 2 == START ? 1 : -1) * lane_at(topology, end)->direction;
}

bool is_entry(const Topology *topology, uint32_t end) {
  return use_carries_traffic(lane_at(topology, end)->use) && inflow(topology, end) >= 0;
}

bool are_opposed(const Topology *topology, uint32_t a, uint32_t b) {
  return use_carries_traffic(lane_at(topology, a)->use) && use_carries_traffic(lane_at(topology, b)->use) &&
         inflow(topology, a) * inflow(topology, b) > 0;
}

uint32_t continuation_of(const Topology *topology, uint32_t end, Range lanes, uint32_t side) {
  const LanePose *pose = pose_at(topology, end);
  if (!(pose->width >= MIN_PLAIN_WIDTH) || lanes.count > MAX_SECTION_LANES) return NONE;
  FOR_RANGE(i, lanes) {
    uint32_t other = end_of(i, side);
    if (lane_at(topology, other)->use != lane_at(topology, end)->use || are_opposed(topology, end, other)) continue;
    const LanePose *there = pose_at(topology, other);
    if (!(there->width >= MIN_PLAIN_WIDTH) || plan_distance(pose->centre, there->centre) > MAX_MEETING_GAP) continue;
    Fit fit = lane_fit(topology, end, other);
    if (fit.gap <= MAX_PLAIN_GAP && fit.step <= MAX_PLAIN_STEP && fit.width_change <= MAX_PLAIN_WIDTH_CHANGE &&
        fit.road_kink <= MAX_MEETING_KINK)
      return other;
  }
  return NONE;
}

bool roads_meet(const Topology *topology, uint32_t a, uint32_t b) {
  Range ours = lanes_at(topology, a), theirs = lanes_at(topology, b);
  if (ours.count > MAX_SECTION_LANES || theirs.count > MAX_SECTION_LANES) return false;
  FOR_RANGE(i, ours) {
    FOR_RANGE(j, theirs) {
      Fit fit = lane_fit(topology, end_of(i, a % 2), end_of(j, b % 2));
      if (fit.gap <= MAX_MEETING_GAP && fit.step <= MAX_MEETING_STEP && fit.road_kink <= MAX_MEETING_KINK) return true;
    }
  }
  return false;
}

bool traffic_continues(const Topology *topology, uint32_t a, uint32_t b, bool must_enter) {
  FOR_RANGE(i, lanes_at(topology, a)) {
    uint32_t end = end_of(i, a % 2);
    bool counts = must_enter ? is_entry(topology, end) : use_carries_traffic(lane_at(topology, end)->use);
    if (counts && continuation_of(topology, end, lanes_at(topology, b), b % 2) != NONE) return true;
  }
  return false;
}

uint32_t meeting_end(const Topology *topology, uint32_t end, uint32_t road) {
  bool at_start = roads_meet(topology, end, end_of(road, START));
  bool at_end = roads_meet(topology, end, end_of(road, END));
  return at_start == at_end ? NONE : end_of(road, at_start ? START : END);
}
