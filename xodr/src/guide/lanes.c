// Says which turns each lane allows at the next junction or fork, and which lanes a route can be followed from.
#include "guide/changes.h"
#include "guide/junction_events.h"
#include "route/permissions.h"

// These are in metres.
#define REACH 2000.0
#define MIN_WIDTH 1.5 // A lane that leads nowhere is not listed if it is narrower, or runs both ways.
#define SAME_FORK 5.0 // Branches that leave the middle of a road this near to each other belong to one fork.

// Returns the s of the first fork on the piece that lies ahead, or NaN.
static double first_fork(Guide *guide, const Piece *piece) {
  double first = NAN;
  FOR_RANGE(i, way_section(guide->map, piece->way)->lanes) {
    Range branches = way_branches(guide, 2 * i + piece->way % 2);
    FOR_RANGE(j, branches) {
      const Branch *branch = &guide->branches.items[j];
      double s = branch->passage.from_s;
      if (branch->is_fork && use_carries_traffic(guide->map->lanes.items[i].use) && piece_holds(piece, s) &&
          !((s - first) * way_sign(piece->way) >= 0) && piece_u(guide, piece, s) >= guide->here - S_TOLERANCE)
        first = s;
    }
  }
  return first;
}

// `goal` is the way on which the route comes out. It is `piece`'s own where the route does not turn off.
static xodr_guided_lane describe_lane(Guide *guide, const xodr_route *route, Piece piece, Way way, double s, Way goal) {
  const Map *map = guide->map;
  bool runs_on = s != way_exit(map, way), leads_there = goal == piece.way;
  xodr_guided_lane lane = {way_key(way), runs_on << XODR_ARROW_STRAIGHT};
  Range branches = way_branches(guide, way);
  FOR_RANGE(i, branches) {
    const Branch *branch = &guide->branches.items[i];
    if (fabs(branch->passage.from_s - s) > (runs_on ? SAME_FORK : 0)) continue;
    lane.turns |= 1U << branch->direction;
    leads_there = leads_there || (goal != NONE && are_abreast(map, branch->out, goal));
  }
  lane.is_recommended = goal != NONE && way == piece.way;
  if (leads_there && way != piece.way && lane_is_open(map, way_lane(map, way), guide->options.vehicle, s, s))
    lane.is_recommended = needed_change(guide, route, piece.step, way, s).latest >= 0;
  return lane;
}

static bool describe_fork(Guide *guide, const xodr_route *route, const Piece *own, double s, xodr_lane_guidance *out) {
  const Map *map = guide->map;
  Piece piece = *own;
  const Branch *taken = s == piece.to ? branch_taken(guide, own) : NULL;
  *out = (xodr_lane_guidance){greater(piece_u(guide, own, s) - guide->here, 0)};
  if (out->distance > REACH || (route && s == piece.to && !taken)) return false;
  Way goal = !route ? NONE : taken ? taken->out : piece.way;
  if (route) out->turns = 1U << (taken ? taken->direction : XODR_ARROW_STRAIGHT);
  Range lanes = way_section(map, piece.way)->lanes;
  guide->lanes.count = 0;
  for (uint32_t i = 0; i < lanes.count; i++) {
    Way way = piece.way % 2 ? 2 * (lanes.first + i) + 1 : 2 * (range_end(lanes) - 1 - i);
    if (way != piece.way && (!use_carries_traffic(way_lane(map, way)->use) || !way_exists(map, way))) continue;
    xodr_guided_lane lane = describe_lane(guide, route, piece, way, s, goal);
    if (lane.turns || (way_lane(map, way)->direction && way_width(map, way, s) >= MIN_WIDTH))
      PUSH(&guide->error, guide->lanes, lane);
  }
  out->lanes = guide->lanes.items;
  out->lane_count = guide->lanes.count;
  return true;
}

bool xodr_guide_lanes(xodr_guide *guide, xodr_lane_place from, const xodr_route *route,
                      const xodr_horizon_options *options, xodr_lane_guidance *out, xodr_error *error) {
  xodr_horizon_options chosen = options ? *options : xodr_horizon_defaults();
  chosen.length = REACH;
  bool is_found = false;
  for (uint32_t i = 0, count = lay_path(guide, from, route, chosen) ? guide->path.count : 0; i < count; i++) {
    double s = first_fork(guide, &guide->path.items[i]);
    // The path may yet change lanes just at the fork.
    if (isnan(s) || (i + 1 < count && guide->path.items[i + 1].change > 0 && s == guide->path.items[i].to)) continue;
    is_found = describe_fork(guide, route, &guide->path.items[i], s, out);
    break;
  }
  return guide_end(guide, error) && is_found;
}
