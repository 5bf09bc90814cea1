#include "sketch/opendrive.h"

#include <stdio.h>

#include "xml/writer.h"

#define MARK_WIDTH 0.12 // metres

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

// Writes the links of a road, or with an id other than 0 those of that lane. All roads have the same lanes.
static void write_links(XmlWriter *xml, const SketchedRoad *road, int32_t lane) {
  if (road->predecessor == NONE && road->successor == NONE) return;
  xml_open(xml, "link");
  for (int is_successor = 0; is_successor <= 1; is_successor++) {
    uint32_t other = is_successor ? road->successor : road->predecessor;
    if (other == NONE) continue;
    xml_open(xml, is_successor ? "successor" : "predecessor");
    if (lane) {
      xml_number(xml, "id", lane);
    } else {
      xml_attribute(xml, "elementType", "road");
      xml_number(xml, "elementId", other + 1);
      xml_attribute(xml, "contactPoint", is_successor ? "start" : "end");
    }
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
static void write_side(XmlWriter *xml, const xodr_sketch_options *options, const SketchedRoad *road, int32_t sign,
                       int32_t driving) {
  int32_t count = driving + (options->pavement_width > 0);
  if (!count) return;
  xml_open(xml, sign > 0 ? "left" : "right");
  for (int32_t i = 0; i < count; i++) {
    int32_t outwards = sign > 0 ? count - i : i + 1;
    bool is_driving = outwards <= driving;
    open_lane(xml, sign * outwards, is_driving ? "driving" : "walking");
    write_links(xml, road, sign * outwards);
    write_cubic(xml, "width", "sOffset", (Cubic){.a = is_driving ? options->lane_width : options->pavement_width});
    if (is_driving) write_mark(xml, outwards < driving);
    xml_close(xml);
  }
  xml_close(xml);
}

static void write_lanes(XmlWriter *xml, const xodr_sketch_options *options, const SketchedRoad *road) {
  int32_t left = (int32_t)options->lanes / 2, right = (int32_t)options->lanes - left;
  xml_open(xml, "lanes");
  // The spline is the middle of the road, also with an odd lane.
  if (left < right) write_cubic(xml, "laneOffset", "s", (Cubic){.a = options->lane_width / 2});
  xml_open(xml, "laneSection");
  xml_number(xml, "s", 0);
  write_side(xml, options, road, 1, left);
  xml_open(xml, "center");
  open_lane(xml, 0, "none");
  write_mark(xml, options->lanes == 2);
  xml_close(xml);
  xml_close(xml);
  write_side(xml, options, road, -1, right);
  xml_close(xml);
  xml_close(xml);
}

// In this function and the next, `start` is the distance along the chain at which the road's s is 0.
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

static void write_profiles(XmlWriter *xml, const Sketch *sketch, Range profiles, double start) {
  for (int is_roll = 0; is_roll <= 1; is_roll++) {
    xml_open(xml, is_roll ? "lateralProfile" : "elevationProfile");
    FOR_RANGE(i, profiles) {
      Cubic cubic = is_roll ? sketch->profiles.items[i].roll : sketch->profiles.items[i].elevation;
      cubic.s -= start;
      write_cubic(xml, is_roll ? "superelevation" : "elevation", "s", cubic);
    }
    xml_close(xml);
  }
}

static void write_road(XmlWriter *xml, const Sketch *sketch, const SketchedRoad *road, Range spans, Range profiles) {
  double start = sketch->spans.items[spans.first].s, length = 0;
  FOR_RANGE(i, spans) length += sketch->spans.items[i].length;
  char name[24];
  (void)snprintf(name, sizeof name, "Road %u", road->road + 1);
  xml_open(xml, "road");
  xml_number(xml, "id", road->road + 1);
  xml_attribute(xml, "name", name);
  xml_number(xml, "length", length);
  xml_number(xml, "junction", -1);
  xml_attribute(xml, "rule", "RHT");
  write_links(xml, road, 0);
  xml_open(xml, "planView");
  FOR_RANGE(i, spans) write_span(xml, &sketch->spans.items[i], start);
  xml_close(xml);
  write_profiles(xml, sketch, profiles, start);
  write_lanes(xml, &sketch->options, road);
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
  // The spans and the profiles are in the order of the roads, so each road takes the next run of both.
  Range spans = {0}, profiles = {0};
  FOR_RANGE(i, SINCE(sketch->roads, 0)) {
    const SketchedRoad *road = &sketch->roads.items[i];
    spans = (Range){range_end(spans), 0};
    profiles = (Range){range_end(profiles), 0};
    while (range_end(spans) < sketch->spans.count && sketch->spans.items[range_end(spans)].road == road->road)
      spans.count++;
    while (range_end(profiles) < sketch->profiles.count &&
           sketch->profiles.items[range_end(profiles)].road == road->road)
      profiles.count++;
    write_road(&xml, sketch, road, spans, profiles);
  }
  return xml_finish(&xml);
}
