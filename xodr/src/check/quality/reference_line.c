// Checks that a road's geometry records join up, and agree with their s and with the road's length.
#include "check/quality/pairing.h"
#include "check/quality/road_length.h"
#include "document/staging.h"
#include "parse/records.h"

enum { MISSING, UNUSABLE, NO_LENGTH, GAP, KINK, START_S, CURVE_LENGTH, ROAD_LENGTH, ORDER };

static const Rule RULES[] = {
    [MISSING] = {"laneway:geometry.missing", XODR_ERROR, "A road has a reference line."},
    [UNUSABLE] = {"laneway:geometry.unusable", XODR_ERROR, "A geometry record describes a usable curve."},
    [NO_LENGTH] = {"laneway:geometry.zero_length", XODR_WARNING, "A geometry record has a length."},
    [GAP] = {"laneway:geometry.gap", XODR_ERROR, "A geometry record starts where the one before it ends."},
    [KINK] = {"laneway:geometry.kink", XODR_WARNING,
              "A geometry record starts in the direction in which the one before it ends."},
    [START_S] = {"laneway:geometry.s_mismatch", XODR_ERROR,
                 "A geometry record's s is the sum of the lengths before it."},
    [CURVE_LENGTH] = {"laneway:geometry.length_mismatch", XODR_WARNING,
                      "A parametric curve is as long as it declares."},
    [ROAD_LENGTH] = {"laneway:road.length_mismatch", XODR_ERROR, "A road is as long as its geometry."},
    [ORDER] = {"laneway:geometry.order", XODR_ERROR, "Geometry records are in the order of s."},
};

// A paramPoly3 may be longer or shorter than it declares by this share.
#define STRETCH_SHARE 0.01

typedef struct {
  double s, length;
  Element element;
  const Curve *curve; // This is NULL without a map, and so are the poses zero.
  Pose start, end;
} Piece;

typedef struct {
  Pairing pairing;
  Listing listing;
  ARRAY(Piece) pieces;
} Walk;

static double gap_between(const Piece *before, const Piece *piece) {
  return norm2(piece->start.position.x - before->end.position.x, piece->start.position.y - before->end.position.y);
}

static uint32_t count_gaps(const Walk *walk) {
  uint32_t count = 0;
  for (uint32_t i = 1; i < walk->pieces.count; i++)
    count +=
        gap_between(&walk->pieces.items[i - 1], &walk->pieces.items[i]) > walk->pairing.check->tolerances.geometry_gap;
  return count;
}

// Lists the records that have a length, in the order of the file.
static void read_pieces(Walk *walk, Element element, const Road *road) {
  Check *check = walk->pairing.check;
  Document *document = check->document;
  Listing *listing = &walk->listing;
  walk->pieces.count = listing->count = 0;
  FOR_CHILDREN(geometry, document, first_child(document, element, "planView"), "geometry") {
    Piece piece = {stated_or_zero(document, geometry, "s"), stated_or_zero(document, geometry, "length"), geometry};
    if (piece.length < MIN_CURVE_LENGTH) {
      report_finding(check, &RULES[NO_LENGTH], geometry, "The geometry record has a length of %g m.", piece.length);
      continue;
    }
    PUSH(&document->error, *listing, (Listed){piece.s, geometry, walk->pieces.count});
    PUSH(&document->error, walk->pieces, piece);
  }
  sort_listing(document, listing);
  if (failed(&document->error) || !road || road->curves.count != listing->count) return;
  const Map *map = walk->pairing.map;
  FOR_RANGE(i, SINCE(*listing, 0)) {
    Piece *piece = &walk->pieces.items[listing->items[i].position];
    piece->curve = &map->curves.items[road->curves.first + i];
    piece->start = curve_pose(piece->curve, &map->knots, piece->s);
    piece->end = curve_pose(piece->curve, &map->knots, piece->s + piece->length);
  }
}

// Records that join up as they are written are in the right order, and it is their s that is wrong.
static void check_order(Walk *walk) {
  const Piece *pieces = walk->pieces.items;
  if (pieces->curve && !count_gaps(walk)) return;
  for (uint32_t i = 1; i < walk->pieces.count; i++) {
    if (pieces[i].s < pieces[i - 1].s - SAME_S)
      report_finding(walk->pairing.check, &RULES[ORDER], pieces[i].element, "<%s> at %.3f m follows one at %.3f m.",
                     "geometry", pieces[i].s, pieces[i - 1].s);
  }
  SORT_RECORDS(&walk->pairing.check->document->error, walk->pieces, SINCE(walk->pieces, 0));
}

static void check_curve(Check *check, const Piece *piece) {
  const Curve *curve = piece->curve;
  if (curve->kind == CURVE_LINE && first_child(check->document, piece->element, "line") == NONE)
    report_finding(check, &RULES[UNUSABLE], piece->element, "The geometry record describes no usable curve.");
  if (curve->kind == CURVE_PARAM_POLY3 && fabs(curve->stretch - 1) > STRETCH_SHARE &&
      fabs(curve->stretch - 1) * curve->length > check->tolerances.geometry_gap)
    report_finding(check, &RULES[CURVE_LENGTH], piece->element,
                   "The curve is declared %.3f m long, but measures %.3f m.", curve->length,
                   curve->length * curve->stretch);
}

static void check_joint(Check *check, const Piece *before, const Piece *piece) {
  double gap = gap_between(before, piece);
  if (gap > check->tolerances.geometry_gap)
    report_finding(check, &RULES[GAP], piece->element, "The reference line jumps by %.3f m at s = %.3f.", gap,
                   piece->s);
  Vec2 turn = rotate2(piece->start.direction, (Vec2){before->end.direction.x, -before->end.direction.y});
  double kink = fabs(atan2(turn.y, turn.x));
  if (kink > check->tolerances.geometry_kink)
    report_finding(check, &RULES[KINK], piece->element, "The reference line has a kink of %.1f degrees at s = %.3f.",
                   kink * DEGREES_PER_RADIAN, piece->s);
}

// An s is right if it agrees with the sum of the lengths, or with the end of the record before. So one wrong s or one
// wrong length is one finding. Only where the lengths are borne out, and the neighbours agree, is there one repair.
static void check_starts(Walk *walk, bool trusts_lengths) {
  Check *check = walk->pairing.check;
  double tolerance = check->tolerances.geometry_gap, sum = 0, end = 0;
  FOR_RANGE(i, SINCE(walk->pieces, 0)) {
    const Piece *piece = &walk->pieces.items[i];
    if (fabs(piece->s - sum) > tolerance && fabs(piece->s - end) > tolerance) {
      report_finding(check, &RULES[START_S], piece->element,
                     "The geometry record has s = %.3f, but those before it are %.3f m long.", piece->s, sum);
      bool next_agrees = i + 1 == walk->pieces.count || fabs(piece[1].s - sum - piece->length) <= tolerance;
      if (trusts_lengths && next_agrees && offer_fix(check)) stage_number(check->document, piece->element, "s", sum);
    }
    sum += piece->length;
    end = piece->s + piece->length;
  }
}

static void check_road(Walk *walk, Element element) {
  Check *check = walk->pairing.check;
  Document *document = check->document;
  const Road *road = road_from(&walk->pairing, element);
  read_pieces(walk, element, road);
  if (failed(&document->error)) return;
  if (!walk->pieces.count) {
    report_finding(check, &RULES[MISSING], element, "The road has no geometry record with a length.");
    return;
  }
  check_order(walk);
  const Piece *first = walk->pieces.items, *last = &first[walk->pieces.count - 1];
  double sum = 0, length = stated_or_zero(document, element, "length"), tolerance = check->tolerances.geometry_gap;
  for (const Piece *piece = first; piece <= last; piece++) {
    sum += piece->length;
    if (piece->curve) check_curve(check, piece);
    if (piece->curve && piece > first) check_joint(check, piece - 1, piece);
  }
  bool joins_up = first->curve && !count_gaps(walk);
  double end = last->s + last->length;
  check_starts(walk, joins_up && fabs(length - sum) <= tolerance);
  if (fabs(length - sum) <= tolerance || fabs(length - end) <= tolerance) return;
  report_finding(check, &RULES[ROAD_LENGTH], element,
                 "The road is declared %.3f m long, but its geometry is %.3f m long.", length, sum);
  if (joins_up && fabs(end - sum) <= tolerance && may_set_length(&walk->pairing, element, end) && offer_fix(check))
    stage_number(document, element, "length", end);
}

static void run(Check *check) {
  Walk walk = {0};
  pair_map(check, &walk.pairing);
  FOR_CHILDREN(road, check->document, ROOT, "road") check_road(&walk, road);
  free_pairing(&walk.pairing);
  free(walk.listing.items);
  free(walk.pieces.items);
}

const RuleGroup REFERENCE_LINE_RULES = {RULES, LENGTH_OF(RULES), run};
