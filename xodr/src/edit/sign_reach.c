#include "edit/sign_reach.h"

#include <string.h>
#include <xodr/signals.h>

static void append(XmlWriter *text, Slice part) {
  if (!part.length || !RESERVE(text->error, text->output, part.length)) return;
  memcpy(text->output.items + text->output.count, part.chars, part.length);
  text->output.count += (uint32_t)part.length;
}

// Frees the text.
static xodr_map *load_text(Document *document, XmlWriter *text) {
  xodr_error own = {0};
  xodr_options options = {document->options.limits};
  xodr_map *map = failed(text->error) ? NULL : xodr_load(text->output.items, text->output.count, &options, &own);
  if (own.code && strcmp(own.code, "out-of-memory") == 0) fail_out_of_memory(&document->error);
  free(text->output.items);
  return map;
}

// Loads all signals on a road of their own, to learn what they mean.
static xodr_map *load_signals(Document *document) {
  XmlWriter text = {&document->error};
  append(&text, slice_of("<OpenDRIVE>"));
  append(&text, source_of(document, first_child(document, ROOT, "header")));
  append(&text, slice_of("<road id='1' length='1'><planView><geometry s='0' x='0' y='0' hdg='0' length='1'><line/>"
                         "</geometry></planView><lanes><laneSection s='0'><center><lane id='0'/></center>"
                         "</laneSection></lanes><signals>"));
  FOR_RANGE(i, SINCE(document->ids[ID_SIGNAL], 0))
    append(&text, source_of(document, document->ids[ID_SIGNAL].items[i].element));
  append(&text, slice_of("</signals></road></OpenDRIVE>"));
  return load_text(document, &text);
}

static bool may_set_speed(const xodr_signal *signal) {
  static const xodr_signal_kind PLAIN[] = {
      XODR_SIGNAL_TRAFFIC_LIGHT, XODR_SIGNAL_PEDESTRIAN_LIGHT, XODR_SIGNAL_STOP,  XODR_SIGNAL_GIVE_WAY,
      XODR_SIGNAL_STOP_LINE,     XODR_SIGNAL_CROSSWALK,        XODR_SIGNAL_ARROW, XODR_SIGNAL_WORD};
  bool is_plain = false;
  for (size_t i = 0; i < LENGTH_OF(PLAIN); i++) is_plain |= signal->kind == PLAIN[i];
  return !is_plain || signal->semantic_count || !isnan(signal->speed_limit);
}

SpeedSigns find_speed_signs(Document *document) {
  xodr_map *map = load_signals(document);
  SpeedSigns signs = {calloc(document->spans.count, sizeof(bool)), !map};
  if (!signs.is_speed_sign) fail_out_of_memory(&document->error);
  xodr_signal signal;
  for (uint32_t i = 0; map && signs.is_speed_sign && xodr_get_signal(map, XODR_FIRST_SIGNAL_KEY + i, &signal); i++) {
    signs.has_zone |= map->signals.items[i].is_zone;
    Element first = find_id(document, ID_SIGNAL, document_intern(document, slice_of(signal.id)));
    if (first != NONE && may_set_speed(&signal)) signs.is_speed_sign[first] = true;
  }
  xodr_free(map);
  return signs;
}

// Takes a <signal> or a <signalReference>. One whose id leads nowhere may be anything.
static bool is_speed_sign(Document *document, const SpeedSigns *signs, Element use) {
  Element first = referred_to(document, ID_SIGNAL, use, "id");
  return first == NONE || signs->is_speed_sign[first];
}

static bool has_speed_sign(Document *document, const SpeedSigns *signs, Element road) {
  FOR_CHILDREN(use, document, first_child(document, road, "signals"), NULL) {
    if (is_speed_sign(document, signs, use)) return true;
  }
  return false;
}

// Each road's entry leads to another of its group, and that of the group's leader is 0.
static Element leader_of(Element *leaders, Element road) {
  while (leaders[road]) {
    if (leaders[leaders[road]]) leaders[road] = leaders[leaders[road]];
    road = leaders[road];
  }
  return road;
}

static void join(Element *leaders, Element road, Element other) {
  if (other == NONE) return;
  Element first = leader_of(leaders, road), second = leader_of(leaders, other);
  if (first != second) leaders[first] = second;
}

// A link counts from either side, as it does for the loader.
static void join_linked(Document *document, Element *leaders) {
  FOR_CHILDREN(road, document, ROOT, "road") {
    if (referred_to(document, ID_JUNCTION, road, "junction") != NONE) continue;
    FOR_CHILDREN(link, document, first_child(document, road, "link"), NULL) {
      if (!attribute_is(document, link, "elementType", "junction"))
        join(leaders, road, referred_to(document, ID_ROAD, link, "elementId"));
    }
  }
}

xodr_map *load_joined_roads(Document *document, const SpeedSigns *signs, Element road) {
  Element *leaders = calloc(document->spans.count, sizeof *leaders);
  if (!leaders) {
    fail_out_of_memory(&document->error);
    return NULL;
  }
  join_linked(document, leaders);
  // A sign on a road in a junction holds on along the roads that this leads to, so such a road joins its neighbours.
  FOR_CHILDREN(other, document, ROOT, "road") {
    Element signals = first_child(document, other, "signals");
    if (other != road && !has_speed_sign(document, signs, other)) continue;
    FOR_CHILDREN(link, document, first_child(document, other, "link"), NULL) {
      if (!attribute_is(document, link, "elementType", "junction"))
        join(leaders, other, referred_to(document, ID_ROAD, link, "elementId"));
    }
    FOR_CHILDREN(use, document, signals, "signalReference") {
      if (is_speed_sign(document, signs, use))
        join(leaders, other, enclosing(document, referred_to(document, ID_SIGNAL, use, "id"), "road"));
    }
  }
  XmlWriter text = {&document->error};
  bool has_signals = false;
  append(&text, slice_of("<OpenDRIVE>"));
  FOR_CHILDREN(part, document, ROOT, NULL) {
    bool is_road = is_named(document, part, "road");
    if (is_road && leader_of(leaders, part) != leader_of(leaders, road)) continue;
    has_signals |= is_road && has_speed_sign(document, signs, part);
    append(&text, source_of(document, part));
  }
  append(&text, slice_of("</OpenDRIVE>"));
  free(leaders);
  if (has_signals) return load_text(document, &text);
  free(text.output.items);
  return NULL;
}
