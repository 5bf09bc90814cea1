#include "scenario/play/moving.h"

#include "route/forks.h"
#include "scenario/play/courses.h"
#include "scenario/play/lanes.h"

#define TAPERED 1.0 // A lane that ends with less than this width, in metres, has merged into its neighbour.
#define WRONG_USE 10.0 // A branch for other road users counts as turning by this many more radians.
enum { MAX_HOPS = 100000 }; // One move passes at most this many lane sections, which bounds a circle without length.

// ---- Junctions

// Returns how many legs of the course lie before the one that this branch leads to, or NONE.
static uint32_t legs_before(const Map *map, const Cursor *cursor, Way branch) {
  const Course *course = cursor->course;
  uint32_t best = NONE;
  // A lane beside the route's own may cross the junction on another road, and come out on the same.
  const Way ways[] = {branch, way_out(map, branch)};
  for (size_t i = 0; i < LENGTH_OF(ways); i++) {
    uint32_t leg = find_leg(map, course, ways[i], cursor->leg + 1);
    if (leg == NONE || (leg <= cursor->leg && !cursor->is_circuit)) continue;
    uint32_t before = (leg + course->count - cursor->leg - 1) % course->count;
    if (before < best) best = before;
  }
  return best;
}

static double turn_into(const Map *map, Way way, Way branch) {
  Way out = way_out(map, branch);
  double heading = way_heading(map, out, out == branch ? way_exit(map, out) : way_entry(map, out));
  double turn = fabs(wrap_angle(heading - way_heading(map, way, way_exit(map, way))));
  return turn + (way_lane(map, branch)->use == way_lane(map, way)->use ? 0 : WRONG_USE);
}

static Way choose_branch(const Map *map, Cursor *cursor, const Way *branches, uint32_t count) {
  const Course *course = cursor->course;
  Way best = branches[0];
  if (course && course->count) {
    uint32_t fewest = NONE;
    for (uint32_t i = 0; i < count; i++) {
      uint32_t before = legs_before(map, cursor, branches[i]);
      if (before >= fewest) continue;
      fewest = before;
      best = branches[i];
    }
    uint32_t leg = fewest == NONE ? NONE : find_leg(map, course, best, cursor->leg + 1);
    if (fewest == NONE && cursor->leg + 1 < course->count &&
        find_leg(map, course, cursor->way, cursor->leg) == cursor->leg)
      cursor->has_strayed = true;
    if (leg != NONE) cursor->leg = leg;
    if (fewest != NONE) return best;
  }
  if (count > 1 && cursor->random) return branches[random_below(cursor->random, count)];
  for (uint32_t i = 1; i < count; i++) {
    if (turn_into(map, cursor->way, branches[i]) < turn_into(map, cursor->way, best)) best = branches[i];
  }
  return best;
}

// Where a lane ends but its road goes on, the cursor takes the nearest lane that does too, and stays where it is.
static uint32_t branches_beside(const Map *map, Cursor *cursor, Way branches[MAX_BRANCHES]) {
  Way own = cursor->way;
  CrossSection cross;
  cross_section_at(map, way_section(map, own), cursor->s, &cross);
  Range lanes = cross.section->lanes;
  uint32_t slot = own / 2 - lanes.first;
  bool is_last = road_end_section(map, way_road(map, own), own % 2 ? START : END) == cross.section;
  if (is_last && lane_width(&cross, slot) >= TAPERED) return 0;
  int inwards = way_lane(map, own)->id < 0 ? 1 : -1;
  for (int step = 1; step < 2 * (int)lanes.count; step++) {
    uint32_t key = lane_to_the_left(map, way_key(own), (step + 1) / 2 * (step % 2 ? inwards : -inwards));
    uint32_t count = key ? ways_onward(map, way_of(key, own % 2), branches) : 0;
    if (!count) continue;
    cursor->left += way_sign(own) * (lane_middle(&cross, slot) - lane_middle(&cross, key - 1 - lanes.first));
    cursor->way = way_of(key, own % 2);
    return count;
  }
  return 0;
}

// ---- Cursors

Cursor cursor_at(const Run *run, const Body *body, bool goes_backwards) {
  Way way = way_faced(body) ^ goes_backwards;
  return (Cursor){way,       body->spot.s,    body->spot.offset * way_sign(way), &run->courses[entity_of(run, body)],
                  body->leg, body->is_circuit};
}

double advance_cursor(const Map *map, Cursor *cursor, double metres) {
  for (int hop = 0; hop < MAX_HOPS; hop++) {
    double exit = way_exit(map, cursor->way), room = fabs(exit - cursor->s);
    if (metres <= room) {
      cursor->s += way_sign(cursor->way) * metres;
      return 0;
    }
    metres -= room;
    cursor->s = exit;
    Way branches[MAX_BRANCHES];
    uint32_t count = ways_onward(map, cursor->way, branches);
    if (!count) count = branches_beside(map, cursor, branches);
    if (!count) break;
    cursor->way = choose_branch(map, cursor, branches, count);
    cursor->s = way_entry(map, cursor->way);
  }
  return metres;
}

Spot spot_at_cursor(const Map *map, const Cursor *cursor) {
  Spot spot = spot_on_lane(map, way_key(cursor->way), cursor->s, cursor->left * way_sign(cursor->way));
  spot.s = cursor->s;
  spot.heading = wrap_angle(spot.heading + cursor->way % 2 * PI);
  return spot;
}

// ---- Bodies

void set_spot(Run *run, Body *body, Spot spot) {
  bool is_in_new_lane = spot.lane != body->spot.lane;
  spot.heading = wrap_angle(spot.heading);
  body->spot = spot;
  body->is_placed = true;
  body->is_against = faces_against(&spot);
  body->turn = wrap_angle(spot.heading - spot.lane_heading - body->is_against * PI);
  if (!spot.lane || !is_in_new_lane) return;
  uint32_t leg = find_leg(run->map, &run->courses[entity_of(run, body)], way_faced(body), body->leg);
  if (leg != NONE) body->leg = leg;
}

void put_body(Run *run, Body *body, Spot spot) {
  set_spot(run, body, spot);
  body->has_jumped = body->was_put = body->has_left_dead_end = true;
}

void move_on_lane(Run *run, Body *body, double ahead, double left) {
  Spot *spot = &body->spot;
  if (ahead == 0 && left == 0) return;
  if (!spot->lane) {
    Vec2 shift = rotate2((Vec2){ahead, left}, direction_of(spot->heading));
    spot->position = add(spot->position, (Vec3){shift.x, shift.y, 0});
    return;
  }
  bool goes_backwards = ahead < 0;
  Cursor cursor = cursor_at(run, body, goes_backwards);
  cursor.left += goes_backwards ? -left : left;
  cursor.random = body->turns_at_random ? &run->clock.random : NULL;
  bool is_stuck = advance_cursor(run->map, &cursor, fabs(ahead) / spot->stretch) > 0;
  if (cursor.has_strayed)
    REPORT(run, spec_of(run, body)->source, "\"%.60s\" leaves its route, since its lane does not lead that way.",
           name_of(run, body));
  double lift = spot->lift;
  *spot = spot_at_cursor(run->map, &cursor);
  spot->lift = lift;
  spot->position.z += lift;
  spot->heading = wrap_angle(spot->heading + goes_backwards * PI + body->turn);
  body->is_against = cursor.way % 2 != goes_backwards;
  body->leg = cursor.leg;
  if (is_stuck && body->stuck < 0 && !run->watches_ends)
    add_note(&run->notes, &run->error, NOTE_AMBIGUOUS, spec_of(run, body)->source,
             body->is_against
                 ? "\"%.60s\" stops at the start of its road. In a lane that runs against s, an entity faces "
                   "that way unless an <Orientation> turns it."
                 : "\"%.60s\" stops at the end of its road.",
             name_of(run, body));
  // It keeps its speed for one tick at a dead end, so that a teleport from there lets it drive on.
  if (is_stuck && body->stuck >= 0) body->speed = 0;
  body->stuck = is_stuck ? greater(body->stuck, 0) : -1;
}

void refer_to_lane(const Map *map, Body *body, uint32_t key) {
  body->spot.offset = body->spot.t - spot_on_lane(map, key, body->spot.s, 0).t;
  body->spot.lane = key;
}
