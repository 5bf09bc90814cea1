#include "compare/lanes.h"

#include <stdio.h>
#include <string.h>

static const double KMH_PER_MPS = 3.6;

// What can differ about a lane. Those up to SPEED are facts, and the others are measured.
enum {
  TYPE,
  DIRECTION,
  ROAD_TYPE,
  MARK,
  MARK_COLOR,
  MARK_WIDTH,
  LANE_CHANGE,
  CENTRE_MARK,
  CENTRE_COLOR,
  CENTRE_CHANGE,
  SURFACE,
  FRICTION,
  ACCESS,
  WORKS,
  SPEED,
  FACTS,
  ADDED = FACTS,
  REMOVED,
  WIDTH,
  MOVED,
  ASPECTS
};

typedef struct {
  Fact facts[FACTS];
  char access[SUBJECT_BYTES];
} LaneFacts;

// A difference that goes on from stretch to stretch, and is reported once.
typedef struct {
  bool is_open;
  Site site; // Its `distance` is the largest so far.
  LaneFacts values[2];
} Run;

typedef struct {
  Comparison *comparison;
  const uint32_t *roads;
  int32_t id;
  bool has_moved;
  Run runs[ASPECTS];
} Walk;

static void describe(const Map *map, uint32_t key, double s, LaneFacts *out) {
  static const char *const DIRECTIONS[] = {"against s", "both ways", "along s"};
  static const char *const CHANGES[] = {"both", "increase", "decrease", "none"};
  const Lane *lane = map_lane(map, key);
  xodr_lane_properties own = {0};
  xodr_get_lane_properties(map, key, s, NULL, &own);
  // A lane owns its outer mark. That of the centre goes with the first lane to its right, or else to its left.
  const Section *section = lane_section(map, lane);
  bool has_centre = lane->id == (section->centre ? -1 : 1);
  xodr_road_mark marks[] = {lane->id > 0 ? own.left_mark : own.right_mark,
                            lane->id > 0 ? own.right_mark : own.left_mark};
  for (int i = 0; i < 2; i++) {
    if (!marks[i].type || strcmp(marks[i].type, "none") == 0 || (i && !has_centre))
      marks[i] = (xodr_road_mark){"", "", .width = NAN,
                                  .lane_change = i && !has_centre ? XODR_LANE_CHANGE_BOTH : marks[i].lane_change};
  }
  *out = (LaneFacts){{[TYPE] = {"the type", map_text(map, lane->type)},
                      [DIRECTION] = {"the direction", DIRECTIONS[lane->direction + 1]},
                      [ROAD_TYPE] = {"the road type", has_centre && own.road_type ? own.road_type : ""},
                      [MARK] = {"the outer mark", marks[0].type},
                      [MARK_COLOR] = {"the outer mark's colour", marks[0].color},
                      [MARK_WIDTH] = {"the outer mark's width", NULL, marks[0].width, "m"},
                      [LANE_CHANGE] = {"the outer mark's laneChange", CHANGES[marks[0].lane_change]},
                      [CENTRE_MARK] = {"the centre mark", marks[1].type},
                      [CENTRE_COLOR] = {"the centre mark's colour", marks[1].color},
                      [CENTRE_CHANGE] = {"the centre mark's laneChange", CHANGES[marks[1].lane_change]},
                      [SURFACE] = {"the surface", own.surface ? own.surface : ""},
                      [FRICTION] = {"the friction", NULL, own.friction},
                      [ACCESS] = {"the access", out->access},
                      [WORKS] = {"roadWorks", own.has_road_works ? "true" : "false"},
                      [SPEED] = {"the speed limit", NULL, KMH_PER_MPS * own.speed_limit, "km/h"}}};
  // The rules are listed in the order of the alphabet, by taking the least of those that are left each time.
  const char *last = "";
  for (size_t used = 0; used < sizeof out->access - 1;) {
    xodr_access_rule rule, next = {0};
    for (uint32_t i = 0; xodr_get_access_rule(map, key, s, i, &rule); i++) {
      if (strcmp(rule.restriction, last) > 0 && (!next.restriction || strcmp(rule.restriction, next.restriction) < 0))
        next = rule;
    }
    if (!next.restriction) break;
    last = next.restriction;
    used += (size_t)snprintf(out->access + used, sizeof out->access - used, "%s%s %s", used ? ", " : "",
                             next.allows ? "allow" : "deny", last);
  }
}

static void report_run(Walk *walk, int aspect) {
  Comparison *comparison = walk->comparison;
  Run *run = &walk->runs[aspect];
  if (!run->is_open) return;
  run->is_open = false;
  Site site = run->site;
  char subject[SUBJECT_BYTES];
  (void)snprintf(subject, sizeof subject, "Lane %d of road %.100s", walk->id,
                 xodr_road_id(comparison->maps[NEW], walk->roads[NEW]));
  if (aspect == ADDED)
    add_change(comparison, XODR_CHANGE_LANE_ADDED, site, "%s was added, between s = %.2f and %.2f.", subject,
               site.s_start, site.s_end);
  else if (aspect == REMOVED)
    add_change(comparison, XODR_CHANGE_LANE_REMOVED, site, "%s was removed, between s = %.2f and %.2f.", subject,
               site.s_start, site.s_end);
  else if (aspect == WIDTH)
    add_change(comparison, XODR_CHANGE_LANE_CHANGED, site,
               "%s: the width changed by up to %.3f m, between s = %.2f and %.2f.", subject, site.distance,
               site.s_start, site.s_end);
  else if (aspect == MOVED)
    add_change(comparison, XODR_CHANGE_LANE_MOVED, site, "%s moved by up to %.3f m, between s = %.2f and %.2f.",
               subject, site.distance, site.s_start, site.s_end);
  else
    add_fact_change(comparison, aspect == SPEED ? XODR_CHANGE_SPEED_LIMIT : XODR_CHANGE_LANE_CHANGED, site, subject,
                    &run->values[OLD].facts[aspect], &run->values[NEW].facts[aspect]);
}

// Notes that the aspect differs on a stretch.
static void extend_run(Walk *walk, int aspect, Site site) {
  Run *run = &walk->runs[aspect];
  if (!run->is_open || site.distance > run->site.distance) {
    site.s_start = run->is_open ? run->site.s_start : site.s_start;
    run->site = site;
  }
  run->site.s_end = site.s_end;
  run->is_open = true;
}

// Tells whether a fact only follows from another that has changed: a new mark has a new colour, say.
static bool is_implied(const Comparison *comparison, const LaneFacts values[2], int aspect) {
  int cause = aspect == MARK_COLOR || aspect == MARK_WIDTH ? MARK : aspect == CENTRE_COLOR ? CENTRE_MARK : aspect;
  const Fact *before = &values[OLD].facts[cause], *after = &values[NEW].facts[cause];
  return cause != aspect && !are_same_facts(comparison, before, after) && (!*before->text || !*after->text);
}

static void compare_properties(Walk *walk, const uint32_t keys[2], Site site) {
  Comparison *comparison = walk->comparison;
  LaneFacts values[2];
  for (int side = OLD; side <= NEW; side++)
    describe(comparison->maps[side], keys[side], (site.s_start + site.s_end) / 2, &values[side]);
  for (int aspect = 0; aspect < FACTS; aspect++) {
    Run *run = &walk->runs[aspect];
    bool differs = !are_same_facts(comparison, &values[OLD].facts[aspect], &values[NEW].facts[aspect]) &&
                   !is_implied(comparison, values, aspect);
    for (int side = OLD; side <= NEW; side++) {
      if (run->is_open && !are_same_facts(comparison, &run->values[side].facts[aspect], &values[side].facts[aspect]))
        report_run(walk, aspect);
    }
    if (!differs) {
      report_run(walk, aspect);
      continue;
    }
    for (int side = OLD; side <= NEW; side++) {
      run->values[side] = values[side];
      run->values[side].facts[ACCESS].text = run->values[side].access;
    }
    extend_run(walk, aspect, site);
  }
}

// A lane that is wider pushes those outside it aside. That is reported once, as its width.
static void compare_shapes(Walk *walk, const uint32_t keys[2], Site site) {
  Site widest = site, furthest = site;
  widest.distance = furthest.distance = 0;
  for (int i = 0; i < STRETCH_SAMPLES; i++) {
    xodr_surface_point points[2] = {0}, inner[2] = {0};
    double s = sample_at(site.s_start, site.s_end, i);
    for (int side = OLD; side <= NEW; side++) {
      const Map *map = walk->comparison->maps[side];
      xodr_lane_point(map, keys[side], s, 0, &points[side]);
      xodr_lane_point(map, keys[side], s, (walk->id > 0 ? -0.5 : 0.5) * points[side].width, &inner[side]);
    }
    double wider = fabs(points[NEW].width - points[OLD].width);
    bool is_pushed = abs(walk->id) > 1 && fabs(inner[NEW].t - inner[OLD].t) > walk->comparison->tolerance;
    double moved = is_pushed || walk->has_moved ? 0 : xodr_distance(inner[OLD].position, inner[NEW].position);
    if (!walk->has_moved && !is_pushed && wider <= walk->comparison->tolerance)
      moved = greater(moved, xodr_distance(points[OLD].position, points[NEW].position));
    Site *const sites[] = {&widest, &furthest};
    const double amounts[] = {wider, moved};
    for (int j = 0; j < 2; j++) {
      if (amounts[j] <= sites[j]->distance) continue;
      sites[j]->distance = amounts[j];
      sites[j]->position = points[NEW].position;
    }
  }
  if (widest.distance > walk->comparison->tolerance) extend_run(walk, WIDTH, widest);
  else report_run(walk, WIDTH);
  if (furthest.distance > walk->comparison->tolerance) extend_run(walk, MOVED, furthest);
  else report_run(walk, MOVED);
}

static void compare_stretch(Walk *walk, double from, double to) {
  Site site = {{walk->roads[OLD], walk->roads[NEW]}, walk->id, from, to, NAN};
  uint32_t keys[2];
  for (int side = OLD; side <= NEW; side++) {
    const Map *map = walk->comparison->maps[side];
    keys[side] =
        section_lane_key(map, road_section_at(map, &map->roads.items[walk->roads[side]], (from + to) / 2), walk->id);
    xodr_surface_point point;
    if (keys[side] && xodr_lane_point(map, keys[side], (from + to) / 2, 0, &point)) site.position = point.position;
  }
  int presence = !keys[OLD] == !keys[NEW] ? ASPECTS : keys[NEW] ? ADDED : REMOVED;
  for (int aspect = 0; aspect < ASPECTS; aspect++) {
    bool is_compared = keys[OLD] && keys[NEW] && aspect != ADDED && aspect != REMOVED;
    if (aspect == presence) extend_run(walk, aspect, site);
    else if (!is_compared) report_run(walk, aspect);
  }
  if (!keys[OLD] || !keys[NEW]) return;
  compare_properties(walk, keys, site);
  compare_shapes(walk, keys, site);
}

static int compare_ids(const void *a, const void *b) {
  return (*(const int32_t *)a < *(const int32_t *)b) - (*(const int32_t *)a > *(const int32_t *)b);
}

void compare_lanes(Comparison *comparison, const uint32_t roads[2], const Cuts *cuts, bool has_moved) {
  ARRAY(int32_t) ids = {0};
  for (int side = OLD; side <= NEW; side++) {
    const Map *map = comparison->maps[side];
    FOR_RANGE(section, map->roads.items[roads[side]].sections) {
      FOR_RANGE(lane, map->sections.items[section].lanes) PUSH(&comparison->error, ids, map->lanes.items[lane].id);
    }
  }
  if (ids.count) qsort(ids.items, ids.count, sizeof *ids.items, compare_ids);
  Walk *walk = calloc(1, sizeof *walk); // It is too large for the stack.
  if (!walk) fail_out_of_memory(&comparison->error);
  for (uint32_t i = 0; walk && i < ids.count && !failed(&comparison->error); i++) {
    if (i && ids.items[i] == ids.items[i - 1]) continue;
    walk->comparison = comparison;
    walk->roads = roads;
    walk->id = ids.items[i];
    walk->has_moved = has_moved;
    for (uint32_t cut = 1; cut < cuts->count; cut++) compare_stretch(walk, cuts->items[cut - 1], cuts->items[cut]);
    for (int aspect = 0; aspect < ASPECTS; aspect++) report_run(walk, aspect);
  }
  free(walk);
  free(ids.items);
}
