#include "sim/world.h"

#define LONGEST_VEHICLE 12.0 // metres
#define WALKER_HEIGHT 1.75
enum { FEW_VEHICLES = 512 }; // The numbers of this many vehicles fit on the stack.

static Footprint actor_footprint(const xodr_actor *actor) {
  return (Footprint){actor->position, direction_of(actor->heading), actor->length / 2, actor->width / 2};
}

static void find_vehicles(const Simulation *simulation, xodr_error *error, double reach, RoadUsers *users) {
  uint32_t few[FEW_VEHICLES], size = traffic_size(simulation->traffic);
  uint32_t *near = size <= FEW_VEHICLES ? few : malloc(size * sizeof *near);
  if (!near) {
    fail_out_of_memory(error);
    return;
  }
  uint32_t count = traffic_near(simulation->traffic, simulation->footprint.centre, reach + LONGEST_VEHICLE / 2, near);
  for (uint32_t i = 0; i < count; i++) {
    Vehicle it;
    if (traffic_vehicle(simulation->traffic, near[i], &it))
      PUSH(error, *users,
           (RoadUser){it.id, it.kind, it.box, it.height, xodr_vec2_scale(it.box.direction, it.speed), near[i]});
  }
  if (near != few) free(near);
}

void find_road_users(const Simulation *simulation, xodr_error *error, double reach, RoadUsers *users) {
  Vec3 centre = simulation->footprint.centre;
  users->count = 0;
  find_vehicles(simulation, error, reach, users);
  FOR_RANGE(i, SINCE(simulation->walkers, 0)) {
    const Walker *walker = &simulation->walkers.items[i];
    if (plan_distance(walker->position, centre) > reach + WALKER_RADIUS) continue;
    Footprint body = walker_body(walker);
    body.direction = direction_of(walker->heading);
    PUSH(error, *users,
         (RoadUser){XODR_FIRST_PEDESTRIAN_ID + i,
                    XODR_ACTOR_PEDESTRIAN,
                    body,
                    WALKER_HEIGHT,
                    {walker->velocity.x, walker->velocity.y},
                    NONE});
  }
  FOR_RANGE(i, SINCE(simulation->actors, 0)) {
    const xodr_actor *actor = &simulation->actors.items[i].given;
    if (plan_distance(actor->position, centre) > reach + (actor->length + actor->width) / 2) continue;
    Footprint box = actor_footprint(actor);
    PUSH(error, *users,
         (RoadUser){actor->id, actor->kind, box, actor->height, xodr_vec2_scale(box.direction, actor->speed), NONE});
  }
}

void survey_world(Simulation *simulation) {
  xodr_error *error = &simulation->error;
  simulation->outsiders.count = 0;
  if (simulation->has_ego)
    PUSH(error, simulation->outsiders, (Outsider){simulation->footprint, simulation->motion.speed, true, curvature_of(&simulation->motion)});
  FOR_RANGE(i, SINCE(simulation->actors, 0)) {
    const xodr_actor *actor = &simulation->actors.items[i].given;
    PUSH(error, simulation->outsiders, (Outsider){actor_footprint(actor), actor->speed, false});
  }
  if (simulation->has_ego && simulation->traffic)
    find_road_users(simulation, error, EGO_SURROUNDINGS, &simulation->around);
}

bool require_sensor_range(xodr_error *error, const char *name, double metres) {
  if (!(metres >= 0 && metres <= XODR_MAX_SENSOR_RANGE))
    fail(error, "invalid-argument", 0, "%s must be from %g to %g, not %g.", name, 0.0, (double)XODR_MAX_SENSOR_RANGE,
         metres);
  return !failed(error);
}

bool is_sound(const Simulation *simulation, xodr_error *error) {
  if (error) *error = simulation->error;
  return !failed(&simulation->error);
}

bool require_ego(const Simulation *simulation, xodr_error *error) {
  if (!is_sound(simulation, error)) return false;
  if (!simulation->has_ego) fail(error, "no-ego", 0, "This simulation has no ego. Give one in the option \"ego\".");
  return simulation->has_ego;
}
