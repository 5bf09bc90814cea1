#include "edit/sweep.h"

#include "edit/stretch.h"

typedef enum { ROAD, JUNCTION, CONTROLLER, SIGNAL, OBJECT, SWITCH, BY_TYPE } Kind;

static const struct {
  const char *parent, *name;
} BEARERS[] = {{"OpenDRIVE", "road"}, {"OpenDRIVE", "junction"}, {"OpenDRIVE", "controller"},
               {"signals", "signal"}, {"objects", "object"},     {"railroad", "switch"}};

// Each round may remove what the references of the next one name.
enum { ROUNDS = 2 };

static const struct {
  int round;
  const char *parent, *name, *attribute;
  Kind kind;
  bool takes_parent;
} REFERENCES[] = {
    {0, "OpenDRIVE", "junction", "mainRoad", ROAD},
    {0, "junction", "connection", "incomingRoad", ROAD},
    {0, "junction", "connection", "connectingRoad", ROAD},
    {0, "junction", "connection", "linkedRoad", ROAD},
    {0, "connection", "predecessor", "elementId", ROAD, true},
    {0, "connection", "successor", "elementId", ROAD, true},
    {0, "junction", "crossPath", "crossingRoad", ROAD},
    {0, "junction", "crossPath", "roadAtStart", ROAD},
    {0, "junction", "crossPath", "roadAtEnd", ROAD},
    {0, "junction", "roadSection", "roadId", ROAD},
    {0, "junction", "priority", "high", ROAD},
    {0, "junction", "priority", "low", ROAD},
    {0, "boundary", "segment", "roadId", ROAD, true},
    {0, "platform", "segment", "roadId", ROAD},
    {0, "switch", "mainTrack", "id", ROAD, true},
    {0, "switch", "sideTrack", "id", ROAD, true},
    {0, "link", "neighbor", "elementId", ROAD},
    {0, "signal", "positionRoad", "roadId", ROAD},
    {0, "signals", "signalReference", "id", SIGNAL},
    {0, "signal", "dependency", "id", SIGNAL},
    {0, "controller", "control", "signalId", SIGNAL},
    {0, "vmsGroup", "vmsBoardReference", "signalId", SIGNAL},
    {1, "objects", "objectReference", "id", OBJECT},
    {1, "signal", "reference", "elementId", BY_TYPE},
    {1, "switch", "partner", "id", SWITCH},
    {1, "junction", "controller", "id", CONTROLLER},
    {1, "junctionGroup", "junctionReference", "junction", JUNCTION},
};

// These go when they lose their last child of this name. An inner one is listed before the one around it.
static const struct {
  const char *name, *child;
} HOLDERS[] = {{"junction", "connection"},
               {"junction", "roadSection"},
               {"controller", "control"},
               {"platform", "segment"},
               {"station", "platform"},
               {"vmsGroup", "vmsBoardReference"},
               {"junctionGroup", "junctionReference"}};

// Returns the next element that is still there. What lies in <userData> is no part of the map.
static Element next_kept(const Sweep *sweep, Element element) {
  const Document *document = sweep->document;
  for (element++; element < document->spans.count; element = span_of(document, element)->after) {
    if (!sweep->is_gone[element] && !is_named(document, element, "userData")) return element;
  }
  return NONE;
}

#define FOR_KEPT(element, sweep) \
  for (Element element = next_kept(sweep, ROOT); (element) != NONE; (element) = next_kept(sweep, element))

static bool is_child(const Document *document, Element element, const char *parent, const char *name) {
  return is_named(document, element, name) && is_named(document, parent_of(document, element), parent);
}

static void count_ids(Sweep *sweep) {
  Document *document = sweep->document;
  if (sweep->has.count) memset(sweep->has.items, 0, sweep->has.count);
  FOR_KEPT(element, sweep) {
    for (Kind kind = 0; kind < BY_TYPE; kind++) {
      if (!is_child(document, element, BEARERS[kind].parent, BEARERS[kind].name)) continue;
      Text id = attribute_id(document, element, "id");
      while (sweep->has.count <= id && !failed(&document->error)) {
        PUSH(&document->error, sweep->had, 0);
        PUSH(&document->error, sweep->has, 0);
      }
      if (failed(&document->error)) return;
      sweep->had.items[id] |= (uint8_t)(1 << kind);
      sweep->has.items[id] |= (uint8_t)(1 << kind);
    }
  }
}

static bool is_lost(Sweep *sweep, Element element, const char *attribute, Kind kind) {
  Document *document = sweep->document;
  Text id = attribute_id(document, element, attribute);
  if (!id || failed(&document->error)) return false;
  if (kind == BY_TYPE) {
    kind = ROAD;
    while (kind < BY_TYPE && !attribute_is(document, element, "elementType", BEARERS[kind].name)) kind++;
    if (kind == BY_TYPE) kind = ROAD;
  }
  bool is_known = id < sweep->has.count;
  if (is_known && sweep->has.items[id] >> kind & 1) return false;
  if (is_known && sweep->had.items[id] >> kind & 1) return true;
  return sweep->takes_dangling && strcmp(text_of(document, id), "-1") != 0;
}

bool sweep_open(Document *document, Sweep *sweep) {
  *sweep = (Sweep){document, .is_gone = calloc(document->spans.count, sizeof(bool))};
  if (sweep->is_gone) count_ids(sweep);
  else fail_out_of_memory(&document->error);
  return !failed(&document->error);
}

void sweep_take(Sweep *sweep, Element element) {
  if (element == NONE || sweep->is_gone[element]) return;
  memset(&sweep->is_gone[element], true, span_of(sweep->document, element)->after - element);
  stage_removal(sweep->document, element);
}

static void take_references(Sweep *sweep, int round) {
  FOR_KEPT(element, sweep) {
    for (size_t i = 0; i < LENGTH_OF(REFERENCES); i++) {
      if (REFERENCES[i].round == round &&
          is_child(sweep->document, element, REFERENCES[i].parent, REFERENCES[i].name) &&
          is_lost(sweep, element, REFERENCES[i].attribute, REFERENCES[i].kind))
        sweep_take(sweep, REFERENCES[i].takes_parent ? parent_of(sweep->document, element) : element);
    }
  }
}

static void take_if_emptied(Sweep *sweep, Element holder) {
  for (size_t i = 0; i < LENGTH_OF(HOLDERS); i++) {
    if (!is_named(sweep->document, holder, HOLDERS[i].name)) continue;
    bool had_any = false, has_any = false;
    FOR_CHILDREN(child, sweep->document, holder, HOLDERS[i].child) {
      had_any = true;
      has_any |= !sweep->is_gone[child];
    }
    if (had_any && !has_any) sweep_take(sweep, holder);
  }
}

// A road whose junction has gone becomes an ordinary one. It loses its links, since their other halves were the
// junction.
static void take_road_links(Sweep *sweep, Element road) {
  Document *document = sweep->document;
  bool is_freed = is_lost(sweep, road, "junction", JUNCTION);
  if (is_freed) stage_attribute(document, road, "junction", "-1");
  for (int at_end = 0; at_end < 2; at_end++) {
    Element link = link_at(document, road, at_end);
    if (link == NONE || !(is_freed || is_lost(sweep, link, "elementId", BY_TYPE))) continue;
    sweep_take(sweep, link);
    FOR_CHILDREN(lanes, document, road, "lanes") {
      Element section = (at_end ? last_child : first_child)(document, lanes, "laneSection");
      FOR_LANES(lane, document, section) { FOR_LINKS(lane_link, document, lane, at_end) sweep_take(sweep, lane_link); }
    }
  }
}

void sweep_close(Sweep *sweep) {
  Document *document = sweep->document;
  for (int round = 0; round < ROUNDS && !failed(&document->error); round++) {
    count_ids(sweep);
    take_references(sweep, round);
    FOR_CHILDREN(holder, document, ROOT, NULL) {
      FOR_CHILDREN(platform, document, holder, "platform") take_if_emptied(sweep, platform);
      take_if_emptied(sweep, holder);
    }
  }
  FOR_CHILDREN(road, document, ROOT, "road") {
    if (!failed(&document->error) && !sweep->is_gone[road]) take_road_links(sweep, road);
  }
  free(sweep->is_gone);
  free(sweep->had.items);
  free(sweep->has.items);
}
