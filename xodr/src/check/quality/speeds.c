// Finds speed limits of roads, lanes and signs that are implausible, or are in the wrong unit.
#include "check/quality/furniture.h"
#include "model/vocabulary.h"

enum { IMPLAUSIBLE, UNIT };

static const Rule RULES[] = {
    [IMPLAUSIBLE] = {"laneway:speed.implausible", XODR_WARNING, "A speed limit is neither implausibly low nor high."},
    [UNIT] = {"laneway:speed.wrong_unit", XODR_WARNING, "A speed limit's number fits its unit."},
};

#define KMH 3.6
// A limit in a town is below this many m/s.
#define FASTEST_IN_TOWN 30.0
// Limits are multiples of this many km/h, to within the slack, when they have been converted from m/s.
#define ROUND_KMH 10.0
#define ROUND_SLACK 0.05

static void check_speed(Check *check, Element element, double speed) {
  const xodr_tolerances *own = &check->tolerances;
  if (speed < own->min_speed || speed > own->max_speed)
    report_finding(check, &RULES[IMPLAUSIBLE], element,
                   "The speed limit is %.1f km/h, where %.1f to %.1f km/h are plausible.", speed * KMH,
                   own->min_speed * KMH, own->max_speed * KMH);
}

static void check_record(Check *check, Element record, bool is_in_town) {
  Document *document = check->document;
  double max = attribute_number(document, record, "max");
  Slice unit = slice_trim(slice_of(attribute_text(document, record, "unit")));
  double scale = unit.length ? metres_per_second(unit) : 1;
  if (!isfinite(max * scale)) return;
  bool is_round = max == ROUND_KMH * rint(max / ROUND_KMH);
  bool is_round_as_kmh = fabs(max * KMH - ROUND_KMH * rint(max * KMH / ROUND_KMH)) < ROUND_SLACK;
  if (scale == 1 && is_round && max / KMH <= check->tolerances.max_speed &&
      (max > check->tolerances.max_speed || (is_in_town && max >= FASTEST_IN_TOWN)))
    report_finding(check, &RULES[UNIT], record,
                   "The speed limit is %g m/s, which is %.0f km/h. Its unit is probably km/h.", max, max * KMH);
  else if (slice_is(unit, "km/h") && max > 1 && max != rint(max) && is_round_as_kmh)
    report_finding(check, &RULES[UNIT], record,
                   "The speed limit is %g km/h. Its unit is probably m/s, which makes it %.0f km/h.", max, max * KMH);
  // A lane that is not for traffic may well have a limit of zero.
  else if (max != 0 || !is_named(document, parent_of(document, record), "lane") ||
           is_traffic_lane(document, parent_of(document, record)))
    check_speed(check, record, max * scale);
}

static void check_road(Check *check, Element road) {
  Document *document = check->document;
  bool is_all_town = first_child(document, road, "type") != NONE;
  FOR_CHILDREN(type, document, road, "type") {
    const char *name = attribute_text(document, type, "type");
    bool is_in_town = (slice_starts_with(slice_of(name), "town") && !slice_is(slice_of(name), "townExpressway")) ||
                      slice_is(slice_of(name), "lowSpeed");
    is_all_town = is_all_town && is_in_town;
    FOR_CHILDREN(speed, document, type, "speed") check_record(check, speed, is_in_town);
  }
  FOR_CHILDREN(lanes, document, road, "lanes") {
    FOR_CHILDREN(section, document, lanes, "laneSection") {
      FOR_LANES(lane, document, section) {
        FOR_CHILDREN(speed, document, lane, "speed") check_record(check, speed, is_all_town);
      }
    }
  }
}

static void check_sign(const Pairing *pairing, Element element, const Signal *signal) {
  if (isfinite(signal->speeds[SPEED_MAXIMUM])) check_speed(pairing->check, element, signal->speeds[SPEED_MAXIMUM]);
}

static void run(Check *check) {
  FOR_CHILDREN(road, check->document, ROOT, "road") check_road(check, road);
  Pairing pairing;
  if (pair_map(check, &pairing)) visit_signals(&pairing, check_sign);
  free_pairing(&pairing);
}

const RuleGroup SPEED_RULES = {RULES, LENGTH_OF(RULES), run};
