#include "sketch/fit.h"

#define POOR_FIT_METRES 0.5 // A profile that is further than this from the ground is reported.
#define EARTHWORK_METRES 2.5 // Levelling for a junction is meant, so up to this much of it is not held against a fit.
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

// The road's height and its slope to the left at one place, each with its change along the road.
typedef struct {
  Knot elevation, across;
} Stance;

static double offset_across(const Cut *cut, int sample) {
  return (cut->left_edge + cut->right_edge) / 2 +
         (sample / (SAMPLES_ACROSS - 1.0) - 0.5) * (cut->left_edge - cut->right_edge);
}

static Lie lie_of(const Sketch *sketch, const Cut *cut) {
  double sum = 0, moment = 0, spread = 0;
  for (int i = 0; i < SAMPLES_ACROSS; i++) {
    double t = offset_across(cut, i),
           height = grid_height(sketch->grid, cut->centre.x + t * cut->left.x, cut->centre.y + t * cut->left.y);
    sum += height;
    moment += t * height;
    spread += t * t;
  }
  return (Lie){cut->s,
               0,
               {sum / SAMPLES_ACROSS + sketch->options.lift + cut->rise + cut->levelling.height,
                moment / spread + cut->levelling.slope}};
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
    Vec3 at = moved(raised(cut->centre, cubic_value(&profile->elevation, cut->s)), lateral, offset_across(cut, i));
    double gap = or_else(fabs(at.z - sketch->options.lift - cut->rise - grid_height(sketch->grid, at.x, at.y)), 0);
    worst = greater(gap, worst);
    sketch->squared_errors += gap * gap;
    sketch->error_count++;
  }
  sketch->worst_error = greater(worst, sketch->worst_error);
  if (fabs(grade) > sketch->options.max_grade) report_problem(sketch, XODR_PROBLEM_STEEP_GRADE, cut, fabs(grade));
  if (fabs(tan(roll)) > sketch->options.max_grade)
    report_problem(sketch, XODR_PROBLEM_STEEP_BANK, cut, fabs(tan(roll)));
  double meant =
      cut->junction != NONE ? INFINITY : fabs(cut->levelling.height) + fabs(cut->levelling.slope) * sketch->width / 2;
  if (worst > POOR_FIT_METRES + lesser(meant, EARTHWORK_METRES))
    report_problem(sketch, XODR_PROBLEM_POOR_FIT, cut, worst);
}

static Stance stance_in(const Junction *junction, const Cut *cut) {
  double grade = dot(junction->gradient, ahead_of(cut));
  return (Stance){{plane_height(junction, cut->centre), grade},
                  {dot(junction->gradient, cut->left), -cut->curvature * grade}};
}

static Profile profile_between(double from, double to, Stance start, Stance end) {
  return (Profile){
      cubic_through(from, to - from, start.elevation, end.elevation),
      cubic_through(from, to - from, roll_of(start.elevation, start.across), roll_of(end.elevation, end.across))};
}

// The knots at a stretch's ends are shared with its neighbours, or lie in a junction's plane, so nothing steps there.
static void fit_stretch(Sketch *sketch, const Survey *survey, Stretch *stretch) {
  const Cut *first = &sketch->cuts.items[stretch->cuts.first], *last = first + stretch->cuts.count - 1, *cut = first;
  const Junction *junctions = sketch->junctions.items;
  const Link *links = stretch->links;
  uint32_t pieces = (uint32_t)ceil((last->s - first->s) / (0.75 * survey->window));
  stretch->profiles = (Range){sketch->profiles.count, pieces};
  for (uint32_t i = 0; i < pieces; i++) {
    double from = mix(first->s, last->s, (double)i / pieces), to = mix(first->s, last->s, (i + 1.0) / pieces);
    Stance start = {knot_at(survey, 0, from), knot_at(survey, 1, from)},
           end = {knot_at(survey, 0, to), knot_at(survey, 1, to)};
    if (i == 0 && links[0].kind == LINK_JUNCTION) start = stance_in(&junctions[links[0].target], first);
    if (i + 1 == pieces && links[1].kind == LINK_JUNCTION) end = stance_in(&junctions[links[1].target], last);
    Profile profile = profile_between(from, to, start, end);
    PUSH(&sketch->error, sketch->profiles, profile);
    for (; cut <= last && cut->s <= to + 1e-9; cut++) measure(sketch, &profile, cut);
  }
}

static void survey_chain(Sketch *sketch, const Chain *chain, Survey *survey) {
  const Cut *first = &sketch->cuts.items[chain->cuts.first], *last = first + chain->cuts.count - 1;
  survey->lies.count = 0;
  survey->length = last->s;
  // The window is at least four quads long, so that a parabola is determined even at an end.
  survey->window = lesser(clamp(4 * sketch->grid->cell, 8, 16), last->s);
  survey->is_closed = chain->is_closed;
  for (const Cut *cut = first; cut <= last; cut++) {
    Lie lie = lie_of(sketch, cut);
    lie.weight = cut[cut < last].s - cut[-(cut > first)].s;
    PUSH(&sketch->error, survey->lies, lie);
  }
}

static void fit_connector(Sketch *sketch, Connector *connector) {
  const Cut *first = &sketch->cuts.items[connector->cuts.first];
  const Junction *junction = &sketch->junctions.items[first->junction];
  connector->profiles = (Range){sketch->profiles.count, connector->cuts.count - 1};
  for (const Cut *cut = first + 1; cut < first + connector->cuts.count; cut++) {
    Profile profile = profile_between(cut[-1].s, cut->s, stance_in(junction, cut - 1), stance_in(junction, cut));
    PUSH(&sketch->error, sketch->profiles, profile);
    measure(sketch, &profile, cut);
  }
}

Levelling plane_above_ground(const Sketch *sketch, const Junction *junction, const Cut *cut) {
  Cut bare = *cut;
  bare.rise = 0;
  bare.levelling = (Levelling){0};
  Lie ground = lie_of(sketch, &bare);
  return (Levelling){plane_height(junction, cut->centre) - ground.values[0],
                     dot(junction->gradient, cut->left) - ground.values[1]};
}

void fit_profiles(Sketch *sketch) {
  Survey survey = {0};
  uint32_t surveyed = NONE;
  for (uint32_t i = 0; i < sketch->stretches.count && !failed(&sketch->error); i++) {
    Stretch *stretch = &sketch->stretches.items[i];
    uint32_t chain = sketch->cuts.items[stretch->cuts.first].chain;
    if (chain != surveyed) survey_chain(sketch, &sketch->chains.items[chain], &survey);
    surveyed = chain;
    if (!failed(&sketch->error)) fit_stretch(sketch, &survey, stretch);
  }
  free(survey.lies.items);
  for (uint32_t i = 0; i < sketch->connectors.count && !failed(&sketch->error); i++)
    fit_connector(sketch, &sketch->connectors.items[i]);
}
