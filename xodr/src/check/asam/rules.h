// ASAM's rules, and which of them apply to a file.
#pragma once

#include "check/check.h"

// ASAM's checker takes numbers for equal when they differ by less than this.
#define NEGLIGIBLE 1e-6
// Lanes and reference lines may have gaps of this many metres.
#define MAX_GAP 0.01

// The rules of one group are next to each other.
typedef enum {
  GEOMETRY_ORDER,
  POLY_PARAMETERS,
  POLY_LENGTH,
  POLY_NORMALIZED_RANGE,
  POLY_ARC_LENGTH_RANGE,
  REDUNDANCY,
  BORDER_OVERLAP,
  ACCESS_MIX,
  OFFSET_WITH_BORDER,
  SURFACE_WITH_PROFILE,

  CONTACT_POINT,
  JUNCTION_NEEDED,
  LINK_BOTH_WAYS,
  NEW_LANE,
  ZERO_WIDTH_AT_START,
  ZERO_WIDTH_AT_END,
  LEVEL_LANES,
  HORIZONTAL_GAPS,
  INCOMING_IS_CONNECTING,
  ONE_CONNECTION,
  ONE_LINK_TO_INCOMING,
  START_LINKAGE,
  END_LINKAGE,
  PRIORITY_PAIR,

  OBJECT_ORIENTATION,
  OBJECT_SHAPE,
  OBJECT_PARTS,
  OUTLINE_CORNERS,
  ROAD_CORNER_COUNT,
  LOCAL_CORNER_COUNT,
  POLYLINE_VERTICES,
  ROAD_VERTEX_COUNT,
  LOCAL_VERTEX_COUNT,
  MARKING_CORNERS,
  COMPLETE_BORDER,
  PARTIAL_BORDER,
  SIGNAL_REFERENCE,
  BOARD_PARTS,
  BOARD_DYNAMIC,
  ASAM_RULE_COUNT
} AsamRule;

extern const Rule ASAM_RULES[ASAM_RULE_COUNT];

// A check of one file against these rules.
typedef struct {
  Check *check;
  Document *document;
  xodr_error *error;
  const Rule *rules[ASAM_RULE_COUNT]; // A rule is NULL unless it is chosen and applies to the file's version.
} Audit;

Audit start_audit(Check *check);

// Reports a finding, unless the rule does not apply.
#define REPORT(audit, rule, ...) report_finding((audit)->check, (audit)->rules[rule], __VA_ARGS__)

// Returns an element's id, for a message.
static inline const char *id_of(const Audit *audit, Element element) {
  return attribute_text(audit->document, element, "id");
}
