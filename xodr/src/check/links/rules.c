#include "check/links/rules.h"

const Rule LINK_RULES[] = {
    [LINK_GAP] = {"laneway:link.gap", XODR_ERROR, "Linked lanes meet in plan."},
    [LINK_STEP] = {"laneway:link.step", XODR_ERROR, "Linked lanes meet at one height."},
    [LINK_KINK] = {"laneway:link.kink", XODR_WARNING, "Linked lanes meet with one heading."},
    [LINK_WIDTH_CHANGE] = {"laneway:link.width_change", XODR_WARNING, "Linked lanes meet with one width."},
    [LINK_ONE_SIDED] = {"laneway:link.one_sided", XODR_ERROR, "A link is stated on both its sides."},
    [LINK_MISSING] = {"laneway:link.missing", XODR_ERROR,
                      "Roads and lanes that plainly continue each other are linked."},
    [LINK_DOUBLED] = {"laneway:link.doubled", XODR_WARNING, "No link or connection is stated twice."},
    [LINK_CONTACT_POINT] = {"laneway:link.contact_point", XODR_ERROR,
                            "A contact point names the end at which the roads meet."},
    [LINK_CONTRADICTORY] = {"laneway:link.contradictory", XODR_ERROR, "The two sides of a link name each other."},
    [LINK_OPPOSED] = {"laneway:link.opposed", XODR_ERROR, "Traffic keeps its direction across a link."},
    [LINK_FOREIGN_ROAD] = {"laneway:link.foreign_road", XODR_ERROR,
                           "A connecting road belongs to the junction that uses it."},
    [LINK_UNKNOWN_TARGET] = {"laneway:link.unknown_target", XODR_ERROR,
                             "Each road, junction and lane that is named exists."},
    [LINK_DUPLICATE_ID] = {"laneway:link.duplicate_id", XODR_ERROR,
                           "Roads, junctions and the connections of a junction have ids of their own."},
};

int compare_joins(const void *first, const void *second) {
  const Join *a = first, *b = second;
  if (a->connecting != b->connecting) return a->connecting > b->connecting ? 1 : -1;
  return (a->incoming > b->incoming) - (a->incoming < b->incoming);
}
