// Links and unlinks two lanes.
#include "edit/connections.h"

// Ends that are further apart than this many metres do not meet.
static const double MAX_GAP = 10;
// An end's position is taken this many metres inside its section.
static const double JUST_INSIDE = 1e-5;

typedef struct {
  Element road, lane;
  bool at_end;
} LaneEnd;

typedef struct {
  LaneEnd ends[2];
  bool is_within_road;
} Joint;

typedef struct {
  Joint items[4];
  uint32_t count;
} Joints;

static Element section_of(const Document *document, Element lane) { return enclosing(document, lane, "laneSection"); }
static const char *id_of(Document *document, Element element) { return attribute_text(document, element, "id"); }
static const char *contact_name(LaneEnd end) { return end.at_end ? "end" : "start"; }

static Element neighbour_of(const Document *document, Element section, bool at_end) {
  if (at_end) return next_sibling(document, section, "laneSection");
  Element lanes = parent_of(document, section);
  for (Element before = section - 1; before > lanes; before--) {
    if (parent_of(document, before) == lanes && is_named(document, before, "laneSection")) return before;
  }
  return NONE;
}

// Follows a lane to one end of its road. The result's lane is NONE if it does not get there.
static LaneEnd followed(Document *document, LaneEnd end, bool at_end) {
  end.at_end = at_end;
  while (end.lane != NONE) {
    Element next = neighbour_of(document, section_of(document, end.lane), at_end);
    if (next == NONE) break;
    end.lane = continuation(document, end.lane, next, at_end);
  }
  return end;
}

static LaneEnd require_lane(Document *document, const xodr_written_lane *address) {
  Element road = require_road(document, address->road);
  Element lane = address->lane ? lane_in(document, section_at(document, road, address->s), address->lane) : NONE;
  if (lane == NONE || !(address->s >= 0 && address->s <= number_or_zero(document, road, "length") + JUST_INSIDE))
    fail(&document->error, "unknown-lane", 0, "Road \"%.60s\" has no lane %d at s = %g m.", id_of(document, road),
         address->lane, address->s);
  return (LaneEnd){road, lane};
}

// Lists the ways in which two lanes could meet.
static Joints joints_of(Document *document, const xodr_written_lane *from, const xodr_written_lane *to) {
  LaneEnd a = require_lane(document, from), b = require_lane(document, to);
  Joints joints = {0};
  if (failed(&document->error)) return joints;
  a.at_end = a.lane < b.lane;
  b.at_end = !a.at_end;
  if (neighbour_of(document, section_of(document, a.lane), a.at_end) == section_of(document, b.lane))
    return (Joints){{{{a, b}, true}}, 1};
  for (int ends = 0; ends < 4; ends++) {
    Joint joint = {{followed(document, a, ends / 2), followed(document, b, ends % 2)}};
    if (joint.ends[0].lane != NONE && joint.ends[1].lane != NONE && (a.road != b.road || ends / 2 != ends % 2))
      joints.items[joints.count++] = joint;
  }
  return joints;
}

typedef struct {
  xodr_point position;
  int flow; // Traffic leaves the lane here (1), enters it (-1), or does both (0).
} Mouth;

static Mouth mouth_of(Document *document, const xodr_map *map, LaneEnd end) {
  Element section = section_of(document, end.lane), next = next_sibling(document, section, "laneSection");
  double stop = next == NONE ? number_or_zero(document, end.road, "length") : number_or_zero(document, next, "s");
  double s = end.at_end ? stop - JUST_INSIDE : number_or_zero(document, section, "s");
  uint32_t key = xodr_lane_key(map, id_of(document, end.road), lane_id(document, end.lane), s);
  xodr_lane lane;
  xodr_surface_point point;
  if (!xodr_get_lane(map, key, &lane) || !xodr_lane_point(map, key, s, 0, &point)) return (Mouth){{NAN, NAN, NAN}};
  return (Mouth){point.position, end.at_end ? lane.direction : -lane.direction};
}

static void link_lane(Document *document, LaneEnd own, LaneEnd other) {
  int32_t id = lane_id(document, other.lane);
  FOR_LINKS(link, document, own.lane, own.at_end) {
    if (lane_id(document, link) == id) return;
  }
  Element link = link_at(document, own.lane, own.at_end);
  if (link != NONE)
    REFUSE(document, "Lane %d of road \"%.60s\" is linked to lane %d there already. Unlink them first.",
           lane_id(document, own.lane), id_of(document, own.road), lane_id(document, link));
  stage_listed(document, own.lane, "link", link_name(own.at_end), SETTINGS({"id", NULL, id}));
}

// `contact` is NULL if the target is a junction.
static void link_road(Document *document, LaneEnd own, Element target, const char *contact) {
  Element link = link_at(document, own.road, own.at_end);
  const Setting settings[] = {{"elementType", name_of(document, target)},
                              {"elementId", id_of(document, target)},
                              {contact ? "contactPoint" : NULL, contact},
                              {0}};
  if (link == NONE) stage_listed(document, own.road, "link", link_name(own.at_end), settings);
  else if (link_target(document, link) != target || (contact && has_attribute(document, link, "contactPoint") &&
                                                     !attribute_is(document, link, "contactPoint", contact)))
    REFUSE(
        document,
        "The <%s> of road \"%.40s\" is \"%.40s\" already. A further link there needs a connecting road in a junction.",
        link_name(own.at_end), id_of(document, own.road), attribute_text(document, link, "elementId"));
}

static bool joins(Document *document, Element connection, LaneEnd from, LaneEnd to) {
  return referred_to(document, ID_ROAD, connection, "incomingRoad") == from.road &&
         entered_road(document, connection) == to.road && touches_end(document, connection) == to.at_end;
}

static bool pairs(Document *document, Element link, LaneEnd from, LaneEnd to) {
  return attribute_number(document, link, "from") == lane_id(document, from.lane) &&
         attribute_number(document, link, "to") == lane_id(document, to.lane);
}

static void add_lane_link(Document *document, Element junction, LaneEnd from, LaneEnd to) {
  Element found = NONE;
  double free_id = 0;
  FOR_CHILDREN(connection, document, junction, "connection") {
    free_id = fmax(free_id, floor(attribute_number(document, connection, "id")) + 1);
    if (!joins(document, connection, from, to)) continue;
    found = connection;
    FOR_CHILDREN(link, document, connection, "laneLink") {
      if (pairs(document, link, from, to)) return;
    }
  }
  XmlWriter writer = {&document->error};
  if (found == NONE) {
    const char *role = attribute_is(document, junction, "type", "direct") ? "linkedRoad" : "connectingRoad";
    xml_open(&writer, "connection");
    write_settings(&writer, SETTINGS({"id", NULL, free_id}, {"incomingRoad", id_of(document, from.road)},
                                     {role, id_of(document, to.road)}, {"contactPoint", contact_name(to)}));
  }
  xml_open(&writer, "laneLink");
  write_settings(&writer,
                 SETTINGS({"from", NULL, lane_id(document, from.lane)}, {"to", NULL, lane_id(document, to.lane)}));
  stage_written(document, found == NONE ? junction : found, &writer);
}

// Traffic goes from `a` to `b`. With `is_two_way` it also goes back.
static void link_roads(Document *document, LaneEnd a, LaneEnd b, bool is_two_way) {
  Element in_a = referred_to(document, ID_JUNCTION, a.road, "junction");
  Element in_b = referred_to(document, ID_JUNCTION, b.road, "junction");
  Element ahead = link_target(document, link_at(document, a.road, a.at_end));
  if (ahead == NONE) ahead = link_target(document, link_at(document, b.road, b.at_end));
  if (is_named(document, ahead, "junction") && attribute_is(document, ahead, "type", "direct")) {
    link_road(document, a, ahead, NULL);
    link_road(document, b, ahead, NULL);
    add_lane_link(document, ahead, a, b);
  } else if ((in_a == NONE) == (in_b == NONE)) {
    link_road(document, a, b.road, contact_name(b));
    link_road(document, b, a.road, contact_name(a));
    link_lane(document, a, b);
    link_lane(document, b, a);
  } else {
    bool enters = in_a == NONE;
    LaneEnd outer = enters ? a : b, inner = enters ? b : a;
    Element junction = enters ? in_b : in_a;
    link_road(document, outer, junction, NULL);
    link_road(document, inner, outer.road, contact_name(outer));
    link_lane(document, inner, outer);
    if (enters || is_two_way) add_lane_link(document, junction, outer, inner);
  }
}

static void merge_links(Document *document, Element owner) {
  Element first = first_child(document, owner, "link"), second = next_sibling(document, first, "link");
  FOR_CHILDREN(link, document, second, NULL) stage_child(document, first, source_of(document, link));
  stage_removal(document, second);
}

// A road that is linked to itself, and its lane, may have gained a <link> for each end.
static void close_ring(Document *document, Element road) {
  if (!edit_apply(document)) return;
  merge_links(document, road);
  Element section = end_section(document, road, false);
  FOR_LANES(lane, document, section) merge_links(document, lane);
}

static void link_nearest(Document *document, const xodr_map *map, const Joints *joints) {
  const Joint *best = NULL;
  double least = INFINITY;
  int flows[2] = {0};
  for (uint32_t i = 0; i < joints->count; i++) {
    Mouth a = mouth_of(document, map, joints->items[i].ends[0]), b = mouth_of(document, map, joints->items[i].ends[1]);
    double gap = hypot(hypot(a.position.x - b.position.x, a.position.y - b.position.y), a.position.z - b.position.z);
    if (!(gap < least)) continue;
    least = gap;
    best = &joints->items[i];
    flows[0] = a.flow;
    flows[1] = b.flow;
  }
  if (!best || least > MAX_GAP) {
    REFUSE(document, "These lanes have no ends within %g m of each other.", MAX_GAP);
    return;
  }
  bool is_backwards = flows[0] < flows[1];
  LaneEnd a = best->ends[is_backwards], b = best->ends[!is_backwards];
  if (flows[0] && flows[0] == flows[1] && attribute_is(document, a.lane, "type", "driving") &&
      attribute_is(document, b.lane, "type", "driving"))
    REFUSE(document, "The traffic on these lanes runs in opposite directions.");
  if (best->is_within_road) {
    link_lane(document, a, b);
    link_lane(document, b, a);
  } else link_roads(document, a, b, flows[0] == flows[1]);
  if (!best->is_within_road && a.road == b.road) close_ring(document, a.road);
}

bool xodr_link_lanes(xodr_document *document, const xodr_written_lane *from, const xodr_written_lane *to,
                     xodr_error *error) {
  uint32_t mark = edit_begin(document);
  Joints joints = joints_of(document, from, to);
  const xodr_map *map = require_map(document);
  if (map) link_nearest(document, map, &joints);
  return edit_end(document, mark, error);
}

// Removes what leads from one end to the other, and returns how many links that is.
static uint32_t unlink_half(Document *document, LaneEnd own, LaneEnd other, bool is_within_road) {
  uint32_t count = 0;
  Element road_link = link_at(document, own.road, own.at_end), target = link_target(document, road_link);
  if (is_within_road || (target == other.road && touches_end(document, road_link) == other.at_end)) {
    FOR_LINKS(link, document, own.lane, own.at_end) {
      if (lane_id(document, link) != lane_id(document, other.lane)) continue;
      stage_removal(document, link);
      count++;
    }
    return count;
  }
  uint32_t connections = count_children(document, target, "connection");
  FOR_CHILDREN(connection, document, target, "connection") {
    if (!joins(document, connection, own, other)) continue;
    bool is_alone = count_children(document, connection, "laneLink") == 1;
    FOR_CHILDREN(link, document, connection, "laneLink") {
      if (!pairs(document, link, own, other)) continue;
      // A junction must keep one connection.
      stage_removal(document, is_alone && connections-- > 1 ? connection : link);
      count++;
    }
  }
  return count;
}

bool xodr_unlink_lanes(xodr_document *document, const xodr_written_lane *from, const xodr_written_lane *to,
                       xodr_error *error) {
  uint32_t mark = edit_begin(document), count = 0;
  Joints joints = joints_of(document, from, to);
  for (uint32_t i = 0; i < joints.count; i++) {
    const Joint *joint = &joints.items[i];
    count += unlink_half(document, joint->ends[0], joint->ends[1], joint->is_within_road);
    count += unlink_half(document, joint->ends[1], joint->ends[0], joint->is_within_road);
  }
  if (!count) REFUSE(document, "The file has no link between these lanes.");
  return edit_end(document, mark, error);
}
