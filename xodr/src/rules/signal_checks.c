// Checks each signal against the lanes and objects around it, and repairs what is plainly meant otherwise.
#include "model/placement.h"
#include "query/addressing.h"
#include "query/furniture.h"
#include "route/ways.h"
#include "rules/rules.h"

// A light cannot be read if it is turned further than this from its traffic, and a sign shows its back past that. One
// that is this near to facing its traffic after a half turn was written from the wrong direction. All are radians.
#define MAX_LIGHT_ANGLE (70 * PI / 180)
#define MAX_SIGN_ANGLE (135 * PI / 180)
#define HALF_TURN_SLACK (45 * PI / 180)
// An arrow signal and the object that shows it lie within these distances in s and in t, in metres.
#define ARROW_LENGTH 5.0
#define ARROW_WIDTH 1.5

static const Section *use_section(const Map *map, const Use *use) {
  return road_section_at(map, &map->roads.items[use->road], use->s);
}

static bool addresses_any(const Map *map, const Use *use) {
  FOR_RANGE(i, use_section(map, use)->lanes) {
    if (signal_use_addresses(map, use, &map->lanes.items[i])) return true;
  }
  return false;
}

// Whether the use names lanes of the layer that is not loaded there, and none of the one that is.
static bool is_for_other_layer(const Map *map, const Use *use) {
  FOR_RANGE(i, use->validities) {
    if (map->validities.items[i].is_temporary == use_section(map, use)->is_temporary) return false;
  }
  return use->validities.count;
}

// SUMO counts lanes from the reference line without their sign, on roads that have lanes on one side only.
static bool try_mirroring(const Map *map, Use *use) {
  const Section *section = use_section(map, use);
  if (!use->validities.count || (section->centre && section->centre < section->lanes.count)) return false;
  use->is_mirrored = true;
  use->is_mirrored = addresses_any(map, use);
  return use->is_mirrored;
}

void check_addressing(Map *map, Reporter *reporter) {
  FOR_RANGE(i, SINCE(map->signals, 0)) {
    const Signal *signal = &map->signals.items[i];
    bool is_settled = signal->is_invalidated, is_mirrored = false;
    FOR_USES(use, map->signal_uses, signal->first_use)
      is_settled = is_settled || addresses_any(map, use) || is_for_other_layer(map, use);
    if (is_settled) continue;
    for (uint32_t use = signal->first_use; use != NONE; use = map->signal_uses.items[use].next)
      is_mirrored = try_mirroring(map, &map->signal_uses.items[use]) || is_mirrored;
    report(reporter, directs_traffic(signal) ? SIGNAL_WITHOUT_LANE : SIGN_WITHOUT_LANE, signal_place(map, signal),
           is_mirrored
               ? "Signal \"%.60s\" names lanes on a side of the road that has none. Those on the other side are used."
               : "Signal \"%.60s\" governs no lane: none fits its orientation, its validity and its road users.",
           map_text(map, signal->id));
  }
}

// Returns the heading of the traffic that reads a signal. In a junction that is the heading with which it came in.
static double approach_heading(const Map *map, Way way, double s) {
  const Road *road = way_road(map, way);
  if (road->junction == NONE) return way_heading(map, way, s);
  Frame frame;
  frame_at(map, road, way % 2 ? road->length : 0, &frame);
  return frame_heading(&frame) + (way % 2) * PI;
}

// Returns the least turn that would make the signal face some of its traffic, or NaN if it has none. The search ends at
// a turn that is small enough.
static double turn_to_traffic(const Map *map, const Signal *signal, double small_enough) {
  Vec3 face = signal_placement(map, signal).x;
  double heading = atan2(face.y, face.x), least = NAN;
  FOR_USES(use, map->signal_uses, signal->first_use) {
    Range lanes = use_section(map, use)->lanes;
    for (Way way = 2 * lanes.first; way < 2 * range_end(lanes); way++) {
      const Lane *lane = way_lane(map, way);
      if (!way_exists(map, way) || !signal_use_addresses(map, use, lane) ||
          !signal_use_covers(map, use, lane, (int)way_sign(way)))
        continue;
      double turn = wrap_angle(approach_heading(map, way, use->s) + PI - heading);
      if (!(fabs(turn) >= fabs(least))) least = turn;
      if (fabs(least) <= small_enough) return least;
    }
  }
  return least;
}

static bool is_read_from_ahead(const Signal *signal) {
  bool is_paint = signal->kind == XODR_SIGNAL_MARKING ||
                  (signal->kind >= XODR_SIGNAL_STOP_LINE && signal->kind <= XODR_SIGNAL_WORD);
  // A sign without an orientation, or one whose pose is given outright, says by itself whom it faces.
  bool is_free = !signal->orientation || signal->mount.kind == MOUNT_INERTIAL;
  return !is_paint && signal->board == NONE && !(signal_users(signal) & WALKERS) &&
         (signal->kind == XODR_SIGNAL_TRAFFIC_LIGHT || !is_free);
}

void face_traffic(Map *map, Reporter *reporter) {
  FOR_RANGE(i, SINCE(map->signals, 0)) {
    Signal *signal = &map->signals.items[i];
    if (!is_read_from_ahead(signal)) continue;
    double allowed = signal->kind == XODR_SIGNAL_TRAFFIC_LIGHT ? MAX_LIGHT_ANGLE : MAX_SIGN_ANGLE;
    double turn = turn_to_traffic(map, signal, allowed);
    if (!(fabs(turn) > allowed)) continue;
    signal->turn = fabs(turn) >= PI - HALF_TURN_SLACK ? PI : turn;
    report_habit(reporter, SIGNAL_FACING, NULL, signal_place(map, signal),
                 "Signal \"%.60s\" faces %.0f degrees away from the lanes that it governs. It is turned towards them.",
                 map_text(map, signal->id), fabs(turn) * 180 / PI);
  }
}

void point_arrows(Map *map) {
  FOR_RANGE(i, SINCE(map->signals, 0)) {
    Signal *signal = &map->signals.items[i];
    if (signal->kind != XODR_SIGNAL_ARROW || signal->arrows) continue;
    Placement at = signal_placement(map, signal);
    double nearest = INFINITY;
    RTreeSearch search;
    rtree_search(&search, &map->anchor_index, (Vec2){at.origin.x, at.origin.y}, ARROW_LENGTH);
    for (uint32_t j = rtree_next(&search); j != NONE; j = rtree_next(&search)) {
      const Object *object = map_object(map, map->anchors.items[j].key);
      Vec3 away = subtract(map->anchors.items[j].position, at.origin);
      if (!object || !object->arrows || fabs(dot(away, at.y)) > ARROW_WIDTH ||
          norm(away) >= lesser(nearest, ARROW_LENGTH))
        continue;
      nearest = norm(away);
      signal->arrows = object->arrows;
    }
  }
}
