#include "route/permissions.h"

#include "query/properties.h"

#define MIN_WIDTH 1.5 // metres; a lane that opens or closes is no place to change until it is this wide
#define WIDTH_STEP 1.0
enum { MAX_WIDTH_STEPS = 4096 };

// The standard's word for each kind of vehicle.
static const char *const VEHICLES[] = {
    [XODR_VEHICLE_PASSENGER_CAR] = "passengerCar",
    [XODR_VEHICLE_TRUCK] = "truck",
    [XODR_VEHICLE_BUS] = "bus",
    [XODR_VEHICLE_TAXI] = "taxi",
    [XODR_VEHICLE_MOTORCYCLE] = "motorcycle",
    [XODR_VEHICLE_DELIVERY] = "delivery",
    [XODR_VEHICLE_EMERGENCY] = "emergency",
    [XODR_VEHICLE_HOV] = "HOV",
    [XODR_VEHICLE_BICYCLE] = "bicycle",
};

bool require_vehicle(xodr_error *error, xodr_vehicle vehicle) {
  return require(error, (size_t)vehicle < LENGTH_OF(VEHICLES), "The vehicle must be an xodr_vehicle.");
}

static bool names_vehicle(Slice restriction, xodr_vehicle vehicle) {
  return slice_is(restriction, VEHICLES[vehicle]) || (vehicle == XODR_VEHICLE_TRUCK && slice_is(restriction, "trucks"));
}

static bool type_admits(const Map *map, const Lane *lane, xodr_vehicle vehicle) {
  if (lane->use == USE_TRANSIT)
    return vehicle == XODR_VEHICLE_EMERGENCY || names_vehicle(map_slice(map, lane->type), vehicle);
  return lane->use == USE_DRIVING || (vehicle == XODR_VEHICLE_BICYCLE &&
                                      (lane->use == USE_BIKING || slice_is(map_slice(map, lane->type), "shared")));
}

static bool rules_admit(const Map *map, const Lane *lane, Range rules, xodr_vehicle vehicle) {
  bool admits = type_admits(map, lane, vehicle), is_allowed = false;
  FOR_RANGE(i, rules) {
    const LaneAccess *rule = &map->accesses.items[i];
    Slice restriction = map_slice(map, rule->restriction);
    if (slice_is(restriction, "none")) continue;
    if (names_vehicle(restriction, vehicle) && !rule->allows) return false;
    // These say who drives, not what. Allowing them bans no kind of vehicle.
    if (slice_is(restriction, "simulator") || slice_is(restriction, "autonomousTraffic") ||
        slice_is(restriction, "throughTraffic"))
      continue;
    is_allowed = is_allowed || names_vehicle(restriction, vehicle);
    admits = admits && !rule->allows;
  }
  return admits || is_allowed;
}

bool lane_is_open(const Map *map, const Lane *lane, xodr_vehicle vehicle, double s, double other_s) {
  if (!lane->accesses.count || lane->has_road_works) return type_admits(map, lane, vehicle);
  double from = lesser(s, other_s), to = greater(s, other_s);
  bool is_open = rules_admit(map, lane, lane_access_at(map, lane, from), vehicle);
  FOR_RANGE(i, lane->accesses) {
    double start = map->accesses.items[i].s;
    if (start > from && start < to)
      is_open = is_open && rules_admit(map, lane, lane_access_at(map, lane, start), vehicle);
  }
  return is_open;
}

// The side as seen along s.
static Side road_side(Way way, Side side) { return (side == LEFT) == (way % 2 == 0) ? LEFT : RIGHT; }

bool mark_allows_change(const Map *map, Way way, Side side, double s) {
  Side towards = road_side(way, side);
  const RoadMark *mark = lane_mark_at(map, way_lane(map, way), towards, s);
  return !mark || mark->lane_change == CHANGE_BOTH ||
         mark->lane_change == (towards == LEFT ? CHANGE_INCREASE : CHANGE_DECREASE);
}

static bool is_wide_throughout(const Map *map, const Lane *lane, double from, double to) {
  uint32_t first = FIND_RECORD(map->widths, lane->widths, from);
  for (uint32_t i = first; first != NONE && i < range_end(lane->widths) && map->widths.items[i].s < to; i++) {
    const Cubic *piece = &map->widths.items[i];
    if (cubic_extremes(piece, greater(piece->s, from), i + 1 < range_end(lane->widths) ? lesser(piece[1].s, to) : to)
            .min < MIN_WIDTH)
      return false;
  }
  return first != NONE;
}

static void add_stretch(xodr_error *error, Stretches *stretches, uint32_t first, Stretch stretch) {
  if (stretches->count > first && stretches->items[stretches->count - 1].to == stretch.from)
    stretches->items[stretches->count - 1].to = stretch.to;
  else PUSH(error, *stretches, stretch);
}

static void add_wide_parts(const Map *map, xodr_error *error, Way way, Way other, Stretch stretch, Stretches *stretches,
                           uint32_t first) {
  if (is_wide_throughout(map, way_lane(map, way), stretch.from, stretch.to) &&
      is_wide_throughout(map, way_lane(map, other), stretch.from, stretch.to)) {
    add_stretch(error, stretches, first, stretch);
    return;
  }
  uint32_t steps = (uint32_t)lesser(ceil((stretch.to - stretch.from) / WIDTH_STEP), MAX_WIDTH_STEPS);
  CrossSection cross;
  Stretch step = {.to = stretch.from};
  for (uint32_t i = 1; i <= steps; i++) {
    step = (Stretch){step.to, i == steps ? stretch.to : mix(stretch.from, stretch.to, (double)i / steps)};
    cross.frame.s = (step.from + step.to) / 2; // widths need no more of the frame
    cross_section_on_frame(map, way_section(map, way), &cross);
    uint32_t base = cross.section->lanes.first;
    if (lesser(lane_width(&cross, way / 2 - base), lane_width(&cross, other / 2 - base)) >= MIN_WIDTH)
      add_stretch(error, stretches, first, step);
  }
}

static bool admits_anyone(const Map *map, const Lane *lane) {
  FOR_RANGE(i, lane->accesses) {
    const LaneAccess *rule = &map->accesses.items[i];
    for (size_t vehicle = 0; rule->allows && !lane->has_road_works && vehicle < LENGTH_OF(VEHICLES); vehicle++) {
      if (names_vehicle(map_slice(map, rule->restriction), vehicle)) return true;
    }
  }
  return lane->use <= USE_BIKING;
}

bool may_face(const Map *map, Way way) {
  Range lanes = way_section(map, way)->lanes;
  for (uint32_t away = 1; is_for_standing(way_lane(map, way)) && away < lanes.count; away++) {
    bool has_traffic = false;
    for (Way other = way - 2 * away, side = 0; side < 2; other += 4 * away, side++) {
      if (other / 2 - lanes.first >= lanes.count || !use_carries_traffic(way_lane(map, other)->use)) continue;
      if (way_exists(map, other)) return true;
      has_traffic = true;
    }
    if (has_traffic) return false;
  }
  return way_exists(map, way);
}

// Files give the edge of the carriageway laneChange="none" as a matter of course. That line may be crossed to stop or
// to set off, so only a kerb is in the way there.
static bool may_cross(const Map *map, Way way, Side side, double s, bool is_standing) {
  const RoadMark *mark = lane_mark_at(map, way_lane(map, way), road_side(way, side), s);
  return mark_allows_change(map, way, side, s) || (is_standing && mark->type != MARK_CURB);
}

static void find_stretches(const Map *map, xodr_error *error, Way way, Side side, bool is_standing,
                           Stretches *stretches) {
  Way other = way_beside(map, way, side);
  const Section *section = way_section(map, way);
  Range marks = lane_border_marks(map, way_lane(map, way), road_side(way, side));
  uint32_t first = stretches->count, current = FIND_RECORD(map->marks, marks, section->s);
  Stretch stretch = {.to = section->s};
  for (uint32_t next = current == NONE ? marks.first : current + 1; stretch.to < section->end; next++) {
    stretch =
        (Stretch){stretch.to, next < range_end(marks) ? lesser(map->marks.items[next].s, section->end) : section->end};
    if (stretch.to <= stretch.from) continue;
    // A mark that starts a rounding error into its section says nothing about that sliver.
    if (stretch.to - stretch.from >= S_TOLERANCE && !may_cross(map, way, side, stretch.from, is_standing)) continue;
    // A shoulder need not hold the whole vehicle.
    if (is_standing) add_stretch(error, stretches, first, stretch);
    else add_wide_parts(map, error, way, other, stretch, stretches, first);
  }
  uint32_t kept = first;
  FOR_RANGE(i, SINCE(*stretches, first)) {
    Stretch found = stretches->items[i];
    if (found.to - found.from >= lesser(S_TOLERANCE, section->end - section->s)) stretches->items[kept++] = found;
  }
  stretches->count = kept;
}

void find_change_stretches(const Map *map, xodr_error *error, Way way, Side side, Stretches *stretches) {
  Way other = way_beside(map, way, side);
  if (other != NONE && way_exists(map, other) && admits_anyone(map, way_lane(map, other)))
    find_stretches(map, error, way, side, false, stretches);
}

void find_stretches_with_standing(const Map *map, xodr_error *error, Way way, Side side, Stretches *stretches) {
  Way other = way_beside(map, way, side);
  if (other == NONE) return;
  const Lane *own = way_lane(map, way), *beside = way_lane(map, other);
  if (!is_for_standing(own) && !is_for_standing(beside)) find_change_stretches(map, error, way, side, stretches);
  else if (may_face(map, other) && (is_for_standing(beside) || admits_anyone(map, beside)))
    find_stretches(map, error, way, side, true, stretches);
}
