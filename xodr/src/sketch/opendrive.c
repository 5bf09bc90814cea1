#include "sketch/opendrive.h"

#include <stdio.h>

#include "sketch/bridges.h"
#include "sketch/span.h"
#include "xml/writer.h"

#define MARK_WIDTH 0.12 // metres
#define SAME_TERM 1e-9 // Terms of two cubics that are this near are equal.

// The ids of the stretches are followed by those of the connecting roads, the junctions and the bridges.
static uint32_t connector_id(const Sketch *sketch, uint32_t index) { return sketch->last_id + 1 + index; }
static uint32_t junction_id(const Sketch *sketch, uint32_t index) {
  return connector_id(sketch, sketch->connectors.count) + index;
}

// Writes an element that holds a cubic. `start` names the attribute for where it starts.
static void write_cubic(XmlWriter *xml, const char *name, const char *start, Cubic cubic) {
  xml_open(xml, name);
  xml_number(xml, start, cubic.s);
  xml_number(xml, "a", cubic.a);
  xml_number(xml, "b", cubic.b);
  xml_number(xml, "c", cubic.c);
  xml_number(xml, "d", cubic.d);
  xml_close(xml);
}

static void write_road_links(XmlWriter *xml, const Sketch *sketch, const Link links[2]) {
  if (links[0].kind == LINK_NONE && links[1].kind == LINK_NONE) return;
  xml_open(xml, "link");
  for (int end = 0; end <= 1; end++) {
    if (links[end].kind == LINK_NONE) continue;
    bool is_road = links[end].kind == LINK_ROAD;
    xml_open(xml, end ? "successor" : "predecessor");
    xml_attribute(xml, "elementType", is_road ? "road" : "junction");
    xml_number(xml, "elementId", is_road ? links[end].target : junction_id(sketch, links[end].target));
    if (is_road) xml_attribute(xml, "contactPoint", links[end].is_at_end ? "end" : "start");
    xml_close(xml);
  }
  xml_close(xml);
}

// Takes the ids of the lanes before and after, with 0 for none.
static void write_lane_links(XmlWriter *xml, const int32_t ids[2]) {
  if (!ids[0] && !ids[1]) return;
  xml_open(xml, "link");
  for (int end = 0; end <= 1; end++) {
    if (!ids[end]) continue;
    xml_open(xml, end ? "successor" : "predecessor");
    xml_number(xml, "id", ids[end]);
    xml_close(xml);
  }
  xml_close(xml);
}

static void write_mark(XmlWriter *xml, bool is_broken) {
  xml_open(xml, "roadMark");
  xml_number(xml, "sOffset", 0);
  xml_attribute(xml, "type", is_broken ? "broken" : "solid");
  xml_attribute(xml, "weight", "standard");
  xml_attribute(xml, "color", "standard");
  xml_number(xml, "width", MARK_WIDTH);
  xml_attribute(xml, "laneChange", is_broken ? "both" : "none");
  xml_close(xml);
}

static void open_lane(XmlWriter *xml, int32_t id, const char *type) {
  xml_open(xml, "lane");
  xml_number(xml, "id", id);
  xml_attribute(xml, "type", type);
  xml_attribute(xml, "level", "false");
}

// Writes the lanes of one side, from left to right. `sign` is that of their ids.
static void write_side(XmlWriter *xml, const xodr_sketch_options *options, const Link links[2], int32_t sign,
                       int32_t driving) {
  int32_t count = driving + (options->pavement_width > 0);
  if (!count) return;
  xml_open(xml, sign > 0 ? "left" : "right");
  for (int32_t i = 0; i < count; i++) {
    int32_t outwards = sign > 0 ? count - i : i + 1;
    bool is_driving = outwards <= driving;
    int32_t id = sign * outwards;
    open_lane(xml, id, is_driving ? "driving" : "walking");
    write_lane_links(xml, (const int32_t[]){links[0].kind == LINK_ROAD ? id : 0, links[1].kind == LINK_ROAD ? id : 0});
    write_cubic(xml, "width", "sOffset", (Cubic){.a = is_driving ? options->lane_width : options->pavement_width});
    if (is_driving) write_mark(xml, outwards < driving);
    xml_close(xml);
  }
  xml_close(xml);
}

static void write_lanes(XmlWriter *xml, const xodr_sketch_options *options, const Link links[2]) {
  int32_t left = (int32_t)options->lanes / 2, right = (int32_t)options->lanes - left;
  xml_open(xml, "lanes");
  // The spline is the middle of the road, also with an odd lane.
  if (left < right) write_cubic(xml, "laneOffset", "s", (Cubic){.a = options->lane_width / 2});
  xml_open(xml, "laneSection");
  xml_number(xml, "s", 0);
  write_side(xml, options, links, 1, left);
  xml_open(xml, "center");
  open_lane(xml, 0, "none");
  write_mark(xml, options->lanes == 2);
  xml_close(xml);
  xml_close(xml);
  write_side(xml, options, links, -1, right);
  xml_close(xml);
  xml_close(xml);
}

// In the next functions, `start` is the distance along the chain at which the road's s is 0.
static void write_span(XmlWriter *xml, const Span *span, double start) {
  static const char *const TERMS[] = {"aU", "bU", "cU", "dU", "aV", "bV", "cV", "dV"};
  const double values[] = {0, span->u[0], span->u[1], span->u[2], 0, span->v[0], span->v[1], span->v[2]};
  xml_open(xml, "geometry");
  xml_number(xml, "s", span->s - start);
  xml_number(xml, "x", span->start.x);
  xml_number(xml, "y", span->start.y);
  xml_number(xml, "hdg", span->heading);
  xml_number(xml, "length", span->length);
  xml_open(xml, "paramPoly3");
  for (size_t i = 0; i < LENGTH_OF(TERMS); i++) xml_number(xml, TERMS[i], values[i]);
  xml_attribute(xml, "pRange", "normalized");
  xml_close(xml);
  xml_close(xml);
}

// Writes the spans between some cuts, or only measures them if `xml` is NULL. Returns their length.
static double write_spans(XmlWriter *xml, const Sketch *sketch, Range range) {
  const Cut *first = &sketch->cuts.items[range.first], *last = first + range.count - 1;
  double length = 0;
  for (const Cut *from = first, *to = first + 1; to <= last; to++) {
    if (to < last && to[1].span == to->span) continue;
    Span span = sketch->spans.items[to->span];
    double p = from->span == to->span ? from->p : 0;
    if (p > 0 || to->p < 1) {
      span = part_of_span(&span, p, to->p);
      span.s = from->s;
      span.length = to->s - from->s;
    }
    if (xml) write_span(xml, &span, first->s);
    length += span.length;
    from = to;
  }
  return length;
}

static bool continues(const Cubic *before, const Cubic *cubic) {
  return fabs(cubic_value(before, cubic->s) - cubic->a) + fabs(cubic_slope(before, cubic->s) - cubic->b) +
             fabs(cubic_bend(before, cubic->s) / 2 - cubic->c) + fabs(before->d - cubic->d) <
         SAME_TERM;
}

// Without junctions, even a record that only continues the one before is written, since that output is released.
static void write_profiles(XmlWriter *xml, const Sketch *sketch, Range profiles, double start) {
  for (int is_roll = 0; is_roll <= 1; is_roll++) {
    Cubic written = {.a = NAN};
    xml_open(xml, is_roll ? "lateralProfile" : "elevationProfile");
    FOR_RANGE(i, profiles) {
      Cubic cubic = is_roll ? sketch->profiles.items[i].roll : sketch->profiles.items[i].elevation;
      cubic.s -= start;
      if (sketch->options.junctions && continues(&written, &cubic)) continue;
      write_cubic(xml, is_roll ? "superelevation" : "elevation", "s", cubic);
      written = cubic;
    }
    xml_close(xml);
  }
}

// All of a road but its lanes and objects.
typedef struct {
  uint32_t id;
  const char *name;
  double junction_id;
  const Link *links;
  Range cuts, profiles;
} Course;

static void open_road(XmlWriter *xml, const Sketch *sketch, Course course) {
  xml_open(xml, "road");
  xml_number(xml, "id", course.id);
  xml_attribute(xml, "name", course.name);
  xml_number(xml, "length", write_spans(NULL, sketch, course.cuts));
  xml_number(xml, "junction", course.junction_id);
  xml_attribute(xml, "rule", "RHT");
  write_road_links(xml, sketch, course.links);
  xml_open(xml, "planView");
  write_spans(xml, sketch, course.cuts);
  xml_close(xml);
  write_profiles(xml, sketch, course.profiles, sketch->cuts.items[course.cuts.first].s);
}

// Each bridge takes the id `next_id`, which then goes up.
static void write_bridges(XmlWriter *xml, const Sketch *sketch, Range range, uint32_t *next_id) {
  const Cut *first = &sketch->cuts.items[range.first], *last = first + range.count - 1;
  uint32_t first_id = *next_id;
  for (const Cut *to = first; to < last; to++) {
    const Cut *from = to;
    while (to < last && is_on_deck(to) && is_on_deck(to + 1)) to++;
    if (to == from) continue;
    if (*next_id == first_id) xml_open(xml, "objects");
    xml_open(xml, "bridge");
    xml_number(xml, "id", (*next_id)++);
    xml_number(xml, "s", from->s - first->s);
    xml_number(xml, "length", to->s - from->s);
    xml_attribute(xml, "type", "concrete");
    xml_close(xml);
  }
  if (*next_id != first_id) xml_close(xml);
}

static void write_stretch(XmlWriter *xml, const Sketch *sketch, const Stretch *stretch, uint32_t *next_bridge_id) {
  char name[24];
  (void)snprintf(name, sizeof name, "Road %u", sketch->cuts.items[stretch->cuts.first + 1].road + 1);
  open_road(xml, sketch, (Course){stretch->id, name, -1, stretch->links, stretch->cuts, stretch->profiles});
  write_lanes(xml, &sketch->options, stretch->links);
  write_bridges(xml, sketch, stretch->cuts, next_bridge_id);
  xml_close(xml);
}

static void write_connector(XmlWriter *xml, const Sketch *sketch, uint32_t index) {
  const Connector *connector = &sketch->connectors.items[index];
  Link links[2];
  for (int end = 0; end <= 1; end++) {
    const Arm *arm = &sketch->arms.items[connector->arms[end]];
    links[end] = (Link){LINK_ROAD, arm->road_id, arm->outwards < 0};
  }
  char name[48];
  (void)snprintf(name, sizeof name, "%s from %u to %u", connector->is_pavement ? "Pavement" : "Lane", links[0].target,
                 links[1].target);
  uint32_t junction = junction_id(sketch, sketch->cuts.items[connector->cuts.first].junction);
  open_road(xml, sketch,
            (Course){connector_id(sketch, index), name, junction, links, connector->cuts, connector->profiles});
  xml_open(xml, "lanes");
  write_cubic(xml, "laneOffset", "s", connector->offset);
  xml_open(xml, "laneSection");
  xml_number(xml, "s", 0);
  xml_open(xml, "center");
  open_lane(xml, 0, "none");
  xml_close(xml);
  xml_close(xml);
  xml_open(xml, "right");
  open_lane(xml, -1, connector->is_pavement ? "walking" : "driving");
  write_lane_links(xml, connector->lanes);
  write_cubic(xml, "width", "sOffset",
              (Cubic){.a = connector->is_pavement ? sketch->options.pavement_width : sketch->options.lane_width});
  // These close the lane, its side, the section, the lanes and the road.
  for (int level = 0; level < 5; level++) xml_close(xml);
}

static void write_junction(XmlWriter *xml, const Sketch *sketch, uint32_t index) {
  Range connectors = sketch->junctions.items[index].connectors;
  char name[24];
  (void)snprintf(name, sizeof name, "Junction %u", index + 1);
  xml_open(xml, "junction");
  xml_number(xml, "id", junction_id(sketch, index));
  xml_attribute(xml, "name", name);
  FOR_RANGE(i, connectors) {
    const Connector *connector = &sketch->connectors.items[i];
    xml_open(xml, "connection");
    xml_number(xml, "id", i - connectors.first);
    xml_number(xml, "incomingRoad", sketch->arms.items[connector->arms[0]].road_id);
    xml_number(xml, "connectingRoad", connector_id(sketch, i));
    xml_attribute(xml, "contactPoint", "start");
    xml_open(xml, "laneLink");
    xml_number(xml, "from", connector->lanes[0]);
    xml_number(xml, "to", -1);
    xml_close(xml);
    xml_close(xml);
  }
  xml_close(xml);
}

static void write_header(XmlWriter *xml, const xodr_sketch_options *options) {
  xml_open(xml, "header");
  xml_number(xml, "revMajor", 1);
  xml_number(xml, "revMinor", 8);
  xml_attribute(xml, "name", options->name);
  xml_attribute(xml, "vendor", "Laneway");
  if (*options->geo_reference) {
    xml_open(xml, "geoReference");
    xml_text(xml, options->geo_reference);
    xml_close(xml);
  }
  xml_close(xml);
}

char *write_opendrive(Sketch *sketch) {
  XmlWriter xml = {.error = &sketch->error};
  xml_declaration(&xml);
  xml_open(&xml, "OpenDRIVE");
  write_header(&xml, &sketch->options);
  uint32_t next_bridge_id = junction_id(sketch, sketch->junctions.count);
  FOR_RANGE(i, SINCE(sketch->stretches, 0)) write_stretch(&xml, sketch, &sketch->stretches.items[i], &next_bridge_id);
  FOR_RANGE(i, SINCE(sketch->connectors, 0)) write_connector(&xml, sketch, i);
  FOR_RANGE(i, SINCE(sketch->junctions, 0)) write_junction(&xml, sketch, i);
  return xml_finish(&xml);
}
