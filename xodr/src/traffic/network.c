#include "traffic/build/steps.h"

static bool has_lights(const StopLines *lines) {
  FOR_RANGE(i, SINCE(lines->lines, 0)) {
    if (lines->lines.items[i].kind == XODR_SIGNAL_TRAFFIC_LIGHT) return true;
  }
  return false;
}

void network_build(Network *network, const Map *map, xodr_error *error, Kinds wanted) {
  static void (*const FOR_LIGHTS[])(Builder *) = {find_zones, cut_links, find_paths, plan_phases};
  static void (*const FOR_VEHICLES[])(Builder *) = {find_abreast, survey_corridors, close_lines, find_path_conflicts,
                                                    decide_right_of_way};
  *network = (Network){.map = map, .error = error};
  find_stop_lines(map, error, &network->stop_lines);
  FOR_RANGE(i, SINCE(map->signals, 0)) PUSH(error, network->wirings, (Wiring){NONE, NONE});
  if (!wanted && !has_lights(&network->stop_lines)) return;
  Builder builder = {network, {map, error}};
  sample_lanes(&builder.graph, wanted | FOR_CARS);
  bridge_rough_edges(&builder.graph);
  add_tapers(&builder.graph);
  for (size_t i = 0; i < LENGTH_OF(FOR_LIGHTS) && !failed(error); i++) FOR_LIGHTS[i](&builder);
  for (size_t i = 0; i < LENGTH_OF(FOR_VEHICLES) && wanted && !failed(error); i++) FOR_VEHICLES[i](&builder);
  node_graph_free(&builder.graph);
  free(builder.link_ends.items);
  free(builder.line_zones);
  free(builder.facts.items);
  free(builder.keys.items);
  free(builder.corridors);
}

void network_free(Network *network) {
  stop_lines_free(&network->stop_lines);
  free(network->lines.items);
  free(network->samples.items);
  free(network->links.items);
  free(network->abreast.items);
  free(network->paths.items);
  free(network->marks.items);
  free(network->conflicts.items);
  free(network->phases.items);
  free(network->wirings.items);
  free(network->runs.items);
  free(network->index.nodes.items);
}
