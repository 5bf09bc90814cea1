// The edits that know OpenDRIVE. The rules of document.h apply: each is one step to undo, and one that fails changes
// nothing. They fail with "unknown-road", "unknown-lane", "unknown-element" or "invalid-argument", and with
// "edit-conflict" where something else in the file stands against the edit. Lengths are in metres.
#ifndef XODR_EDITS_H
#define XODR_EDITS_H

#include "document.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Along a road

// The lane has its id in the first section of the range that has such a lane, and is followed by its links from there.
typedef struct {
  const char *road;
  bool has_lane;
  int32_t lane;
  double s_start, s_end; // NaN stands for the road's start or end.
  uint64_t reserved[2];
} xodr_road_range;

// Without a lane it sets the road's limit. It fails where a speed sign would make the map report anything else.
XODR_API bool xodr_set_speed_limit(xodr_document *document, const xodr_road_range *where, double metres_per_second,
                                   xodr_error *error);
XODR_API bool xodr_set_lane_type(xodr_document *document, const xodr_road_range *where, const char *type,
                                 xodr_error *error);
// Over the length `taper` inside each end of the range, the width changes smoothly from what it was. That may be 0.
XODR_API bool xodr_set_lane_width(xodr_document *document, const xodr_road_range *where, double width, double taper,
                                  xodr_error *error);

// A colour or a rule that is NULL or empty, and a width of NaN, stay as they were.
typedef struct {
  const char *type, *color, *lane_change;
  double width;
  uint64_t reserved[4];
} xodr_mark_change;

XODR_API bool xodr_set_road_mark(xodr_document *document, const xodr_road_range *where, const xodr_mark_change *mark,
                                 xodr_error *error);

// Both renumber the lanes further out, and all that names them. The new lane takes the range's id. It opens and closes
// over the length `taper`, except at the ends of the road.
XODR_API bool xodr_add_lane(xodr_document *document, const xodr_road_range *where, const char *type, double width,
                            double taper, xodr_error *error);
XODR_API bool xodr_remove_lane(xodr_document *document, const xodr_road_range *where, xodr_error *error);

// ---- Links

typedef struct {
  const char *road;
  int32_t lane;
  double s;
  uint64_t reserved[2];
} xodr_written_lane;

// Links two lanes where their ends meet, with the road links or the junction's connection that this needs.
XODR_API bool xodr_link_lanes(xodr_document *document, const xodr_written_lane *from, const xodr_written_lane *to,
                              xodr_error *error);
// The links between their roads stay.
XODR_API bool xodr_unlink_lanes(xodr_document *document, const xodr_written_lane *from, const xodr_written_lane *to,
                                xodr_error *error);

// ---- Signals and objects

// If `road` is NULL or empty, x and y give the place, and it belongs to the nearest road.
typedef struct {
  const char *road;
  double s, t, x, y;
  uint64_t reserved[2];
} xodr_destination;

// These three return the element's new index, or XODR_NONE on failure. The first two choose a free id unless one is
// given, and fill in what the file's version requires.
XODR_API uint32_t xodr_add_signal(xodr_document *document, const xodr_destination *place,
                                  const xodr_attribute *attributes, uint32_t attribute_count, xodr_error *error);
XODR_API uint32_t xodr_add_object(xodr_document *document, const xodr_destination *place,
                                  const xodr_attribute *attributes, uint32_t attribute_count, xodr_error *error);
XODR_API uint32_t xodr_move_element(xodr_document *document, const char *path, const xodr_destination *place,
                                    xodr_error *error);
// Removes a signal or an object, with all that refers to it.
XODR_API bool xodr_delete_element(xodr_document *document, const char *path, xodr_error *error);

// ---- The whole map

// Removes a road, with all that refers to it and the connecting roads that lead to it.
XODR_API bool xodr_delete_road(xodr_document *document, const char *road, xodr_error *error);
// Both keep whole roads, leave no reference dangling, and refuse to leave no road. The box's z is ignored.
XODR_API bool xodr_crop_to_box(xodr_document *document, xodr_bounds box, xodr_error *error);
XODR_API bool xodr_crop_to_roads(xodr_document *document, const char *const *roads, uint32_t road_count,
                                 xodr_error *error);

// A definition that is NULL or empty removes the header's <geoReference>.
XODR_API bool xodr_set_georeference(xodr_document *document, const char *definition, xodr_error *error);
// These two set and remove the header's <offset>. The heading is in radians.
XODR_API bool xodr_set_header_offset(xodr_document *document, xodr_point shift, double heading, xodr_error *error);
XODR_API bool xodr_remove_header_offset(xodr_document *document, xodr_error *error);

#ifdef __cplusplus
}
#endif
#endif
