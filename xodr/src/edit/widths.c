#include "edit/widths.h"

bool require_plan(Document *document, const Stretch *stretch, WidthPlan plan) {
  require(&document->error, isfinite(plan.width) && plan.width >= 0 && plan.opening >= 0 && plan.closing >= 0,
          "A width and a taper must be numbers of at least 0.");
  if (plan.opening + plan.closing > stretch->to - stretch->from + SAME_S)
    REJECT(document, "The tapers take %g m, and the range has only %g m.", plan.opening + plan.closing,
           stretch->to - stretch->from);
  return !failed(&document->error);
}

bool require_widths(Document *document, const Stretch *stretch, Element lane) {
  if (first_child(document, lane, "border") != NONE && first_child(document, lane, "width") == NONE)
    REFUSE(document, "Lane %d of road \"%.60s\" is given by borders, and this edit needs widths.",
           lane_id(document, lane), stretch->id);
  return !failed(&document->error);
}

// Returns the cubic that is level at both ends.
static Terms blend(double from, double to, double length) {
  if (length <= SAME_S) return (Terms){to};
  return (Terms){from, 0, 3 * (to - from) / (length * length), 2 * (from - to) / (length * length * length)};
}

void put_widths(Document *document, const Stretch *stretch, const Piece *piece, WidthPlan plan, XmlWriter *writer) {
  const double ends[] = {stretch->from, stretch->from + plan.opening, stretch->to - plan.closing, stretch->to};
  const Terms parts[] = {
      blend(plan.before, plan.width, plan.opening), {plan.width}, blend(plan.width, plan.after, plan.closing)};
  for (size_t i = 0; i < LENGTH_OF(parts); i++) {
    double start = fmax(ends[i], piece->start);
    // A section of no length still needs one record.
    bool is_only = !is_covered(piece) && ends[i] <= piece->start && piece->start < ends[i + 1];
    if (fmin(ends[i + 1], piece->end) - start <= SAME_S && !is_only) continue;
    Terms terms = shifted_terms(parts[i], start - ends[i]);
    const Setting *settings = SETTINGS({"sOffset", NULL, start - piece->start}, TERM_SETTINGS(terms));
    if (!writer) {
      stage_new(document, piece->lane, "width", settings);
      continue;
    }
    xml_open(writer, "width");
    write_settings(writer, settings);
    xml_close(writer);
  }
}

static double width_at(Document *document, Element lane, double at) {
  Element record = record_at(document, lane, "width", at);
  return shifted_terms(terms_of(document, record), at - record_start(document, record)).a;
}

static void set_widths(Document *document, Stretch *stretch, WidthPlan plan) {
  FOR_PIECES(piece, stretch) {
    if (piece->lane == NONE || !is_covered(piece) || !require_widths(document, stretch, piece->lane)) continue;
    if (isnan(plan.before)) plan.before = width_at(document, piece->lane, piece->from);
    plan.after = width_at(document, piece->lane, piece->to);
    if (piece->start + piece->to < piece->end - SAME_S) stage_cut(document, piece->lane, "width", piece->to);
  }
  if (!refresh_stretch(document, stretch)) return;
  FOR_PIECES(piece, stretch) {
    if (piece->lane == NONE || !is_covered(piece)) continue;
    put_widths(document, stretch, piece, plan, NULL);
    FOR_CHILDREN(record, document, piece->lane, "width") {
      if (starts_within(document, record, piece->from, piece->to)) stage_removal(document, record);
    }
  }
}

bool xodr_set_lane_width(xodr_document *document, const xodr_road_range *where, double width, double taper,
                         xodr_error *error) {
  uint32_t mark = edit_begin(document);
  Stretch stretch = {0};
  WidthPlan plan = {width, NAN, NAN, taper, taper};
  if (open_lane(document, where, &stretch) && require_plan(document, &stretch, plan) &&
      require(&document->error, where->lane != 0, "The centre lane can only have marks."))
    set_widths(document, &stretch, plan);
  return close_stretch(document, &stretch, mark, error);
}
