#include "guide/landmarks.h"

#include "query/addressing.h"
#include "query/edges.h"
#include "query/points.h"
#include "route/stops.h"

// All of these are in metres.
#define MIN_WIDTH 1.5 // A lane begins where it becomes this wide, and ends where it becomes narrower.
#define WIDTH_STEP 2.0
#define OTHER_LEVEL 2.5 // A crosswalk this far above or below the lane is on another road.
// Objects are sought for this many points of the way's line at a time.
enum { RUN_POINTS = 16, MAX_WIDTH_STEPS = 512 };

typedef struct {
  EdgeVisitor visitor;
  Guide *guide;
  Way way;
  Range line, run; // The run is the part of the line that edges are tested against.
  uint32_t key; // of the object whose edges are visited
} Survey;

static void add_landmark(const Survey *survey, xodr_event_type type, uint32_t key, double s, double other_s) {
  bool is_ordered = (other_s - s) * way_sign(survey->way) >= 0;
  PUSH(&survey->guide->error, survey->guide->landmarks,
       (Landmark){is_ordered ? s : other_s, is_ordered ? other_s : s, type, key, NONE});
}

// Adds the part of a stretch of the road that lies in the way's section, if there is one.
static void add_stretch(const Survey *survey, xodr_event_type type, uint32_t key, double from, double to) {
  const Section *section = way_section(survey->guide->map, survey->way);
  if (lesser(from, to) <= section->end && greater(from, to) >= section->s)
    add_landmark(survey, type, key, clamp(from, section->s, section->end), clamp(to, section->s, section->end));
}

static void add_signals(const Survey *survey) {
  Guide *guide = survey->guide;
  const Map *map = guide->map;
  const Lane *lane = way_lane(map, survey->way);
  const Section *section = lane_section(map, lane);
  FOR_RANGE(i, section_road(map, section)->signal_uses) {
    const Use *use = &map->signal_uses.items[i];
    if (!signal_use_addresses(map, use, lane) || !signal_use_covers(map, use, lane, (int)way_sign(survey->way)) ||
        road_section_at(map, section_road(map, section), use->s) != section)
      continue;
    const Signal *signal = &map->signals.items[use->target];
    double s = clamp(use->s, section->s, section->end);
    bool is_crosswalk = signal->kind == XODR_SIGNAL_CROSSWALK;
    if (is_crosswalk) add_landmark(survey, XODR_EVENT_CROSSWALK, SIGNAL_KEY_BASE + use->target, s, s);
    Landmark mark = {s, s, XODR_EVENT_SIGNAL, SIGNAL_KEY_BASE + use->target, NONE};
    if (signal->scope.starts_after == 0 && (signal->kind == XODR_SIGNAL_TRAFFIC_LIGHT ||
                                            signal->kind == XODR_SIGNAL_STOP || signal->kind == XODR_SIGNAL_GIVE_WAY)) {
      StopPlace stop = stop_for(map, signal, survey->way, s);
      mark.stop_way = stop.way;
      mark.stop_s = stop.s;
    }
    PUSH(&guide->error, guide->landmarks, mark);
  }
}

// Each edge of a crosswalk that the line crosses becomes a landmark. Those of one crosswalk are joined later.
static void cross_edge(EdgeVisitor *visitor, const Edge *edge) {
  const Survey *survey = (const Survey *)visitor;
  const Map *map = survey->guide->map;
  Vec3 along = subtract(edge->to, edge->from);
  FOR_RANGE(i, survey->run) {
    const Vec3 *points = survey->guide->lines.points.items + i;
    Vec3 step = subtract(points[1], points[0]), away = subtract(edge->from, points[0]);
    double across = cross(step, along).z, share = cross(away, along).z / across, own = cross(away, step).z / across;
    if (!(share >= 0 && share <= 1 && own >= 0 && own <= 1 && fabs(away.z + own * along.z) < OTHER_LEVEL)) continue;
    double s = mix(way_entry(map, survey->way), way_exit(map, survey->way),
                   (i - survey->line.first + share) / (survey->line.count - 1));
    add_landmark(survey, XODR_EVENT_CROSSWALK, survey->key, s, s);
  }
}

static void add_objects_of_run(Survey *survey) {
  const Map *map = survey->guide->map;
  const Vec3 *points = survey->guide->lines.points.items + survey->run.first;
  const Lane *lane = way_lane(map, survey->way);
  Box box = empty_box();
  for (uint32_t i = 0; i <= survey->run.count; i++) box_include(&box, points[i]);
  RTreeSearch search;
  rtree_search_box(&search, &map->anchor_index, &box);
  for (uint32_t i = rtree_next(&search); i != NONE; i = rtree_next(&search)) {
    survey->key = map->anchors.items[i].key;
    const Object *object = map_object(map, survey->key);
    if (object && object->kind == OBJECT_CROSSWALK && !object->is_invalidated)
      visit_edges(map, &map->anchors.items[i], &survey->visitor);
  }
  survey->key = 0;
  FOR_RANGE(i, SINCE(map->cross_paths, 0)) {
    const Road *path = map_road(map, map->cross_paths.items[i].road);
    if (path && path != section_road(map, lane_section(map, lane)))
      cross_edge(&survey->visitor, &(Edge){road_surface(map, path, 0, 0), road_surface(map, path, path->length, 0)});
  }
}

// A tunnel or a bridge is found by a search over the whole width of the road, since it lies on the reference line.
static void add_structures(const Survey *survey) {
  const Map *map = survey->guide->map;
  const Section *section = way_section(map, survey->way);
  Box box = empty_box();
  FOR_RANGE(i, section->slabs) {
    for (int end = START; end <= END; end++)
      box_include(&box, (Vec3){map->slabs.items[i].ends[end].origin.x, map->slabs.items[i].ends[end].origin.y, 0});
  }
  RTreeSearch search;
  rtree_search_box(&search, &map->anchor_index, &box);
  for (uint32_t i = rtree_next(&search); i != NONE && section->slabs.count; i = rtree_next(&search)) {
    const Anchor *anchor = &map->anchors.items[i];
    const Object *object = map_object(map, anchor->key);
    if (object && object->kind >= OBJECT_BRIDGE && object->road == section->road &&
        validities_cover(map, object->validities, way_lane(map, survey->way)->id, section->is_temporary)) {
      add_stretch(survey, object->kind == OBJECT_BRIDGE ? XODR_EVENT_BRIDGE : XODR_EVENT_TUNNEL, anchor->key, object->s,
                  object->s + or_else(object->length, 0));
    }
  }
}

// Before a junction, a lane without a way on is seen in the lane guidance, and after one, a lane without a way in is
// simply part of the road. So only its width counts there.
static void add_lane_ends(const Survey *survey, Way other) {
  const Map *map = survey->guide->map;
  const Lane *lane = way_lane(map, other);
  const Section *section = lane_section(map, lane);
  const Road *road = section_road(map, section);
  bool is_joined[2];
  for (int side = 0; side < 2; side++) {
    RoadEnd end = side == (int)(other % 2) ? START : END;
    is_joined[side] = (side ? lane->departures : lane->arrivals).count ||
                      (section == road_end_section(map, road, end) && road->links[end].kind != LINK_ROAD);
  }
  uint32_t steps = (uint32_t)clamp((section->end - section->s) / WIDTH_STEP, 1, MAX_WIDTH_STEPS);
  bool was_wide = false;
  for (uint32_t i = 0; i <= steps + 1; i++) {
    double s = mix(way_entry(map, other), way_exit(map, other), lesser((double)i / steps, 1));
    bool is_wide = i <= steps && way_width(map, other, s) >= MIN_WIDTH;
    if (is_wide != was_wide && !(i == 0 && is_joined[0]) && !(i > steps && is_joined[1]))
      add_landmark(survey, is_wide ? XODR_EVENT_LANE_BEGINS : XODR_EVENT_LANE_ENDS, way_key(other), s, s);
    was_wide = is_wide;
  }
}

// A crossing or a virtual junction lies on a road that it does not cut.
static void add_junctions(const Survey *survey) {
  const Map *map = survey->guide->map;
  Text road = way_road(map, survey->way)->id;
  FOR_RANGE(i, SINCE(map->junctions, 0)) {
    const Junction *junction = &map->junctions.items[i];
    for (uint32_t j = 0; j <= junction->road_sections.count; j++) {
      const RoadStretch *own =
          j ? &map->road_sections.items[junction->road_sections.first + j - 1] : &junction->main_road;
      if (own->road == road && !isnan(own->from + own->to))
        add_stretch(survey, XODR_EVENT_JUNCTION, i, own->from, own->to);
    }
  }
}

Range way_landmarks(Guide *guide, Way way) {
  const Map *map = guide->map;
  WayMemo *memo = &guide->ways[way];
  if (memo->has_landmarks) return memo->landmarks;
  uint32_t first = guide->landmarks.count;
  Survey survey = {{cross_edge}, guide, way, way_line(guide, way)};
  add_signals(&survey);
  for (uint32_t i = 0; i + 1 < survey.line.count; i += RUN_POINTS) {
    survey.run = (Range){survey.line.first + i, (uint32_t)lesser(RUN_POINTS, survey.line.count - 1 - i)};
    add_objects_of_run(&survey);
  }
  add_structures(&survey);
  FOR_RANGE(i, way_section(map, way)->lanes) {
    Way other = 2 * i + way % 2;
    if (!is_in_junction(map, way) && use_carries_traffic(map->lanes.items[i].use) && way_exists(map, other))
      add_lane_ends(&survey, other);
  }
  add_junctions(&survey);
  memo->has_landmarks = true;
  return memo->landmarks = SINCE(guide->landmarks, first);
}
