#include "edit/stretch.h"

// An end of a range that is this many metres from the end of a section or of the road is taken to mean that.
static const double SNAP = 1e-3;

Element end_section(Document *document, Element road, bool at_end) {
  return (at_end ? last_child : first_child)(document, lanes_of(document, road), "laneSection");
}

Element continuation(Document *document, Element lane, Element neighbour, bool at_end) {
  int32_t id = lane_id(document, lane);
  Element link = link_at(document, lane, at_end), same = lane_in(document, neighbour, id);
  if (!id) return same;
  if (link != NONE) return lane_id(document, link) ? lane_in(document, neighbour, lane_id(document, link)) : NONE;
  FOR_LANES(other, document, neighbour) {
    FOR_LINKS(back, document, other, !at_end) {
      if (lane_id(document, back) == id) return other;
    }
  }
  return link_at(document, same, !at_end) == NONE ? same : NONE;
}

static void list_pieces(Document *document, Stretch *stretch) {
  stretch->pieces.count = 0;
  Element lane = NONE;
  bool has_begun = false;
  FOR_CHILDREN(section, document, lanes_of(document, stretch->road), "laneSection") {
    Element next = next_sibling(document, section, "laneSection");
    double start = attribute_number(document, section, "s");
    double end = next == NONE ? fmax(stretch->length, start) : attribute_number(document, next, "s");
    if (!(start <= end) || !isfinite(start + end))
      REFUSE(document, "The lane sections of road \"%.60s\" are not in the order of their s.", stretch->id);
    Piece piece = {section, NONE, start, end, fmax(stretch->from - start, 0), fmin(stretch->to, end) - start};
    if (has_begun && lane != NONE) lane = continuation(document, lane, section, true);
    if (!has_begun && stretch->has_lane && is_covered(&piece)) lane = lane_in(document, section, stretch->lane);
    has_begun |= lane != NONE;
    if (start < stretch->to - SAME_S) piece.lane = lane;
    PUSH(&document->error, stretch->pieces, piece);
  }
}

static double snapped(const Stretch *stretch, double s) {
  if (fabs(s - stretch->length) <= SNAP) return stretch->length;
  FOR_PIECES(piece, stretch) {
    if (fabs(s - piece->start) <= SNAP) return piece->start;
  }
  return s;
}

bool open_range(Document *document, const xodr_road_range *where, Stretch *stretch) {
  Element road = require_road(document, where->road);
  if (road == NONE) return false;
  *stretch = (Stretch){road, attribute_text(document, road, "id"), number_or_zero(document, road, "length"),
                       .has_lane = where->has_lane, .lane = where->lane};
  list_pieces(document, stretch);
  stretch->from = isnan(where->s_start) ? 0 : snapped(stretch, where->s_start);
  stretch->to = isnan(where->s_end) ? stretch->length : snapped(stretch, where->s_end);
  if (!(stretch->from >= 0 && stretch->to <= stretch->length && stretch->to - stretch->from > SAME_S))
    REJECT(document, "The range from %g to %g m is no part of road \"%.60s\", which is %g m long.", stretch->from,
           stretch->to, stretch->id, stretch->length);
  list_pieces(document, stretch);
  FOR_PIECES(piece, stretch) {
    if (attribute_is(document, piece->section, "singleSide", "true") &&
        (where->has_lane || slice_contains(source_of(document, parent_of(document, piece->section)), "<speed")))
      REFUSE(document, "Road \"%.60s\" has sections for a single side, whose lanes this edit cannot follow.",
             stretch->id);
    if (failed(&document->error) || attribute_is(document, piece->section, "singleSide", "true"))
      return !failed(&document->error);
  }
  return !failed(&document->error);
}

bool open_lane(Document *document, const xodr_road_range *where, Stretch *stretch) {
  if (!require(&document->error, where->has_lane, "This edit needs a lane.") || !open_range(document, where, stretch))
    return false;
  double first = INFINITY, last = -INFINITY;
  FOR_PIECES(piece, stretch) {
    if (piece->lane == NONE) continue;
    first = fmin(first, piece->start);
    last = piece->end;
  }
  if (first > last)
    fail(&document->error, "unknown-lane", 0, "Road \"%.60s\" has no lane %d at s = %g m.", stretch->id, where->lane,
         stretch->from);
  stretch->from = fmax(stretch->from, first);
  stretch->to = fmin(stretch->to, last);
  return !failed(&document->error);
}

bool refresh_stretch(Document *document, Stretch *stretch) {
  if (edit_apply(document)) list_pieces(document, stretch);
  return !failed(&document->error);
}

static void link_to_twin(Document *document, Element lane, bool at_end) {
  int32_t id = lane_id(document, lane);
  if (!id) return;
  Element first = link_at(document, lane, at_end);
  if (first == NONE) stage_listed(document, lane, "link", link_name(at_end), SETTINGS({"id", NULL, id}));
  FOR_LINKS(link, document, lane, at_end) {
    if (link == first) stage_number(document, link, "id", id);
    else stage_removal(document, link);
  }
}

static const char *const RECORDS[] = {"width", "border", "roadMark", "material", "visibility",
                                      "speed", "access", "height",   "rule"};

static void keep_before(Document *document, Element lane, const char *name, double cut) {
  bool is_shape = strcmp(name, "width") == 0 || strcmp(name, "border") == 0;
  Element first = first_child(document, lane, name);
  FOR_CHILDREN(record, document, lane, name) {
    // A lane must have a width or a border, even one that starts too late.
    if (record_start(document, record) >= cut - SAME_S && !(is_shape && record == first))
      stage_removal(document, record);
  }
}

static void keep_after(Document *document, Element lane, const char *name, double cut) {
  Element held = record_at(document, lane, name, cut);
  double held_start = held == NONE ? -INFINITY : record_start(document, held);
  FOR_CHILDREN(record, document, lane, name) {
    double start = record_start(document, record);
    // Several records may start together, as rules of access do.
    if (start < held_start) {
      stage_removal(document, record);
      continue;
    }
    stage_number(document, record, "sOffset", start == held_start ? 0 : start - cut);
    stage_advance(document, record, cut - start);
  }
}

bool split_stretch(Document *document, Stretch *stretch, double s) {
  Piece split = {NONE};
  FOR_PIECES(piece, stretch) {
    if (s > piece->start + SAME_S && s < piece->end - SAME_S) split = *piece;
  }
  if (split.section == NONE || failed(&document->error)) return !failed(&document->error);
  stage_copy(document, split.section, SETTINGS({"s", NULL, s}));
  if (!edit_apply(document)) return false;
  Element halves[] = {split.section, next_sibling(document, split.section, "laneSection")};
  for (int half = 0; half < 2; half++) {
    if (has_attribute(document, halves[half], "length"))
      stage_number(document, halves[half], "length", half ? split.end - s : s - split.start);
    FOR_LANES(lane, document, halves[half]) {
      link_to_twin(document, lane, !half);
      for (size_t i = 0; i < LENGTH_OF(RECORDS); i++)
        (half ? keep_after : keep_before)(document, lane, RECORDS[i], s - split.start);
    }
  }
  return refresh_stretch(document, stretch);
}

bool close_stretch(Document *document, Stretch *stretch, uint32_t mark, xodr_error *error) {
  free(stretch->pieces.items);
  return edit_end(document, mark, error);
}
