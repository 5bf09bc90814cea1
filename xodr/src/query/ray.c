// Finds where a ray meets a lane that GPU picking has named.
#include <xodr/unstable/viewer.h>

#include "model/surface.h"

#define EXACT 1e-5 // metres between the ray and the point
#define MAX_KERB 0.5

typedef struct {
  Vec3 origin, direction;
} Ray;

typedef struct {
  xodr_match match;
  Vec3 unclamped; // where the ray meets the lane's surface, extended
  double miss, depth;
} Hit;

static Hit clamp_to_lane(const Map *map, Ray ray, const CrossSection *cross, uint32_t slot, double t, Vec3 unclamped) {
  double middle = lane_middle(cross, slot), half = greater(lane_width(cross, slot) / 2 - JUST_BEFORE, 0);
  double inside = clamp(t, middle - half, middle + half);
  Hit hit = {{cross->section->lanes.first + slot + 1, cross->frame.s, inside, inside - middle, 0,
              lane_surface(map, cross, slot, inside)},
             unclamped,
             0,
             0};
  Vec3 away = subtract(hit.match.position, ray.origin);
  hit.depth = dot(away, ray.direction);
  hit.miss = hit.depth < 0 ? norm(away) : norm(moved(away, ray.direction, -hit.depth));
  return hit;
}

// Newton's method: meet the tangent plane, then move s and t to that point.
static Hit hit_from(const Map *map, Ray ray, const Section *section, uint32_t slot, double s) {
  CrossSection cross;
  cross_section_at(map, section, s, &cross);
  double t = lane_middle(&cross, slot);
  Vec3 target = lane_surface(map, &cross, slot, t);
  for (int i = 0; i < 24; i++) {
    const Frame *frame = &cross.frame;
    Vec3 point = lane_surface(map, &cross, slot, t), normal = lane_normal(map, &cross, slot, t);
    double facing = dot(ray.direction, normal);
    if (fabs(facing) < 1e-9) break;
    target = moved(ray.origin, ray.direction, dot(subtract(point, ray.origin), normal) / facing);
    Vec3 step = subtract(target, point);
    double across = dot(step, frame->lateral), before = frame->s;
    step = moved(step, frame->lateral, -across);
    double along = (step.x * frame->direction.x + step.y * frame->direction.y) / greater(1 - frame->curvature * t, 0.2);
    t += clamp(across, -50, 50);
    cross_section_at(map, section, before + clamp(along, -20, 20), &cross);
    if (fabs(across) + fabs(frame->s - before) < 1e-8) break;
  }
  return clamp_to_lane(map, ray, &cross, slot, t, target);
}

static bool is_better(const Hit *a, const Hit *b) {
  return fabs(a->miss - b->miss) > EXACT ? a->miss < b->miss : a->depth < b->depth;
}

static Hit hit_lane(const Map *map, Ray ray, uint32_t key) {
  const Section *section = lane_section(map, map_lane(map, key));
  Hit best = {.miss = INFINITY};
  FOR_RANGE(i, section->slabs) {
    const Slab *slab = &map->slabs.items[i];
    Hit hit = hit_from(map, ray, section, key - 1 - section->lanes.first, (slab->ends[0].s + slab->ends[1].s) / 2);
    if (is_better(&hit, &best)) best = hit;
  }
  return best;
}

// A ray that passes below the edge of a raised lane has hit its kerb.
static void hit_kerb(const Map *map, Ray ray, Hit *hit) {
  const Lane *lane = map_lane(map, hit->match.key);
  const Section *section = lane_section(map, lane);
  if (!lane->heights.count) return;
  uint32_t slot = hit->match.key - 1 - section->lanes.first;
  Hit edge = *hit;
  Vec3 face = {0};
  for (int i = 0; i < 6; i++) {
    CrossSection cross;
    cross_section_at(map, section, edge.match.s, &cross);
    Vec3 left = frame_left(&cross.frame);
    if (fabs(dot(ray.direction, left)) < 1e-6) return;
    face = moved(ray.origin, ray.direction,
                 dot(subtract(edge.match.position, ray.origin), left) / dot(ray.direction, left));
    Vec3 step = subtract(face, edge.match.position);
    cross_section_at(map, section, edge.match.s + step.x * cross.frame.direction.x + step.y * cross.frame.direction.y,
                     &cross);
    edge = clamp_to_lane(map, ray, &cross, slot,
                         lane_middle(&cross, slot) + copysign(lane_width(&cross, slot), hit->match.offset), face);
  }
  double drop = edge.match.position.z - face.z;
  if (drop < 0 || drop > MAX_KERB || plan_distance(face, edge.match.position) > hit->miss) return;
  *hit = edge;
  hit->match.position.z = face.z;
}

bool xodr_ray_meets_lane(const xodr_map *map, uint32_t key, xodr_point origin, xodr_point direction, xodr_match *out) {
  if (!map_lane(map, key)) return false;
  Ray ray = {origin, unit(direction)};
  Hit hit = hit_lane(map, ray, key);
  if (!isfinite(hit.miss)) return false;
  if (hit.miss > EXACT) {
    xodr_query query = xodr_query_at(hit.unclamped.x, hit.unclamped.y);
    query.z = hit.unclamped.z;
    xodr_match beside;
    if (xodr_locate(map, &query, &beside, 1) && fabs(beside.position.z - query.z) < MAX_KERB) {
      Hit other = hit_lane(map, ray, beside.key);
      if (other.miss <= EXACT) hit = other;
    }
  }
  if (hit.miss > EXACT) hit_kerb(map, ray, &hit);
  *out = hit.match;
  return true;
}
