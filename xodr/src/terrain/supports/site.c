#include "terrain/supports/site.h"

#define NO_AREA 1e-6 // In square metres.
#define NORMAL_SCALE 127

void start_nearby(Nearby *nearby, const Site *site, const Box *box, double margin) {
  Box grown = box_grown(box, margin);
  nearby->site = site;
  rtree_search_box(&nearby->search, &site->index, &grown);
}

const Strip *next_nearby(Nearby *nearby) {
  uint32_t index = rtree_next(&nearby->search);
  return index == NONE ? NULL : &nearby->site->strips.items[index];
}

double strip_height(const Strip *strip, Vec3 place) {
  Vec3 offset = subtract(place, strip->middle);
  return strip->middle.z - (offset.x * strip->normal.x + offset.y * strip->normal.y) / strip->normal.z;
}

bool strip_holds(const Strip *strip, Vec3 place) {
  for (int edge = 0; edge < EDGE_COUNT; edge++) {
    if (side_of(strip->corners[edge], strip->corners[(edge + 1) % EDGE_COUNT], place) < -NO_AREA) return false;
  }
  return true;
}

Convex strip_within(const Strip *strip, const Vec3 quad[4]) {
  const Vec3 *corners = strip->corners;
  return clipped_to_quad((Convex){{corners[0], corners[1], corners[2], corners[3]}, EDGE_COUNT}, quad);
}

Vec3 outwards_at(const Strip *strip, int edge, int corner) {
  const Vec3 *corners = strip->corners;
  // At the sides it follows the cut across the road, which the next strip shares, so that no gap opens between them.
  Vec3 across = subtract(corners[corner], corners[EDGE_COUNT - 1 - corner]);
  Vec3 along = subtract(corners[(edge + 1) % EDGE_COUNT], corners[edge]);
  bool follows_cut = (edge == RIGHT_EDGE || edge == LEFT_EDGE) && across.x * across.x + across.y * across.y > NO_AREA;
  return unit(follows_cut ? (Vec3){across.x, across.y, 0} : (Vec3){along.y, -along.x, 0});
}

const Strip *strip_at(const Site *site, const Strip *own, Vec3 place, double below, double above) {
  Nearby nearby;
  start_nearby(&nearby, site, &(Box){place, place}, 0);
  for (const Strip *other = next_nearby(&nearby); other; other = next_nearby(&nearby)) {
    double rise = strip_height(other, place) - place.z;
    if (other != own && rise > -below && rise < above && strip_holds(other, place)) return other;
  }
  return NULL;
}

double share_along(Vec3 from, Vec3 to, Vec3 place) {
  Vec3 along = {to.x - from.x, to.y - from.y, 0};
  return clamp(dot(subtract(place, from), along) / greater(dot(along, along), NO_AREA), 0, 1);
}

static void add_triangle(Site *site, const Vertex corners[4], uint32_t first, uint32_t second) {
  Vec3 apex = corners[0].position;
  if (norm(cross(subtract(corners[second].position, apex), subtract(corners[second + 1].position, apex))) < NO_AREA)
    return;
  const uint32_t indices[] = {first, first + second, first + second + 1};
  for (int i = 0; i < 3; i++) site->indices.items[site->indices.count++] = indices[i];
}

void add_smooth_face(Site *site, const Vertex corners[4]) {
  xodr_error *error = &site->error;
  if (!RESERVE(error, site->positions, 12) || !RESERVE(error, site->normals, 16) || !RESERVE(error, site->indices, 6))
    return;
  uint32_t first = site->positions.count / 3, earlier_count = site->indices.count;
  add_triangle(site, corners, first, 1);
  add_triangle(site, corners, first, 2);
  for (int i = 0; i < 4 && site->indices.count > earlier_count; i++) {
    Vec3 at = subtract(corners[i].position, site->region.min), normal = scaled(corners[i].normal, NORMAL_SCALE);
    const double position[] = {at.x, at.y, at.z}, facing[] = {normal.x, normal.y, normal.z, corners[i].finish};
    for (int j = 0; j < 3; j++) site->positions.items[site->positions.count++] = (float)position[j];
    for (int j = 0; j < 4; j++) site->normals.items[site->normals.count++] = (int8_t)rint(facing[j]);
  }
}

void add_flat_face(Site *site, const Vec3 corners[4]) {
  Vec3 normal = unit(cross(subtract(corners[2], corners[0]), subtract(corners[3], corners[1])));
  add_smooth_face(
      site, (const Vertex[]){{corners[0], normal}, {corners[1], normal}, {corners[2], normal}, {corners[3], normal}});
}
