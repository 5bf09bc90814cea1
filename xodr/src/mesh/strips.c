// Describes a region's roads as strips, from which their supports are built.
#include <xodr/unstable/supports.h>

#include "model/surface.h"

// A slab of the index is cut into up to so many strips, which leaves a sixteenth of its error of 25 cm.
enum { MAX_SLAB_STRIPS = 4 };
#define SHORT_STRIP 2.0 // A strip of this many metres is not cut further.
// An object whose foot lies this many metres under its road counts as a pier, and carries this much road either way.
#define PIER_DEPTH 2.0
#define PIER_REACH 25.0

static void cut_across(const Map *map, const Section *section, double s, Vec3 *right, Vec3 *left) {
  CrossSection cross;
  cross_section_at(map, section, s, &cross);
  for (uint32_t is_left = 0; is_left < 2; is_left++) {
    uint32_t slot = is_left * (section->lanes.count - 1);
    double t = cross.borders[slot + is_left];
    Vec3 *edge = is_left ? left : right;
    *edge = lane_surface(map, &cross, slot, t);
    edge->z -= greater(lane_height(map, &cross, slot, t), 0);
  }
}

static void note_bridges(const Map *map, xodr_strip *strips, uint32_t count) {
  FOR_RANGE(i, SINCE(map->objects, 0)) {
    const Object *object = &map->objects.items[i];
    bool is_bridge = object->kind == OBJECT_BRIDGE;
    if (!is_bridge && !(object->kind == OBJECT_PLAIN && object->z_offset < -PIER_DEPTH)) continue;
    double from = object->s - (is_bridge ? 0 : PIER_REACH), to = object->s + (is_bridge ? object->length : PIER_REACH);
    for (xodr_strip *strip = strips; strip < strips + count; strip++) {
      if (strip->road == object->road && strip->s_to > from && strip->s_from < to)
        *(is_bridge ? &strip->is_bridge : &strip->has_piers) = true;
    }
  }
}

uint32_t xodr_road_strips(const xodr_map *map, xodr_bounds box, xodr_strip *strips) {
  uint32_t count = 0;
  RTreeSearch search;
  rtree_search_box(&search, &map->index, &box);
  for (uint32_t index = rtree_next(&search); index != NONE; index = rtree_next(&search)) {
    const Slab *slab = &map->slabs.items[index];
    const Section *section = &map->sections.items[slab->section];
    double from = slab->ends[0].s, length = slab->ends[1].s - from;
    uint32_t parts = section->lanes.count ? (uint32_t)lesser(length / SHORT_STRIP + 1, MAX_SLAB_STRIPS) : 0;
    for (uint32_t i = 0; strips && i < parts; i++) {
      xodr_strip *strip = &strips[count + i];
      *strip = (xodr_strip){.s_from = from + length * i / parts,
                            .s_to = from + length * (i + 1) / parts,
                            .road = section->road,
                            .is_in_junction = section_road(map, section)->junction != NONE};
      cut_across(map, section, strip->s_from, &strip->rear_right, &strip->rear_left);
      cut_across(map, section, strip->s_to, &strip->front_right, &strip->front_left);
    }
    count += parts;
  }
  if (strips) note_bridges(map, strips, count);
  return count;
}
