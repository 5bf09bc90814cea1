#include "edit/records.h"

Terms shifted_terms(Terms terms, double distance) {
  return (Terms){terms.a + distance * (terms.b + distance * (terms.c + distance * terms.d)),
                 terms.b + distance * (2 * terms.c + 3 * distance * terms.d), terms.c + 3 * distance * terms.d,
                 terms.d};
}

Terms terms_of(Document *document, Element record) {
  return (Terms){number_or_zero(document, record, "a"), number_or_zero(document, record, "b"),
                 number_or_zero(document, record, "c"), number_or_zero(document, record, "d")};
}

static const char *start_name(const Document *document, Element record) {
  if (is_named(document, record, "sway")) return "ds";
  return is_named(document, record, "type") ? "s" : "sOffset";
}

double record_start(Document *document, Element record) {
  return number_or_zero(document, record, start_name(document, record));
}

bool starts_within(Document *document, Element record, double from, double to) {
  double start = record_start(document, record);
  return start >= from - SAME_S && start < to - SAME_S;
}

Element record_at(Document *document, Element parent, const char *name, double at) {
  Element found = NONE;
  double latest = -INFINITY;
  FOR_CHILDREN(record, document, parent, name) {
    double start = record_start(document, record);
    if (start > at + SAME_S || start < latest) continue;
    latest = start;
    found = record;
  }
  return found;
}

double stage_cut(Document *document, Element parent, const char *name, double at) {
  Element record = record_at(document, parent, name, at);
  if (record == NONE) return NAN;
  double distance = at - record_start(document, record);
  if (distance <= SAME_S) return 0;
  const char *start = start_name(document, record);
  if (!has_attribute(document, record, start))
    REFUSE(document, "The <%s> in line %u lacks its %s.", name, span_of(document, record)->line, start);
  Terms terms = shifted_terms(terms_of(document, record), distance);
  stage_copy(document, record, SETTINGS({start, NULL, at}, TERM_SETTINGS(terms)));
  return distance;
}

static void advance_terms(Document *document, Element record, double distance) {
  Terms terms = shifted_terms(terms_of(document, record), distance);
  stage_settings(document, record, SETTINGS(TERM_SETTINGS(terms)));
}

// A pattern cannot start within a dash, so it goes on with the next whole one.
static void advance_pattern(Document *document, Element line, double distance) {
  double space = number_or_zero(document, line, "space"), period = space + number_or_zero(document, line, "length");
  double start = record_start(document, line) - distance;
  if (start < 0) start = space > 0 && period > 0 ? start - period * floor(start / period) : 0;
  stage_number(document, line, "sOffset", start);
}

static void advance_explicit(Document *document, Element lines, double distance) {
  bool keeps_any = false;
  FOR_CHILDREN(line, document, lines, "line") {
    double start = record_start(document, line) - distance, end = start + number_or_zero(document, line, "length");
    keeps_any |= end > SAME_S;
    if (end <= SAME_S) stage_removal(document, line);
    else stage_number(document, line, "sOffset", fmax(start, 0));
    if (end > SAME_S && start < 0) stage_number(document, line, "length", end);
  }
  if (!keeps_any) stage_removal(document, lines);
}

void stage_advance(Document *document, Element record, double distance) {
  if (!(distance > SAME_S)) return;
  if (is_named(document, record, "width") || is_named(document, record, "border"))
    advance_terms(document, record, distance);
  if (!is_named(document, record, "roadMark")) return;
  FOR_CHILDREN(line, document, first_child(document, record, "type"), "line") advance_pattern(document, line, distance);
  FOR_CHILDREN(lines, document, record, "explicit") advance_explicit(document, lines, distance);
  Element held = record_at(document, record, "sway", distance);
  FOR_CHILDREN(sway, document, record, "sway") {
    double start = record_start(document, sway) - distance;
    if (sway == held) advance_terms(document, sway, -start);
    if (sway == held || start > 0) stage_number(document, sway, "ds", fmax(start, 0));
    else stage_removal(document, sway);
  }
}
