// Collects what is wrong with a file, and groups repeats.
#pragma once

#include "base/text.h"

// The codes are public and stable. docs/diagnostics.md explains each.
#define DIAGNOSTIC_CODES(X) \
  X(INVALID_ENCODING, "invalid-encoding", XODR_WARNING) \
  X(MISPLACED_DECLARATION, "misplaced-declaration", XODR_WARNING) \
  X(ODD_NUMBER, "odd-number", XODR_WARNING) \
  X(INVALID_NUMBER, "invalid-number", XODR_ERROR) \
  X(MISSING_ATTRIBUTE, "missing-attribute", XODR_WARNING) \
  X(UNKNOWN_VALUE, "unknown-value", XODR_WARNING) \
  X(UNREAD_ELEMENT, "unread-element", XODR_INFO) \
  X(UNREAD_ATTRIBUTE, "unread-attribute", XODR_INFO) \
  X(UNREAD_FILE, "unread-file", XODR_WARNING) \
  X(TEMPORARY_LAYER, "temporary-layer", XODR_INFO) \
  X(NO_ROADS, "no-roads", XODR_WARNING) \
  X(MISSING_ID, "missing-id", XODR_ERROR) \
  X(DUPLICATE_ID, "duplicate-id", XODR_ERROR) \
  X(SHARED_ID, "shared-id", XODR_INFO) \
  X(MISSING_GEOMETRY, "missing-geometry", XODR_ERROR) \
  X(INVALID_GEOMETRY, "invalid-geometry", XODR_ERROR) \
  X(ZERO_LENGTH, "zero-length", XODR_WARNING) \
  X(LENGTH_MISMATCH, "length-mismatch", XODR_WARNING) \
  X(GEOMETRY_GAP, "geometry-gap", XODR_WARNING) \
  X(GEOMETRY_KINK, "geometry-kink", XODR_WARNING) \
  X(UNSORTED_RECORDS, "unsorted-records", XODR_WARNING) \
  X(RECORD_OUT_OF_RANGE, "record-out-of-range", XODR_WARNING) \
  X(VALUE_OUT_OF_RANGE, "value-out-of-range", XODR_ERROR) \
  X(CONFLICTING_RECORDS, "conflicting-records", XODR_WARNING) \
  X(MISSING_LANES, "missing-lanes", XODR_WARNING) \
  X(LANE_NUMBERING, "lane-numbering", XODR_WARNING) \
  X(MISSING_WIDTH, "missing-width", XODR_WARNING) \
  X(NEGATIVE_WIDTH, "negative-width", XODR_WARNING) \
  X(BORDER_SIGN, "border-sign", XODR_WARNING) \
  X(LEVEL_ORDER, "level-order", XODR_WARNING) \
  X(DANGLING_LINK, "dangling-link", XODR_ERROR) \
  X(ONE_SIDED_LINK, "one-sided-link", XODR_WARNING) \
  X(CONTRADICTORY_LINK, "contradictory-link", XODR_WARNING) \
  X(MISSING_LINK, "missing-link", XODR_WARNING) \
  X(LANE_DIRECTION, "lane-direction", XODR_WARNING) \
  X(LANE_GAP, "lane-gap", XODR_WARNING) \
  X(DANGLING_REFERENCE, "dangling-reference", XODR_WARNING) \
  X(INVALID_OUTLINE, "invalid-outline", XODR_WARNING) \
  X(INVALID_JUNCTION_AREA, "invalid-junction-area", XODR_WARNING) \
  X(UNKNOWN_SIGN, "unknown-sign", XODR_INFO) \
  X(AMBIGUOUS_SIGN, "ambiguous-sign", XODR_WARNING) \
  X(SIGNAL_WITHOUT_LANE, "signal-without-lane", XODR_WARNING) \
  X(SIGN_WITHOUT_LANE, "sign-without-lane", XODR_INFO) \
  X(SIGNAL_FACING, "signal-facing", XODR_WARNING)

#define AS_ENUM(name, code, severity) name,
typedef enum { DIAGNOSTIC_CODES(AS_ENUM) DIAGNOSTIC_CODE_COUNT } DiagnosticCode;
#undef AS_ENUM

typedef struct {
  uint32_t line;
  Text road; // the id; 0 for none
  double s, t;
} Place;

typedef struct {
  DiagnosticCode code;
  uint32_t count;
  Text message;
  Place place;
} Diagnostic;

typedef ARRAY(Diagnostic) Diagnostics;

enum { MAX_GROUPS_PER_CODE = 100 };

typedef struct {
  const char *subject;
  uint32_t detail; // A road's id, or whatever else tells groups of one subject apart.
  uint32_t index;
} DiagnosticGroup;

typedef struct {
  xodr_error error;
  Diagnostics *list;
  TextPool *texts;
  uint32_t group_counts[DIAGNOSTIC_CODE_COUNT];
  DiagnosticGroup groups[DIAGNOSTIC_CODE_COUNT][MAX_GROUPS_PER_CODE + 1];
} Reporter;

// Reports with the same code, road and format string form one group.
__attribute__((format(printf, 4, 5))) void report(Reporter *reporter, DiagnosticCode code, Place place,
                                                  const char *format, ...);
// For a habit of the whole file: one group for each `subject`, compared by address, whatever the road.
__attribute__((format(printf, 5, 6))) void report_habit(Reporter *reporter, DiagnosticCode code, const char *subject,
                                                        Place place, const char *format, ...);
// The same, with one group for each `subject` and `detail`.
__attribute__((format(printf, 6, 7))) void report_each(Reporter *reporter, DiagnosticCode code, const char *subject,
                                                       uint32_t detail, Place place, const char *format, ...);

const char *diagnostic_name(DiagnosticCode code);
xodr_severity diagnostic_severity(DiagnosticCode code);
