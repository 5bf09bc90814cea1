#include "check/asam/rules.h"

#include <string.h>

const Rule ASAM_RULES[ASAM_RULE_COUNT] = {
    [GEOMETRY_ORDER] = {"asam.net:xodr:1.4.0:road.geometry.elem_asc_order", XODR_ERROR,
                        "A road's geometry records are in ascending order of s."},
    [POLY_PARAMETERS] = {"asam.net:xodr:1.7.0:road.geometry.paramPoly3.valid_parameters", XODR_ERROR,
                         "A paramPoly3 starts at its record's position and in its heading."},
    [POLY_LENGTH] = {"asam.net:xodr:1.7.0:road.geometry.parampoly3.length_match", XODR_WARNING,
                     "A normalized paramPoly3 is as long as its record says."},
    [POLY_NORMALIZED_RANGE] = {"asam.net:xodr:1.7.0:road.geometry.parampoly3.normalized_range", XODR_ERROR,
                               "A normalized paramPoly3 covers its length as p runs from 0 to 1."},
    [POLY_ARC_LENGTH_RANGE] = {"asam.net:xodr:1.7.0:road.geometry.parampoly3.arclength_range", XODR_ERROR,
                               "A paramPoly3 by arc length covers its length as p runs from 0 to that length."},
    [REDUNDANCY] = {"asam.net:xodr:1.7.0:performance.avoid_redundant_info", XODR_WARNING,
                    "No record only repeats the one before it."},
    [BORDER_OVERLAP] = {"asam.net:xodr:1.4.0:road.lane.border.overlap_with_inner_lanes", XODR_ERROR,
                        "A lane's border does not cross that of a lane further in."},
    [ACCESS_MIX] = {"asam.net:xodr:1.7.0:road.lane.access.no_mix_of_deny_or_allow", XODR_ERROR,
                    "A lane's access records at one place all allow or all deny."},
    [OFFSET_WITH_BORDER] = {"asam.net:xodr:1.4.0:road.lanes.lane_offset.no_offset_if_border_defined", XODR_ERROR,
                            "A road whose lanes have borders has no lane offset."},
    [SURFACE_WITH_PROFILE] = {"asam.net:xodr:1.8.0:road.cross_section_surface.no_shape_superelevation", XODR_ERROR,
                              "A road with a cross section surface has no shape and no superelevation."},
    [CONTACT_POINT] = {"asam.net:xodr:1.7.0:road.geometry.contact_point", XODR_ERROR,
                       "Outside junctions, the reference lines of linked roads meet."},
    [JUNCTION_NEEDED] = {"asam.net:xodr:1.4.0:road.linkage.is_junction_needed", XODR_ERROR,
                         "Outside junctions, at most one road links to each end of a road."},
    [LINK_BOTH_WAYS] = {"asam.net:xodr:1.4.0:road.lane.link.lanes_across_lane_sections", XODR_ERROR,
                        "Lanes that continue each other are linked in both directions."},
    [NEW_LANE] = {"asam.net:xodr:1.4.0:road.lane.link.new_lane_appear", XODR_ERROR,
                  "No link leads to a lane where it opens from a width of zero."},
    [ZERO_WIDTH_AT_START] = {"asam.net:xodr:1.7.0:road.lane.link.zero_width_at_start", XODR_ERROR,
                             "A lane that starts without width has no predecessor."},
    [ZERO_WIDTH_AT_END] = {"asam.net:xodr:1.7.0:road.lane.link.zero_width_at_end", XODR_ERROR,
                           "A lane that ends without width has no successor."},
    [LEVEL_LANES] = {"asam.net:xodr:1.7.0:road.lane.level_true_one_side", XODR_ERROR,
                     "All lanes outside a level lane are level, and so are those linked to it."},
    [HORIZONTAL_GAPS] = {"asam.net:xodr:1.7.0:lane_smoothness.contact_point_no_horizontal_gaps", XODR_ERROR,
                         "Linked drivable lanes, and the pieces of a reference line, meet in plan."},
    [INCOMING_IS_CONNECTING] = {"asam.net:xodr:1.4.0:junctions.connection.connect_road_no_incoming_road", XODR_ERROR,
                                "A connection's incoming road lies outside all junctions."},
    [ONE_CONNECTION] = {"asam.net:xodr:1.7.0:junctions.connection.one_connection_element", XODR_ERROR,
                        "Each connecting road has only one connection."},
    [ONE_LINK_TO_INCOMING] =
        {"asam.net:xodr:1.8.0:junctions.connection.one_link_to_incoming", XODR_ERROR,
         "A connecting road has one connection for each incoming road, whose lane links lead into the junction."},
    [START_LINKAGE] = {"asam.net:xodr:1.7.0:junctions.connection.start_along_linkage", XODR_ERROR,
                       "A connection at a road's start comes from that road's predecessor."},
    [END_LINKAGE] = {"asam.net:xodr:1.7.0:junctions.connection.end_opposite_linkage", XODR_ERROR,
                     "A connection at a road's end comes from that road's successor."},
    [PRIORITY_PAIR] = {"asam.net:xodr:1.8.0:junctions.priority.high_and_low_attr", XODR_ERROR,
                       "A priority names both its roads."},
    [OBJECT_ORIENTATION] = {"asam.net:xodr:1.7.0:road.object.orientation", XODR_ERROR,
                            "An object states the direction for which it is valid."},
    [OBJECT_SHAPE] = {"asam.net:xodr:1.7.0:road.object.circular_vs_angular", XODR_ERROR,
                      "An object has a radius, or a length and a width, but not both."},
    [OBJECT_PARTS] = {"asam.net:xodr:1.8.0:road.object.attributes", XODR_ERROR,
                      "An object has only the parts that its type allows."},
    [OUTLINE_CORNERS] = {"asam.net:xodr:1.7.0:road.object.outline.outline_followed_by_corner", XODR_ERROR,
                         "An outline has at least two corners of one kind, or a curve."},
    [ROAD_CORNER_COUNT] = {"asam.net:xodr:1.7.0:road.corner_road.element_min_amount", XODR_ERROR,
                           "An outline in road coordinates has at least two corners."},
    [LOCAL_CORNER_COUNT] = {"asam.net:xodr:1.7.0:road.corner_local.element_min_amount", XODR_ERROR,
                            "An outline in local coordinates has at least two corners."},
    [POLYLINE_VERTICES] = {"asam.net:xodr:1.8.0:road.object.skeleton.polyline_followed_by_vertex", XODR_ERROR,
                           "A skeleton's polyline has at least two vertices of one kind."},
    [ROAD_VERTEX_COUNT] = {"asam.net:xodr:1.8.0:road.object.skeleton.vertex_road.element_min_amount", XODR_ERROR,
                           "A polyline in road coordinates has at least two vertices."},
    [LOCAL_VERTEX_COUNT] = {"asam.net:xodr:1.8.0:road.object.skeleton.vertex_local.element_min_amount", XODR_ERROR,
                            "A polyline in local coordinates has at least two vertices."},
    [MARKING_CORNERS] = {"asam.net:xodr:1.7.0:road.object.marking.no_cornerreference_if_no_outline", XODR_ERROR,
                         "A marking refers only to corners of its object's outlines."},
    [COMPLETE_BORDER] = {"asam.net:xodr:1.7.0:road.object.borders.useCompleteOutline_true", XODR_ERROR,
                         "A border along a whole outline refers to no corners."},
    [PARTIAL_BORDER] = {"asam.net:xodr:1.7.0:road.object.borders.useCompleteOutline_false", XODR_ERROR,
                        "A border along part of an outline refers to at least two corners."},
    [SIGNAL_REFERENCE] = {"asam.net:xodr:1.7.0:road.signal.reference.used_for_signals_only", XODR_ERROR,
                          "A signal reference names a signal."},
    [BOARD_PARTS] = {"asam.net:xodr:1.8.0:road.signal.boards.multi_board_have_sub_boards", XODR_ERROR,
                     "A multi board has a static board and a variable message board."},
    [BOARD_DYNAMIC] = {"asam.net:xodr:1.8.0:road.signal.boards.multi_board_use_dynamic_true", XODR_ERROR,
                       "A multi board is dynamic."},
};

// Version 1.8 replaced the rule of one connection by that of one link to each incoming road.
enum { LAST_VERSION_WITH_ONE_CONNECTION = 107 };

// Returns the version in a rule's UID, in the form of file_version.
static uint32_t first_version(const Rule *rule) {
  char *dot;
  unsigned long major = strtoul(rule->id + strlen("asam.net:xodr:"), &dot, 10);
  return (uint32_t)(100 * major + strtoul(dot + 1, NULL, 10));
}

Audit start_audit(Check *check) {
  Audit audit = {check, check->document, &check->document->error};
  uint32_t version = file_version(check->document);
  for (AsamRule i = 0; i < ASAM_RULE_COUNT; i++) {
    if (version >= first_version(&ASAM_RULES[i]) && is_chosen(check, &ASAM_RULES[i])) audit.rules[i] = &ASAM_RULES[i];
  }
  if (version > LAST_VERSION_WITH_ONE_CONNECTION) audit.rules[ONE_CONNECTION] = NULL;
  return audit;
}
