// Checks the links between lanes: that they have both halves, and join lanes that have a width and are level alike.
#include <stdio.h>

#include "check/asam/audits.h"
#include "check/asam/edges.h"
#include "document/staging.h"

enum { MAX_LINK_BYTES = 64 };

static const char *road_id_at(const Audit *audit, const Survey *survey, Tip lane) {
  return id_of(audit, road_of(survey, lane.index)->element);
}

static bool is_closed(const Survey *survey, Tip lane) { return fabs(lane_tip(survey, lane)->width) < NEGLIGIBLE; }

// Whether the road of the lane that a joint leads to has a link back to the road that it comes from.
static bool is_returned(const Survey *survey, const Joint *joint) {
  Tip own = {(uint32_t)(road_of(survey, joint->from.index) - survey->roads.items), joint->from.end};
  return is_same_tip(road_of(survey, joint->to.index)->tips[joint->to.end].target, own);
}

// A road that leads into a junction leaves its lane links to the junction.
static bool needs_other_half(const Survey *survey, const Joint *joint) {
  if (joint->kind == INTO_JUNCTION) return false;
  if (joint->kind == WITHIN_ROAD || !road_of(survey, joint->from.index)->is_connecting) return true;
  return !road_of(survey, joint->to.index)->is_connecting && is_returned(survey, joint);
}

static bool can_add_other_half(Placer *placer, const Joint *joint) {
  const Survey *survey = placer->survey;
  const LaneTip *from = lane_tip(survey, joint->from), *to = lane_tip(survey, joint->to);
  if (joint->kind != WITHIN_ROAD && !is_returned(survey, joint)) return false;
  if (from->links.count != 1 || to->links.count || to->arrivals != 1) return false;
  if (from->width < NEGLIGIBLE || to->width < NEGLIGIBLE) return false;
  return survey->lanes.items[joint->from.index].is_level == survey->lanes.items[joint->to.index].is_level &&
         edge_gaps(placer, joint).second_least <= MAX_GAP;
}

static void check_other_half(Audit *audit, Placer *placer, const Joint *joint) {
  Document *document = audit->document;
  const Survey *survey = placer->survey;
  int id = surveyed_id(survey, joint->from);
  if (!audit->rules[LINK_BOTH_WAYS] || !needs_other_half(survey, joint) || links_to(survey, joint->to, id)) return;
  const char *name = link_name(joint->to.end);
  REPORT(audit, LINK_BOTH_WAYS, joint->element,
         "Lane %d links to lane %d of road \"%.60s\", which does not have it as its %s.", id,
         surveyed_id(survey, joint->to), road_id_at(audit, survey, joint->to), name);
  SurveyedLane *lane = &survey->lanes.items[joint->to.index];
  // A lane has only one <link>, so a second repair must wait until the first has been made.
  if (lane->has_staged_link || !can_add_other_half(placer, joint) || !offer_fix(audit->check)) return;
  Element link = first_child(document, lane->element, "link");
  char xml[MAX_LINK_BYTES];
  lane->has_staged_link = link == NONE;
  if (link == NONE) (void)snprintf(xml, sizeof xml, "<link><%s id=\"%d\"/></link>", name, id);
  else (void)snprintf(xml, sizeof xml, "<%s id=\"%d\"/>", name, id);
  stage_child(document, link == NONE ? lane->element : link, slice_of(xml));
}

static void check_new_lane(Audit *audit, const Survey *survey, const Joint *joint) {
  // Looking back within a road, a lane without width is one that has closed.
  if (joint->kind == UNSTATED_ROAD || (joint->kind == WITHIN_ROAD && joint->from.end == AT_START) ||
      !is_closed(survey, joint->to))
    return;
  REPORT(audit, NEW_LANE, joint->element, "Lane %d links to lane %d of road \"%.60s\", which has no width there.",
         surveyed_id(survey, joint->from), surveyed_id(survey, joint->to), road_id_at(audit, survey, joint->to));
}

static void check_level_change(Audit *audit, const Survey *survey, const Joint *joint) {
  if (joint->kind == UNSTATED_ROAD ||
      survey->lanes.items[joint->from.index].is_level == survey->lanes.items[joint->to.index].is_level)
    return;
  REPORT(audit, LEVEL_LANES, joint->element,
         "Lane %d links to lane %d of road \"%.60s\", but only one of them is level.", surveyed_id(survey, joint->from),
         surveyed_id(survey, joint->to), road_id_at(audit, survey, joint->to));
  soften_finding(audit->check, XODR_WARNING); // ASAM rates these lower than the others of their rule.
}

// `side` is 1 for the left and -1 for the right.
static void check_level_side(Audit *audit, const Survey *survey, Range lanes, int side) {
  const SurveyedLane *level = NULL;
  for (uint32_t step = 0; step < lanes.count; step++) {
    const SurveyedLane *lane = &survey->lanes.items[side > 0 ? lanes.first + step : range_end(lanes) - 1 - step];
    if (lane->id * side < 0) continue;
    if (lane->is_level) level = lane;
    else if (level)
      REPORT(audit, LEVEL_LANES, lane->element, "Lane %d is not level, though it lies outside the level lane %d.",
             (int)lane->id, (int)level->id);
  }
}

static bool is_linked(const LaneTip *tip) { return tip->links.count || tip->is_in_connection; }

static void check_closed_ends(Audit *audit, const SurveyedLane *lane) {
  const LaneTip *start = &lane->tips[AT_START], *end = &lane->tips[AT_END];
  if (start->width < NEGLIGIBLE && is_linked(start))
    REPORT(audit, ZERO_WIDTH_AT_START, lane->element, "Lane %d starts without width, but has a predecessor.",
           (int)lane->id);
  if (fabs(end->width) < NEGLIGIBLE && is_linked(end))
    REPORT(audit, ZERO_WIDTH_AT_END, lane->element, "Lane %d ends without width, but has a successor.", (int)lane->id);
}

void audit_lane_links(Audit *audit, const Survey *survey) {
  Placer placer = {audit->document, survey};
  FOR_RANGE(i, SINCE(survey->joints, 0)) {
    check_other_half(audit, &placer, &survey->joints.items[i]);
    check_new_lane(audit, survey, &survey->joints.items[i]);
    check_level_change(audit, survey, &survey->joints.items[i]);
  }
  FOR_RANGE(i, SINCE(survey->lanes, 0)) check_closed_ends(audit, &survey->lanes.items[i]);
  FOR_RANGE(i, SINCE(survey->sections, 0)) {
    check_level_side(audit, survey, survey->sections.items[i].lanes, 1);
    check_level_side(audit, survey, survey->sections.items[i].lanes, -1);
  }
  free_placer(&placer);
}
