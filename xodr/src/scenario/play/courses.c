#include "scenario/play/courses.h"

#include "scenario/play/lanes.h"

static void add_leg(Run *run, Course *course, Way way, double from, double to) {
  const CourseLeg *last = course->count ? &course->items[course->count - 1] : NULL;
  CourseLeg leg = {last ? last->along + fabs(last->to - last->from) : 0, way, from, to};
  PUSH(&run->error, *course, leg);
}

// The marks lead from the goal backwards, so the legs are added in that order and then turned round.
static void add_found_legs(Run *run, Course *course, Way goal, double s) {
  const Map *map = run->map;
  uint32_t first = course->count;
  course->items[first - 1].to = way_exit(map, course->items[first - 1].way);
  for (Way way = goal; way != NONE; way = run->marks[way].before)
    add_leg(run, course, way, way_entry(map, way), way == goal ? s : way_exit(map, way));
  for (uint32_t low = first, high = course->count - 1; low < high; low++, high--) {
    CourseLeg kept = course->items[low];
    course->items[low] = course->items[high];
    course->items[high] = kept;
  }
  for (CourseLeg *leg = course->items + first; leg < course->items + course->count; leg++)
    leg->along = leg[-1].along + fabs(leg[-1].to - leg[-1].from);
}

// Goes on from the course's last leg. `is_strict` keeps to the directions of traffic.
static bool try_extending(Run *run, Course *course, const Spot *to, Strategy strategy, bool is_strict) {
  const Map *map = run->map;
  CourseLeg *last = &course->items[course->count - 1];
  bool is_in_section = way_section(map, last->way) == lane_section(map, spot_lane(map, to));
  bool is_ahead = is_in_section && (to->s - last->to) * way_sign(last->way) >= 0;
  if (is_ahead && (!is_strict || way_exists(map, way_of(to->lane, last->way % 2)))) {
    last->to = to->s;
    return true;
  }
  bool is_two_way = !spot_lane(map, to)->direction;
  Way goal = is_two_way ? way_of(to->lane, faces_against(to)) : usual_way(map, to->lane);
  WayQuery query = {last->way, goal, spot_road(map, to), strategy, is_strict};
  Way found = search_ways(run, query);
  query.to ^= 1;
  if (found == NONE && (is_two_way || !is_strict)) found = search_ways(run, query);
  if (found != NONE) add_found_legs(run, course, found, to->s);
  return found != NONE;
}

bool extend_course(Run *run, Course *course, const Spot *from, const Spot *to, Strategy strategy) {
  if (!from->lane || !to->lane) return false;
  bool is_new = !course->count;
  Way faced = way_of(from->lane, faces_against(from));
  // It tries with the traffic, then in any lane, and then both again the other way round.
  for (int attempt = 0; attempt < (is_new ? 4 : 2) && !failed(&run->error); attempt++) {
    if (is_new) course->count = 0;
    if (is_new) add_leg(run, course, faced ^ (attempt >= 2), from->s, from->s);
    if (course->count && try_extending(run, course, to, strategy, attempt % 2 == 0)) return true;
  }
  if (is_new) course->count = 0;
  return false;
}

uint32_t find_leg(const Map *map, const Course *course, Way way, uint32_t first) {
  for (uint32_t i = 0; i < course->count; i++) {
    uint32_t index = (first + i) % course->count;
    Way own = course->items[index].way;
    if (way_lane(map, own)->section == way_lane(map, way)->section && own % 2 == way % 2) return index;
  }
  return NONE;
}
