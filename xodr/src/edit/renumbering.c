#include "edit/renumbering.h"

#include "edit/connections.h"

typedef struct {
  Document *document;
  const Stretch *stretch;
  const int32_t *pivots;
  bool adds;
} Job;

static int32_t pivot_at(const Job *job, double s) {
  uint32_t low = 1, high = job->stretch->pieces.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (job->stretch->pieces.items[middle].start <= s) low = middle + 1;
    else high = middle;
  }
  return job->pivots[low - 1];
}

static int32_t pivot_at_end(const Job *job, bool at_end) {
  return job->pivots[at_end ? job->stretch->pieces.count - 1 : 0];
}

// A link may also meet the road's side, at a virtual junction.
static int32_t pivot_for_link(const Job *job, Element link) {
  double s = attribute_number(job->document, link, "elementS");
  return isnan(s) ? pivot_at_end(job, touches_end(job->document, link)) : pivot_at(job, s);
}

// Returns false, and stages nothing, if the attribute names the lane that goes.
static bool renumber(const Job *job, Element element, const char *name, int32_t pivot) {
  double id = attribute_number(job->document, element, name), outwards = pivot > 0 ? 1 : -1;
  if (!pivot || !isfinite(id) || id * outwards < pivot * outwards) return true;
  if (!job->adds && id == pivot) return false;
  stage_number(job->document, element, name, job->adds ? id + outwards : id - outwards);
  return true;
}

static void renumber_links(const Job *job, Element section, bool at_end, int32_t pivot) {
  FOR_LANES(lane, job->document, section) {
    FOR_LINKS(link, job->document, lane, at_end) {
      if (!renumber(job, link, "id", pivot)) stage_removal(job->document, link);
    }
  }
}

static void renumber_validities(const Job *job, Element owner, int32_t pivot) {
  Document *document = job->document;
  uint32_t kept = 0, lost = 0;
  FOR_CHILDREN(validity, document, owner, "validity") {
    double from = attribute_number(document, validity, "fromLane"), to = attribute_number(document, validity, "toLane");
    if (pivot && !job->adds && from == pivot && to == pivot) {
      stage_removal(document, validity);
      lost++;
      continue;
    }
    kept++;
    // An inner end that goes passes its id to the next lane, and an outer end moves inwards.
    int32_t inwards = pivot > 0 ? -1 : 1;
    if (!renumber(job, validity, "fromLane", pivot) && (to - from) * inwards > 0)
      stage_number(document, validity, "fromLane", pivot + inwards);
    if (!renumber(job, validity, "toLane", pivot) && (from - to) * inwards > 0)
      stage_number(document, validity, "toLane", pivot + inwards);
  }
  // Without any validity it would hold for all lanes.
  if (lost && !kept)
    REFUSE(document, "The <%s> \"%.60s\" holds only for lane %d. Change or delete it first.", name_of(document, owner),
           attribute_text(document, owner, "id"), pivot);
}

// Returns whether the connection has lost all its lane links.
static bool renumber_connection(const Job *job, Element connection) {
  Document *document = job->document;
  int32_t from = 0, to = 0;
  Element entered = entered_road(document, connection);
  if (referred_to(document, ID_ROAD, connection, "incomingRoad") == job->stretch->road) {
    Element back = link_at(document, entered, touches_end(document, connection));
    from = has_attribute(document, back, "elementS") ? pivot_for_link(job, back)
                                                     : pivot_at_end(job, comes_with_end(document, connection));
  }
  if (entered == job->stretch->road) to = pivot_at_end(job, touches_end(document, connection));
  uint32_t kept = 0, lost = 0;
  FOR_CHILDREN(link, document, connection, "laneLink") {
    bool stays = renumber(job, link, "from", from) && renumber(job, link, "to", to);
    if (!stays) stage_removal(document, link);
    kept += stays;
    lost += !stays;
  }
  return lost && !kept;
}

static void renumber_cross_path(const Job *job, Element path, bool at_end) {
  Document *document = job->document;
  Element link = first_child(document, path, at_end ? "endLaneLink" : "startLaneLink"), road = job->stretch->road;
  if ((referred_to(document, ID_ROAD, path, at_end ? "roadAtEnd" : "roadAtStart") == road &&
       !renumber(job, link, "from", pivot_at(job, number_or_zero(document, link, "s")))) ||
      (referred_to(document, ID_ROAD, path, "crossingRoad") == road &&
       !renumber(job, link, "to", pivot_at_end(job, at_end))))
    REFUSE(document, "The <%s> in line %u needs this lane. Change or delete it first.", "crossPath",
           span_of(document, path)->line);
}

static void renumber_segment(const Job *job, Element segment) {
  Document *document = job->document;
  if (referred_to(document, ID_ROAD, segment, "roadId") != job->stretch->road) return;
  bool at_end = touches_end(document, segment) || attribute_is(document, segment, "sStart", "end");
  int32_t pivot = at_end ? pivot_at_end(job, true) : pivot_at(job, number_or_zero(document, segment, "sStart"));
  static const char *const NAMES[] = {"boundaryLane", "jointLaneStart", "jointLaneEnd"};
  for (size_t i = 0; i < LENGTH_OF(NAMES); i++) {
    if (!renumber(job, segment, NAMES[i], pivot))
      stage_number(document, segment, NAMES[i], pivot + (pivot > 0 ? -1 : 1));
  }
}

static void renumber_junction(const Job *job, Element junction) {
  Document *document = job->document;
  uint32_t left = count_children(document, junction, "connection");
  FOR_CHILDREN(connection, document, junction, "connection") {
    if (!renumber_connection(job, connection)) continue;
    stage_removal(document, connection);
    if (!--left)
      REFUSE(document, "The <%s> in line %u needs this lane. Change or delete it first.", "junction",
             span_of(document, junction)->line);
  }
  FOR_CHILDREN(path, document, junction, "crossPath") {
    renumber_cross_path(job, path, false);
    renumber_cross_path(job, path, true);
  }
  FOR_CHILDREN(segment, document, first_child(document, junction, "boundary"), "segment")
  renumber_segment(job, segment);
}

void stage_renumbering(Document *document, const Stretch *stretch, const int32_t *pivots, bool adds) {
  const Job job = {document, stretch, pivots, adds};
  FOR_RANGE(i, SINCE(stretch->pieces, 0)) {
    Element section = stretch->pieces.items[i].section;
    FOR_LANES(lane, document, section) renumber(&job, lane, "id", pivots[i]);
    if (i > 0) renumber_links(&job, section, false, pivots[i - 1]);
    if (i + 1 < stretch->pieces.count) renumber_links(&job, section, true, pivots[i + 1]);
  }
  FOR_CHILDREN(list, document, stretch->road, NULL) {
    if (!is_named(document, list, "signals") && !is_named(document, list, "objects")) continue;
    FOR_CHILDREN(item, document, list, NULL) {
      int32_t pivot = pivot_at(&job, number_or_zero(document, item, "s"));
      renumber_validities(&job, item, pivot);
      FOR_INNER(inner, document, item) renumber_validities(&job, inner, pivot);
    }
  }
  FOR_CHILDREN(road, document, ROOT, "road") {
    for (int at_end = 0; at_end < 2; at_end++) {
      Element link = link_at(document, road, at_end);
      if (link_target(document, link) == stretch->road)
        renumber_links(&job, end_section(document, road, at_end), at_end, pivot_for_link(&job, link));
    }
  }
  FOR_CHILDREN(junction, document, ROOT, "junction") renumber_junction(&job, junction);
}
