// Runs the parts of a comparison, and gives its changes.
#include <string.h>

#include "base/number.h"
#include "compare/parts.h"

static const double USUAL_TOLERANCE = 0.01;

xodr_compare_options xodr_compare_defaults(void) { return (xodr_compare_options){USUAL_TOLERANCE}; }

static void compare_georeferences(Comparison *comparison) {
  Site site = site_on(NONE, NONE, (xodr_point){NAN, NAN, NAN});
  Fact facts[2][4];
  WordSet terms[2] = {0};
  for (int side = OLD; side <= NEW; side++) {
    xodr_header header;
    xodr_get_header(comparison->maps[side], &header);
    const Fact own[] = {{"the offset's x", NULL, header.offset.x, "m"},
                        {"the offset's y", NULL, header.offset.y, "m"},
                        {"the offset's z", NULL, header.offset.z, "m"},
                        {"the offset's heading", NULL, 1000 * header.offset_heading, "mrad"}};
    memcpy(facts[side], own, sizeof own);
    // The terms of a PROJ string may stand in any order, and their numbers be written in any way.
    for (const char *at = header.geo_reference; *(at += strspn(at, " \t\r\n"));) {
      Slice term = {at, strcspn(at, " \t\r\n")};
      const char *equals = memchr(at, '=', term.length);
      int named = equals ? (int)(equals + 1 - at) : 0;
      double value;
      if (named && number_parse((Slice){at + named, term.length - (size_t)named}, &value) == NUMBER_CLEAN)
        add_word(comparison, &terms[side], "%.*s%.15g", named, at, value);
      else add_word(comparison, &terms[side], "%.*s", (int)term.length, at);
      at += term.length;
    }
  }
  compare_words(comparison, XODR_CHANGE_GEOREFERENCE, site, "The header", "the geoReference", terms);
  compare_facts(comparison, XODR_CHANGE_GEOREFERENCE, site, "The header", facts[OLD], facts[NEW],
                LENGTH_OF(facts[OLD]));
}

xodr_comparison *xodr_compare_maps(const xodr_map *old_map, const xodr_map *new_map,
                                   const xodr_compare_options *options, xodr_error *error) {
  static void (*const PARTS[])(Comparison *) = {compare_georeferences, compare_roads,   compare_links,
                                                compare_junctions,     compare_signals, compare_objects};
  error = CLEARED(error);
  double tolerance = options ? options->tolerance : USUAL_TOLERANCE;
  if (!require(error, tolerance >= 0, "A tolerance must be a number that is not negative.")) return NULL;
  Comparison *comparison = calloc(1, sizeof *comparison);
  if (!comparison) {
    fail_out_of_memory(error);
    return NULL;
  }
  *comparison = (Comparison){.maps = {old_map, new_map}, .tolerance = tolerance};
  for (size_t i = 0; i < LENGTH_OF(PARTS) && !failed(&comparison->error); i++) PARTS[i](comparison);
  *error = comparison->error;
  if (!failed(error)) return comparison;
  xodr_comparison_free(comparison);
  return NULL;
}

xodr_comparison *xodr_compare_documents(xodr_document *old_document, xodr_document *new_document,
                                        const xodr_compare_options *options, xodr_error *error) {
  const xodr_map *old_map = xodr_document_map(old_document, error);
  const xodr_map *new_map = old_map ? xodr_document_map(new_document, error) : NULL;
  return new_map ? xodr_compare_maps(old_map, new_map, options, error) : NULL;
}

void xodr_comparison_free(xodr_comparison *comparison) {
  if (!comparison) return;
  free(comparison->road_partners[OLD].items);
  free(comparison->road_partners[NEW].items);
  free(comparison->differences.items);
  free(comparison->texts.chars.items);
  free(comparison->texts.slots.items);
  free(comparison);
}

bool xodr_get_change(const xodr_comparison *comparison, uint32_t index, xodr_change *out) {
  if (index >= comparison->differences.count) return false;
  const Difference *own = &comparison->differences.items[index];
  const TextPool *texts = &comparison->texts;
  *out = (xodr_change){own->kind,
                       text_chars(texts, own->message),
                       text_chars(texts, own->road_ids[OLD]),
                       text_chars(texts, own->road_ids[NEW]),
                       own->site.lane,
                       own->site.s_start,
                       own->site.s_end,
                       own->site.distance,
                       own->site.position};
  return true;
}
