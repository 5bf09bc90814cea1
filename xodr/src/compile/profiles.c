#include "compile/profiles.h"

// No road lies further above or below zero than this, in metres.
#define MAX_ELEVATION 1e6
// This is just short of upright, in radians. An upright road would have no width in plan.
#define MAX_BANKING 1.55
// Records of <shape> whose s differs by less than this, in metres, belong to one cross-section.
#define SAME_SHAPE 1e-6

Extremes bound_profile(Records *records, Cubics *cubics, Range profile, ProfileCheck check) {
  Extremes all = {INFINITY, -INFINITY, check.from};
  uint32_t first = FIND_RECORD(*cubics, profile, check.from);
  if (first == NONE) first = profile.first;
  for (uint32_t i = first; i < range_end(profile) && (i == first || cubics->items[i].s <= check.to); i++) {
    Cubic *piece = &cubics->items[i];
    double from = greater(piece->s, check.from),
           to = i + 1 < range_end(profile) ? lesser(piece[1].s, check.to) : check.to;
    Extremes own = cubic_extremes(piece, from, greater(to, from));
    if (!(greater(own.max, -own.min) <= check.bound)) {
      report(records->reporter, VALUE_OUT_OF_RANGE, (Place){check.line, records->road.id, from, 0},
             "<%s> from s = %g reaches %g, beyond the %g that is accepted. It is held constant.", check.element, from,
             own.max > -own.min ? own.max : own.min, check.bound);
      *piece = (Cubic){.s = piece->s, .a = fabs(piece->a) <= check.bound ? piece->a : 0};
      own = (Extremes){piece->a, piece->a, from};
    }
    if (own.min < all.min) all.s_of_min = own.s_of_min;
    all = (Extremes){lesser(own.min, all.min), greater(own.max, all.max), all.s_of_min};
  }
  return all;
}

// A profile that is zero throughout is dropped, so that nothing evaluates it.
static void compile_profile(Records *records, Cubics *cubics, Range *profile, const char *element, double bound) {
  CLOSE_RANGE(*profile, *cubics);
  SORT_RECORDS(records->error, *cubics, *profile);
  *profile = profile_compact(cubics, *profile);
  Extremes extremes = bound_profile(records, cubics, *profile,
                                    (ProfileCheck){element, records->road.line, bound, 0, records->road.length});
  if (extremes.min == 0 && extremes.max == 0) {
    cubics->count = profile->first;
    profile->count = 0;
  }
}

static void compile_shapes(Records *records) {
  Map *map = records->map;
  const ShapeRecord *written = records->shapes.items;
  uint32_t count = records->shapes.count, first_shape = map->shapes.count;
  bool is_flat = true; // RoadRunner writes thousands of records that are all zero.
  for (uint32_t i = 0; i < count; i++) {
    const Cubic *piece = &written[i].piece;
    is_flat = is_flat && piece->a == 0 && piece->b == 0 && piece->c == 0 && piece->d == 0;
  }
  if (is_flat) return;
  SORT_RECORDS(records->error, records->shapes, SINCE(records->shapes, 0));
  for (uint32_t i = 0; i < count;) {
    Shape shape = {written[i].s, {map->shape_pieces.count, 0}};
    for (; i < count && written[i].s - shape.s < SAME_SHAPE; i++)
      PUSH(records->error, map->shape_pieces, written[i].piece);
    CLOSE_RANGE(shape.shape_pieces, map->shape_pieces);
    SORT_RECORDS(records->error, map->shape_pieces, shape.shape_pieces);
    PUSH(records->error, map->shapes, shape);
  }
  records->road.shapes = SINCE(map->shapes, first_shape);
}

static void sort_strips(Records *records, const StripSurface *surface) {
  Cubics *coefficients = &records->map->coefficients;
  SORT_RECORDS(records->error, *coefficients, surface->t_offset);
  for (int side = RIGHT; side <= LEFT; side++) {
    for (size_t i = 0; i < LENGTH_OF(surface->strips[side]); i++) {
      const Strip *strip = &surface->strips[side][i];
      SORT_RECORDS(records->error, *coefficients, strip->width);
      for (size_t power = 0; power < LENGTH_OF(strip->terms); power++)
        SORT_RECORDS(records->error, *coefficients, strip->terms[power]);
    }
  }
}

void compile_profiles(Records *records, Place place) {
  Map *map = records->map;
  Road *road = &records->road;
  compile_profile(records, &map->elevations, &road->elevations, "elevation", MAX_ELEVATION);
  compile_profile(records, &map->superelevations, &road->superelevations, "superelevation", MAX_BANKING);
  for (int side = RIGHT; side <= LEFT; side++)
    compile_profile(records, &map->crossfalls[side], &road->crossfalls[side], "crossfall", MAX_BANKING);
  compile_shapes(records);
  if (road->strip_surface == NONE) return;
  sort_strips(records, &map->strip_surfaces.items[road->strip_surface]);
  if (road->shapes.count || road->superelevations.count) {
    report(records->reporter, CONFLICTING_RECORDS, place,
           "The road has a <crossSectionSurface>, so its shape and superelevation are ignored.");
    road->shapes.count = road->superelevations.count = 0;
  }
}
