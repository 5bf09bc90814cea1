// Adds and removes lanes.
#include "edit/renumbering.h"
#include "edit/widths.h"

static const char *side_name(int32_t id) { return id > 0 ? "left" : "right"; }

// Splits the sections at the range's ends. Returns a zeroed pivot for each section, which the caller frees, or NULL.
static int32_t *prepare(Document *document, Stretch *stretch) {
  require(&document->error, stretch->has_lane, "This edit needs a lane.");
  require(&document->error, stretch->lane != 0, "The centre lane can only have marks.");
  if (count_children(document, stretch->road, "lanes") > 1)
    REFUSE(document, "Road \"%.60s\" has several layers of lanes, which this edit cannot renumber.", stretch->id);
  if (!split_stretch(document, stretch, stretch->to) || !split_stretch(document, stretch, stretch->from)) return NULL;
  int32_t *pivots = calloc(stretch->pieces.count + 1, sizeof *pivots);
  if (!pivots) fail_out_of_memory(&document->error);
  return pivots;
}

// A lane that is given by its border would not move aside.
static void require_movable(Document *document, const Stretch *stretch, Element section, int32_t pivot) {
  FOR_CHILDREN(lane, document, first_child(document, section, side_name(pivot)), "lane") {
    if (abs(lane_id(document, lane)) >= abs(pivot)) require_widths(document, stretch, lane);
  }
}

// The new lane stays inside the lane that it displaces, and is the outermost where there is none.
static void choose_ids(Document *document, const Stretch *stretch, int32_t *pivots) {
  int32_t outwards = stretch->lane > 0 ? 1 : -1;
  bool is_first = true, has_displaced = false;
  FOR_RANGE(i, SINCE(stretch->pieces, 0)) {
    const Piece *piece = &stretch->pieces.items[i];
    if (is_first ? !is_covered(piece) : piece->start >= stretch->to - SAME_S) continue;
    Element side = first_child(document, piece->section, side_name(outwards));
    int32_t outermost = ((int32_t)count_children(document, side, "lane") + 1) * outwards;
    if (is_first) has_displaced = piece->lane != NONE;
    if (is_first && !has_displaced && stretch->lane != outermost)
      REJECT(document, "The new lane would leave a gap. The outermost id that it can take is %d.", outermost);
    int32_t followed = has_displaced ? lane_id(document, piece->lane) : 0;
    pivots[i] = followed && (followed > 0) == (outwards > 0) ? followed : outermost;
    require_movable(document, stretch, piece->section, pivots[i]);
    is_first = false;
  }
  if (is_first)
    fail(&document->error, "unknown-lane", 0, "Road \"%.60s\" has no lane %d at s = %g m.", stretch->id, stretch->lane,
         stretch->from);
}

static void write_leaf(XmlWriter *writer, const char *name, const Setting *settings) {
  xml_open(writer, name);
  write_settings(writer, settings);
  xml_close(writer);
}

static void stage_lane(Document *document, const Stretch *stretch, const int32_t *pivots, uint32_t index,
                       const char *type, WidthPlan plan) {
  const Piece *piece = &stretch->pieces.items[index];
  int32_t id = pivots[index], before = index ? pivots[index - 1] : 0, after = pivots[index + 1];
  Element side = first_child(document, piece->section, side_name(id));
  XmlWriter writer = {&document->error};
  if (side == NONE) xml_open(&writer, side_name(id));
  xml_open(&writer, "lane");
  write_settings(&writer, SETTINGS({"id", NULL, id}, {"type", type}, {"level", "false"}));
  if (before || after) xml_open(&writer, "link");
  if (before) write_leaf(&writer, "predecessor", SETTINGS({"id", NULL, before}));
  if (after) write_leaf(&writer, "successor", SETTINGS({"id", NULL, after}));
  if (before || after) xml_close(&writer);
  put_widths(document, stretch, piece, plan, &writer);
  if (strcmp(type, "driving") == 0 && attribute_is(document, lane_in(document, piece->section, id), "type", "driving"))
    write_leaf(&writer, "roadMark", SETTINGS({"sOffset", "0"}, {"type", "broken"}, {"color", "standard"}));
  char *xml = xml_finish(&writer);
  // Ids fall through the file, and a lane on the right goes before the one whose id it takes.
  Element displaced = id < 0 ? lane_in(document, piece->section, id) : NONE;
  if (xml && displaced != NONE) stage_insertion(document, parent_of(document, displaced), displaced, slice_of(xml));
  else if (xml) stage_child(document, side == NONE ? piece->section : side, slice_of(xml));
  free(xml);
}

bool xodr_add_lane(xodr_document *document, const xodr_road_range *where, const char *type, double width, double taper,
                   xodr_error *error) {
  uint32_t mark = edit_begin(document);
  Stretch stretch = {0};
  bool is_open = open_range(document, where, &stretch) && require_word(document, WORDS_LANE_TYPE, type);
  WidthPlan plan = {width, 0, 0, stretch.from > 0 ? taper : 0, stretch.to < stretch.length ? taper : 0};
  int32_t *pivots = is_open && require_plan(document, &stretch, plan) ? prepare(document, &stretch) : NULL;
  if (pivots) choose_ids(document, &stretch, pivots);
  if (pivots && !failed(&document->error)) {
    stage_renumbering(document, &stretch, pivots, true);
    for (uint32_t i = 0; i < stretch.pieces.count; i++) {
      if (pivots[i]) stage_lane(document, &stretch, pivots, i, type, plan);
    }
  }
  free(pivots);
  return close_stretch(document, &stretch, mark, error);
}

bool xodr_remove_lane(xodr_document *document, const xodr_road_range *where, xodr_error *error) {
  uint32_t mark = edit_begin(document);
  Stretch stretch = {0};
  int32_t *pivots = open_lane(document, where, &stretch) ? prepare(document, &stretch) : NULL;
  for (uint32_t i = 0; pivots && i < stretch.pieces.count; i++) {
    const Piece *piece = &stretch.pieces.items[i];
    if (piece->lane == NONE) continue;
    pivots[i] = lane_id(document, piece->lane);
    require_movable(document, &stretch, piece->section, pivots[i]);
    Element side = parent_of(document, piece->lane),
            other = first_child(document, piece->section, side_name(-pivots[i]));
    bool is_last = count_children(document, side, "lane") == 1;
    if (is_last && first_child(document, other, "lane") == NONE)
      REFUSE(document, "This is the only lane of road \"%.60s\" at s = %g m.", stretch.id, piece->start);
    stage_removal(document, is_last ? side : piece->lane);
  }
  if (pivots) stage_renumbering(document, &stretch, pivots, false);
  free(pivots);
  return close_stretch(document, &stretch, mark, error);
}
