// Exports that describe how lanes relate, and what lies in a region. Each gives JSON, or NULL when out of memory.
#include "json.h"
#include "query/regions.h"
#include "route/conflicts.h"
#include "route/connectivity.h"

static const char *finish(const xodr_error *error) {
  const char *text = json_end();
  return failed(error) ? NULL : text;
}

static void write_neighbour(xodr_error *error, Way way, Side side) {
  Way other = way_beside(current_map, way, side);
  if (other == NONE) {
    json("null");
    return;
  }
  Stretches stretches = {0};
  find_change_stretches(current_map, error, way, side, &stretches);
  json("{'key':%u,'sameDirection':%b,'changes':[", way_key(other), way_exists(current_map, other));
  FOR_RANGE(i, SINCE(stretches, 0)) json("{'sStart':%n,'sEnd':%n},", stretches.items[i].from, stretches.items[i].to);
  json("]}");
  free(stretches.items);
}

EXPORT(describeNeighbours) const char *describe_neighbours(uint32_t key) {
  xodr_error error = {0};
  json_begin();
  json("{'left':");
  write_neighbour(&error, usual_way(current_map, key), LEFT);
  json(",'right':");
  write_neighbour(&error, usual_way(current_map, key), RIGHT);
  json("}");
  return finish(&error);
}

EXPORT(describeJunctionBounds) const char *describe_junction_bounds(uint32_t junction) {
  xodr_error error = {0};
  Box box = junction_bounds(current_map, &error, junction);
  json_begin();
  json(box_is_empty(&box) ? "null" : "{'min':%p,'max':%p}", &box.min, &box.max);
  return finish(&error);
}

EXPORT(describeConflicts) const char *describe_conflicts(uint32_t junction) {
  static const char *const KINDS[] = {"cross", "merge", "split"};
  xodr_error error = {0};
  Conflicts conflicts = {0};
  find_conflicts(current_map, &error, junction, &conflicts);
  json_begin();
  json("[");
  FOR_RANGE(i, SINCE(conflicts, 0)) {
    const Conflict *conflict = &conflicts.items[i];
    json("{'kind':%s,'position':%p,'lanes':[", KINDS[conflict->kind], &conflict->position);
    for (int k = 0; k < 2; k++)
      json("{'key':%u,'sStart':%n,'sEnd':%n},", conflict->keys[k], conflict->stretches[k].from,
           conflict->stretches[k].to);
    json("]},");
  }
  json("]");
  free(conflicts.items);
  return finish(&error);
}

// `flags` is scratch room, with a byte for each lane.
EXPORT(describeConnectivity) const char *describe_connectivity(uint8_t *flags) {
  xodr_error error = {0};
  find_connectivity(current_map, &error, flags);
  json_begin();
  for (uint8_t flag = DEAD_END; flag <= UNREACHABLE && !failed(&error); flag++) {
    json(flag == DEAD_END ? "{'deadEnds':[" : "],'unreachable':[");
    FOR_RANGE(i, SINCE(current_map->lanes, 0)) json(flags[i] & flag ? "%u," : "", i + 1);
  }
  json("]}");
  return finish(&error);
}

EXPORT(describeNearest)
const char *describe_nearest(uint32_t key_base, double x, double y, uint32_t count, double max_distance) {
  xodr_error error = {0};
  NearbyList found = {0};
  anchors_nearest(current_map, &error, key_base, (Vec2){x, y}, count, max_distance, &found);
  json_begin();
  json("[");
  FOR_RANGE(i, SINCE(found, 0)) json("[%u,%n],", found.items[i].key - key_base, found.items[i].distance);
  json("]");
  free(found.items);
  return finish(&error);
}

// The keys of lanes, signals and objects, with repeats.
EXPORT(describeWithin) const char *describe_within(const Box *box) {
  xodr_error error = {0};
  Keys keys = {0};
  lanes_within(current_map, &error, box, &keys);
  anchors_within(current_map, &error, box, &keys);
  json_begin();
  json("[");
  FOR_RANGE(i, SINCE(keys, 0)) json("%u,", keys.items[i]);
  json("]");
  free(keys.items);
  return finish(&error);
}

EXPORT(describeCrossings) const char *describe_crossings(const Vec3 *points, uint32_t count) {
  xodr_error error = {0};
  Crossings crossings = {0};
  lanes_crossed(current_map, &error, points, count, &crossings);
  json_begin();
  json("[");
  FOR_RANGE(i, SINCE(crossings, 0))
    json("{'key':%n,'entry':%n,'exit':%n},", crossings.items[i].key, crossings.items[i].entry, crossings.items[i].exit);
  json("]");
  free(crossings.items);
  return finish(&error);
}
