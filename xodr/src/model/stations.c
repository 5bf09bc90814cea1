#include "model/stations.h"

#include "geom/pairs.h"

#define SAME_BREAK 1e-4 // metres: records this close together start at one cut
#define MIN_INTERVAL 1e-3
#define STEP_MARGIN 0.97 // aiming a little short saves most retries
#define MAX_STEP_TURN 2.0 // radians
#define ACROSS_SHARE 0.4 // of the tolerance, where the surface curves across the road
#define MIN_UPRIGHTNESS 0.2 // the normal's z on the steepest surface whose height is held to the tolerance
#define PROBE_SHARE 0.88 // probes can miss the worst point by this much
enum { MAX_SHAPE_SAMPLES = 256, MAX_LANE_CELLS = 64, MAX_MERGED_ROWS = 96, PROFILE_SAMPLES = 8 };

void stations_free(Stations *stations) {
  free(stations->columns.items);
  free(stations->rows.items);
  free(stations->points.items);
  free(stations->ordered.items);
  free(stations->kept.items);
  free(stations->breaks.items);
}

// ---- Breaks: where some record starts, and the surface may stop being smooth.

static void add_breaks(Stations *stations, const void *items, size_t item_size, Range range, double from, double to) {
  uint32_t before = records_find(items, item_size, range, from);
  for (uint32_t i = before == NONE ? range.first : before + 1; i < range_end(range); i++) {
    double s = *(const double *)((const char *)items + i * item_size);
    if (s >= to) break;
    PUSH(stations->error, stations->breaks, s);
  }
}

#define ADD_BREAKS(array, range) add_breaks(stations, map->array.items, sizeof *map->array.items, range, from, to)

static void add_strip_breaks(Stations *stations, const StripSurface *surface, double from, double to) {
  const Map *map = stations->map;
  ADD_BREAKS(coefficients, surface->t_offset);
  for (int i = 0; i < 4; i++) {
    const Strip *strip = &surface->strips[i / 2][i % 2];
    ADD_BREAKS(coefficients, strip->width);
    for (int power = 0; power < 4; power++) ADD_BREAKS(coefficients, strip->terms[power]);
  }
}

// A grid can bend in each of its cells, and the probes of a longer interval would miss that.
static void add_grid_breaks(Stations *stations, const ElevationGrid *grid, double from, double to) {
  uint32_t count = (uint32_t)lesser(ceil(2 * (to - from) / grid->spacing), MAX_SHAPE_SAMPLES);
  for (uint32_t i = 1; i < count; i++) PUSH(stations->error, stations->breaks, mix(from, to, (double)i / count));
}

static void collect_breaks(Stations *stations, double from, double to) {
  const Map *map = stations->map;
  const Road *road = section_road(map, stations->section);
  stations->breaks.count = 0;
  PUSH(stations->error, stations->breaks, from);
  ADD_BREAKS(curves, road->curves);
  ADD_BREAKS(elevations, road->elevations);
  ADD_BREAKS(superelevations, road->superelevations);
  ADD_BREAKS(crossfalls[RIGHT], road->crossfalls[RIGHT]);
  ADD_BREAKS(crossfalls[LEFT], road->crossfalls[LEFT]);
  ADD_BREAKS(shapes, road->shapes);
  ADD_BREAKS(lane_offsets, stations->section->lane_offsets);
  if (road->strip_surface != NONE)
    add_strip_breaks(stations, &map->strip_surfaces.items[road->strip_surface], from, to);
  if (road->grid != NONE) add_grid_breaks(stations, &map->grids.items[road->grid], from, to);
  FOR_RANGE(i, stations->section->lanes) {
    ADD_BREAKS(widths, map->lanes.items[i].widths);
    ADD_BREAKS(borders, map->lanes.items[i].borders);
    ADD_BREAKS(heights, map->lanes.items[i].heights);
  }
  PUSH(stations->error, stations->breaks, to);
  SORT_RECORDS(stations->error, stations->breaks, SINCE(stations->breaks, 0));
}

// ---- Columns.

static Vec3 point_across(const Map *map, const CrossSection *cross, uint32_t slot, double share) {
  return lane_surface(map, cross, slot, mix(cross->borders[slot], cross->borders[slot + 1], share));
}

static bool cells_fit(const Map *map, const CrossSection *cross, uint32_t slot, uint32_t cells, double tolerance) {
  for (uint32_t cell = 0; cell < cells; cell++) {
    Vec3 right = point_across(map, cross, slot, (double)cell / cells),
         left = point_across(map, cross, slot, (cell + 1.0) / cells);
    for (int quarter = 1; quarter < 4; quarter++) {
      Vec3 probe = point_across(map, cross, slot, (cell + quarter / 4.0) / cells);
      if (norm(subtract(probe, between(right, left, quarter / 4.0))) > tolerance) return false;
    }
  }
  return true;
}

// Counts, for each lane, the cells that its surface needs across. Pieces of one section must agree, so it looks at all
// of it.
static void count_cells(Stations *stations, uint32_t *cells) {
  const Map *map = stations->map;
  const Section *section = stations->section;
  Range shapes = section_road(map, section)->shapes;
  uint32_t first_shape = FIND_RECORD(map->shapes, shapes, section->s) + 1, shape_count = 0;
  if (first_shape < shapes.first) first_shape = shapes.first;
  while (first_shape + shape_count < range_end(shapes) && shape_count < MAX_SHAPE_SAMPLES &&
         map->shapes.items[first_shape + shape_count].s < section->end)
    shape_count++;
  for (uint32_t i = 0; i <= PROFILE_SAMPLES + shape_count; i++) {
    CrossSection cross;
    double s = i < shape_count ? map->shapes.items[first_shape + i].s
                               : mix(section->s, section->end, (double)(i - shape_count) / PROFILE_SAMPLES);
    cross_section_at(map, section, s, &cross);
    double allowed =
        stations->rules.tolerance * ACROSS_SHARE * PROBE_SHARE * greater(fabs(cross.frame.normal.z), MIN_UPRIGHTNESS);
    for (uint32_t slot = 0; slot < section->lanes.count; slot++) {
      while (cells[slot] < MAX_LANE_CELLS && !cells_fit(map, &cross, slot, cells[slot], allowed)) {
        cells[slot] += cells[slot] / 4 + 1;
      }
    }
  }
}

static double rigid_width(const Map *map, const Section *section) {
  if (section->has_heights || section->has_level_lanes || road_has_profile(section_road(map, section))) return 0;
  double widest = 0;
  FOR_RANGE(i, section->lanes) {
    const Lane *lane = &map->lanes.items[i];
    if (lane->borders.count || lane->widths.count != 1) return 0;
    const Cubic *width = &map->widths.items[lane->widths.first];
    if (width->a < 0 || width->b != 0 || width->c != 0 || width->d != 0) return 0;
    widest = greater(width->a, widest);
  }
  return widest;
}

static void choose_columns(Stations *stations) {
  const Section *section = stations->section;
  uint32_t cells[MAX_SECTION_LANES];
  for (uint32_t slot = 0; slot < section->lanes.count; slot++) cells[slot] = 1;
  if (stations->rules.follows_profile && road_has_profile(section_road(stations->map, section))) {
    count_cells(stations, cells);
    stations->rules.tolerance *= 1 - ACROSS_SHARE;
  }
  stations->columns.count = 0;
  stations->rigid_width = rigid_width(stations->map, section);
  // Across a rigid section the outer borders sag the most.
  stations->column_step = stations->rigid_width > 0 ? section->lanes.count : 1;
  stations->centre_column = NONE;
  for (uint32_t slot = 0; slot < section->lanes.count; slot++) {
    const Lane *lane = &stations->map->lanes.items[section->lanes.first + slot];
    uint32_t shared = slot > 0 && !lane->heights.count && !lane[-1].heights.count;
    stations->lane_columns[slot] = (Range){stations->columns.count - shared, cells[slot] + 1};
    for (uint32_t i = shared; i <= cells[slot]; i++)
      PUSH(stations->error, stations->columns, (Column){slot, (double)i / cells[slot]});
    if (lane->heights.count) continue;
    if (slot == section->centre) stations->centre_column = right_column(stations, slot);
    if (slot + 1 == section->centre) stations->centre_column = left_column(stations, slot);
  }
  if (stations->centre_column != NONE) return;
  // Paint on the centre line lies on a lane beside it, if there is one.
  if (section->centre) stations->centre_column = left_column(stations, section->centre - 1);
  else stations->centre_column = 0;
  if (!section->lanes.count) PUSH(stations->error, stations->columns, (Column){NONE, 0});
}

// ---- Rows. Each function gives up once the error is set; a row index is then meaningless.

static uint32_t add_row(Stations *stations, double s, bool is_probe) {
  const Map *map = stations->map;
  uint32_t count = stations->columns.count;
  stations->work += count;
  // Each station costs two probes, and gives two triangles a column.
  if (stations->work > 2 * map->limits.triangles) {
    fail(stations->error, "limit-triangles", stations->section->line,
         "The map needs more than %.0f triangles, which is the limit \"triangles\".", map->limits.triangles);
  }
  if (failed(stations->error) || !RESERVE(stations->error, stations->points, count) ||
      !RESERVE(stations->error, stations->rows, 1))
    return NONE;
  CrossSection cross;
  cross_section_from_pieces(map, stations->section, &stations->pieces, s, &cross);
  const Frame *frame = &cross.frame;
  stations->rows.items[stations->rows.count] =
      (Row){frame->s, frame->direction, frame->origin, frame->lateral, frame->normal, stations->points.count, is_probe};
  Vec3 *point = &stations->points.items[stations->points.count];
  stations->points.count += count;
  const Lane *lanes = FIRST_OF(map->lanes, stations->section->lanes);
  bool is_plane = !frame->has_profile && !stations->section->has_heights && !stations->section->has_level_lanes;
  for (const Column *column = stations->columns.items; column < stations->columns.items + count; column++, point++) {
    uint32_t slot = column->slot;
    if (slot == NONE) *point = frame_point(map, frame, cross.borders[0]);
    else if (is_plane) *point = moved(frame->origin, frame->lateral, cross.borders[slot + (column->share > 0)]);
    else if (frame->has_profile || lanes[slot].is_level || lanes[slot].heights.count)
      *point = point_across(map, &cross, slot, column->share);
    else
      *point = moved(frame->origin, frame->lateral, mix(cross.borders[slot], cross.borders[slot + 1], column->share));
  }
  return stations->rows.count++;
}

// Sags are measured for two columns at once. These are their chords between two rows.
typedef struct {
  uint32_t columns[2];
  Vec3Pair from, chord;
  Pair inverse_square;
} Chords;

PAIRWISE Vec3Pair points_of(const Stations *stations, const Row *row, const uint32_t columns[2]) {
  const Vec3 *points = row_points(stations, row);
  return point_pair(&points[columns[0]], &points[columns[1]]);
}

// Takes this column and the next one that is measured. The last of an odd number is taken twice.
PAIRWISE Chords chords_from(const Stations *stations, const Row *a, const Row *b, uint32_t column) {
  uint32_t next = column + stations->column_step;
  Chords chords = {{column, next < stations->columns.count ? next : column}};
  chords.from = points_of(stations, a, chords.columns);
  chords.chord = pair_subtract(points_of(stations, b, chords.columns), chords.from);
  chords.inverse_square = 1 / pair_greater(pair_dot(chords.chord, chords.chord), twice(1e-18));
  return chords;
}

// From the chords to the row's points. Sliding along a chord is no error.
PAIRWISE Vec3Pair sag_of(const Stations *stations, const Row *row, const Chords *chords) {
  Vec3Pair away = pair_subtract(points_of(stations, row, chords->columns), chords->from);
  Pair share = pair_lesser(pair_greater(pair_dot(away, chords->chord) * chords->inverse_square, twice(0)), twice(1));
  return pair_subtract(away, pair_scaled(chords->chord, share));
}

// Its dot product with a gap gives the gap in height, which on a steep bank is several times that along the normal.
static inline Vec3 height_gauge(const Row *a, const Row *b) {
  double upright = greater(lesser(fabs(a->normal.z), fabs(b->normal.z)), MIN_UPRIGHTNESS);
  return scaled(add(a->normal, b->normal), 0.5 / upright);
}

// What two triangles miss of a quadrilateral that is twisted, or crossed because a width changes sign.
static double cell_error(const Stations *stations, const Row *a, const Row *b) {
  if (!stations->rules.follows_profile) return 0;
  const Vec3 *from = row_points(stations, a), *to = row_points(stations, b);
  Vec3 gauge = height_gauge(a, b);
  if (stations->rigid_width > 0) return stations->rigid_width * fabs(dot(subtract(b->lateral, a->lateral), gauge)) / 4;
  double worst = 0;
  for (uint32_t i = 1; i < stations->columns.count; i++) {
    Vec3 start = subtract(from[i], from[i - 1]), end = subtract(to[i], to[i - 1]);
    worst = greater(fabs(dot(subtract(end, start), gauge)) / 4, worst);
    double start_width = dot(start, a->lateral), end_width = dot(end, b->lateral);
    if (start_width * end_width < 0) worst = greater(lesser(fabs(start_width), fabs(end_width)), worst);
  }
  return worst;
}

static bool turns_too_far(const Stations *stations, const Row *a, const Row *b) {
  return a->direction.x * b->direction.x + a->direction.y * b->direction.y < stations->rules.min_turn_cosine;
}

// How many times too long the interval is. The error of a cubic is bounded from its even and odd parts at the
// thirds.
static double excess_of(Stations *stations, const Row *a, const Row *first, const Row *second, const Row *b) {
  double tolerance = stations->rules.tolerance, twist = cell_error(stations, a, b);
  Vec3 gauge = height_gauge(a, b);
  Vec3Pair gauges = point_pair(&gauge, &gauge);
  Pair sags = {0}, drops = {0}, gaps = {0};
  for (uint32_t i = 0; i < stations->columns.count; i += 2 * stations->column_step) {
    Chords chords = chords_from(stations, a, b, i);
    Vec3Pair one = sag_of(stations, first, &chords), other = sag_of(stations, second, &chords);
    Vec3Pair even = pair_scaled(pair_add(one, other), twice(1.14 / 2)),
             odd = pair_scaled(pair_subtract(one, other), twice(1.3 / 2));
    sags = pair_greater(pair_root(pair_dot(even, even)) + pair_root(pair_dot(odd, odd)), sags);
    drops = pair_greater(pair_size(even.z) + pair_size(odd.z), drops);
    gaps = pair_greater(pair_size(pair_dot(even, gauges)) + pair_size(pair_dot(odd, gauges)), gaps);
  }
  double sag = greater(sags[0], sags[1]), drop = greater(drops[0], drops[1]), height_gap = greater(gaps[0], gaps[1]);
  double parts = greater(sqrt(sag / tolerance), (b->s - a->s) / stations->rules.max_length);
  // The twist shrinks with the number of parts, and the gap in height with its square.
  parts = greater((twist + sqrt(twist * twist + 4 * height_gap * tolerance)) / (2 * tolerance), parts);
  if (turns_too_far(stations, a, b) || turns_too_far(stations, a, first) || turns_too_far(stations, second, b))
    parts = greater(parts, 1.5);
  if (parts <= 1) {
    stations->worst_sag = greater(sag, stations->worst_sag);
    stations->worst_drop = greater(drop, stations->worst_drop);
  }
  return greater(parts, 1e-9);
}

// Appends the rows after `a`, up to `end`, to `ordered`. Each step is sized by the error of the one before.
static void march(Stations *stations, uint32_t a, uint32_t end, double max_step) {
  double step = max_step;
  while (a != end) {
    uint32_t rows_before = stations->rows.count, points_before = stations->points.count;
    double from = stations->rows.items[a].s, remaining = stations->rows.items[end].s - from;
    double steps = greater(ceil(remaining / step), 1), length = remaining / steps;
    uint32_t b = steps > 1 ? add_row(stations, from + length, false) : end;
    uint32_t first = add_row(stations, from + length / 3, true),
             second = add_row(stations, from + 2 * length / 3, true);
    if (failed(stations->error)) return;
    const Row *rows = stations->rows.items;
    double excess = excess_of(stations, &rows[a], &rows[first], &rows[second], &rows[b]);
    step = clamp(STEP_MARGIN * length / excess, MIN_INTERVAL, lesser(max_step, 4 * length + MIN_INTERVAL));
    if (excess > 1 && length > 2 * MIN_INTERVAL) {
      stations->rows.count = rows_before;
      stations->points.count = points_before;
      continue;
    }
    PUSH(stations->error, stations->ordered, first);
    PUSH(stations->error, stations->ordered, second);
    PUSH(stations->error, stations->ordered, b);
    a = b;
  }
}

static bool rows_coincide(const Stations *stations, const Row *a, const Row *b) {
  for (uint32_t i = 0; i < stations->columns.count; i++) {
    Vec3 gap = subtract(row_points(stations, a)[i], row_points(stations, b)[i]);
    if (dot(gap, gap) > SAME_BREAK * SAME_BREAK) return false;
  }
  return true;
}

// An interval that winds round could put all its probes on its chord, so steps on arcs and spirals are capped.
static void add_smooth_interval(Stations *stations, double from, double to) {
  const Map *map = stations->map;
  section_pieces_at(map, stations->section, from, &stations->pieces);
  uint32_t a = add_row(stations, from, false), b = add_row(stations, to, false);
  if (failed(stations->error)) return;
  const Row *rows = stations->rows.items;
  if (!stations->ordered.count ||
      !rows_coincide(stations, &rows[stations->ordered.items[stations->ordered.count - 1]], &rows[a])) {
    PUSH(stations->error, stations->ordered, a);
  }
  const Curve *curve = stations->pieces.road.curve;
  double turn = curve_max_curvature(curve) * lesser(to - from, curve->length);
  march(stations, a, b, turn > MAX_STEP_TURN ? (to - from) * MAX_STEP_TURN / turn : INFINITY);
}

// ---- Merging: drops the stations that the tolerance does not need, such as most breaks.

static bool can_span(const Stations *stations, uint32_t first, uint32_t last) {
  const Row *rows = stations->rows.items, *a = &rows[stations->ordered.items[first]],
            *b = &rows[stations->ordered.items[last]];
  double allowed = stations->rules.tolerance * PROBE_SHARE, twist = cell_error(stations, a, b);
  if (last - first > MAX_MERGED_ROWS || b->s - a->s > stations->rules.max_length || twist > allowed) return false;
  for (uint32_t i = first + 1; i <= last && stations->rules.min_turn_cosine > -1; i++) {
    if (turns_too_far(stations, a, &rows[stations->ordered.items[i]])) return false;
  }
  Vec3 gauge = height_gauge(a, b);
  Vec3Pair gauges = point_pair(&gauge, &gauge);
  for (uint32_t column = 0; column < stations->columns.count; column += 2 * stations->column_step) {
    Chords chords = chords_from(stations, a, b, column);
    // From the middle on and round to it, since that is where a span fails.
    for (uint32_t left = last - first - 1, i = (first + last) / 2; left; left--, i = i + 1 < last ? i + 1 : first + 1) {
      Vec3Pair sag = sag_of(stations, &rows[stations->ordered.items[i]], &chords);
      PairMask sags = (PairMask)(pair_dot(sag, sag) > allowed * allowed),
               sinks = (PairMask)(pair_size(pair_dot(sag, gauges)) + twist > allowed);
      if (holds_for_either(sags | sinks)) return false;
    }
  }
  return true;
}

static void merge(Stations *stations) {
  uint32_t anchor = 0, reached = 0;
  PUSH(stations->error, stations->kept, stations->ordered.items[0]);
  for (uint32_t i = 1; i < stations->ordered.count; i++) {
    if (stations->rows.items[stations->ordered.items[i]].is_probe) continue;
    if (reached > anchor && !can_span(stations, anchor, i)) {
      PUSH(stations->error, stations->kept, stations->ordered.items[reached]);
      anchor = reached;
    }
    reached = i;
  }
  PUSH(stations->error, stations->kept, stations->ordered.items[reached]);
}

bool stations_build(Stations *stations, const Section *section, double from, double to, StationRules rules) {
  stations->section = section;
  stations->rules = rules;
  stations->rows.count = stations->points.count = stations->ordered.count = stations->kept.count = 0;
  stations->worst_sag = stations->worst_drop = 0;
  collect_breaks(stations, from, to);
  choose_columns(stations);
  for (uint32_t i = 1; i < stations->breaks.count && !failed(stations->error); i++) {
    double start = stations->breaks.items[i - 1], end = stations->breaks.items[i];
    if (end - start > SAME_BREAK) add_smooth_interval(stations, start, end - JUST_BEFORE);
  }
  if (!failed(stations->error) && stations->ordered.count) merge(stations);
  return !failed(stations->error) && stations->kept.count >= 2;
}

StationSpot station_spot(const Stations *stations, double s, uint32_t not_before) {
  uint32_t low = not_before, high = stations->kept.count - 1;
  if (low + 2 < high && station_row(stations, low + 2)->s > s) high = low + 2;
  while (high - low > 1) {
    uint32_t middle = (low + high) / 2;
    if (station_row(stations, middle)->s <= s) low = middle;
    else high = middle;
  }
  double start = station_row(stations, low)->s;
  return (StationSpot){low, clamp((s - start) / (station_row(stations, high)->s - start), 0, 1)};
}

Vec3 spot_point(const Stations *stations, StationSpot spot, uint32_t column) {
  return between(station_point(stations, spot.index, column), station_point(stations, spot.index + 1, column),
                 spot.share);
}

Vec3 spot_lateral(const Stations *stations, StationSpot spot) {
  return between(station_row(stations, spot.index)->lateral, station_row(stations, spot.index + 1)->lateral,
                 spot.share);
}
