#include "edit/sign_guard.h"

#include <xodr/network.h>

#include "edit/sign_reach.h"
#include "query/speeds.h"
#include "route/ways.h"

// A probe lies this many metres beside the place where a limit may change.
static const double BESIDE = 1e-4;
static const double SAME_SPEED = 1e-6;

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
  if (!document->ids[ID_SIGNAL].count) return;
  SpeedSigns signs = find_speed_signs(document);
  probes->road = signs.has_zone ? NONE : stretch->road;
  xodr_map *part =
      signs.has_zone || failed(&document->error) ? NULL : load_joined_roads(document, &signs, probes->road);
  free(signs.is_speed_sign);
  const Map *map = probes->road == NONE ? document_map(document) : part;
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
  xodr_free(part);
}

void check_probes(Document *document, const Probes *probes) {
  if (!probes->count || !edit_apply(document)) return;
  SpeedSigns signs = probes->road == NONE ? (SpeedSigns){0} : find_speed_signs(document);
  xodr_map *part = signs.is_speed_sign ? load_joined_roads(document, &signs, probes->road) : NULL;
  free(signs.is_speed_sign);
  const xodr_map *map = part ? part : require_map(document);
  for (uint32_t i = 0; map && i < probes->count; i++) {
    const Probe *probe = &probes->items[i];
    double found = limit_at(map, probe);
    if (found == probe->limit || fabs(found - probe->limit) < SAME_SPEED || (isnan(found) && isnan(probe->limit)))
      continue;
    REFUSE(document,
           "The speed sign \"%.40s\" governs lane %d of road \"%.40s\" at s = %.1f m. Change or delete it first.",
           probe->sign, probe->lane, probe->road, probe->s);
    break;
  }
  xodr_free(part);
}
