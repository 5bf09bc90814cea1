// What reading hands on. Most records go straight into the map's arrays, in the order of the file. Those of a road are
// passed to a sink as soon as they are complete, so that a large map is never held twice.
#pragma once

#include "model/map.h"

// A geometry that is shorter than this, in metres, has no length.
#define MIN_CURVE_LENGTH 1e-9

// Sets the count of a range that was opened with only its start.
#define CLOSE_RANGE(range, array) ((range).count = (array).count - (range).first)

// A section as it is written, before sorting, singleSide and layers are applied. Its lanes are in `draft_lanes`.
typedef struct {
  Section section;
  double length; // This is NaN unless the section is temporary and gives one.
  bool is_single_side, has_side[2];
} DraftSection;

// One <shape>: a piece of the road's profile across t, at this s.
typedef struct {
  double s;
  Cubic piece;
} ShapeRecord;

// The road that is being read, and the map that it goes into.
typedef struct {
  Map *map;
  Reporter *reporter;
  xodr_error *error;
  Road road; // Its ranges hold only their starts.
  ARRAY(DraftSection) draft_sections;
  ARRAY(Lane) draft_lanes;
  ARRAY(ShapeRecord) shapes;
  // The road's own items start at these indices of the map's arrays.
  uint32_t first_object, first_signal, first_object_use;
  // The items of the current <lanes> start at these indices, of `draft_sections` and of the map's lane offsets.
  uint32_t first_layer_section, first_lane_offset;
  double network_length; // The sink adds up the lengths of the roads here, in metres.
} Records;

// Each function is called at the end of its element, which keeps diagnostics in the order of the file. `place` is where
// they then point.
typedef struct {
  // This takes a <geometry>. `has_kind` is false if it names no known kind of curve.
  void (*curve)(Records *records, Curve *curve, bool has_kind, Place place);
  // This takes a <lane>, whose ranges are closed. The centre lane has id 0.
  void (*lane)(Records *records, Lane *lane, Place place);
  // This takes one <lanes>, which is the permanent or the temporary layer.
  void (*layer)(Records *records);
  void (*road)(Records *records, Place place);
} RecordSink;
