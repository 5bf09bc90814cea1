// Sets a lane's type. That holds for a whole section, so sections are split where it changes.
#include "edit/stretch.h"

static bool differs_at(Document *document, const Stretch *stretch, double s, const char *type) {
  FOR_PIECES(piece, stretch) {
    if (piece->lane != NONE && s > piece->start && s < piece->end)
      return !attribute_is(document, piece->lane, "type", type);
  }
  return false;
}

bool xodr_set_lane_type(xodr_document *document, const xodr_road_range *where, const char *type, xodr_error *error) {
  uint32_t mark = edit_begin(document);
  Stretch stretch = {0};
  if (open_lane(document, where, &stretch) && require_word(document, WORDS_LANE_TYPE, type) &&
      require(&document->error, where->lane != 0, "The centre lane can only have marks.") &&
      (!differs_at(document, &stretch, stretch.to, type) || split_stretch(document, &stretch, stretch.to)) &&
      (!differs_at(document, &stretch, stretch.from, type) || split_stretch(document, &stretch, stretch.from))) {
    FOR_PIECES(piece, &stretch) stage_attribute(document, piece->lane, "type", type);
  }
  return close_stretch(document, &stretch, mark, error);
}
