// Runs the steps that lead from bytes to a map that can answer queries.
#include <xodr/loading.h>
#include <xodr/unstable/tapes.h>

#include "catalog/catalog.h"
#include "compile/junction_areas.h"
#include "compile/object_parts.h"
#include "compile/resolve.h"
#include "compile/road.h"
#include "load/plan_lines.h"
#include "mesh/tiling.h"
#include "mesh/twins.h"
#include "parse/parser.h"
#include "query/anchors.h"
#include "query/furniture.h"
#include "query/index.h"
#include "route/graph.h"
#include "route/missing_links.h"
#include "rules/rules.h"
#include "xml/tape.h"

struct xodr_loader {
  Map *map;
  Parser *parser;
  Reporter reporter;
  OwnSigns own_signs;
  uint32_t roads_taken; // xodr_loader_take_lines has given out this many.
};

static double or_default(double given, double fallback) { return given > 0 ? given : fallback; }

static xodr_limits complete_limits(xodr_limits given) {
  return (xodr_limits){
      .bytes = or_default(given.bytes, 512.0 * 1024 * 1024),
      .nesting = or_default(given.nesting, 256),
      .road_length = or_default(given.road_length, 1e6),
      .network_length = or_default(given.network_length, 1e8),
      .repeats = or_default(given.repeats, 2e6),
      .triangles = or_default(given.triangles, 4e7),
  };
}

xodr_loader *xodr_loader_create(const xodr_options *options) {
  xodr_options chosen = options ? *options : (xodr_options){0};
  xodr_loader *loader = calloc(1, sizeof *loader);
  Map *map = calloc(1, sizeof *map);
  if (loader && map) {
    map->limits = complete_limits(chosen.limits);
    loader->map = map;
    loader->reporter.list = &map->diagnostics;
    loader->reporter.texts = &map->texts;
    loader->parser = parser_create(map, &loader->reporter, &ROAD_COMPILER, chosen.temporary_layer);
    if (loader->parser) return loader;
  }
  free(map);
  free(loader);
  return NULL;
}

bool xodr_loader_feed(xodr_loader *loader, const void *bytes, size_t size) {
  parser_feed(loader->parser, bytes, size);
  return !failed(&loader->reporter.error);
}

double xodr_triangle_limit(const xodr_map *map) { return map->limits.triangles; }

void xodr_record_tape(const void *bytes, size_t size, xodr_bytes *out) {
  if (!tape_record((Slice){bytes, size}, out)) out->count = 0;
}

bool xodr_loader_play(xodr_loader *loader, const void *bytes, size_t size) {
  return size && parser_play(loader->parser, bytes);
}

bool xodr_loader_take_lines(xodr_loader *loader, xodr_points *out, xodr_error *error) {
  error = CLEARED(error);
  out->count = 0;
  // A road that has failed may be incomplete.
  for (; loader->roads_taken < loader->map->roads.count && !failed(&loader->reporter.error); loader->roads_taken++)
    add_plan_line(error, loader->map, &loader->map->roads.items[loader->roads_taken], out);
  return !failed(error);
}

bool xodr_loader_add_sign(xodr_loader *loader, const xodr_sign_entry *entry) {
  add_own_sign(&loader->reporter.error, loader->map, &loader->own_signs, entry);
  return !failed(&loader->reporter.error);
}

// Completes the roads and the lane graph, and indexes them.
static void compile_network(Map *map, Reporter *reporter) {
  xodr_error *error = &reporter->error;
  resolve_ids(map, reporter);
  if (!failed(error)) chain_uses(map);
  if (!failed(error)) compile_junction_areas(map, reporter);
  if (!failed(error)) compile_object_parts(map, reporter);
  if (!failed(error)) graph_build(map, reporter);
  if (!failed(error)) index_build(map, error);
  if (!failed(error)) report_missing_links(map, reporter);
}

// Works out what the signals mean, and for whom.
static void compile_rules(Map *map, Reporter *reporter, const OwnSigns *own_signs) {
  xodr_error *error = &reporter->error;
  classify_signals(map, reporter, own_signs);
  check_addressing(map, reporter);
  face_traffic(map, reporter);
  anchors_build(map, error);
  if (!failed(error)) point_arrows(map);
  if (!failed(error)) choose_signal_faces(map, error);
  if (!failed(error)) pair_paint(map, error);
  if (!failed(error)) post_speeds(map, error);
  if (!failed(error)) find_roundabouts(map, error);
}

xodr_map *xodr_loader_finish(xodr_loader *loader, xodr_error *error) {
  Map *map = loader->map;
  xodr_error *own = &loader->reporter.error;
  parser_finish(loader->parser);
  if (!failed(own)) compile_network(map, &loader->reporter);
  if (!failed(own)) compile_rules(map, &loader->reporter, &loader->own_signs);
  if (!failed(own)) tiling_build(map, own);
  if (failed(own)) {
    xodr_free(map);
    map = NULL;
  }
  if (error) *error = *own;
  free(loader->own_signs.items);
  free(loader);
  return map;
}

xodr_map *xodr_load(const void *bytes, size_t size, const xodr_options *options, xodr_error *error) {
  xodr_loader *loader = xodr_loader_create(options);
  if (loader) {
    xodr_loader_feed(loader, bytes, size);
    return xodr_loader_finish(loader, error);
  }
  if (error) {
    *error = (xodr_error){0};
    fail_out_of_memory(error);
  }
  return NULL;
}
