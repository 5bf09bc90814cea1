#include "query/speeds.h"

#include "catalog/catalog.h"

// Signs within this many metres of s stand together, as on one gantry, and the lowest of them holds.
#define SAME_PLACE 0.5

const RoadType *road_type_at(const Map *map, const Road *road, double s) {
  uint32_t index = FIND_RECORD(map->road_types, road->road_types, s);
  return index == NONE ? NULL : &map->road_types.items[index];
}

// Returns the index of the first post that lies on a later way, or further along this one than `s`.
static uint32_t first_post_after(const Map *map, Way way, double s) {
  uint32_t low = 0, high = map->speed_posts.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    const SpeedPost *post = &map->speed_posts.items[middle];
    if (post->way < way || (post->way == way && (way % 2 ? post->s >= s : post->s <= s))) low = middle + 1;
    else high = middle;
  }
  return low;
}

Range way_posts(const Map *map, Way way) {
  double end = way % 2 ? -INFINITY : INFINITY;
  uint32_t first = first_post_after(map, way, -end);
  return (Range){first, first_post_after(map, way, end) - first};
}

const SpeedPost *post_in_force(const Map *map, Way way, double s, SpeedRole role, uint32_t users) {
  const SpeedPost *found = NULL;
  for (uint32_t i = first_post_after(map, way, s); i-- > 0 && map->speed_posts.items[i].way == way;) {
    const SpeedPost *post = &map->speed_posts.items[i];
    if (found && (post->is_carried || fabs(found->s - post->s) > SAME_PLACE)) break;
    if (!(post->roles >> role & 1) || !(post->users & users)) continue;
    if (!found || post_speed(map, post, role) < or_else(post_speed(map, found, role), INFINITY)) found = post;
  }
  return found && fabs(s - found->s) <= found->reach ? found : NULL;
}

SpeedLimit unposted_limit(const Map *map, const Lane *lane, double s) {
  uint32_t own = FIND_RECORD(map->speeds, lane->speeds, s);
  if (own != NONE && !isnan(map->speeds.items[own].max))
    return (SpeedLimit){map->speeds.items[own].max, XODR_SPEED_SOURCE_LANE};
  const RoadType *type = road_type_at(map, section_road(map, lane_section(map, lane)), s);
  if (type && !isnan(type->max_speed)) return (SpeedLimit){type->max_speed, XODR_SPEED_SOURCE_ROAD};
  double regulated = type ? regulated_speed(map, type->type) : NAN;
  return (SpeedLimit){regulated, isnan(regulated) ? XODR_SPEED_SOURCE_UNKNOWN : XODR_SPEED_SOURCE_REGULATION};
}

SpeedLimit way_speed_limit(const Map *map, Way way, double s, xodr_vehicle vehicle) {
  const SpeedPost *post = post_in_force(map, way, s, SPEED_MAXIMUM, 1U << vehicle);
  double posted = post_speed(map, post, SPEED_MAXIMUM);
  if (!post || isnan(posted)) return unposted_limit(map, &map->lanes.items[way / 2], s);
  return (SpeedLimit){posted, XODR_SPEED_SOURCE_SIGNAL, SIGNAL_KEY_BASE + post->signal};
}
