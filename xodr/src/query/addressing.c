#include "query/addressing.h"

bool validities_cover(const Map *map, Range validities, int32_t lane_id, bool is_temporary) {
  FOR_RANGE(i, validities) {
    const Validity *validity = &map->validities.items[i];
    if (validity->from <= lane_id && lane_id <= validity->to && validity->is_temporary == is_temporary) return true;
  }
  return !validities.count;
}

static bool names_lane(const Map *map, const Use *use, const Lane *lane) {
  return validities_cover(map, use->validities, use->is_mirrored ? -lane->id : lane->id,
                          lane_section(map, lane)->is_temporary);
}

// RoadRunner may give a reference the orientation that the sign has on its own road. The lanes that it names then
// decide.
static bool names_only_oncoming(const Map *map, const Use *use, const Section *section) {
  if (!use->is_reference || !use->validities.count) return false;
  FOR_RANGE(i, use->validities) {
    if ((map->validities.items[i].from > 0) != (map->validities.items[i].to >= 0)) return false;
  }
  FOR_RANGE(i, section->lanes) {
    const Lane *lane = &map->lanes.items[i];
    if (use->orientation * lane->direction >= 0 && names_lane(map, use, lane)) return false;
  }
  return true;
}

bool signal_use_covers(const Map *map, const Use *use, const Lane *lane, int direction) {
  if (use->target == NONE) return false;
  const Signal *signal = &map->signals.items[use->target];
  Validity only = use->validities.count == 1 ? map->validities.items[use->validities.first] : (Validity){-1, 1};
  // RoadRunner writes 0..0 on a signal, and names the lanes on its references.
  bool names_no_lane = only.from == 0 && only.to == 0;
  if (names_no_lane && (use->is_reference || signal->is_referred_to)) return false;
  // People walk both ways on any pavement.
  bool is_for_walkers = lane->use == USE_WALKING && signal_users(signal) & WALKERS;
  if (use->orientation * direction < 0 && !is_for_walkers && !names_only_oncoming(map, use, lane_section(map, lane)))
    return false;
  return names_no_lane || names_lane(map, use, lane);
}

bool signal_use_governs(const Map *map, const Use *use, const Lane *lane) {
  return signal_use_covers(map, use, lane, lane->direction) && !map->signals.items[use->target].is_invalidated;
}

bool lane_serves_signal(const Map *map, const Lane *lane, const Signal *signal) {
  uint32_t users = signal_users(signal);
  if (lane->use == USE_WALKING)
    return users & WALKERS || (users == CYCLES && slice_is(map_slice(map, lane->type), "shared"));
  // A lane that is closed for road works still has the signs of the day when it opens.
  if (use_carries_traffic(lane->use) || lane->has_road_works) return users & MOTOR_VEHICLES;
  return users & (lane->use == USE_BIKING ? CYCLES : lane->use == USE_RAIL ? TRAMS : 0);
}

bool signal_use_addresses(const Map *map, const Use *use, const Lane *lane) {
  if (!signal_use_governs(map, use, lane)) return false;
  return (use->validities.count && names_lane(map, use, lane)) ||
         lane_serves_signal(map, lane, &map->signals.items[use->target]);
}
