// The module of laneway/document. An instance holds one document.
#include <xodr/check.h>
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
