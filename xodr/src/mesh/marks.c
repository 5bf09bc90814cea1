// Road marks, as ribbons on the lanes' own stations. Dashes are cut by the shader, so a broken line costs no more than
// a solid one.
#include "mesh/level_ground.h"
#include "mesh/paint.h"
#include "mesh/parts.h"

// The standard gives no defaults for these.
#define STANDARD_WIDTH 0.12
#define BOLD_WIDTH 0.25
#define DASH 3.0
#define DASH_PERIOD 9.0
#define DOT_PERIOD 1.0
#define CURB_WIDTH 0.15
#define CURB_HEIGHT 0.12
#define MAX_OFFSET 100.0

// One mark within the stretch being meshed.
typedef struct {
  const RoadMark *mark;
  uint32_t column;
  double from, to;
  double outwards; // the sign of t from inside to outside; for the centre line, from left to right
} MarkRun;

// The next s after this one at which a line must have a point.
static double next_cut(const Mesher *mesher, const MarkRun *run, StationSpot spot, double s, double to) {
  const Map *map = mesher->map;
  const Stations *stations = &mesher->stations;
  double next = station_row(stations, spot.index + 1)->s;
  if (next <= s) return to;
  Range sways = run->mark->sways;
  uint32_t sway = FIND_RECORD(map->sways, sways, s), following = sway == NONE ? sways.first : sway + 1;
  if (following < range_end(sways)) {
    double start = map->sways.items[following].s;
    next = lesser(next, s < start - 2 * JUST_BEFORE ? start - JUST_BEFORE : start);
  }
  if (sway != NONE) {
    const Cubic *piece = &map->sways.items[sway];
    double bend = greater(fabs(cubic_bend(piece, s)), fabs(cubic_bend(piece, lesser(next, to))));
    if (bend > 0) next = lesser(next, s + greater(sqrt(8 * mesher->tolerance / bend), 0.05));
  }
  return lesser(next, to);
}

static Vec3 run_point(const Mesher *mesher, const MarkRun *run, StationSpot spot, double s, double t_offset,
                      Vec3 *left) {
  *left = spot_lateral(&mesher->stations, spot);
  double offset = clamp(t_offset + profile_value(&mesher->map->sways, run->mark->sways, s), -MAX_OFFSET, MAX_OFFSET);
  return moved(spot_point(&mesher->stations, spot, run->column), *left, offset);
}

// The pattern starts at `start`, and the line ends at `end` at the latest.
static void draw_line(Mesher *mesher, const MarkRun *run, Stroke stroke, double start, double end, double t_offset) {
  const Stations *stations = &mesher->stations;
  double s = greater(run->from, start), to = lesser(run->to, end);
  if (to - s < 1e-4) return;
  // Whole periods are left out, to keep the distances small enough for floats.
  double zero = stroke.period > 0 ? start + floor((s - start) / stroke.period) * stroke.period : s;
  StationSpot spot = {0};
  // In a junction another road may lie on top. From afar, the lift of paint makes up for that.
  const Road *road = section_road(mesher->map, stations->section);
  bool may_be_covered = road->junction != NONE && mesher->pixel == 0 && !is_on_level_ground(mesher);
  LinePoint ends[2];
  while (!failed(&mesher->error)) {
    spot = station_spot(stations, s, spot.index);
    Vec3 left, point = run_point(mesher, run, spot, s, t_offset, &left);
    ends[1] = (LinePoint){point, left, s - zero};
    if (may_be_covered) paint_to(&(Canvas){mesher, road, s, true}, &stroke, ends);
    else stroke_to(mesher, &stroke, point, left, s - zero);
    if (s >= to) break;
    // Without sway, the points up to the last are the stations' own.
    for (; !may_be_covered && !run->mark->sways.count && spot.index + 2 < stations->kept.count; spot.index++) {
      const Row *row = station_row(stations, spot.index + 1);
      if (row->s >= to) break;
      point = moved(row_points(stations, row)[run->column], row->lateral, clamp(t_offset, -MAX_OFFSET, MAX_OFFSET));
      s = row->s;
      stroke_to(mesher, &stroke, point, row->lateral, s - zero);
    }
    s = next_cut(mesher, run, spot, s, to);
  }
}

// Two vertices for each of a kerb's three faces, joined to those that came before unless it starts here.
static void extend_curb(Mesher *mesher, const Vec3 corners[4], Vec3 left, bool is_start) {
  Mesh *mesh = mesh_reserve(mesher, MESH_GROUND, 6, is_start ? 0 : 6);
  const Vec3 normals[] = {left, {0, 0, 1}, scaled(left, -1)};
  for (int face = 0; mesh && face < 3; face++) {
    PackedNormal normal = pack_normal(normals[face], XODR_MATERIAL_KERB_FACE);
    uint32_t far = mesh_vertex(mesher, mesh, corners[face], normal, 0), near = far - 6;
    mesh_vertex(mesher, mesh, corners[face + 1], normal, 0);
    if (is_start) continue;
    mesh_triangle(mesh, near, near + 1, far + 1);
    mesh_triangle(mesh, near, far + 1, far);
  }
}

static void draw_curb(Mesher *mesher, const MarkRun *run) {
  double half = (run->mark->width > 0.05 ? lesser(run->mark->width, 0.5) : CURB_WIDTH) / 2, s = run->from;
  Finish finish = {XODR_MATERIAL_KERB_FACE, 0};
  Vec3 corners[4];
  StationSpot spot = {0};
  while (!failed(&mesher->error)) {
    spot = station_spot(&mesher->stations, s, spot.index);
    Vec3 left, middle = run_point(mesher, run, spot, s, 0, &left);
    corners[0] = moved(middle, left, half);
    corners[3] = moved(middle, left, -half);
    corners[1] = raised(corners[0], CURB_HEIGHT);
    corners[2] = raised(corners[3], CURB_HEIGHT);
    if (s == run->from) add_quad(mesher, MESH_GROUND, corners, finish);
    extend_curb(mesher, corners, left, s == run->from);
    if (s >= run->to) add_quad(mesher, MESH_GROUND, corners, finish);
    if (s >= run->to) break;
    s = next_cut(mesher, run, spot, s, run->to);
  }
}

static double mark_width(const RoadMark *mark) {
  if (mark->width > 0) return mark->width;
  return mark->is_bold ? BOLD_WIDTH : STANDARD_WIDTH;
}

static Material mark_material(const RoadMark *mark, uint8_t color) {
  if (mark->type == MARK_GRASS) return XODR_MATERIAL_GRASS;
  return mark->type == MARK_EDGE ? XODR_MATERIAL_EDGE : XODR_MATERIAL_WHITE + color;
}

static void draw_listed_line(Mesher *mesher, const MarkRun *run, const MarkLine *line) {
  const RoadMark *mark = run->mark;
  Stroke stroke = {.finish = {mark_material(mark, line->color), 0},
                   .width = line->width > 0 ? line->width : mark_width(mark)};
  if (!line->is_explicit && mark->type == MARK_NONE) return;
  if (!line->is_explicit && line->space > 1e-3) {
    stroke.dash = mark->type == MARK_BOTTS_DOTS ? -stroke.width : line->length;
    stroke.period = line->length + line->space;
  }
  draw_line(mesher, run, stroke, line->s, line->is_explicit ? line->s + line->length : INFINITY, line->t_offset);
}

static void draw_by_keyword(Mesher *mesher, const MarkRun *run) {
  const RoadMark *mark = run->mark;
  MarkType type = mark->type;
  Stroke solid = {.finish = {mark_material(mark, mark->color), 0}, .width = mark_width(mark)}, broken = solid;
  broken.dash = type == MARK_BOTTS_DOTS ? -solid.width : DASH;
  broken.period = type == MARK_BOTTS_DOTS ? DOT_PERIOD : DASH_PERIOD;
  if (type < MARK_SOLID_SOLID || type > MARK_BROKEN_BROKEN) {
    draw_line(mesher, run, type == MARK_BROKEN || type == MARK_BOTTS_DOTS ? broken : solid, mark->s, INFINITY, 0);
    return;
  }
  double offset = run->outwards * solid.width;
  draw_line(mesher, run, type == MARK_SOLID_SOLID || type == MARK_SOLID_BROKEN ? solid : broken, mark->s, INFINITY,
            -offset);
  draw_line(mesher, run, type == MARK_SOLID_SOLID || type == MARK_BROKEN_SOLID ? solid : broken, mark->s, INFINITY,
            offset);
}

static void draw_border(Mesher *mesher, Range marks, uint32_t border, MarkRun run) {
  const Map *map = mesher->map;
  const Stations *stations = &mesher->stations;
  Range lanes = stations->section->lanes;
  bool has_real_kerb = (border && map->lanes.items[lanes.first + border - 1].heights.count) ||
                       (border < lanes.count && map->lanes.items[lanes.first + border].heights.count);
  double from = station_row(stations, 0)->s, to = station_row(stations, stations->kept.count - 1)->s;
  uint32_t first = FIND_RECORD(map->marks, marks, from);
  for (uint32_t i = first == NONE ? marks.first : first; i < range_end(marks) && map->marks.items[i].s < to; i++) {
    const RoadMark *mark = run.mark = &map->marks.items[i];
    run.from = greater(mark->s, from);
    run.to = i + 1 < range_end(marks) ? lesser(mark[1].s, to) : to;
    if (run.to - run.from < 1e-4) continue;
    if (mark->type == MARK_CURB) {
      if (!has_real_kerb) draw_curb(mesher, &run);
    } else if (mark->mark_lines.count) {
      FOR_RANGE(j, mark->mark_lines) draw_listed_line(mesher, &run, &map->mark_lines.items[j]);
    } else if (mark->type != MARK_NONE) {
      draw_by_keyword(mesher, &run);
    }
  }
}

void mesh_marks(Mesher *mesher) {
  const Stations *stations = &mesher->stations;
  const Section *section = stations->section;
  draw_border(mesher, section->marks, section->centre, (MarkRun){.column = stations->centre_column, .outwards = -1});
  for (uint32_t slot = 0; slot < section->lanes.count; slot++) {
    Range marks = mesher->map->lanes.items[section->lanes.first + slot].marks;
    if (slot < section->centre)
      draw_border(mesher, marks, slot, (MarkRun){.column = right_column(stations, slot), .outwards = -1});
    else draw_border(mesher, marks, slot + 1, (MarkRun){.column = left_column(stations, slot), .outwards = 1});
  }
}
