#include "sim/score/blame.h"

#include "sim/score/events.h"
#include "sim/score/gaps.h"
#include "sim/score/giving_way.h"
#include "sim/score/notes.h"
#include "sim/score/precedence.h"

#define SAME_CRASH 3.0 // Touching someone again within this many seconds is the same collision.
#define OFFENCE_SECONDS 5.0 // Running a light or a sign causes a collision up to this many seconds later.
#define MIN_CLOSING 1.0 // Two who touch have come together at no fewer m/s than this, as far as the side is concerned.
#define MAX_OVERHANG 0.2 // The ego may reach this many metres out of its lane.
enum { TRAIL = 7 }; // The other is taken to have come straight for this many metres.

typedef enum { AT_FRONT, AT_REAR, AT_SIDE } Contact;

typedef struct {
  bool is_ego;
  xodr_cause cause;
} Blame;

// Of the ego's two axes, the one on which they began to overlap last is that on which they met.
static Contact contact_with(const Simulation *sim, const RoadUser *user) {
  const Footprint *ego = &sim->footprint;
  Vec2 place = seen_from(ego->centre, ego->direction, user->box.centre);
  Vec2 closing = in_frame(xodr_vec2_subtract(user->velocity, ego_velocity(sim)), ego->direction);
  double along = ego->half_length + footprint_reach(&user->box, ego->direction) - fabs(place.x);
  double across = ego->half_width + footprint_reach(&user->box, left_of(ego->direction)) - fabs(place.y);
  if (across / greater(fabs(closing.y), MIN_CLOSING) < along / greater(fabs(closing.x), MIN_CLOSING)) return AT_SIDE;
  return place.x > 0 ? AT_FRONT : AT_REAR;
}

// Whether the ego reaches out of its lane on the side that has the sign of `leftwards`, as it does where that ends.
static bool overhangs_lane(const Simulation *sim, double leftwards) {
  const Whereabouts *where = &sim->score.state.where;
  if (!sim->lane.key || where->is_in_junction || !where->guesses.count) return false;
  CrossSection cross;
  cross_section_at(sim->map, way_section(sim->map, way_of(sim->lane.key, false)), sim->lane.s, &cross);
  double outwards = sim->lane.offset * way_sign(where->own.way) * copysign(1, leftwards);
  return outwards + sim->footprint.half_width >
         lane_width(&cross, sim->lane.key - 1 - cross.section->lanes.first) / 2 + MAX_OVERHANG;
}

static Precedence precedence_over(Simulation *sim, const RoadUser *user) {
  if (!is_at_junction(sim)) return (Precedence){XODR_CAUSE_NONE};
  Footprint trail[TRAIL];
  for (int i = 0; i < TRAIL; i++) {
    trail[i] = user->box;
    trail[i].centre = moved(user->box.centre, (Vec3){user->box.direction.x, user->box.direction.y, 0}, i + 1 - TRAIL);
  }
  return find_precedence(sim, trail, TRAIL);
}

static Blame blame_in_same_direction(const Simulation *sim, const RoadUser *user, Contact contact) {
  double leftwards = seen_from(sim->footprint.centre, sim->footprint.direction, user->box.centre).y;
  bool has_steered = is_shifting_to(sim, leftwards) || !sim->score.state.where.is_on_road;
  if (contact == AT_FRONT && has_steered) return (Blame){true, XODR_CAUSE_REAR_END};
  return (Blame){has_steered || (contact == AT_SIDE && overhangs_lane(sim, leftwards)), XODR_CAUSE_CUT_IN};
}

// The first rule that applies decides.
static Blame blame_among_vehicles(Simulation *sim, const RoadUser *user) {
  const ScoreState *state = &sim->score.state;
  const Note *wrong = recent_note(sim, user->id, NOTE_WRONGED, WRONGED_SECONDS);
  if (!wrong) wrong = recent_note(sim, user->id, NOTE_CUT_OFF, WRONGED_SECONDS);
  Contact contact = contact_with(sim, user);
  double speed = sim->motion.speed, cosine = xodr_vec2_dot(sim->footprint.direction, user->box.direction);
  bool is_same_way = cosine > SAME_WAY_COSINE, is_oncoming = cosine < -SAME_WAY_COSINE;
  bool is_moving = xodr_vec2_length(user->velocity) > STANDING_SPEED;
  if (speed < -STANDING_SPEED && (contact != AT_FRONT || !is_moving)) return (Blame){true, XODR_CAUSE_REVERSING};
  if (is_same_way && contact == AT_REAR && is_moving && !wrong) return (Blame){false, XODR_CAUSE_REAR_END};
  if (!is_same_way && was_just_found(sim, XODR_SCORE_RED_LIGHT, OFFENCE_SECONDS))
    return (Blame){true, XODR_CAUSE_RED_LIGHT};
  if (wrong) return (Blame){true, wrong->cause};
  if (!is_same_way && was_just_found(sim, XODR_SCORE_STOP_SIGN, OFFENCE_SECONDS))
    return (Blame){true, XODR_CAUSE_STOP_SIGN};
  if (is_oncoming && is_moving && state->where.is_opposed) return (Blame){true, XODR_CAUSE_WRONG_SIDE};
  if (xodr_vec2_dot(user->velocity, user->box.direction) < -STANDING_SPEED && (is_same_way || speed < STANDING_SPEED))
    return (Blame){false, XODR_CAUSE_REVERSING};
  if (speed < STANDING_SPEED && (is_moving || speed == 0)) return (Blame){false, XODR_CAUSE_STRUCK};
  bool was_in_view = contact == AT_FRONT && recent_note(sim, user->id, NOTE_IN_VIEW, IN_VIEW_SECONDS);
  if (!is_moving || (was_in_view && !is_oncoming))
    return (Blame){true, is_same_way && contact == AT_FRONT ? XODR_CAUSE_REAR_END : XODR_CAUSE_STRUCK};
  Precedence precedence = precedence_over(sim, user);
  if (precedence.cause) return (Blame){precedence.ego_yields, precedence.cause};
  if (is_same_way) return blame_in_same_direction(sim, user, contact);
  if (is_oncoming && !state->where.is_in_junction) {
    double leftwards = seen_from(sim->footprint.centre, sim->footprint.direction, user->box.centre).y;
    return (Blame){!state->where.guesses.count || overhangs_lane(sim, leftwards), XODR_CAUSE_WRONG_SIDE};
  }
  return (Blame){contact == AT_FRONT || !state->where.is_on_road, XODR_CAUSE_STRUCK};
}

static const RoadUser *find_user(const Simulation *sim, uint32_t id) {
  FOR_RANGE(i, SINCE(sim->around, 0)) {
    if (sim->around.items[i].id == id) return &sim->around.items[i];
  }
  return NULL;
}

static Blame blame_for(Simulation *sim, const xodr_collision *collision) {
  const RoadUser *user = find_user(sim, collision->id);
  if (user && user->kind != XODR_ACTOR_PEDESTRIAN && user->kind != XODR_ACTOR_OTHER)
    return blame_among_vehicles(sim, user);
  double speed = sim->motion.speed;
  if (speed < -STANDING_SPEED) return (Blame){true, XODR_CAUSE_REVERSING};
  // An ego that creeps into something that stands is at fault, however slow it is.
  bool is_still = !user || xodr_vec2_length(user->velocity) < STANDING_SPEED;
  return (Blame){speed > STANDING_SPEED || (is_still && speed != 0), XODR_CAUSE_STRUCK};
}

void judge_collision(Simulation *sim, const xodr_collision *collision) {
  // A fence or a row of posts is many objects, so all things share one note.
  uint32_t id = collision->kind == XODR_ACTOR_OTHER ? NONE : collision->id;
  bool is_known = recent_note(sim, id, NOTE_HIT, SAME_CRASH) != NULL;
  take_note(sim, id, NOTE_HIT, XODR_CAUSE_NONE);
  sim->score.state.measures.min_time_to_collision = 0;
  if (is_known) return;
  Blame blame = blame_for(sim, collision);
  xodr_score_event event = event_here(sim, XODR_SCORE_COLLISION, blame.cause);
  event.is_at_fault = blame.is_ego;
  event.other = collision->id;
  event.other_kind = collision->kind;
  event.relative_speed = collision->relative_speed;
  record_event(sim, event);
}
