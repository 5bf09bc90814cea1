#include "check/links/poses.h"

#include "model/surface.h"

// A lane that is narrower than this has no tilt to measure.
static const double MIN_TILTED_WIDTH = 1e-3;

uint32_t find_map_section(const xodr_map *map, const char *road, uint32_t ordinal, uint32_t count, double s) {
  uint32_t index = map ? map_find_id(map, ID_ROAD, road) : NONE;
  if (index == NONE) return NONE;
  const Road *found = &map->roads.items[index];
  const Section *section = found->sections.count == count ? &map->sections.items[found->sections.first + ordinal]
                                                          : road_section_at(map, found, s);
  return section->is_temporary ? NONE : (uint32_t)(section - map->sections.items);
}

void pose_lanes(const xodr_map *map, uint32_t section, double s, LanePose *poses, uint32_t count) {
  if (section == NONE) return;
  CrossSection cross;
  cross_section_at(map, &map->sections.items[section], s, &cross);
  for (LanePose *pose = poses; pose < poses + count; pose++) {
    uint32_t key = section_lane_key(map, cross.section, pose->id);
    if (!key) continue;
    uint32_t slot = key - 1 - cross.section->lanes.first;
    double middle = lane_middle(&cross, slot), across = cross.borders[slot + 1] - cross.borders[slot];
    // The tilt is measured well inside the lane, since the profile may have a ridge on its border.
    double rise =
        lane_surface(map, &cross, slot, middle + across / 4).z - lane_surface(map, &cross, slot, middle - across / 4).z;
    pose->centre = lane_surface(map, &cross, slot, middle);
    pose->ahead = cross.frame.direction;
    pose->heading = lane_heading(map, &cross, slot, middle);
    pose->width = fabs(across);
    pose->tilt = pose->width > MIN_TILTED_WIDTH ? 2 * rise / across : 0;
  }
}

Fit fit_of(const LanePose *a, const LanePose *b, bool is_reversed) {
  if (isnan(a->width) || isnan(b->width)) return (Fit){NAN, NAN, NAN, NAN, NAN};
  const LanePose *wide = a->width >= b->width ? a : b, *narrow = wide == a ? b : a;
  double sign = is_reversed ? -1 : 1, change = wide->width - narrow->width;
  Vec3 away = subtract(narrow->centre, wide->centre);
  double along = away.x * wide->ahead.x + away.y * wide->ahead.y;
  double left = away.y * wide->ahead.x - away.x * wide->ahead.y, within = clamp(left, -change / 2, change / 2);
  return (Fit){norm2(along, left - within),
               fabs(away.z - wide->tilt * within) + fabs(wide->tilt - sign * narrow->tilt) * narrow->width / 2,
               fabs(wrap_angle(a->heading - b->heading + (is_reversed ? PI : 0))), change,
               acos(clamp(sign * (a->ahead.x * b->ahead.x + a->ahead.y * b->ahead.y), -1, 1))};
}
