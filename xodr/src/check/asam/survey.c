#include "check/asam/survey.h"

static const Tip NO_TIP = {NONE};

// Returns the record of the range whose first member is `key`, or NONE.
static uint32_t find_exactly(const void *items, size_t item_size, Range range, double key) {
  if (!items) return NONE;
  uint32_t index = records_find(items, item_size, range, key);
  return index != NONE && *(const double *)((const char *)items + index * item_size) == key ? index : NONE;
}

#define FIND_EXACTLY(array, range, key) find_exactly((array).items, sizeof *(array).items, range, key)

uint32_t road_named(Document *document, const Survey *survey, Element element, const char *attribute) {
  return FIND_EXACTLY(survey->roads, SINCE(survey->roads, 0), referred_to(document, ID_ROAD, element, attribute));
}

Tip contact_of(Document *document, const Survey *survey, Element element, const char *attribute) {
  bool is_end = attribute_is(document, element, "contactPoint", "end");
  if (!is_end && !attribute_is(document, element, "contactPoint", "start")) return NO_TIP;
  return (Tip){road_named(document, survey, element, attribute), is_end ? AT_END : AT_START};
}

static uint32_t section_at_tip(const Survey *survey, Tip road) {
  Range sections = road.index == NONE ? (Range){0} : survey->roads.items[road.index].sections;
  if (!sections.count) return NONE;
  return road.end == AT_START ? sections.first : range_end(sections) - 1;
}

static uint32_t find_lane(const Survey *survey, uint32_t section, double id) {
  return section == NONE ? NONE : FIND_EXACTLY(survey->lanes, survey->sections.items[section].lanes, id);
}

uint32_t lane_at(const Survey *survey, Tip road, double id) {
  return find_lane(survey, section_at_tip(survey, road), id);
}

bool links_to(const Survey *survey, Tip lane, double id) {
  return FIND_EXACTLY(survey->links, lane_tip(survey, lane)->links, id) != NONE;
}

// ---- Reading roads

static Range read_links(Audit *audit, Survey *survey, Element lane, End end) {
  Document *document = audit->document;
  uint32_t first = survey->links.count;
  FOR_CHILDREN(link, document, first_child(document, lane, "link"), link_name(end)) {
    double id = attribute_number(document, link, "id");
    if (isfinite(id) && !attribute_is(document, link, "layer", "temporary"))
      PUSH(audit->error, survey->links, (SurveyedLink){id, link});
  }
  SORT_RECORDS(audit->error, survey->links, SINCE(survey->links, first));
  return SINCE(survey->links, first);
}

// `length` is NaN where the lane does not end with its section.
static void read_lane(Audit *audit, Survey *survey, Element element, uint32_t section, double length) {
  Document *document = audit->document;
  SurveyedLane lane = {lane_id(document, element), element, section};
  if (lane.id == 0) return;
  lane.is_level = audit->rules[LEVEL_LANES] && attribute_is(document, element, "level", "true");
  const double places[] = {0, length};
  Cubic widths[] = {{-INFINITY, NAN}, {-INFINITY, NAN}};
  FOR_CHILDREN(record, document, element, "width") {
    Cubic width = read_cubic(document, record, "sOffset");
    for (End end = AT_START; end <= AT_END; end++) {
      if (width.s <= places[end] && width.s >= widths[end].s) widths[end] = width;
    }
  }
  for (End end = AT_START; end <= AT_END; end++)
    lane.tips[end] =
        (LaneTip){read_links(audit, survey, element, end), cubic_value(&widths[end], places[end]), NAN, NAN};
  PUSH(audit->error, survey->lanes, lane);
}

static void read_section(Audit *audit, Survey *survey, uint32_t index, const SurveyedRoad *road) {
  static const char *const SIDES[] = {"right", "left"};
  Document *document = audit->document;
  SurveyedSection *section = &survey->sections.items[index];
  const SurveyedSection *next = index + 1 < range_end(road->sections) ? section + 1 : NULL;
  double length = (next ? next->s : road->length) - section->s;
  uint32_t first = survey->lanes.count;
  for (size_t i = 0; i < LENGTH_OF(SIDES); i++) {
    bool is_carried_on = next && first_child(document, next->element, SIDES[i]) == NONE &&
                         attribute_is(document, next->element, "singleSide", "true");
    FOR_CHILDREN(lane, document, first_child(document, section->element, SIDES[i]), "lane")
    read_lane(audit, survey, lane, index, is_carried_on ? NAN : length);
  }
  section->lanes = SINCE(survey->lanes, first);
  SORT_RECORDS(audit->error, survey->lanes, section->lanes);
}

static void read_road(Audit *audit, Survey *survey, Element element) {
  Document *document = audit->document;
  SurveyedRoad road = {element, element, attribute_number(document, element, "length")};
  road.is_connecting =
      *attribute_text(document, element, "junction") && attribute_number(document, element, "junction") != -1;
  for (End end = AT_START; end <= AT_END; end++) {
    Element link = first_child(document, first_child(document, element, "link"), link_name(end));
    road.tips[end] = (RoadTip){link, NO_TIP, NO_TIP, {NAN, NAN, NAN}, {NAN, NAN}};
  }
  uint32_t first = survey->sections.count;
  double s = 0;
  FOR_CHILDREN(section, document, lanes_of(document, element), "laneSection") {
    // A section without an s keeps its place in the file.
    s = or_else(attribute_number(document, section, "s"), s);
    PUSH(audit->error, survey->sections, (SurveyedSection){s, section, survey->roads.count});
  }
  road.sections = SINCE(survey->sections, first);
  SORT_RECORDS(audit->error, survey->sections, road.sections);
  FOR_RANGE(i, road.sections) read_section(audit, survey, i, &road);
  PUSH(audit->error, survey->roads, road);
}

// ---- Following links

static void link_road(Document *document, Survey *survey, Tip own) {
  RoadTip *tip = road_tip(survey, own);
  if (!attribute_is(document, tip->link, "elementType", "road")) return;
  tip->target = contact_of(document, survey, tip->link, "elementId");
  if (tip->target.index == NONE || survey->roads.items[own.index].is_connecting) return;
  Tip *suitor = &road_tip(survey, tip->target)->first_suitor;
  if (suitor->index == NONE) *suitor = own;
}

static void add_joint(Audit *audit, Survey *survey, Joint joint) {
  if (joint.from.index == NONE || joint.to.index == NONE) return;
  lane_tip(survey, joint.to)->arrivals++;
  PUSH(audit->error, survey->joints, joint);
}

static void join_section(Audit *audit, Survey *survey, uint32_t index, End end) {
  const SurveyedSection *section = &survey->sections.items[index];
  Tip road = {section->road, end}, beyond = {end == AT_START ? index - 1 : index + 1, other_end(end)};
  JointKind kind = WITHIN_ROAD;
  if (section_at_tip(survey, road) == index) {
    const RoadTip *tip = road_tip(survey, road);
    kind = tip->link == NONE ? UNSTATED_ROAD : BETWEEN_ROADS;
    Tip other = kind == UNSTATED_ROAD ? tip->first_suitor : tip->target;
    beyond = (Tip){section_at_tip(survey, other), other.end};
  }
  FOR_RANGE(lane, section->lanes) {
    FOR_RANGE(i, survey->lanes.items[lane].tips[end].links) {
      SurveyedLink link = survey->links.items[i];
      add_joint(audit, survey,
                (Joint){link.element, kind, {lane, end}, {find_lane(survey, beyond.index, link.id), beyond.end}});
    }
  }
}

// The connecting road's own link says at which of its ends the incoming road is met.
static void join_connection(Audit *audit, Survey *survey, Element connection) {
  Document *document = audit->document;
  Tip connecting = contact_of(document, survey, connection, "connectingRoad");
  if (connecting.index == NONE) return;
  Tip incoming = road_tip(survey, connecting)->target;
  if (incoming.index != road_named(document, survey, connection, "incomingRoad")) incoming = NO_TIP;
  FOR_CHILDREN(link, document, connection, "laneLink") {
    if (attribute_is(document, link, "fromLayer", "temporary") || attribute_is(document, link, "toLayer", "temporary"))
      continue;
    Tip from = {lane_at(survey, incoming, attribute_number(document, link, "from")), incoming.end};
    Tip to = {lane_at(survey, connecting, attribute_number(document, link, "to")), connecting.end};
    if (from.index != NONE) lane_tip(survey, from)->is_in_connection = true;
    if (to.index != NONE) lane_tip(survey, to)->is_in_connection = true;
    add_joint(audit, survey, (Joint){link, INTO_JUNCTION, from, to});
  }
}

static void join_all(Audit *audit, Survey *survey) {
  Document *document = audit->document;
  FOR_RANGE(i, SINCE(survey->roads, 0)) {
    for (End end = AT_START; end <= AT_END; end++) link_road(document, survey, (Tip){i, end});
  }
  FOR_RANGE(i, SINCE(survey->sections, 0)) {
    for (End end = AT_START; end <= AT_END; end++) join_section(audit, survey, i, end);
  }
  FOR_CHILDREN(junction, document, ROOT, "junction") {
    FOR_CHILDREN(connection, document, junction, "connection") join_connection(audit, survey, connection);
  }
}

Survey survey_network(Audit *audit) {
  Survey survey = {0};
  FOR_CHILDREN(road, audit->document, ROOT, "road") {
    if (!failed(audit->error)) read_road(audit, &survey, road);
  }
  if (!failed(audit->error)) join_all(audit, &survey);
  return survey;
}

void free_link_survey(Survey *survey) {
  free(survey->roads.items);
  free(survey->sections.items);
  free(survey->lanes.items);
  free(survey->links.items);
  free(survey->joints.items);
}
