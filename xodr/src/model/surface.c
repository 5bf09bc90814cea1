#include "model/surface.h"

#include "model/elevation_grid.h"
#include "model/lateral_profile.h"

// The slope of an elevation grid is measured over this many metres.
#define GRID_SLOPE_STEP 0.01

static inline const Curve *curve_at(const Map *map, const Road *road, double s) {
  uint32_t curve = FIND_RECORD(map->curves, road->curves, s);
  return &map->curves.items[curve == NONE ? road->curves.first : curve];
}

static inline RoadPieces road_pieces_at(const Map *map, const Road *road, double s) {
  return (RoadPieces){curve_at(map, road, s), held_profile_piece(&map->elevations, road->elevations, s),
                      profile_piece(&map->superelevations, road->superelevations, s)};
}

// Gives the frame that the road would have if it lay flat at a height of zero.
static inline void flat_frame(const Map *map, const Road *road, const Curve *curve, double s, Frame *frame) {
  // Most curves are lines, which are not worth a call.
  double along = s - curve->s;
  Pose pose = {{curve->start.x + along * curve->direction.x, curve->start.y + along * curve->direction.y},
               curve->direction};
  if (curve->kind != CURVE_LINE) pose = curve_pose(curve, &map->knots, s);
  frame->road = road;
  frame->s = s;
  frame->curvature = pose.curvature;
  frame->direction = pose.direction;
  frame->origin = (Vec3){pose.position.x, pose.position.y, 0};
  frame->has_profile = road_has_profile(road);
  frame->lateral = frame_left(frame);
  frame->normal = frame->level_normal = frame->profile_axis = (Vec3){0, 0, 1};
}

static inline bool lies_flat(const Road *road) {
  return !road->elevations.count && !road->superelevations.count && road->grid == NONE;
}

// Lifts, pitches and rolls a flat frame.
static void raise_frame(const Map *map, const Cubic *elevation, const Cubic *banking, Frame *frame) {
  double slope = cubic_slope(elevation, frame->s), roll = cubic_value(banking, frame->s);
  Vec2 direction = frame->direction;
  frame->origin.z = cubic_value(elevation, frame->s);
  if (frame->road->grid != NONE) {
    Vec3 ahead = moved(frame->origin, (Vec3){direction.x, direction.y, 0}, GRID_SLOPE_STEP);
    frame->origin.z = junction_height(map, frame->road->grid, frame->origin);
    slope = (junction_height(map, frame->road->grid, ahead) - frame->origin.z) / GRID_SLOPE_STEP;
  }
  if (slope != 0) frame->normal = frame->level_normal = unit((Vec3){-slope * direction.x, -slope * direction.y, 1});
  if (roll == 0) return;
  Vec3 left = frame_left(frame), up = {0, 0, 1};
  Vec2 turn = direction_of(roll);
  double sine = turn.y, cosine = turn.x;
  frame->lateral = moved(scaled(left, cosine), frame->level_normal, sine);
  frame->normal = moved(scaled(left, -sine), frame->level_normal, cosine);
  frame->profile_axis = moved(scaled(left, -sine), up, cosine);
}

void flat_frame_at(const Map *map, const Road *road, double s, Frame *frame) {
  flat_frame(map, road, curve_at(map, road, s), s, frame);
}

void complete_frame(const Map *map, Frame *frame) {
  const Road *road = frame->road;
  if (lies_flat(road)) return;
  static const Cubic ZERO = {0};
  uint32_t rise = FIND_RECORD(map->elevations, road->elevations, frame->s),
           roll = FIND_RECORD(map->superelevations, road->superelevations, frame->s);
  Cubic held = {.a = rise == NONE && road->elevations.count ? map->elevations.items[road->elevations.first].a : 0};
  raise_frame(map, rise == NONE ? &held : &map->elevations.items[rise],
              roll == NONE ? &ZERO : &map->superelevations.items[roll], frame);
}

void frame_at(const Map *map, const Road *road, double s, Frame *frame) {
  flat_frame_at(map, road, s, frame);
  complete_frame(map, frame);
}

Vec3 frame_point(const Map *map, const Frame *frame, double t) {
  Vec3 point = moved(frame->origin, frame->lateral, t);
  if (!frame->has_profile) return point;
  if (frame->road->grid != NONE) return (Vec3){point.x, point.y, junction_height(map, frame->road->grid, point)};
  return moved(point, frame->profile_axis, lateral_profile_height(map, frame->road, frame->s, t));
}

typedef double Evaluate(const Cubic *cubic, double s);

static inline Cubic lane_piece_at(const Map *map, const Lane *lane, double s) {
  return lane->borders.count ? held_profile_piece(&map->borders, lane->borders, s)
                             : held_profile_piece(&map->widths, lane->widths, s);
}

// Most lanes have one width record, which then needs no search.
static inline double evaluate_lane(const Map *map, const Lane *lane, double s, Evaluate *evaluate) {
  if (lane->widths.count == 1 && !lane->borders.count && map->widths.items[lane->widths.first].s <= s)
    return evaluate(&map->widths.items[lane->widths.first], s);
  Cubic piece = lane_piece_at(map, lane, s);
  return evaluate(&piece, s);
}

// Borders are summed in steps from the centre outwards, first on the right and then on the left.
static inline Range all_steps(const Section *section) { return (Range){0, section->lanes.count}; }
static inline Range steps_out_to(const Section *section, uint32_t slot) {
  return slot < section->centre ? (Range){0, section->centre - slot}
                                : (Range){section->centre, slot + 1 - section->centre};
}

// Borders are linear in their cubics, so one routine gives both their values and their slopes. `known` may be NULL.
static inline void accumulate_borders(const Map *map, const Section *section, const SectionPieces *known, Range steps,
                                      double s, Evaluate *evaluate, double *borders) {
  Cubic piece = known ? known->offset : profile_piece(&map->lane_offsets, section->lane_offsets, s);
  borders[section->centre] = evaluate(&piece, s);
  FOR_RANGE(step, steps) {
    bool is_right = step < section->centre;
    uint32_t slot = is_right ? section->centre - 1 - step : step;
    const Lane *lane = &map->lanes.items[section->lanes.first + slot];
    double value = known ? evaluate(&known->lanes[slot], s) : evaluate_lane(map, lane, s, evaluate);
    if (!lane->borders.count) value = is_right ? borders[slot + 1] - value : borders[slot] + value;
    borders[is_right ? slot : slot + 1] = value;
  }
}

void section_pieces_at(const Map *map, const Section *section, double s, SectionPieces *pieces) {
  pieces->road = road_pieces_at(map, section_road(map, section), s);
  pieces->offset = profile_piece(&map->lane_offsets, section->lane_offsets, s);
  for (uint32_t slot = 0; slot < section->lanes.count; slot++)
    pieces->lanes[slot] = lane_piece_at(map, &map->lanes.items[section->lanes.first + slot], s);
}

void cross_section_from_pieces(const Map *map, const Section *section, const SectionPieces *pieces, double s,
                               CrossSection *cross) {
  cross->section = section;
  const Road *road = section_road(map, section);
  flat_frame(map, road, pieces->road.curve, s, &cross->frame);
  if (!lies_flat(road)) raise_frame(map, &pieces->road.elevation, &pieces->road.roll, &cross->frame);
  accumulate_borders(map, section, pieces, all_steps(section), s, cubic_value, cross->borders);
}

void cross_section_on_frame(const Map *map, const Section *section, CrossSection *cross) {
  cross->section = section;
  accumulate_borders(map, section, NULL, all_steps(section), cross->frame.s, cubic_value, cross->borders);
}

void cross_section_at(const Map *map, const Section *section, double s, CrossSection *cross) {
  frame_at(map, section_road(map, section), section_clamp(section, s), &cross->frame);
  cross_section_on_frame(map, section, cross);
}

void cross_section_out_to(const Map *map, const Section *section, uint32_t slot, double s, CrossSection *cross) {
  frame_at(map, section_road(map, section), section_clamp(section, s), &cross->frame);
  cross->section = section;
  accumulate_borders(map, section, NULL, steps_out_to(section, slot), cross->frame.s, cubic_value, cross->borders);
}

double lane_height(const Map *map, const CrossSection *cross, uint32_t slot, double t) {
  const Lane *lane = &map->lanes.items[cross->section->lanes.first + slot];
  if (!lane->heights.count) return 0;
  uint32_t index = FIND_RECORD(map->heights, lane->heights, cross->frame.s);
  LaneHeight height = map->heights.items[index == NONE ? lane->heights.first : index];
  if (index != NONE && index + 1 < range_end(lane->heights)) {
    const LaneHeight *next = &map->heights.items[index + 1];
    double share = (cross->frame.s - height.s) / (next->s - height.s);
    height.inner = mix(height.inner, next->inner, share);
    height.outer = mix(height.outer, next->outer, share);
  }
  double width = cross->borders[slot + 1] - cross->borders[slot];
  double leftwards = fabs(width) > 1e-6 ? (t - cross->borders[slot]) / width : 0.5;
  return mix(height.inner, height.outer, lane->id > 0 ? leftwards : 1 - leftwards);
}

Vec3 lane_surface(const Map *map, const CrossSection *cross, uint32_t slot, double t) {
  const Lane *lane = &map->lanes.items[cross->section->lanes.first + slot];
  const Frame *frame = &cross->frame;
  Vec3 point;
  if (lane->is_level) {
    double hinge = cross->borders[cross->section->level_from[lane->id > 0 ? LEFT : RIGHT]];
    point = moved(frame_point(map, frame, hinge), frame_left(frame), t - hinge);
  } else {
    point = frame_point(map, frame, t);
  }
  if (!lane->heights.count) return point;
  return moved(point, lane->is_level ? frame->level_normal : frame->normal, lane_height(map, cross, slot, t));
}

Vec3 lane_normal(const Map *map, const CrossSection *cross_section, uint32_t slot, double t) {
  const Lane *lane = &map->lanes.items[cross_section->section->lanes.first + slot];
  const Frame *frame = &cross_section->frame;
  if (!lane->heights.count && !frame->has_profile) return lane->is_level ? frame->level_normal : frame->normal;
  // The difference is taken just inside the lane, since the profile may have a ridge on its border.
  double inside = t + clamp(lane_middle(cross_section, slot) - t, -0.01, 0.01);
  Vec3 across = subtract(lane_surface(map, cross_section, slot, inside + 0.005),
                         lane_surface(map, cross_section, slot, inside - 0.005));
  return unit(cross(cross(frame->lateral, frame->normal), across));
}

double lane_heading(const Map *map, const CrossSection *cross, uint32_t slot, double t) {
  double slopes[MAX_SECTION_LANES + 1];
  accumulate_borders(map, cross->section, NULL, steps_out_to(cross->section, slot), cross->frame.s, cubic_slope,
                     slopes);
  double plan_share = cross->frame.profile_axis.z, ahead = 1 - cross->frame.curvature * t * plan_share;
  double drift = (slopes[slot] + slopes[slot + 1]) / 2 * plan_share;
  return frame_heading(&cross->frame) + (ahead > 0 ? atan2(drift, ahead) : 0);
}

uint32_t lane_slot_at(const CrossSection *cross, double t) {
  // From the centre outwards, so that a border belongs to the lane inside it.
  const Section *section = cross->section;
  for (uint32_t step = 0; step < section->lanes.count; step++) {
    uint32_t slot = step < section->centre ? section->centre - 1 - step : step;
    double width = lane_width(cross, slot);
    if (width > 0 && fabs(t - lane_middle(cross, slot)) <= width / 2 + 1e-9) return slot;
  }
  return NONE;
}

Vec3 road_surface(const Map *map, const Road *road, double s, double t) {
  CrossSection cross;
  cross_section_at(map, road_section_at(map, road, s), s, &cross);
  uint32_t slot = lane_slot_at(&cross, t);
  return slot == NONE ? frame_point(map, &cross.frame, t) : lane_surface(map, &cross, slot, t);
}

Vec2 road_coordinates(const Map *map, const Road *road, Vec3 point, double s) {
  double t = 0;
  for (int i = 0; i < 6; i++) {
    Frame frame;
    frame_at(map, road, s = clamp(s, 0, road->length), &frame);
    Vec3 away = subtract(point, frame.origin);
    double left = dot(away, frame_left(&frame)), ahead = away.x * frame.direction.x + away.y * frame.direction.y;
    t = left / frame.profile_axis.z;
    if (fabs(ahead) < 1e-4) break;
    s += ahead / greater(1 - frame.curvature * left, 0.5);
  }
  return (Vec2){clamp(s, 0, road->length), t};
}
