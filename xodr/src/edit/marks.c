// Sets the mark on a lane's outer border.
#include "edit/stretch.h"

// Returns how far into a mark the cut lies.
static double cut_mark(Document *document, Element lane, double at) {
  double distance = stage_cut(document, lane, "roadMark", at);
  if (isnan(distance))
    stage_new(document, lane, "roadMark", SETTINGS({"sOffset", NULL, at}, {"type", "none"}, {"color", "standard"}));
  return distance;
}

static void change_lines(Document *document, Element lines, const xodr_mark_change *change) {
  FOR_CHILDREN(line, document, lines, "line") {
    if (is_given(change->color) && has_attribute(document, line, "color"))
      stage_attribute(document, line, "color", change->color);
    if (!isnan(change->width) && has_attribute(document, line, "width"))
      stage_number(document, line, "width", change->width);
  }
}

static void change_mark(Document *document, Element mark, const xodr_mark_change *change) {
  bool keeps_type = attribute_is(document, mark, "type", change->type);
  FOR_CHILDREN(lines, document, mark, NULL) {
    if (!is_named(document, lines, "type") && !is_named(document, lines, "explicit")) continue;
    // The lines of the old type would be drawn instead of the new one.
    if (keeps_type) change_lines(document, lines, change);
    else stage_removal(document, lines);
  }
  stage_attribute(document, mark, "type", change->type);
  if (is_given(change->color)) stage_attribute(document, mark, "color", change->color);
  if (is_given(change->lane_change)) stage_attribute(document, mark, "laneChange", change->lane_change);
  if (!isnan(change->width)) stage_number(document, mark, "width", change->width);
}

static void set_marks(Document *document, Stretch *stretch, const xodr_mark_change *change) {
  double into_first = 0, into_last = 0;
  FOR_PIECES(piece, stretch) {
    if (piece->lane == NONE || !is_covered(piece)) continue;
    double distance = cut_mark(document, piece->lane, piece->from);
    if (piece->from > 0) into_first = distance;
    if (piece->start + piece->to < piece->end - SAME_S) into_last = cut_mark(document, piece->lane, piece->to);
  }
  if (!refresh_stretch(document, stretch)) return;
  FOR_PIECES(piece, stretch) {
    if (piece->from > 0) stage_advance(document, record_at(document, piece->lane, "roadMark", piece->from), into_first);
    if (piece->start + piece->to < piece->end - SAME_S)
      stage_advance(document, record_at(document, piece->lane, "roadMark", piece->to), into_last);
  }
  if (!refresh_stretch(document, stretch)) return;
  FOR_PIECES(piece, stretch) {
    FOR_CHILDREN(mark, document, piece->lane, "roadMark") {
      if (starts_within(document, mark, piece->from, piece->to)) change_mark(document, mark, change);
    }
  }
}

bool xodr_set_road_mark(xodr_document *document, const xodr_road_range *where, const xodr_mark_change *mark,
                        xodr_error *error) {
  uint32_t begun = edit_begin(document);
  Stretch stretch = {0};
  require_word(document, WORDS_MARK_TYPE, mark->type);
  if (is_given(mark->color)) require_word(document, WORDS_COLOR, mark->color);
  if (is_given(mark->lane_change)) require_word(document, WORDS_LANE_CHANGE, mark->lane_change);
  require(&document->error, isnan(mark->width) || mark->width > 0, "A mark's width must be above 0.");
  if (open_lane(document, where, &stretch)) set_marks(document, &stretch, mark);
  return close_stretch(document, &stretch, begun, error);
}
