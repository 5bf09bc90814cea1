// The module of laneway/scenario. An instance holds a scenario's files, and one run on its own copy of a map. It also
// has all functions of laneway/sim, for the driven entity.
#include <xodr/scenario.h>

#include "sim.h"

// Files
EXPORT(xodr_scenario_files_create);
EXPORT(xodr_scenario_files_free);
EXPORT(xodr_add_scenario_file);
EXPORT(xodr_get_variation);
EXPORT(xodr_get_scenario_needs);

// The scenario
EXPORT(xodr_scenario_create);
EXPORT(xodr_get_scenario_diagnostic);
EXPORT(xodr_get_scenario_parameter);
EXPORT(xodr_get_entity_info);
EXPORT(xodr_scenario_ego);
EXPORT(xodr_get_storyboard_element);
EXPORT(xodr_get_geo_position);
EXPORT(xodr_place_geo_position);

// The run
EXPORT(xodr_run_defaults);
EXPORT(xodr_run_create);
EXPORT(xodr_run_step);
EXPORT(xodr_run_sim);
EXPORT(xodr_get_run_status);
EXPORT(xodr_run_hash);
EXPORT(xodr_run_save);
EXPORT(xodr_run_restore);
EXPORT(xodr_get_entity);
EXPORT(xodr_get_element_state);
EXPORT(xodr_get_transition);
EXPORT(xodr_get_variable);
EXPORT(xodr_get_signal_state);
EXPORT(xodr_get_environment);
EXPORT(xodr_get_run_diagnostic);
EXPORT(xodr_run_way_ahead);
