#include "sketch/fit.h"

#define POOR_FIT_METRES 0.5 // A profile that is further than this from the ground is reported.
enum { SAMPLES_ACROSS = 9 };

// The straight line that is nearest to the ground along a cut.
typedef struct {
  double s, weight;
  double values[2]; // its height in the middle, and its slope to the left
} Lie;

typedef struct {
  ARRAY(Lie) lies;
  double length, window; // of the chain; and how far a fit looks each way
  bool is_closed;
} Survey;

typedef struct {
  double value, slope;
} Knot;

static double offset_across(const Sketch *sketch, int sample) {
  return (sample / (SAMPLES_ACROSS - 1.0) - 0.5) * sketch->width;
}

static Lie lie_of(const Sketch *sketch, const Cut *cut) {
  double sum = 0, moment = 0, spread = 0;
  for (int i = 0; i < SAMPLES_ACROSS; i++) {
    double t = offset_across(sketch, i),
           height = grid_height(sketch->grid, cut->centre.x + t * cut->left.x, cut->centre.y + t * cut->left.y);
    sum += height;
    moment += t * height;
    spread += t * t;
  }
  return (Lie){cut->s, 0, {sum / SAMPLES_ACROSS + sketch->options.lift, moment / spread}};
}

// The value and slope at s of the parabola that is nearest to the lies around it, by least squares.
static Knot knot_at(const Survey *survey, int which, double s) {
  double powers[5] = {0}, sums[3] = {0};
  for (int lap = -survey->is_closed; lap <= survey->is_closed; lap++) {
    double centre = s + lap * survey->length;
    uint32_t first = FIND_RECORD(survey->lies, SINCE(survey->lies, 0), centre - survey->window);
    for (uint32_t i = first == NONE ? 0 : first;
         i < survey->lies.count && survey->lies.items[i].s < centre + survey->window; i++) {
      const Lie *lie = &survey->lies.items[i];
      double x = (lie->s - centre) / survey->window, term = lie->weight * greater(1 - x * x, 0);
      for (int power = 0; power < 5; power++) {
        powers[power] += term;
        if (power < 3) sums[power] += term * lie->values[which];
        term *= x;
      }
    }
  }
  // Cramer's rule solves the three normal equations.
  Vec3 a = {powers[0], powers[1], powers[2]}, b = {powers[1], powers[2], powers[3]},
       c = {powers[2], powers[3], powers[4]}, right = {sums[0], sums[1], sums[2]};
  double determinant = dot(a, cross(b, c));
  return (Knot){dot(right, cross(b, c)) / determinant, dot(a, cross(right, c)) / determinant / survey->window};
}

// OpenDRIVE rolls about the pitched line, so on a grade the same slope across takes less roll.
static Knot roll_of(Knot elevation, Knot across) {
  double stretch = norm2(1, elevation.slope), tangent = across.value / stretch;
  return (Knot){atan(tangent), across.slope / stretch / (1 + tangent * tangent)};
}

static Cubic cubic_through(double s, double length, Knot from, Knot to) {
  double mean = (to.value - from.value) / length;
  return (Cubic){s, from.value, from.slope, (3 * mean - 2 * from.slope - to.slope) / length,
                 (from.slope + to.slope - 2 * mean) / (length * length)};
}

static void measure(Sketch *sketch, const Profile *profile, const Cut *cut) {
  double grade = cubic_slope(&profile->elevation, cut->s), roll = cubic_value(&profile->roll, cut->s), worst = 0;
  Vec3 up = unit((Vec3){-grade * cut->left.y, grade * cut->left.x, 1}),
       lateral = moved(scaled(cut->left, cos(roll)), up, sin(roll));
  for (int i = 0; i < SAMPLES_ACROSS; i++) {
    Vec3 at = moved(raised(cut->centre, cubic_value(&profile->elevation, cut->s)), lateral, offset_across(sketch, i));
    double gap = or_else(fabs(at.z - sketch->options.lift - grid_height(sketch->grid, at.x, at.y)), 0);
    worst = greater(gap, worst);
    sketch->squared_errors += gap * gap;
    sketch->error_count++;
  }
  sketch->worst_error = greater(worst, sketch->worst_error);
  if (fabs(grade) > sketch->options.max_grade) report_problem(sketch, XODR_PROBLEM_STEEP_GRADE, cut, fabs(grade));
  if (fabs(tan(roll)) > sketch->options.max_grade)
    report_problem(sketch, XODR_PROBLEM_STEEP_BANK, cut, fabs(tan(roll)));
  if (worst > POOR_FIT_METRES) report_problem(sketch, XODR_PROBLEM_POOR_FIT, cut, worst);
}

// Fits the road from the cut `first` to the cut `last`. The knots at its ends are shared with its neighbours, so
// nothing steps there.
static void fit_road(Sketch *sketch, const Survey *survey, const Cut *first, const Cut *last) {
  uint32_t pieces = (uint32_t)ceil((last->s - first->s) / (0.75 * survey->window));
  const Cut *cut = first;
  for (uint32_t i = 0; i < pieces; i++) {
    double from = mix(first->s, last->s, (double)i / pieces), to = mix(first->s, last->s, (i + 1.0) / pieces);
    Knot start = knot_at(survey, 0, from), end = knot_at(survey, 0, to);
    Profile profile = {
        last->road, cubic_through(from, to - from, start, end),
        cubic_through(from, to - from, roll_of(start, knot_at(survey, 1, from)), roll_of(end, knot_at(survey, 1, to)))};
    PUSH(&sketch->error, sketch->profiles, profile);
    for (; cut <= last && cut->s <= to + 1e-9; cut++) measure(sketch, &profile, cut);
  }
}

void fit_chain(Sketch *sketch, Range cuts, bool is_closed) {
  const Cut *first = &sketch->cuts.items[cuts.first], *last = first + cuts.count - 1;
  // The window is at least four quads long, so that a parabola is determined even at an end.
  Survey survey = {
      .length = last->s, .window = lesser(clamp(4 * sketch->grid->cell, 8, 16), last->s), .is_closed = is_closed};
  for (const Cut *cut = first; cut <= last; cut++) {
    Lie lie = lie_of(sketch, cut);
    lie.weight = cut[cut < last].s - cut[-(cut > first)].s;
    PUSH(&sketch->error, survey.lies, lie);
  }
  for (const Cut *start = first, *end = first + 1; end <= last && !failed(&sketch->error); end++) {
    if (end < last && end[1].road == end->road) continue;
    fit_road(sketch, &survey, start, end);
    start = end;
  }
  free(survey.lies.items);
}
