// Sets speed limits, in a road's <type> records and its lanes' <speed> records.
#include "edit/sign_guard.h"
#include "model/vocabulary.h"

enum { FIRST_WITH_FRACTIONS = 5 };

typedef struct {
  double metres_per_second;
  const char *unit; // New records take this one.
  bool is_whole_only; // Whether it must be written in that unit, as a whole number, also in the records that there are.
} Limit;

static double in_unit(Limit limit, const char *unit) {
  double factor = metres_per_second(slice_of(unit));
  return limit.metres_per_second / (factor > 0 ? factor : 1);
}

// Returns the unit of the road's first record, or else the file's.
static const char *usual_unit(Document *document, Element road) {
  const Element scopes[] = {road, ROOT};
  for (size_t i = 0; i < LENGTH_OF(scopes); i++) {
    FOR_INNER(inner, document, scopes[i]) {
      if (!is_named(document, inner, "speed") || !has_attribute(document, inner, "max")) continue;
      if (attribute_is(document, inner, "unit", "mph")) return "mph";
      return attribute_is(document, inner, "unit", "km/h") ? "km/h" : "m/s";
    }
  }
  return "m/s";
}

static void change_speed(Document *document, Element speed, Limit limit) {
  if (limit.is_whole_only) stage_attribute(document, speed, "unit", limit.unit);
  if (limit.is_whole_only) stage_number(document, speed, "max", round(in_unit(limit, limit.unit)));
  else stage_number(document, speed, "max", in_unit(limit, attribute_text(document, speed, "unit")));
}

static void cut_lane(Document *document, const Piece *piece, Element lane) {
  stage_cut(document, lane, "speed", piece->from);
  if (piece->start + piece->to < piece->end - SAME_S) stage_cut(document, lane, "speed", piece->to);
}

static void change_lane(Document *document, const Piece *piece, Element lane, Limit limit) {
  FOR_CHILDREN(speed, document, lane, "speed") {
    if (starts_within(document, speed, piece->from, piece->to)) change_speed(document, speed, limit);
  }
}

static void cut_road(Document *document, Element road, double s) {
  if (isnan(stage_cut(document, road, "type", s)))
    stage_new(document, road, "type", SETTINGS({"s", NULL, s}, {"type", "unknown"}));
}

static void set_on_road(Document *document, Stretch *stretch, Limit limit) {
  cut_road(document, stretch->road, stretch->from);
  if (stretch->to < stretch->length) cut_road(document, stretch->road, stretch->to);
  FOR_PIECES(piece, stretch) {
    if (!is_covered(piece)) continue;
    FOR_LANES(lane, document, piece->section) cut_lane(document, piece, lane);
  }
  if (!refresh_stretch(document, stretch)) return;
  FOR_CHILDREN(type, document, stretch->road, "type") {
    if (!starts_within(document, type, stretch->from, stretch->to)) continue;
    Element speed = first_child(document, type, "speed");
    if (speed != NONE) change_speed(document, speed, limit);
    else stage_new(document, type, "speed", SETTINGS({"max", NULL, in_unit(limit, limit.unit)}, {"unit", limit.unit}));
  }
  limit.is_whole_only = false;
  FOR_PIECES(piece, stretch) { FOR_LANES(lane, document, piece->section) change_lane(document, piece, lane, limit); }
}

static void add_lane_speed(Document *document, Element lane, double at, Limit limit) {
  stage_new(document, lane, "speed",
            SETTINGS({"sOffset", NULL, at}, {"max", NULL, in_unit(limit, limit.unit)}, {"unit", limit.unit}));
}

// A lane's record cannot give way to the road's again. So after the range the lane repeats the road's limit, or if
// that is not one number for the rest of the section, a new section starts.
static void end_lane_limit(Document *document, Stretch *stretch, const char *unit) {
  Piece last = {.lane = NONE};
  FOR_PIECES(piece, stretch) {
    if (piece->lane != NONE && stretch->to < piece->end - SAME_S) last = *piece;
  }
  if (last.lane == NONE || record_at(document, last.lane, "speed", last.to) != NONE) return;
  Element type = record_at(document, stretch->road, "type", stretch->to), speed = first_child(document, type, "speed");
  double factor = metres_per_second(slice_of(attribute_text(document, speed, "unit")));
  Limit old = {attribute_number(document, speed, "max") * (factor > 0 ? factor : 1), unit};
  if (old.metres_per_second > 0 && type == record_at(document, stretch->road, "type", last.end - 2 * SAME_S)) {
    add_lane_speed(document, last.lane, last.to, old);
    refresh_stretch(document, stretch);
  } else split_stretch(document, stretch, stretch->to);
}

static void set_on_lane(Document *document, Stretch *stretch, Limit limit) {
  end_lane_limit(document, stretch, limit.unit);
  if (failed(&document->error)) return;
  FOR_PIECES(piece, stretch) {
    if (piece->lane == NONE || !is_covered(piece)) continue;
    if (record_at(document, piece->lane, "speed", piece->from) == NONE)
      add_lane_speed(document, piece->lane, piece->from, limit);
    cut_lane(document, piece, piece->lane);
  }
  if (!refresh_stretch(document, stretch)) return;
  FOR_PIECES(piece, stretch) change_lane(document, piece, piece->lane, limit);
}

// Gives every lane of the range a record of its own, section by section.
static void set_on_all_lanes(Document *document, Stretch *stretch, Limit limit) {
  for (double s = stretch->from; s < stretch->to - SAME_S && !failed(&document->error);) {
    double end = stretch->to;
    ARRAY(int32_t) ids = {0};
    FOR_PIECES(piece, stretch) {
      if (s + SAME_S < piece->start || s + SAME_S >= piece->end) continue;
      end = fmin(end, piece->end);
      FOR_LANES(lane, document, piece->section) PUSH(&document->error, ids, lane_id(document, lane));
    }
    FOR_RANGE(i, SINCE(ids, 0)) {
      Stretch own = {0};
      if (ids.items[i] && open_lane(document, &(xodr_road_range){stretch->id, true, ids.items[i], s, end}, &own))
        set_on_lane(document, &own, limit);
      free(own.pieces.items);
      edit_apply(document);
    }
    free(ids.items);
    refresh_stretch(document, stretch);
    s = end;
  }
}

// Before version 1.5 a road's limit is a whole number. One that is whole in no unit must go to the lanes.
static void set_on_old_road(Document *document, Stretch *stretch, Limit limit) {
  const char *const units[] = {limit.unit, "km/h", "mph", "m/s"};
  const double rounding = 1e-9;
  for (size_t i = 0; i < LENGTH_OF(units); i++) {
    double value = in_unit(limit, units[i]);
    if (fabs(value - round(value)) > rounding) continue;
    set_on_road(document, stretch, (Limit){limit.metres_per_second, units[i], true});
    return;
  }
  set_on_all_lanes(document, stretch, limit);
}

bool xodr_set_speed_limit(xodr_document *document, const xodr_road_range *where, double metres_per_second,
                          xodr_error *error) {
  uint32_t mark = edit_begin(document);
  Stretch stretch = {0};
  Probes probes = {0};
  require(&document->error, isfinite(metres_per_second) && metres_per_second > 0, "A speed limit must be above 0.");
  require(&document->error, !where->has_lane || where->lane, "The centre lane can only have marks.");
  if ((where->has_lane ? open_lane : open_range)(document, where, &stretch)) {
    plan_probes(document, &stretch, metres_per_second, &probes);
    Limit limit = {metres_per_second, usual_unit(document, stretch.road)};
    if (where->has_lane) set_on_lane(document, &stretch, limit);
    else if (minor_version(document) < FIRST_WITH_FRACTIONS) set_on_old_road(document, &stretch, limit);
    else set_on_road(document, &stretch, limit);
    check_probes(document, &probes);
  }
  free(probes.items);
  return close_stretch(document, &stretch, mark, error);
}
