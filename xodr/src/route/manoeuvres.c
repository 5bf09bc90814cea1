#include "route/manoeuvres.h"

#include "route/forks.h"
#include "route/roundabout_exits.h"

// The arms of a roundabout curve into its ring, so their own directions are taken this many metres out.
#define ARM_LENGTH 20.0

static xodr_turn turn_to(bool is_left) { return is_left ? XODR_TURN_LEFT : XODR_TURN_RIGHT; }

static void add_manoeuvre(Router *router, Itinerary *itinerary, uint32_t leg, xodr_manoeuvre manoeuvre, Way to) {
  manoeuvre.distance = lesser(itinerary->milestones.items[leg].distance, itinerary->length);
  manoeuvre.position = itinerary->milestones.items[leg].position;
  manoeuvre.key = way_key(to);
  PUSH(&router->error, itinerary->manoeuvres, manoeuvre);
}

// Returns the turn along the legs from `first` to before `after`, and sets `out` to the way on which they come out.
static double turn_along(const Router *router, const Leg *first, const Leg *after, Way *out) {
  const Map *map = router->map;
  const Leg *end = router->legs.items + router->legs.count;
  double turn = 0, heading = first > router->legs.items ? way_heading(map, first[-1].way, first[-1].to)
                                                        : way_heading(map, first->way, first->from);
  for (const Leg *leg = first; leg < after; leg++) add_turn(map, leg->way, leg->from, leg->to, &heading, &turn);
  *out = after < end && !is_in_junction(map, after->way) ? after->way : way_out(map, after[-1].way);
  // A route may end half way round the turn.
  return after == end ? turn + wrap_angle(way_heading(map, *out, way_entry(map, *out)) - heading) : turn;
}

// Leg `index` is the first on another road.
static void describe_passage(Router *router, Itinerary *itinerary, uint32_t index) {
  const Map *map = router->map;
  const Leg *leg = &router->legs.items[index], *after = leg, *end = router->legs.items + router->legs.count;
  while (after < end && is_in_junction(map, after->way) &&
         way_road(map, after->way)->junction == way_road(map, leg->way)->junction)
    after++;
  Way out = NONE;
  double turn = turn_along(router, leg, after, &out);
  Bearing bearing = branch_bearing(map, leg[-1].way, leg->way, out, turn);
  if (bearing.direction == XODR_ARROW_STRAIGHT) return;
  xodr_turn direction =
      bearing.direction == XODR_ARROW_BACK ? XODR_TURN_BACK : turn_to(bearing.direction == XODR_ARROW_LEFT);
  add_manoeuvre(router, itinerary, index,
                (xodr_manoeuvre){bearing.is_exit ? XODR_MANOEUVRE_EXIT : XODR_MANOEUVRE_TURN, direction}, out);
}

// Returns how the route turns between the start of a leg and a place this many metres after it, which may be negative.
static double turn_after(const Router *router, uint32_t index, double metres) {
  const Leg *leg = &router->legs.items[index], *last = router->legs.items + router->legs.count - 1;
  double heading = way_heading(router->map, leg->way, leg->from);
  while (metres < 0 && leg > router->legs.items) {
    leg--;
    metres += fabs(leg->to - leg->from);
  }
  for (; metres > fabs(leg->to - leg->from) && leg < last; leg++) metres -= fabs(leg->to - leg->from);
  return wrap_angle(way_heading(router->map, leg->way, leg->from + way_sign(leg->way) * metres) - heading);
}

// Leg `index` is the first in a roundabout. Returns the index of the first leg after it.
static uint32_t describe_roundabout(Router *router, Itinerary *itinerary, uint32_t index) {
  const Map *map = router->map;
  const Leg *leg = &router->legs.items[index], *after = leg, *end = router->legs.items + router->legs.count;
  uint32_t roundabout = way_roundabout(map, leg->way);
  while (after < end && way_roundabout(map, after->way) == roundabout) after++;
  Way out = NONE;
  double turn = turn_along(router, leg, after, &out);
  turn -= turn_after(router, index, -ARM_LENGTH);
  if (after < end) {
    out = after->way;
    turn += turn_after(router, (uint32_t)(after - router->legs.items), ARM_LENGTH);
  }
  // A route that ends on the ring takes no exit.
  if (way_roundabout(map, out) != roundabout) {
    xodr_manoeuvre exit = {XODR_MANOEUVRE_EXIT, turn_to(way_road(map, leg->way)->is_left_hand),
                           .roundabout_exit = exit_number(map, index ? leg - 1 : NULL, leg, after, out),
                           .roundabout_turn = turn};
    add_manoeuvre(router, itinerary, index, exit, out);
  }
  return (uint32_t)(after - router->legs.items);
}

void add_manoeuvres(Router *router, Itinerary *itinerary) {
  const Map *map = router->map;
  for (uint32_t i = 0; i < router->legs.count; i++) {
    const Leg *leg = &router->legs.items[i];
    if (way_roundabout(map, leg->way) != NONE) {
      i = describe_roundabout(router, itinerary, i) - 1;
      continue;
    }
    const Road *road = way_road(map, leg->way), *before = i ? way_road(map, leg[-1].way) : road;
    bool leaves_roundabout = i && way_roundabout(map, leg[-1].way) != NONE && road->junction == NONE;
    if (road != before && !leaves_roundabout &&
        (before->junction == NONE || (road->junction != NONE && road->junction != before->junction)))
      describe_passage(router, itinerary, i);
    if (leg->progress[0] == 0 && leg->progress[1] > 0) {
      add_manoeuvre(router, itinerary, i, (xodr_manoeuvre){XODR_MANOEUVRE_CHANGE, turn_to(leg->side == LEFT)},
                    way_beside(map, leg->way, leg->side));
    }
  }
}
