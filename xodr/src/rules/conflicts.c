// Finds which lanes of a junction get in each other's way.
#include "route/permissions.h"
#include "rules/right_of_way.h"

#define SAMPLE_STEP 0.5
#define MIN_OVERLAP 0.5 // metres; lanes that overlap by less leave room for two vehicles
#define OTHER_LEVEL 2.5
#define OVERLAP_ZONE 100.0 // the standard's default, for the roads of a direct junction
// Samples are compared in runs of this many, and most pairs of runs are ruled out by their boxes.
enum { RUN_SAMPLES = 8, MAX_SAMPLES = 600, MAX_CHAIN = 32 };

typedef struct {
  Vec3 centre;
  double s, half_width;
} Sample;

typedef struct {
  Range samples;
  Box box;
} Run;

// The part of a lane that belongs to the junction.
typedef struct {
  Way way;
  uint32_t movement;
  Range runs;
  Box box;
} Track;

// A conflict, with what is needed to merge it with others.
typedef struct {
  double order; // It is the same for all conflicts of two movements.
  xodr_conflict conflict;
  uint32_t movements[2];
  double gap; // The square of the least distance between the centre lines.
} Meeting;

typedef struct {
  const Map *map;
  xodr_error *error;
  uint32_t junction;
  ARRAY(Movement) movements;
  ARRAY(Track) tracks;
  ARRAY(Run) runs;
  ARRAY(Sample) samples;
  ARRAY(Meeting) meetings;
} Survey;

// Follows the first passage until it leaves the junction. `last` becomes the last way that it followed on its own road.
static Way way_outside(const Survey *survey, Way way, bool is_backwards, Way *last) {
  const Map *map = survey->map;
  *last = way;
  for (int i = 0; i < MAX_CHAIN; i++) {
    Range passages = is_backwards ? way_lane(map, way)->arrivals : way_lane(map, way)->departures;
    const Passage *passage = NULL;
    FOR_RANGE(j, passages) {
      if (!passage && (is_backwards ? map->passages.items[j].to : map->passages.items[j].from) == way)
        passage = &map->passages.items[j];
    }
    if (!passage) return NONE;
    way = is_backwards ? passage->from : passage->to;
    if (way_road(map, way)->junction != survey->junction) break;
    if (way_road(map, way) == way_road(map, *last)) *last = way;
  }
  return way;
}

// `joint` is NULL for a road of the junction's own.
static uint32_t find_movement(Survey *survey, Way way, const Joint *joint) {
  const Map *map = survey->map;
  // A road that runs through the junction is its own way in and out.
  Movement movement = {way, way, way, .is_through = joint && joint->kind != JOINT_DIRECT};
  Way last = way;
  if (!movement.is_through) {
    movement.entry = way_outside(survey, way, true, &movement.first);
    movement.exit = way_outside(survey, way, false, &last);
  }
  FOR_RANGE(i, SINCE(survey->movements, 0)) {
    if (survey->movements.items[i].first == movement.first && survey->movements.items[i].exit == movement.exit)
      return i;
  }
  movement.entry_s = !joint ? way_entry(map, movement.first) : way % 2 ? joint->to : joint->from;
  movement.start = way_point(map, movement.first, movement.entry_s);
  movement.heading = way_heading(map, movement.first, movement.entry_s);
  if (!joint) {
    // The middle tells which way round a turn of about 180 degrees goes.
    double middle = way_heading(map, last, (movement.entry_s + way_exit(map, last)) / 2);
    movement.turn =
        wrap_angle(middle - movement.heading) + wrap_angle(way_heading(map, last, way_exit(map, last)) - middle);
  } else if (joint->kind == JOINT_DIRECT) {
    // The roads meet at the junction itself, so only a place further back shows which side each comes from.
    movement.start = way_point(map, way, movement.entry_s - way_sign(way) * OVERLAP_ZONE);
  }
  read_signs(map, &movement);
  PUSH(survey->error, survey->movements, movement);
  return survey->movements.count - 1;
}

static void add_track(Survey *survey, Way way, Stretch stretch, const Joint *joint) {
  for (uint32_t i = 0; joint && i < survey->tracks.count; i++) {
    if (survey->tracks.items[i].way == way) return;
  }
  Track track = {way, find_movement(survey, way, joint), {survey->runs.count, 0}, empty_box()};
  Run run = {{survey->samples.count, 0}, empty_box()};
  uint32_t steps = (uint32_t)clamp(ceil((stretch.to - stretch.from) / SAMPLE_STEP), 1, MAX_SAMPLES);
  for (uint32_t i = 0; i <= steps; i++) {
    CrossSection cross;
    double s = mix(stretch.from, stretch.to, (double)i / steps);
    cross_section_at(survey->map, way_section(survey->map, way), s, &cross);
    uint32_t slot = way / 2 - cross.section->lanes.first;
    Sample sample = {lane_surface(survey->map, &cross, slot, lane_middle(&cross, slot)), s,
                     lane_width(&cross, slot) / 2};
    Vec3 reach = {sample.half_width, sample.half_width, OTHER_LEVEL};
    box_include(&run.box, subtract(sample.centre, reach));
    box_include(&run.box, add(sample.centre, reach));
    PUSH(survey->error, survey->samples, sample);
    if (++run.samples.count < RUN_SAMPLES && i < steps) continue;
    box_join(&track.box, &run.box);
    PUSH(survey->error, survey->runs, run);
    run = (Run){{survey->samples.count, 0}, empty_box()};
  }
  track.runs = SINCE(survey->runs, track.runs.first);
  PUSH(survey->error, survey->tracks, track);
}

// `takes_all` adds rails, pavements and cycle lanes to the lanes for traffic.
static void add_tracks(Survey *survey, const Section *section, Stretch within, const Joint *joint, bool takes_all) {
  Stretch stretch = {greater(section->s, within.from), lesser(section->end, within.to)};
  for (uint32_t i = section->lanes.first; i < range_end(section->lanes) && stretch.to - stretch.from > S_TOLERANCE;
       i++) {
    LaneUse use = survey->map->lanes.items[i].use;
    if (!failed(survey->error) &&
        (use_carries_traffic(use) || (takes_all && (use == USE_RAIL || use == USE_WALKING || use == USE_BIKING))))
      add_track(survey, usual_way(survey->map, i + 1), stretch, joint);
  }
}

static void add_joint_tracks(void *context, const Joint *joint) {
  Survey *survey = context;
  bool is_crossing = joint->kind == JOINT_CROSSING;
  double zone = is_crossing ? 0 : OVERLAP_ZONE;
  const Section *last = road_section_at(survey->map, joint->road, joint->to);
  for (const Section *section = road_section_at(survey->map, joint->road, joint->from); section <= last; section++)
    add_tracks(survey, section, (Stretch){joint->from - zone, joint->to + zone}, joint, is_crossing);
}

static bool is_cross_path(const Map *map, const Junction *junction, const Road *road) {
  FOR_RANGE(i, junction->cross_paths) {
    if (map->cross_paths.items[i].road == road->id) return true;
  }
  return false;
}

// Whether one leads into the other at its end, directly or through short sections of one road.
static bool are_in_line(const Survey *survey, const Track *a, const Track *b) {
  const Map *map = survey->map;
  FOR_DEPARTURES(passage, map, a->way) {
    if (passage->to == b->way && passage->from_s == way_exit(map, a->way) && passage->to_s == way_entry(map, b->way))
      return true;
  }
  const Movement *first = &survey->movements.items[a->movement], *second = &survey->movements.items[b->movement];
  return way_road(map, a->way) == way_road(map, b->way) &&
         (way_section(map, a->way) == way_section(map, b->way) || (first->is_through && second->is_through) ||
          (first->entry == second->entry && first->exit == second->exit));
}

static Stretch widened(Stretch stretch, double s) { return (Stretch){lesser(s, stretch.from), greater(s, stretch.to)}; }

static void compare_runs(const Sample *samples, const Run *a, const Run *b, Meeting *meeting) {
  FOR_RANGE(i, a->samples) {
    FOR_RANGE(j, b->samples) {
      Vec3 away = subtract(samples[j].centre, samples[i].centre);
      double square = away.x * away.x + away.y * away.y,
             reach = samples[i].half_width + samples[j].half_width - MIN_OVERLAP;
      if (square > reach * reach || reach < 0 || fabs(away.z) > OTHER_LEVEL) continue;
      meeting->conflict.stretches[0] = widened(meeting->conflict.stretches[0], samples[i].s);
      meeting->conflict.stretches[1] = widened(meeting->conflict.stretches[1], samples[j].s);
      if (square < meeting->gap) meeting->conflict.position = moved(samples[i].centre, away, 0.5);
      meeting->gap = lesser(square, meeting->gap);
    }
  }
}

static bool is_on_foot_or_bike(const Map *map, const Track *track) {
  LaneUse use = way_lane(map, track->way)->use;
  return use == USE_WALKING || use == USE_BIKING;
}

static void compare(Survey *survey, const Track *a, const Track *b) {
  const Map *map = survey->map;
  if (!boxes_overlap(&a->box, &b->box) || are_in_line(survey, a, b) || are_in_line(survey, b, a) ||
      (is_on_foot_or_bike(map, a) && is_on_foot_or_bike(map, b)))
    return;
  Meeting meeting = {
      lesser(a->movement, b->movement) * survey->movements.count + greater(a->movement, b->movement),
      {XODR_CONFLICT_CROSS, {way_key(a->way), way_key(b->way)}, {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}}},
      {a->movement, b->movement},
      INFINITY};
  const Run *runs = survey->runs.items;
  FOR_RANGE(i, a->runs) {
    if (!boxes_overlap(&runs[i].box, &b->box)) continue;
    FOR_RANGE(j, b->runs) {
      if (boxes_overlap(&runs[i].box, &runs[j].box)) compare_runs(survey->samples.items, &runs[i], &runs[j], &meeting);
    }
  }
  const Movement *first = &survey->movements.items[a->movement], *second = &survey->movements.items[b->movement];
  if (first->exit != NONE && first->exit == second->exit) meeting.conflict.kind = XODR_CONFLICT_MERGE;
  else if (first->entry != NONE && first->entry == second->entry) meeting.conflict.kind = XODR_CONFLICT_SPLIT;
  if (isfinite(meeting.gap)) PUSH(survey->error, survey->meetings, meeting);
}

// Returns the s at which one side of a conflict begins, for its traffic.
static double conflict_start(const Survey *survey, const Meeting *meeting, int side) {
  Stretch stretch = meeting->conflict.stretches[side];
  return survey->movements.items[meeting->movements[side]].first % 2 ? stretch.to : stretch.from;
}

static void merge_into(const Survey *survey, Meeting *whole, const Meeting *part) {
  for (int side = 0; side < 2; side++) {
    int other = part->movements[side] == whole->movements[side] ? side : 1 - side;
    double start = conflict_start(survey, whole, side);
    Stretch added = part->conflict.stretches[other];
    whole->conflict.stretches[side] = widened(widened(whole->conflict.stretches[side], added.from), added.to);
    if (conflict_start(survey, whole, side) != start) whole->conflict.keys[side] = part->conflict.keys[other];
  }
  if (part->gap < whole->gap) whole->conflict.position = part->conflict.position;
  whole->gap = lesser(part->gap, whole->gap);
}

// Returns the movement that gives way, or NONE.
static uint32_t yielding_movement(const Survey *survey, const Meeting *whole) {
  if (whole->conflict.kind == XODR_CONFLICT_SPLIT) return NONE;
  const Movement *pair[2] = {&survey->movements.items[whole->movements[0]],
                             &survey->movements.items[whole->movements[1]]};
  double driven[2];
  for (int side = 0; side < 2; side++) driven[side] = fabs(conflict_start(survey, whole, side) - pair[side]->entry_s);
  int side = who_yields(survey->map, &survey->map->junctions.items[survey->junction], pair, driven);
  return side < 0 ? NONE : whole->movements[side];
}

static void add_conflict(const Survey *survey, Meeting meeting, uint32_t yielding, xodr_conflicts *out) {
  if (yielding != NONE) meeting.conflict.yields = meeting.conflict.keys[meeting.movements[1] == yielding];
  PUSH(survey->error, *out, meeting.conflict);
}

// Right of way is decided once for each pair of movements, so that all their lanes agree.
static void list_conflicts(Survey *survey, bool by_movement, xodr_conflicts *out) {
  Meeting *meetings = survey->meetings.items;
  SORT_RECORDS(survey->error, survey->meetings, SINCE(survey->meetings, 0));
  for (uint32_t first = 0, end = 0; first < survey->meetings.count; first = end) {
    Meeting whole = meetings[first];
    for (end = first + 1; end < survey->meetings.count && meetings[end].order == whole.order; end++)
      merge_into(survey, &whole, &meetings[end]);
    uint32_t yielding = yielding_movement(survey, &whole);
    if (by_movement) add_conflict(survey, whole, yielding, out);
    for (uint32_t i = first; i < end && !by_movement; i++) add_conflict(survey, meetings[i], yielding, out);
  }
}

static bool find_conflicts(const Map *map, xodr_error *error, uint32_t index, bool by_movement, xodr_conflicts *out) {
  out->count = 0;
  if (!require_junction(map, error, index)) return false;
  const Junction *junction = &map->junctions.items[index];
  Survey survey = {map, error, index};
  FOR_RANGE(i, junction->junction_roads) {
    const Road *road = &map->roads.items[map->junction_roads.items[i]];
    FOR_RANGE(j, road->sections)
      add_tracks(&survey, &map->sections.items[j], (Stretch){0, INFINITY}, NULL, is_cross_path(map, junction, road));
  }
  visit_joints(map, index, add_joint_tracks, &survey);
  for (uint32_t a = 0; a < survey.tracks.count && !failed(error); a++) {
    for (uint32_t b = a + 1; b < survey.tracks.count; b++)
      compare(&survey, &survey.tracks.items[a], &survey.tracks.items[b]);
  }
  if (!failed(error)) list_conflicts(&survey, by_movement, out);
  free(survey.movements.items);
  free(survey.tracks.items);
  free(survey.runs.items);
  free(survey.samples.items);
  free(survey.meetings.items);
  return !failed(error);
}

bool xodr_junction_conflicts(const xodr_map *map, uint32_t junction, xodr_conflicts *out, xodr_error *error) {
  return find_conflicts(map, CLEARED(error), junction, false, out);
}

bool xodr_movement_conflicts(const xodr_map *map, uint32_t junction, xodr_conflicts *out, xodr_error *error) {
  return find_conflicts(map, CLEARED(error), junction, true, out);
}
