// The exact road surface. Queries and meshes both get every point from here.
#pragma once

#include "model/map.h"

// How far before a record's start to evaluate, to get the limit from the record before it.
#define JUST_BEFORE 1e-7

// The reference line at one s.
typedef struct {
  const Road *road;
  double s, curvature;
  Vec2 direction;
  Vec3 origin;
  Vec3 lateral, normal; // pitched, then rolled
  Vec3 level_normal; // pitched only
  Vec3 profile_axis; // rolled only: the standard's h
  bool has_profile; // crossfall, shape, strips or a junction's grid
} Frame;

// The lanes of one section at one s.
typedef struct {
  Frame frame;
  const Section *section;
  double borders[MAX_SECTION_LANES + 1]; // t, from right to left
} CrossSection;

// The records that are in force at one s. They serve until the next record starts, without a further search.
typedef struct {
  const Curve *curve;
  Cubic elevation, roll;
} RoadPieces;

typedef struct {
  RoadPieces road;
  Cubic offset, lanes[MAX_SECTION_LANES]; // each lane's width or border
} SectionPieces;

static inline bool road_has_profile(const Road *road) {
  return road->shapes.count || road->crossfalls[RIGHT].count || road->crossfalls[LEFT].count ||
         road->strip_surface != NONE || road->grid != NONE;
}

// The nearest s at which the section's own records are in force.
static inline double section_clamp(const Section *section, double s) {
  return greater(lesser(s, section->end - JUST_BEFORE), section->s);
}

static inline Vec3 frame_left(const Frame *frame) { return (Vec3){-frame->direction.y, frame->direction.x, 0}; }
static inline double frame_heading(const Frame *frame) {
  return wrap_angle(atan2(frame->direction.y, frame->direction.x));
}

void frame_at(const Map *map, const Road *road, double s, Frame *frame);
// These are the two halves of frame_at. The first is already right in plan, unless the road is banked.
void flat_frame_at(const Map *map, const Road *road, double s, Frame *frame);
void complete_frame(const Map *map, Frame *frame);
// The banked and shaped surface, without lane heights or level lanes.
Vec3 frame_point(const Map *map, const Frame *frame, double t);

// `s` is clamped to the section. In the functions below, `slot` is a lane's index within its section.
void cross_section_at(const Map *map, const Section *section, double s, CrossSection *cross);
// This is quicker, but sets only the borders from the centre out to those of one lane.
void cross_section_out_to(const Map *map, const Section *section, uint32_t slot, double s, CrossSection *cross);
void section_pieces_at(const Map *map, const Section *section, double s, SectionPieces *pieces);
void cross_section_from_pieces(const Map *map, const Section *section, const SectionPieces *pieces, double s,
                               CrossSection *cross);
// The same, where `cross` already holds the frame.
void cross_section_on_frame(const Map *map, const Section *section, CrossSection *cross);
double lane_height(const Map *map, const CrossSection *cross, uint32_t slot, double t);
// A `t` beyond the lane extends the lane's own surface.
Vec3 lane_surface(const Map *map, const CrossSection *cross, uint32_t slot, double t);
Vec3 lane_normal(const Map *map, const CrossSection *cross, uint32_t slot, double t);
// The direction of the lane's centre line, with s, moved sideways to `t`.
double lane_heading(const Map *map, const CrossSection *cross, uint32_t slot, double t);
// The lane that holds `t`, or NONE.
uint32_t lane_slot_at(const CrossSection *cross, double t);
static inline double lane_middle(const CrossSection *cross, uint32_t slot) {
  return (cross->borders[slot] + cross->borders[slot + 1]) / 2;
}
static inline double lane_width(const CrossSection *cross, uint32_t slot) {
  return fabs(cross->borders[slot + 1] - cross->borders[slot]);
}

// The surface of whichever lane lies at s and t; beside the lanes, the road's profile.
Vec3 road_surface(const Map *map, const Road *road, double s, double t);
// The point of the reference line nearest to `point` in plan, searched from `s`. Gives its s and t.
Vec2 road_coordinates(const Map *map, const Road *road, Vec3 point, double s);
