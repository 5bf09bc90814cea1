// The module of laneway/document. An instance holds one document.
#include <xodr/check.h>
#include <xodr/compare.h>
#include <xodr/edits.h>
#include <xodr/fix.h>

#include "../export.h"

// Opening and reading
EXPORT(xodr_document_open);
EXPORT(xodr_document_text);
EXPORT(xodr_get_element);
EXPORT(xodr_find_element);
EXPORT(xodr_element_xml);
EXPORT(xodr_lane_element);
EXPORT(xodr_element_position);

// Editing any element
EXPORT(xodr_set_attribute);
EXPORT(xodr_remove_attribute);
EXPORT(xodr_add_element);
EXPORT(xodr_remove_element);
EXPORT(xodr_replace_element);

// Comparing two documents, which then share an instance
EXPORT(xodr_compare_defaults);
EXPORT(xodr_compare_documents);
EXPORT(xodr_get_change);
// Editing the map
EXPORT(xodr_set_speed_limit);
EXPORT(xodr_set_lane_type);
EXPORT(xodr_set_lane_width);
EXPORT(xodr_set_road_mark);
EXPORT(xodr_add_lane);
EXPORT(xodr_remove_lane);
EXPORT(xodr_link_lanes);
EXPORT(xodr_unlink_lanes);
EXPORT(xodr_add_signal);
EXPORT(xodr_add_object);
EXPORT(xodr_move_element);
EXPORT(xodr_delete_element);
EXPORT(xodr_delete_road);
EXPORT(xodr_crop_to_box);
EXPORT(xodr_crop_to_roads);
EXPORT(xodr_set_georeference);
EXPORT(xodr_set_header_offset);
EXPORT(xodr_remove_header_offset);

// History
EXPORT(xodr_undo);
EXPORT(xodr_redo);
EXPORT(xodr_document_history);
EXPORT(xodr_begin_edits);
EXPORT(xodr_end_edits);

// Checking
EXPORT(xodr_get_rule);
EXPORT(xodr_check_defaults);
EXPORT(xodr_check_create);
EXPORT(xodr_check_step);
EXPORT(xodr_check_free);
EXPORT(xodr_get_finding);

// Repairing
EXPORT(xodr_fix_document);
EXPORT(xodr_get_repair);
EXPORT(xodr_repairs_free);
