#include "sketch/junctions.h"

#include "sketch/connectors.h"
#include "sketch/contacts.h"
#include "sketch/fit.h"
#include "sketch/sites.h"

#define EASING \
  25.0 // An arm goes from the slopes of the junction's plane to those of the ground within this many metres.
#define LEVELLING_GRADE \
  0.03 // It comes back to the ground's height with about this much more grade, if it has the room.
#define WIDEST 7.0 // No mouth is further from a junction's centre than this many turning radii.
enum { MAX_ARMS = 12, PLANE_SAMPLES = 4 };

// Adds the arms of all sites, in the order of their roots.
static void find_arms(Sketch *sketch) {
  const Cut *cuts = sketch->cuts.items;
  FOR_RANGE(quad, SINCE(sketch->cuts, 0)) {
    for (int way = -1; way <= 1 && cuts[quad].junction != NONE; way += 2) {
      uint32_t next = next_quad(sketch, quad, way);
      if (next != NONE && cuts[next].junction == NONE)
        PUSH(&sketch->error, sketch->arms, (Arm){cuts[quad].junction, next, way});
    }
  }
  SORT_RECORDS(&sketch->error, sketch->arms, SINCE(sketch->arms, 0));
}

// Fits the plane by least squares, to the ground from the centre out to both edges of each mouth.
static void fit_plane(const Sketch *sketch, Junction *junction) {
  Vec3 ones = {0}, xs = {0}, ys = {0}, heights = {0};
  FOR_RANGE(i, junction->arms) {
    const Cut *mouth = mouth_of(sketch, &sketch->arms.items[i]);
    for (int side = -1; side <= 1; side += 2) {
      Vec3 edge = moved(mouth->centre, mouth->left, side * sketch->width / 2);
      for (int sample = 1; sample <= PLANE_SAMPLES; sample++) {
        Vec3 at = between(junction->centre, edge, (double)sample / PLANE_SAMPLES);
        Vec3 terms = {1, at.x - junction->centre.x, at.y - junction->centre.y};
        double height = grid_height(sketch->grid, at.x, at.y);
        if (isnan(height)) continue;
        ones = add(ones, terms);
        xs = moved(xs, terms, terms.y);
        ys = moved(ys, terms, terms.z);
        heights = moved(heights, terms, height);
      }
    }
  }
  // Cramer's rule solves the three normal equations.
  double determinant = dot(ones, cross(xs, ys));
  junction->centre.z = dot(heights, cross(xs, ys)) / determinant + sketch->options.lift;
  junction->gradient =
      (Vec3){dot(ones, cross(heights, ys)) / determinant, dot(ones, cross(xs, heights)) / determinant, 0};
}

// Sets the junction's centre, and sorts its arms round that. Returns how far the furthest mouth is.
static double arrange_arms(Sketch *sketch, Junction *junction) {
  double radius = 0;
  FOR_RANGE(i, junction->arms)
    junction->centre =
        moved(junction->centre, mouth_of(sketch, &sketch->arms.items[i])->centre, 1.0 / junction->arms.count);
  FOR_RANGE(i, junction->arms) {
    Vec3 offset = subtract(mouth_of(sketch, &sketch->arms.items[i])->centre, junction->centre);
    sketch->arms.items[i].order = atan2(offset.y, offset.x);
    radius = greater(norm(offset), radius);
  }
  SORT_RECORDS(&sketch->error, sketch->arms, junction->arms);
  return radius;
}

static bool has_way_through(const Sketch *sketch, Range arms) {
  FOR_RANGE(i, arms) {
    if (sketch->arms.items[i].outwards != sketch->arms.items[arms.first].outwards) return true;
  }
  return lanes_going(sketch, -1) > 0;
}

// Adds a junction at a site, or reports why there can be none.
static void make_junction(Sketch *sketch, Site *site, const Contact *contact, Range arms) {
  Junction junction = {.arms = arms};
  uint32_t first_connector = sketch->connectors.count;
  bool has_room = arms.count >= (site->takes_whole_chain ? 3U : 2U) && arms.count <= MAX_ARMS &&
                  arrange_arms(sketch, &junction) <= WIDEST * turning_radius(sketch);
  if (site->is_sharp) {
    report_contact(sketch, XODR_PROBLEM_SHARP_ANGLE, contact, 0);
  } else if (has_room && !has_way_through(sketch, arms)) {
    report_contact(sketch, XODR_PROBLEM_ONE_WAY, contact, 0);
  } else if (!has_room || !connect_arms(sketch, arms)) {
    report_contact(sketch, XODR_PROBLEM_CRAMPED, contact, 0);
  } else {
    fit_plane(sketch, &junction);
    junction.connectors = SINCE(sketch->connectors, first_connector);
    site->junction = sketch->junctions.count;
    PUSH(&sketch->error, sketch->junctions, junction);
  }
}

static void level(const Sketch *sketch, Cut *cut, Levelling more) {
  cut->levelling = (Levelling){cut->levelling.height + more.height, cut->levelling.slope + more.slope};
  twin_of(sketch, cut)->levelling = cut->levelling;
}

static void put_in_plane(const Sketch *sketch, const Junction *junction, Cut *cut) {
  cut->levelling = twin_of(sketch, cut)->levelling = plane_above_ground(sketch, junction, cut);
}

// An arm's levelling has faded before the next junction, so it leaves that one's mouth as it is.
static void level_arm(const Sketch *sketch, const Junction *junction, const Arm *arm) {
  double height = mouth_of(sketch, arm)->levelling.height, length = greater(fabs(height) / LEVELLING_GRADE, EASING),
         room = 0;
  uint32_t quad = arm->quad;
  for (; quad != NONE && room < length && sketch->cuts.items[quad].junction == NONE;
       quad = next_quad(sketch, quad, arm->outwards))
    room += quad_length(sketch, quad);
  if (quad != NONE) length = lesser(room, length);
  double gone = 0;
  for (quad = arm->quad; quad != NONE && gone < length; quad = next_quad(sketch, quad, arm->outwards)) {
    gone += quad_length(sketch, quad);
    Cut *cut = exit_of(sketch, quad, arm->outwards);
    Levelling plane = plane_above_ground(sketch, junction, cut);
    double share = fade(gone / lesser(length, EASING));
    level(sketch, cut,
          (Levelling){fade(gone / length) * height + share * (plane.height - height), share * plane.slope});
  }
}

// Reports a free end that a junction has taken, unless it only just reached past the other road.
static void report_cut_off(Sketch *sketch, uint32_t quad, int way) {
  const Cut *end = exit_of(sketch, quad, way);
  double nearest = INFINITY;
  FOR_RANGE(i, SINCE(sketch->contacts, 0)) {
    const Contact *contact = &sketch->contacts.items[i];
    for (int which = 0; which <= 1; which++) {
      if (sketch->cuts.items[contact->quads[which]].chain == end->chain)
        nearest = lesser(plan_distance(contact->position, end->centre), nearest);
    }
  }
  if (nearest > touching_distance(sketch)) report_problem(sketch, XODR_PROBLEM_CUT_OFF, end, nearest);
}

// Hands a taken quad from its site to the junction, or back to its road if no junction was made.
static void settle_quad(Sketch *sketch, const Site *site, uint32_t quad) {
  Cut *cut = &sketch->cuts.items[quad];
  cut->junction = site->junction;
  cut->is_refused = site->junction == NONE;
  if (cut->is_refused) return;
  const Junction *junction = &sketch->junctions.items[site->junction];
  cut->look = LOOK_HIDDEN;
  for (int way = -1; way <= 1; way += 2) {
    put_in_plane(sketch, junction, exit_of(sketch, quad, way));
    if (next_quad(sketch, quad, way) == NONE) report_cut_off(sketch, quad, way);
  }
}

static void make_at_sites(Sketch *sketch, Site *sites) {
  xodr_error *error = &sketch->error;
  uint32_t sketched_cuts = sketch->cuts.count;
  claim_sites(sketch, sites);
  find_arms(sketch);
  Range arms = {0};
  for (uint32_t i = 0; i < sketch->contacts.count && !failed(error); i++) {
    if (sites[i].parent != i || sketch->contacts.items[i].kind != XODR_CROSSING_JUNCTION) continue;
    arms = (Range){range_end(arms), 0};
    while (range_end(arms) < sketch->arms.count && sketch->arms.items[range_end(arms)].order == i) arms.count++;
    make_junction(sketch, &sites[i], &sketch->contacts.items[i], arms);
  }
  if (failed(error)) return;
  FOR_RANGE(i, SINCE(sketch->contacts, 0))
    sketch->contacts.items[i].is_made = sites[root_of(sites, i)].junction != NONE;
  for (uint32_t quad = 0; quad < sketched_cuts; quad++) {
    if (sketch->cuts.items[quad].junction != NONE) settle_quad(sketch, &sites[sketch->cuts.items[quad].junction], quad);
  }
  FOR_RANGE(i, SINCE(sketch->junctions, 0)) {
    const Junction *junction = &sketch->junctions.items[i];
    FOR_RANGE(arm, junction->arms) level_arm(sketch, junction, &sketch->arms.items[arm]);
  }
}

void make_junctions(Sketch *sketch) {
  Site *sites = calloc((size_t)sketch->contacts.count + 1, sizeof *sites);
  if (sites) make_at_sites(sketch, sites);
  else fail_out_of_memory(&sketch->error);
  free(sites);
}
