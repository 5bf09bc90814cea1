#include "sim/solids.h"

#include "guide/memos.h"
#include "sim/lane_walk.h"

// All of these are in metres.
#define CLEARANCE 0.25 // A car's body reaches from this far above the ground to this far.
#define ROOF 1.5
#define GROUND_REACH 30.0 // A box stands on the level of the nearest lane within this distance.
#define CORRIDOR 1.25 // A car that keeps its lane sweeps this much to each side of the middle,
#define MIN_LANE_WIDTH 2.0 // of a lane that is at least this wide.
#define PROBE_SPACING 1.0
// Past this many boxes, all are forgotten before the next search.
enum { MAX_REMEMBERED = 1 << 17, MAX_LANES = 8, MAX_PROBES = 8 };

static bool is_at_body_height(const Solid *solid, double ground) {
  return solid->top > ground + CLEARANCE && solid->box.centre.z < ground + ROOF;
}

bool touches_solid(const Footprint *vehicle, const Solid *solid) {
  Footprint level = solid->box;
  level.centre.z = vehicle->centre.z;
  return is_at_body_height(solid, vehicle->centre.z) && footprints_overlap(vehicle, &level);
}

static bool is_in_corridor(const Map *map, const Solid *solid, Vec2 point) {
  xodr_query query = {point.x, point.y, solid->ground, NAN, .max_distance = CORRIDOR - MIN_LANE_WIDTH / 2,
                      .traffic_only = true};
  xodr_match matches[MAX_LANES];
  for (uint32_t i = xodr_locate(map, &query, matches, MAX_LANES); i-- > 0;) {
    const xodr_match *match = &matches[i];
    if (fabs(match->offset) < CORRIDOR && is_at_body_height(solid, match->position.z) &&
        way_width(map, usual_way(map, match->key), match->s) >= MIN_LANE_WIDTH)
      return true;
  }
  return false;
}

// Probes a grid over the box, with its corners.
static bool stands_in_lane(const Map *map, const Solid *solid) {
  const Footprint *box = &solid->box;
  int along = (int)lesser(2 * box->half_length / PROBE_SPACING + 1, MAX_PROBES);
  int across = (int)lesser(2 * box->half_width / PROBE_SPACING + 1, MAX_PROBES);
  for (int i = 0; i <= along; i++) {
    for (int j = 0; j <= across; j++) {
      Vec2 local = {box->half_length * (2.0 * i / along - 1), box->half_width * (2.0 * j / across - 1)};
      if (is_in_corridor(map, solid, xodr_vec2_add((Vec2){box->centre.x, box->centre.y}, rotate2(local, box->direction))))
        return true;
    }
  }
  return false;
}

// Sets the box's ground, and returns whether a car there could meet it.
static bool settle_solid(const Map *map, Solid *solid) {
  Vec3 foot = solid->box.centre;
  xodr_match match = {0};
  bool has_lane = xodr_locate(map, &(xodr_query){foot.x, foot.y, foot.z, NAN, GROUND_REACH}, &match, 1);
  solid->ground = has_lane ? height_of_lane_at(map, &match) : foot.z;
  if (!is_at_body_height(solid, solid->ground)) return false;
  solid->is_in_lane = has_lane && match.distance <= solid->box.half_length + solid->box.half_width + CORRIDOR &&
                      stands_in_lane(map, solid);
  return true;
}

static Range solids_of(const Map *map, xodr_error *error, Solids *solids, uint32_t anchor) {
  Range *known = &solids->by_anchor[anchor];
  if (!known->first) {
    uint32_t first = solids->all.count, kept = first;
    cut_into_solids(map, error, &map->anchors.items[anchor], &solids->all);
    FOR_RANGE(i, SINCE(solids->all, first)) {
      if (settle_solid(map, &solids->all.items[i])) solids->all.items[kept++] = solids->all.items[i];
    }
    solids->all.count = kept;
    if (failed(error)) return (Range){0};
    *known = (Range){first + 1, kept - first};
  }
  return (Range){known->first - 1, known->count};
}

void solids_free(Solids *solids) {
  free(solids->by_anchor);
  free(solids->all.items);
  *solids = (Solids){0};
}

void find_solids(const Map *map, xodr_error *error, Solids *solids, Vec3 point, double reach, SolidList *out) {
  out->count = 0;
  if (!map->objects.count) return;
  if (solids->all.count > MAX_REMEMBERED) solids_free(solids);
  if (!solids->by_anchor) solids->by_anchor = calloc(map->anchors.count + 1, sizeof *solids->by_anchor);
  if (!solids->by_anchor) {
    fail_out_of_memory(error);
    return;
  }
  RTreeSearch search;
  rtree_search(&search, &map->anchor_index, (Vec2){point.x, point.y}, reach + USUAL_SOLID_REACH);
  for (uint32_t anchor = rtree_next(&search); anchor != NONE && !failed(error); anchor = rtree_next(&search)) {
    Range own = solids_of(map, error, solids, anchor);
    FOR_RANGE(i, own) {
      const Solid *solid = &solids->all.items[i];
      if (plan_distance(solid->box.centre, point) <= reach + solid->box.half_length + solid->box.half_width)
        PUSH(error, *out, *solid);
    }
  }
}
