// Chooses where to cut a section so that straight edges between the cuts stay within a tolerance.
// All lanes of a section share the cuts, so nothing cracks between them.
#pragma once

#include "model/surface.h"

typedef struct {
  double tolerance; // metres
  double max_length; // of one interval
  double min_turn_cosine; // of the change of direction within one interval; -1 for any
  bool follows_profile; // whether to subdivide across lanes, and where the surface twists
} StationRules;

// A line along the section: a share of the way across a lane, from its right border.
typedef struct {
  uint32_t slot; // NONE for the centre line
  double share;
} Column;

// A cut, with one point for each column.
typedef struct {
  double s;
  Vec2 direction;
  Vec3 origin, lateral, normal;
  uint32_t first_point;
  bool is_probe; // only used to measure error
} Row;

// Zero it once, and reuse it: its arrays only grow.
typedef struct {
  const Map *map;
  xodr_error *error;
  const Section *section;
  StationRules rules;
  SectionPieces pieces; // of the interval being cut
  ARRAY(Column) columns;
  Range lane_columns[MAX_SECTION_LANES]; // neighbours at one height share a column
  uint32_t centre_column;
  double rigid_width; // of the widest lane, if the section is a plane of constant widths; otherwise 0
  uint32_t column_step; // from one column whose sag is measured to the next
  ARRAY(Row) rows;
  ARRAY(Vec3) points;
  ARRAY(uint32_t) ordered; // the rows by s, probes included
  ARRAY(uint32_t) kept; // the result
  ARRAY(double) breaks;
  double worst_sag, worst_drop; // the largest gap between an interval and its chord, and the largest in height
  double work; // points evaluated so far, which the triangle limit bounds
} Stations;

// Gives at least two stations, or false for a stretch without length and on failure.
bool stations_build(Stations *stations, const Section *section, double from, double to, StationRules rules);
void stations_free(Stations *stations);

static inline const Row *station_row(const Stations *stations, uint32_t index) {
  return &stations->rows.items[stations->kept.items[index]];
}
static inline const Vec3 *row_points(const Stations *stations, const Row *row) {
  return &stations->points.items[row->first_point];
}
static inline Vec3 station_point(const Stations *stations, uint32_t index, uint32_t column) {
  return row_points(stations, station_row(stations, index))[column];
}
static inline uint32_t right_column(const Stations *stations, uint32_t slot) {
  return stations->lane_columns[slot].first;
}
static inline uint32_t left_column(const Stations *stations, uint32_t slot) {
  return range_end(stations->lane_columns[slot]) - 1;
}

// A place between two stations.
typedef struct {
  uint32_t index; // of the station before it
  double share;
} StationSpot;

// `not_before` is a station known not to lie past `s`. It makes a walk along the stations cheap.
StationSpot station_spot(const Stations *stations, double s, uint32_t not_before);
Vec3 spot_point(const Stations *stations, StationSpot spot, uint32_t column);
Vec3 spot_lateral(const Stations *stations, StationSpot spot);
