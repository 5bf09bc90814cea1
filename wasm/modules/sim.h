// The module of laneway/sim. An instance holds one run, on its own copy of a map.
#include <math.h>
#include <xodr/score.h>
#include <xodr/sensors.h>
#include <xodr/signals.h>
#include <xodr/unstable/copy.h>
#include <xodr/unstable/sim.h>

#include "../addresses.h"
#include "../export.h"
#include "../random.h"

// Taking a copy of a map
EXPORT(xodr_get_map_block);
EXPORT(xodr_map_from_block);

// The run
EXPORT(xodr_sim_defaults);
EXPORT(xodr_sim_least);
EXPORT(xodr_sim_most);
EXPORT(xodr_sim_create);
EXPORT(xodr_sim_step);
EXPORT(xodr_sim_hash);
EXPORT(xodr_sim_save);
EXPORT(xodr_sim_restore);
EXPORT(xodr_sim_placed);
EXPORT(xodr_sim_cars);
EXPORT(xodr_sim_light);
EXPORT(xodr_sim_set_light);
EXPORT(xodr_sim_set_pedestrians);
EXPORT(xodr_sim_pedestrians);

// The score
EXPORT(xodr_sim_set_route);
EXPORT(xodr_get_score);
EXPORT(xodr_get_score_event);

// Actors
EXPORT(xodr_sim_add_actor);
EXPORT(xodr_sim_set_actor);
EXPORT(xodr_sim_find_actor);
EXPORT(xodr_sim_remove_actor);
EXPORT(xodr_get_actor);
EXPORT(xodr_find_road);
EXPORT(xodr_find_section);
EXPORT(xodr_find_lane);

// The ego
EXPORT(xodr_get_ego);
EXPORT(boundary_get_lane_address);
EXPORT(xodr_sim_control);
EXPORT(xodr_sim_follow);
EXPORT(xodr_get_collision);
EXPORT(xodr_sim_radar);
EXPORT(xodr_sim_lane_borders);

// Its route, and what it knows of its surroundings
EXPORT(xodr_sim_distance_to_goal);
EXPORT(xodr_sim_objects);
EXPORT(xodr_sim_neighbours);
EXPORT(xodr_sim_horizon);

// Random numbers, and the functions whose last digits differ between JavaScript engines, for runs that replay exactly
EXPORT(boundary_seed_random);
EXPORT(boundary_random);
EXPORT(boundary_random_seed);
EXPORT(sin);
EXPORT(cos);
EXPORT(tan);
EXPORT(asin);
EXPORT(acos);
EXPORT(atan);
EXPORT(atan2);
EXPORT(sinh);
EXPORT(cosh);
EXPORT(tanh);
EXPORT(asinh);
EXPORT(acosh);
EXPORT(atanh);
EXPORT(exp);
EXPORT(expm1);
EXPORT(log);
EXPORT(log1p);
EXPORT(log2);
EXPORT(log10);
EXPORT(cbrt);
EXPORT(pow);
EXPORT(hypot);
