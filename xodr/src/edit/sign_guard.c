#include "edit/sign_guard.h"

#include <xodr/network.h>

#include "query/speeds.h"
#include "route/ways.h"

// A probe lies this many metres beside the place where a limit may change.
static const double BESIDE = 1e-4;
static const double SAME_SPEED = 1e-6;

// Whether any signal stands on the road, or on those that go on from one of its ends before a junction.
static bool has_signals_along(Document *document, Element road, bool at_end) {
  for (uint32_t left = document->ids[ID_ROAD].count + 1; road != NONE && left; left--) {
    if (first_child(document, first_child(document, road, "signals"), NULL) != NONE) return true;
    Element link = link_at(document, road, at_end);
    // The loader also follows links that only the other road states, so an open end proves nothing.
    if (link == NONE) return true;
    if (attribute_is(document, link, "elementType", "junction")) return false;
    at_end = !attribute_is(document, link, "contactPoint", "end");
    road = referred_to(document, ID_ROAD, link, "elementId");
  }
  return false;
}

static void append(XmlWriter *text, Slice part) {
  for (size_t i = 0; i < part.length; i++) PUSH(text->error, text->output, part.chars[i]);
}

// A zone holds through junctions. To learn whether there is one, the signals are loaded on a road of their own, which
// costs far less than the map.
static bool may_have_zone(Document *document) {
  XmlWriter text = {&document->error};
  append(&text, slice_of("<OpenDRIVE>"));
  append(&text, source_of(document, first_child(document, ROOT, "header")));
  append(&text, slice_of("<road id='1' length='1'><planView><geometry s='0' x='0' y='0' hdg='0' length='1'><line/>"
                         "</geometry></planView><lanes><laneSection s='0'><center><lane id='0'/></center>"
                         "</laneSection></lanes><signals>"));
  FOR_RANGE(i, SINCE(document->ids[ID_SIGNAL], 0))
    append(&text, source_of(document, document->ids[ID_SIGNAL].items[i].element));
  append(&text, slice_of("</signals></road></OpenDRIVE>"));
  xodr_map *map = xodr_load(text.output.items, text.output.count, NULL, NULL);
  bool may_have = !map;
  for (uint32_t i = 0; map && i < map->signals.count; i++) may_have |= map->signals.items[i].is_zone;
  xodr_free(map);
  free(text.output.items);
  return may_have;
}

static double limit_at(const xodr_map *map, const Probe *probe) {
  xodr_lane_properties properties;
  xodr_traveller traveller = {.direction = probe->direction};
  uint32_t key = xodr_lane_key(map, probe->road, probe->lane, probe->s);
  return key && xodr_get_lane_properties(map, key, probe->s, &traveller, &properties) ? properties.speed_limit : NAN;
}

static bool is_edited(Document *document, const Stretch *stretch, const Probe *probe) {
  if (strcmp(probe->road, stretch->id) != 0 || probe->s < stretch->from || probe->s >= stretch->to) return false;
  if (!stretch->has_lane) return true;
  FOR_PIECES(piece, stretch) {
    if (probe->s >= piece->start && probe->s < piece->end)
      return piece->lane != NONE && lane_id(document, piece->lane) == probe->lane;
  }
  return false;
}

static const char *kept(Document *document, const char *text) {
  return text_of(document, document_intern(document, slice_of(text)));
}

void plan_probes(Document *document, const Stretch *stretch, double limit, Probes *probes) {
  if (!document->ids[ID_SIGNAL].count || !(has_signals_along(document, stretch->road, false) ||
                                           has_signals_along(document, stretch->road, true) || may_have_zone(document)))
    return;
  const Map *map = document_map(document);
  bool reaches_road = false;
  for (uint32_t i = 0; map && i < map->speed_posts.count; i++) {
    const SpeedPost *post = &map->speed_posts.items[i];
    const Section *section = way_section(map, post->way);
    Probe probe = {kept(document, xodr_road_id(map, section->road)),
                   kept(document, text_chars(&map->texts, map->signals.items[post->signal].id)),
                   way_lane(map, post->way)->id, post->way % 2 ? -1 : 1};
    bool is_here = strcmp(probe.road, stretch->id) == 0;
    reaches_road |= is_here;
    const double places[] = {post->s + probe.direction * BESIDE, stretch->from - BESIDE, stretch->from + BESIDE,
                             stretch->to - BESIDE, stretch->to + BESIDE};
    for (size_t place = 0; place < (is_here ? LENGTH_OF(places) : 1); place++) {
      probe.s = places[place];
      if (section_clamp(section, probe.s) != probe.s) continue;
      probe.limit = is_edited(document, stretch, &probe) ? limit : limit_at(map, &probe);
      PUSH(&document->error, *probes, probe);
    }
  }
  if (!reaches_road) probes->count = 0;
}

void check_probes(Document *document, const Probes *probes) {
  const xodr_map *map = probes->count && edit_apply(document) ? require_map(document) : NULL;
  for (uint32_t i = 0; map && i < probes->count; i++) {
    const Probe *probe = &probes->items[i];
    double found = limit_at(map, probe);
    if (found == probe->limit || fabs(found - probe->limit) < SAME_SPEED || (isnan(found) && isnan(probe->limit)))
      continue;
    REFUSE(document,
           "The speed sign \"%.40s\" governs lane %d of road \"%.40s\" at s = %.1f m. Change or delete it first.",
           probe->sign, probe->lane, probe->road, probe->s);
    return;
  }
}
