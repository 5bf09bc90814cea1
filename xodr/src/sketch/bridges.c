#include "sketch/bridges.h"

#include "sketch/contacts.h"

// All are in metres.
#define RISE 6.0 // From road to road, which leaves 5 m under a deck of 1 m.
#define VERGE 2.0 // The full height is kept this far beyond the edges of the lower road.
#define RAMP 110.0 // It adds up to 8% to the ground's grade.
#define SHORTEST_RAMP 60.0 // It adds up to 15%.
#define EMBANKMENT 5.0 // A ramp stands on earth up to this height.

bool is_on_deck(const Cut *cut) { return cut->rise > EMBANKMENT; }

void choose_bridges(Sketch *sketch, const xodr_sketch_bridge *bridges, uint32_t count) {
  for (const xodr_sketch_bridge *bridge = bridges; count && bridge < bridges + count; bridge++) {
    bool is_swapped = bridge->first_road > bridge->second_road;
    Vec3 place = {bridge->place.x, bridge->place.y, 0};
    Contact *nearest = NULL;
    FOR_RANGE(i, SINCE(sketch->contacts, 0)) {
      Contact *contact = &sketch->contacts.items[i];
      if (contact->is_crossing && sketch->cuts.items[contact->quads[is_swapped]].road == bridge->first_road &&
          sketch->cuts.items[contact->quads[!is_swapped]].road == bridge->second_road &&
          (!nearest || plan_distance(contact->position, place) < plan_distance(nearest->position, place)))
        nearest = contact;
    }
    if (nearest)
      nearest->kind = bridge->is_first_on_top != is_swapped ? XODR_CROSSING_FIRST_ON_TOP : XODR_CROSSING_SECOND_ON_TOP;
  }
}

// The quads of one road of a contact that are over or under the other. Either end is NONE if the angle is too sharp.
typedef struct {
  uint32_t first, last;
} Overlap;

static Overlap overlap_of(const Sketch *sketch, const Contact *contact, bool is_upper) {
  int which = is_upper == (contact->kind == XODR_CROSSING_SECOND_ON_TOP);
  double radius = sketch->width / 2 + VERGE;
  return (Overlap){find_clearing(sketch, contact, which, -1, radius), find_clearing(sketch, contact, which, 1, radius)};
}

static bool is_sharp(Overlap overlap) { return overlap.first == NONE || overlap.last == NONE; }

static uint32_t next_in(const Sketch *sketch, Overlap overlap, uint32_t quad) {
  return quad == overlap.last ? NONE : next_quad(sketch, quad, 1);
}

static bool must_stay_down(const Cut *cut) { return cut->junction != NONE || cut->is_under_bridge; }

// Returns the length of the ramp that has room beyond a quad.
static double ramp_after(const Sketch *sketch, uint32_t quad, int way) {
  double room = 0;
  for (quad = next_quad(sketch, quad, way); quad != NONE && room < RAMP && !must_stay_down(&sketch->cuts.items[quad]);
       quad = next_quad(sketch, quad, way))
    room += quad_length(sketch, quad);
  return lesser(room, RAMP);
}

// Where the ramps of two bridges overlap, the road dips smoothly between them, or not at all.
static void lift(const Sketch *sketch, Cut *cut, double rise, double share) {
  cut->rise = twin_of(sketch, cut)->rise = mix(cut->rise, greater(rise, cut->rise), share);
}

static void raise_ramp(const Sketch *sketch, uint32_t quad, int way, double length, double rise) {
  double gone = 0;
  lift(sketch, exit_of(sketch, quad, way), rise, 1);
  for (quad = next_quad(sketch, quad, way); quad != NONE && gone < length; quad = next_quad(sketch, quad, way)) {
    gone += quad_length(sketch, quad);
    lift(sketch, exit_of(sketch, quad, way), rise, fade(gone / length));
  }
}

// Returns the most by which nearby junctions have moved these quads up, or with a `sign` of -1 down.
static double most_levelling(const Sketch *sketch, Overlap overlap, int sign) {
  double most = -INFINITY;
  for (uint32_t quad = overlap.first; quad != NONE; quad = next_in(sketch, overlap, quad))
    most = greater(sign * sketch->cuts.items[quad].levelling.height, most);
  return most;
}

static void raise_bridge(Sketch *sketch, Contact *contact) {
  Cut *cuts = sketch->cuts.items;
  Overlap deck = overlap_of(sketch, contact, true), under = overlap_of(sketch, contact, false);
  if (is_sharp(deck) || is_sharp(under)) {
    report_contact(sketch, XODR_PROBLEM_SHARP_ANGLE, contact, 0);
    return;
  }
  double before = ramp_after(sketch, deck.first, -1), after = ramp_after(sketch, deck.last, 1);
  double rise = RISE + greater(most_levelling(sketch, under, 1) + most_levelling(sketch, deck, -1), 0);
  contact->is_made = lesser(before, after) >= SHORTEST_RAMP;
  for (uint32_t quad = deck.first; quad != NONE; quad = next_in(sketch, deck, quad))
    contact->is_made = contact->is_made && !must_stay_down(&cuts[quad]);
  for (uint32_t quad = deck.first; quad != NONE; quad = next_in(sketch, deck, quad)) {
    if (contact->is_made) lift(sketch, &cuts[quad], rise, 1);
    else cuts[quad].is_refused = true;
  }
  if (!contact->is_made) {
    uint32_t upper = contact->quads[contact->kind == XODR_CROSSING_SECOND_ON_TOP];
    report_problem(sketch, XODR_PROBLEM_NO_RAMP, &(Cut){.centre = contact->position, .road = cuts[upper].road},
                   SHORTEST_RAMP);
    return;
  }
  raise_ramp(sketch, deck.first, -1, before, rise);
  raise_ramp(sketch, deck.last, 1, after, rise);
}

void raise_bridges(Sketch *sketch) {
  FOR_RANGE(i, SINCE(sketch->contacts, 0)) {
    if (sketch->contacts.items[i].kind == XODR_CROSSING_JUNCTION) continue;
    Overlap under = overlap_of(sketch, &sketch->contacts.items[i], false);
    for (uint32_t quad = under.first; !is_sharp(under) && quad != NONE; quad = next_in(sketch, under, quad))
      sketch->cuts.items[quad].is_under_bridge = true;
  }
  FOR_RANGE(i, SINCE(sketch->contacts, 0)) {
    if (sketch->contacts.items[i].kind != XODR_CROSSING_JUNCTION) raise_bridge(sketch, &sketch->contacts.items[i]);
  }
}
