// Takes a region's strips through the passes that build their supports, a few strips at a time.
#include "terrain/supports/site.h"

enum { STRIPS_PER_STEP = 64 };
#define NEAR_REGION 40.0 // In metres.
#define MIN_STRIP_AREA 1e-3 // A strip of fewer square metres in plan carries nothing, and is in nothing's way.

static void (*const PASSES[])(Site *, Strip *) = {note_low_place,       find_road_below,     decide_span,
                                                  place_flanking_piers, place_regular_piers, mesh_deck,
                                                  measure_banks,        mesh_banks};

static void add_strip(Site *site, const xodr_strip *source) {
  const Vec3 corners[] = {source->rear_right, source->front_right, source->front_left, source->rear_left};
  Vec3 twice_area = cross(subtract(corners[2], corners[0]), subtract(corners[3], corners[1]));
  if (!(twice_area.z > 2 * MIN_STRIP_AREA) || !is_finite_point(twice_area)) return;
  Strip strip = {source, .normal = unit(twice_area), .box = empty_box()};
  for (int i = 0; i < EDGE_COUNT; i++) {
    strip.corners[i] = corners[i];
    strip.middle = moved(strip.middle, corners[i], 1.0 / EDGE_COUNT);
    box_include(&strip.box, corners[i]);
  }
  Vec3 min = site->region.min, max = site->region.max, at = strip.middle;
  strip.is_own = at.x >= min.x && at.x < max.x && at.y >= min.y && at.y < max.y;
  Vec3 nearest = {clamp(at.x, min.x, max.x), clamp(at.y, min.y, max.y), 0};
  strip.is_near = plan_distance(nearest, at) < NEAR_REGION;
  PUSH(&site->error, site->strips, strip);
  rtree_add(&site->error, &site->index, &strip.box, 0);
}

xodr_supports *xodr_supports_create(xodr_strip *strips, uint32_t count, xodr_bounds region, xodr_error *error) {
  error = CLEARED(error);
  Site *site = allocate_zeroed(error, 1, sizeof *site);
  if (!site) return NULL;
  site->region = region;
  for (uint32_t i = 0; i < count && !failed(&site->error); i++) add_strip(site, &strips[i]);
  if (!failed(&site->error)) rtree_pack(&site->error, &site->index);
  *error = site->error;
  if (!failed(error)) return site;
  xodr_supports_free(site);
  return NULL;
}

bool xodr_supports_step(xodr_supports *supports) {
  Site *site = supports;
  for (int i = 0; i < STRIPS_PER_STEP && site->pass < LENGTH_OF(PASSES) && !failed(&site->error); i++) {
    if (site->cursor < site->strips.count) {
      PASSES[site->pass](site, &site->strips.items[site->cursor++]);
      continue;
    }
    if (PASSES[site->pass] == place_regular_piers) mesh_piers(site);
    if (PASSES[site->pass] == mesh_deck) site->first_earthwork_index = site->indices.count;
    site->pass++;
    site->cursor = 0;
  }
  return site->pass < LENGTH_OF(PASSES) && !failed(&site->error);
}

bool xodr_supports_mesh(const xodr_supports *supports, xodr_support_mesh *out, xodr_error *error) {
  if (error) *error = supports->error;
  *out = (xodr_support_mesh){supports->positions.count / 3,   supports->indices.count,   supports->first_bridge_index,
                             supports->first_earthwork_index, supports->positions.items, supports->normals.items,
                             supports->indices.items};
  return !failed(&supports->error);
}

void xodr_supports_free(xodr_supports *supports) {
  if (!supports) return;
  free(supports->strips.items);
  free(supports->index.nodes.items);
  free(supports->underpasses.items);
  free(supports->low_places.items);
  free(supports->piers.items);
  free(supports->positions.items);
  free(supports->normals.items);
  free(supports->indices.items);
  free(supports);
}
