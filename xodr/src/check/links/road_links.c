#include "check/links/road_links.h"

#include "check/links/ids.h"
#include "check/links/meeting.h"
#include "check/links/repairs.h"
#include "check/links/rules.h"
#include "document/staging.h"

// Makes the finding that has just been reported a warning, if no traffic passes this end of a road.
static void weigh_road_finding(const Topology *topology, uint32_t end) {
  FOR_RANGE(i, lanes_at(topology, end)) {
    if (use_carries_traffic(topology->lanes.items[i].use)) return;
  }
  soften_finding(topology->check, XODR_WARNING);
}

static void report_second_link(Topology *topology, Element link, Element first) {
  static const char *const ATTRIBUTES[] = {"elementType", "elementId", "contactPoint", "elementS", "elementDir"};
  Document *document = topology->document;
  Check *check = topology->check;
  for (size_t i = 0; i < LENGTH_OF(ATTRIBUTES); i++) {
    if (attribute_id(document, link, ATTRIBUTES[i]) == attribute_id(document, first, ATTRIBUTES[i])) continue;
    report_finding(check, &LINK_RULES[LINK_CONTRADICTORY], link,
                   "The road has a second %s, which differs from the first in its %s.", name_of(document, link),
                   ATTRIBUTES[i]);
    return;
  }
  report_finding(check, &LINK_RULES[LINK_DOUBLED], link, "The road names \"%.80s\" as its %s twice.",
                 attribute_text(document, link, "elementId"), name_of(document, link));
  if (first_child(document, link, NULL) == NONE && offer_fix(check)) stage_removal(document, link);
}

// Finds which end of the named road is meant. The geometry overrules the contact point.
static void find_next(Topology *topology, uint32_t end) {
  Tip *tip = tip_at(topology, end);
  uint32_t stated = tip->next = named_end(topology, tip->link, tip->road);
  uint32_t meeting = roads_meet(topology, end, stated) ? NONE : meeting_end(topology, end, tip->road);
  if (meeting == NONE) return;
  tip->next = meeting;
  report_finding(topology->check, &LINK_RULES[LINK_CONTACT_POINT], tip->link,
                 "The contactPoint should be \"%s\", since road \"%.80s\" meets road \"%.80s\" with that end.",
                 contact_name(meeting), road_at(topology, meeting)->id, road_at(topology, end)->id);
  if (offer_fix(topology->check)) stage_attribute(topology->document, tip->link, "contactPoint", contact_name(meeting));
}

static void read_tip(Topology *topology, uint32_t end) {
  Document *document = topology->document;
  Tip *tip = tip_at(topology, end);
  FOR_CHILDREN(links, document, road_at(topology, end)->element, "link") {
    FOR_CHILDREN(link, document, links, link_name(end)) {
      if (tip->link == NONE) tip->link = link;
      else report_second_link(topology, link, tip->link);
    }
  }
  if (tip->link == NONE) return;
  Slice type = slice_of(attribute_text(document, tip->link, "elementType"));
  if (!slice_is(type, "junction")) tip->road = named_road(topology, tip->link, "elementId");
  if (!slice_is(type, "road") && tip->road == NONE) tip->junction = named_junction(topology, tip->link, "elementId");
  if (tip->road == NONE && tip->junction == NONE)
    check_reference(topology->check, tip->link, "elementId", slice_is(type, "junction") ? ID_JUNCTION : ID_ROAD);
  if (tip->road == NONE) return;
  tip->s = attribute_number(document, tip->link, "elementS");
  if (isnan(tip->s)) find_next(topology, end);
  if (tip->next == NONE) return;
  Tip *named = tip_at(topology, tip->next);
  uint32_t junction = road_at(topology, end)->junction;
  named->suitors_junction = !named->suitors++ || named->suitors_junction == junction ? junction : NONE;
  named->is_reached = true;
}

static void report_one_sided(Topology *topology, uint32_t end) {
  const Tip *tip = tip_at(topology, end);
  const WrittenRoad *road = road_at(topology, end), *other = road_at(topology, tip->next);
  Tip *back = tip_at(topology, tip->next);
  // All the connecting roads that meet there lack the same link to their junction.
  bool leaves_junction = road->is_connecting && !other->is_connecting;
  bool meets = roads_meet(topology, end, tip->next);
  if (leaves_junction && (road->junction == NONE || (back->is_reported && meets))) return;
  back->is_reported |= meets;
  report_finding(topology->check, &LINK_RULES[LINK_ONE_SIDED], tip->link,
                 "Road \"%.80s\" names road \"%.80s\" as its %s, but that has no %s.", road->id, other->id,
                 link_name(end), link_name(tip->next));
  weigh_road_finding(topology, end);
  bool is_settled = leaves_junction ? back->suitors_junction != NONE : back->suitors == 1;
  if (meets && is_settled && offer_fix(topology->check)) stage_road_link(topology, tip->next, end);
}

static void check_way_back(Topology *topology, uint32_t end) {
  const Tip *tip = tip_at(topology, end), *back = tip_at(topology, tip->next);
  const WrittenRoad *road = road_at(topology, end), *other = road_at(topology, tip->next);
  if (back->next == end || (back->road == end / 2 && back->next == NONE)) return;
  // The main road of a virtual junction knows nothing of its branches.
  if (road->junction != NONE && topology->junctions.items[road->junction].type == JUNCTION_VIRTUAL) return;
  if (back->link == NONE) {
    report_one_sided(topology, end);
    return;
  }
  // What names nothing has been reported as that.
  if ((back->road == NONE && back->junction == NONE) || (road->is_connecting && road->junction == NONE)) return;
  if (back->junction != NONE && back->junction == road->junction) return;
  // Connecting roads may branch from each other, and each end has but one link.
  bool meets = roads_meet(topology, end, tip->next);
  if (meets && road->is_connecting && other->is_connecting) return;
  // Where the geometry bears out this side and not the other, the other is at fault, and is reported in its turn.
  if (meets && back->next != NONE && !roads_meet(topology, tip->next, back->next)) return;
  report_finding(topology->check, &LINK_RULES[LINK_CONTRADICTORY], tip->link,
                 "Road \"%.80s\" names road \"%.80s\" as its %s, but the %s of that is the %s \"%.80s\".", road->id,
                 other->id, link_name(end), link_name(tip->next), back->road == NONE ? "junction" : "road",
                 attribute_text(topology->document, back->link, "elementId"));
  weigh_road_finding(topology, end);
}

void check_road_links(Topology *topology) {
  uint32_t end_count = 2 * topology->roads.count;
  for (uint32_t end = 0; end < end_count; end++) read_tip(topology, end);
  for (uint32_t end = 0; end < end_count; end++) {
    if (tip_at(topology, end)->next != NONE) check_way_back(topology, end);
  }
}
