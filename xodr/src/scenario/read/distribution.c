// Works out any one variation of a distribution from its number alone, so that shards need not list the others.
#include "scenario/read/parameters.h"
#include "sim/digest.h"
#include "traffic/random.h"

#define STEP_SLACK 1e-9 // A range ends on its upper limit if it misses that by this share of a step.
#define NORMAL_REACH 8.0 // A normal distribution is cut off at this many standard deviations.
#define ROUNDING 1e12 // A range's values are rounded to one in this many, so that 0.1 + 0.2 reads as 0.3.
enum { HALVINGS = 60, MAX_POISSON_MEAN = 1000000 };

typedef struct {
  Text name, value;
} Chosen;

typedef struct {
  Reader reader;
  ARRAY(Chosen) chosen;
} Variation;

// The value stays as it is written, since it may be an expression of the scenario's parameters.
static void choose_written(Variation *variation, Text name, const Tag *tag) {
  Reader *reader = &variation->reader;
  const char *raw = read_raw(reader, tag, "value");
  Text value =
      raw ? text_intern(reader->error, &reader->script->texts, slice_of(raw)) : read_text(reader, tag, "value");
  PUSH(reader->error, variation->chosen, (Chosen){name, value});
}

static void choose_number(Variation *variation, Text name, double number) {
  Text value = value_of_number(&variation->reader, number).text;
  PUSH(variation->reader.error, variation->chosen, (Chosen){name, value});
}

static const Tag *child_at(Reader *reader, const Tag *tag, const char *name, double index) {
  FOR_CHILDREN(item, reader, tag, name) {
    if (index-- < 1) return item;
  }
  return NULL;
}

// An absent range has no limits.
static Vec2 read_range(Reader *reader, const Tag *range) {
  if (!range) return (Vec2){-INFINITY, INFINITY};
  Vec2 limits = {read_number(reader, range, "lowerLimit"), read_number(reader, range, "upperLimit")};
  if (limits.x > limits.y) REFUSE(reader, range, "The range's lower limit is above its upper one.");
  return limits;
}

static void refuse_kind(Reader *reader, const Tag *tag) {
  if (tag) REFUSE(reader, tag, "<%.60s> is not played.", tag_name(reader->files, tag));
}

// ---- Deterministic

static double count_values(Reader *reader, const Tag *values) {
  double count = 0;
  if (tag_is(reader, values, "DistributionSet")) count = count_tags(reader, values, "Element");
  else if (tag_is(reader, values, "ValueSetDistribution")) count = count_tags(reader, values, "ParameterValueSet");
  else if (!tag_is(reader, values, "DistributionRange")) refuse_kind(reader, values);
  else {
    Vec2 range = read_range(reader, required_child(reader, values, "Range"));
    double step = read_size(reader, values, "stepWidth");
    count = range.x == range.y ? 1 : step > 0 ? floor((range.y - range.x) / step + STEP_SLACK) + 1 : 0;
  }
  if (values && !(count >= 1)) REFUSE(reader, values, "<%.60s> is empty.", tag_name(reader->files, values));
  return failed(reader->error) ? 1 : count;
}

static void choose_value(Variation *variation, const Tag *parameter, const Tag *values, double index) {
  Reader *reader = &variation->reader;
  if (tag_is(reader, values, "ValueSetDistribution")) {
    const Tag *set = child_at(reader, values, "ParameterValueSet", index);
    FOR_CHILDREN(assignment, reader, set, "ParameterAssignment")
    choose_written(variation, read_name(reader, assignment, "parameterRef"), assignment);
    return;
  }
  Text name = read_name(reader, parameter, "parameterName");
  if (tag_is(reader, values, "DistributionSet")) {
    choose_written(variation, name, child_at(reader, values, "Element", index));
    return;
  }
  double value = read_range(reader, child(reader, values, "Range")).x + index * read_size(reader, values, "stepWidth");
  choose_number(variation, name, fabs(value) < 1000 ? rint(value * ROUNDING) / ROUNDING : value);
}

static double vary_deterministic(Variation *variation, const Tag *tag, uint32_t index) {
  Reader *reader = &variation->reader;
  double count = 1;
  FOR_CHILDREN(parameter, reader, tag, NULL) {
    count *= count_values(reader, required_child(reader, parameter, NULL));
    require_few(reader, parameter, (uint64_t)lesser(count, UINT32_MAX), XODR_MAX_VARIATIONS, "variations");
  }
  double stride = count;
  FOR_CHILDREN(parameter, reader, tag, NULL) {
    const Tag *values = child(reader, parameter, NULL);
    double own = count_values(reader, values);
    stride /= own;
    choose_value(variation, parameter, values, fmod(floor(index / stride), own));
  }
  return count;
}

// ---- Stochastic

static double normal_share(double deviations) { return erfc(-deviations / sqrt(2)) / 2; }

// Inverts the distribution function, so that a narrow range costs no more than a wide one.
static double draw_normal(Reader *reader, const Tag *tag, Vec2 range, double share) {
  double mean = read_number(reader, tag, "expectedValue"), deviation = sqrt(read_size(reader, tag, "variance"));
  if (deviation == 0) return clamp(mean, range.x, range.y);
  double low = clamp((range.x - mean) / deviation, -NORMAL_REACH, NORMAL_REACH);
  double high = clamp((range.y - mean) / deviation, -NORMAL_REACH, NORMAL_REACH);
  double wanted = mix(normal_share(low), normal_share(high), share);
  for (int i = 0; i < HALVINGS; i++) {
    double middle = (low + high) / 2;
    *(normal_share(middle) < wanted ? &low : &high) = middle;
  }
  return clamp(mean + deviation * low, range.x, range.y);
}

static double draw_poisson(Reader *reader, const Tag *tag, Vec2 range, double share) {
  double mean = read_size(reader, tag, "expectedValue");
  if (!require_few(reader, tag, (uint64_t)mean, MAX_POISSON_MEAN, "expected events")) return 0;
  double reach = NORMAL_REACH * (sqrt(mean) + 1), low = greater(ceil(range.x), 0), high = floor(range.y);
  if (low > high) REFUSE(reader, tag, "The range holds no whole number.");
  double first = clamp(floor(mean - reach), low, high), total = 0;
  uint32_t count = (uint32_t)clamp(high - first + 1, 1, 2 * reach + 2);
  // The first pass sums the chances, relative to that of the first number, and the second finds the share among them.
  for (int pass = 0; pass < 2 && spend(reader, tag, count); pass++) {
    double chance = 1, sum = 0;
    for (uint32_t i = 0; i < count; i++) {
      sum += chance;
      if (pass && sum > share * total) return first + i;
      chance *= mean / (first + i + 1);
    }
    total = sum;
  }
  return first + count - 1;
}

static const Tag *draw_weighted(Reader *reader, const Tag *tag, const char *name, double share) {
  double total = 0, sum = 0;
  FOR_CHILDREN(item, reader, tag, name) total += read_size(reader, item, "weight");
  FOR_CHILDREN(item, reader, tag, name) {
    sum += read_size(reader, item, "weight");
    if (sum > share * total) return item;
  }
  REFUSE(reader, tag, "<%.60s> is empty.", tag_name(reader->files, tag));
  return NULL;
}

static void draw_value(Variation *variation, const Tag *parameter, Random *random) {
  enum { SET, NORMAL, LOG_NORMAL, UNIFORM, POISSON, HISTOGRAM };
  Reader *reader = &variation->reader;
  const Tag *tag = required_child(reader, parameter, NULL);
  Text name = read_name(reader, parameter, "parameterName");
  double share = random_share(random), second_share = random_share(random);
  int kind = name_among(reader, tag,
                        "ProbabilityDistributionSet NormalDistribution LogNormalDistribution UniformDistribution "
                        "PoissonDistribution Histogram");
  const Tag *holder = kind == HISTOGRAM ? draw_weighted(reader, tag, "Bin", second_share) : tag;
  bool is_even = kind == UNIFORM || kind == HISTOGRAM;
  Vec2 range = read_range(reader, is_even ? required_child(reader, holder, "Range") : child(reader, holder, "Range"));
  if (failed(reader->error)) return;
  if (is_even) choose_number(variation, name, mix(range.x, range.y, share));
  else if (kind == SET) choose_written(variation, name, draw_weighted(reader, tag, "Element", share));
  else if (kind == NORMAL) choose_number(variation, name, draw_normal(reader, tag, range, share));
  else if (kind == POISSON) choose_number(variation, name, draw_poisson(reader, tag, range, share));
  else if (kind != LOG_NORMAL) refuse_kind(reader, tag);
  else {
    Vec2 logarithms = {log(greater(range.x, 0)), log(greater(range.y, 0))};
    choose_number(variation, name, exp(draw_normal(reader, tag, logarithms, share)));
  }
}

static double vary_stochastic(Variation *variation, const Tag *tag, uint32_t index) {
  Reader *reader = &variation->reader;
  double count = floor(read_size(reader, tag, "numberOfTestRuns"));
  if (tag && count < 1) REFUSE(reader, tag, "<%.60s> is empty.", tag_name(reader->files, tag));
  require_few(reader, tag, (uint64_t)count, XODR_MAX_VARIATIONS, "variations");
  Random random = {0};
  double seed = optional_number(reader, tag, "randomSeed", 0);
  DIGEST_NUMBERS(&random.state, seed, index);
  FOR_CHILDREN(parameter, reader, tag, NULL) {
    if (tag_is(reader, parameter, "StochasticDistribution")) draw_value(variation, parameter, &random);
    else refuse_kind(reader, parameter);
  }
  return count;
}

bool xodr_get_variation(xodr_scenario_files *files, uint32_t file, uint32_t index, xodr_variation *out,
                        xodr_error *error) {
  error = CLEARED(error);
  bool is_distribution = file < files->files.count && files->files.items[file].kind == XODR_FILE_DISTRIBUTION;
  if (!require(error, is_distribution, "The file must be a distribution of the set.")) return false;
  Script *script = &files->variation_script;
  Variation variation = {0};
  Reader *reader = &variation.reader;
  clear_script(script);
  const Tag *tag = open_reader(reader, files, script, error)
                       ? child(reader, root_of(files, file), "ParameterValueDistribution")
                       : NULL;
  Text path = read_text(reader, required_child(reader, tag, "ScenarioFile"), "filepath");
  const Tag *stochastic = child(reader, tag, "Stochastic");
  double count = stochastic ? vary_stochastic(&variation, stochastic, index)
                            : vary_deterministic(&variation, required_child(reader, tag, "Deterministic"), index);
  if (!(index < count)) fail(error, "out-of-range", 0, "The variation must be from 0 to %.0f.", count - 1);
  files->values.count = 0;
  FOR_RANGE(i, SINCE(variation.chosen, 0)) {
    const Chosen *it = &variation.chosen.items[i];
    PUSH(error, files->values, (xodr_parameter_value){script_text(script, it->name), script_text(script, it->value)});
  }
  if (!failed(error))
    *out = (xodr_variation){script_text(script, path), (uint32_t)count, files->values.items, files->values.count};
  close_reader(reader);
  free(variation.chosen.items);
  return !failed(error);
}
