#include "scenario/read/expression.h"

#include <ctype.h>
#include <string.h>

#include "base/number.h"
#include "geom/vector.h"

enum { MAX_NESTING = 64 };

typedef struct {
  const char *at, *end;
  FindParameter *find;
  void *context;
  int depth;
  ExpressionResult result; // Its `is_boolean` is said of the latest value.
} Scanner;

// The standard has neither comparisons nor `**`, but other players take them, and so files use them.
typedef enum { OR, AND, SAME, OTHER, AT_MOST, AT_LEAST, BELOW, ABOVE, PLUS, MINUS, POWER, TIMES, OVER, REST } Operator;
enum { NEGATION_RANK = 3, SIGN_RANK = 6 };

// A spelling comes before any that it starts with. A higher rank binds more tightly.
static const struct {
  const char *spelling;
  Operator meaning;
  int rank;
} OPERATORS[] = {{"or", OR, 1},    {"||", OR, 1},    {"and", AND, 2},    {"&&", AND, 2},
                 {"==", SAME, 3},  {"!=", OTHER, 3}, {"<=", AT_MOST, 3}, {">=", AT_LEAST, 3},
                 {"<", BELOW, 3},  {">", ABOVE, 3},  {"+", PLUS, 4},     {"-", MINUS, 4},
                 {"**", POWER, 6}, {"*", TIMES, 5},  {"/", OVER, 5},     {"%", REST, 5}};

static double sign_of(double value) { return (value > 0) - (value < 0); }

static const struct {
  const char *name;
  double (*of_one)(double);
  double (*of_two)(double, double);
} FUNCTIONS[] = {{"round", round}, {"floor", floor},  {"ceil", ceil},     {"sqrt", sqrt},      {"sin", sin},
                 {"cos", cos},     {"tan", tan},      {"asin", asin},     {"acos", acos},      {"atan", atan},
                 {"abs", fabs},    {"sign", sign_of}, {"pow", NULL, pow}, {"max", NULL, fmax}, {"min", NULL, fmin}};

static double give_up(Scanner *scanner, ExpressionFault fault, Slice culprit) {
  if (!scanner->result.fault) scanner->result = (ExpressionResult){.fault = fault, .culprit = culprit};
  scanner->at = scanner->end;
  return 0;
}

static Slice rest_of(const Scanner *scanner) { return (Slice){scanner->at, (size_t)(scanner->end - scanner->at)}; }
static bool is_in_word(char c) { return isalnum((unsigned char)c) || c == '_'; }

// Skips spaces, and returns whether this spelling comes next. A word must be whole.
static bool comes_next(Scanner *scanner, const char *spelling) {
  while (scanner->at < scanner->end && isspace((unsigned char)*scanner->at)) scanner->at++;
  if (scanner->at == scanner->end || *scanner->at != spelling[0]) return false;
  size_t length = strlen(spelling);
  return slice_starts_with(rest_of(scanner), spelling) &&
         !(is_in_word(spelling[0]) && scanner->at + length < scanner->end && is_in_word(scanner->at[length]));
}

static bool take(Scanner *scanner, const char *spelling) {
  bool is_there = comes_next(scanner, spelling);
  if (is_there) scanner->at += strlen(spelling);
  return is_there;
}

static void expect(Scanner *scanner, const char *spelling) {
  if (!take(scanner, spelling)) give_up(scanner, EXPRESSION_MALFORMED, rest_of(scanner));
}

static Slice take_word(Scanner *scanner) {
  const char *start = scanner->at;
  while (scanner->at < scanner->end && is_in_word(*scanner->at)) scanner->at++;
  return (Slice){start, (size_t)(scanner->at - start)};
}

static double take_number(Scanner *scanner) {
  const char *start = scanner->at;
  while (scanner->at < scanner->end) {
    bool is_exponents_sign = scanner->at > start && strchr("+-", *scanner->at) && strchr("eE", scanner->at[-1]);
    if (!is_in_word(*scanner->at) && *scanner->at != '.' && !is_exponents_sign) break;
    scanner->at++;
  }
  double value = 0;
  if (number_parse((Slice){start, (size_t)(scanner->at - start)}, &value) == NUMBER_CLEAN) return value;
  return give_up(scanner, EXPRESSION_MALFORMED, (Slice){start, (size_t)(scanner->end - start)});
}

static double take_from_rank(Scanner *scanner, int rank);

static double take_named(Scanner *scanner) {
  Slice word = take_word(scanner);
  scanner->result.is_boolean = slice_is(word, "true") || slice_is(word, "false");
  if (scanner->result.is_boolean) return slice_is(word, "true");
  if (slice_is(word, "pi")) return PI;
  for (size_t i = 0; i < LENGTH_OF(FUNCTIONS); i++) {
    if (!slice_is(word, FUNCTIONS[i].name)) continue;
    expect(scanner, "(");
    double first = take_from_rank(scanner, 0);
    if (FUNCTIONS[i].of_two) expect(scanner, ",");
    double value =
        FUNCTIONS[i].of_two ? FUNCTIONS[i].of_two(first, take_from_rank(scanner, 0)) : FUNCTIONS[i].of_one(first);
    expect(scanner, ")");
    scanner->result.is_boolean = false;
    return value;
  }
  return give_up(scanner, EXPRESSION_HAS_TEXT, word);
}

static double take_operand(Scanner *scanner) {
  double value = 0;
  scanner->result.is_boolean = false;
  if (take(scanner, "-")) return 0 - take_from_rank(scanner, SIGN_RANK);
  if (take(scanner, "+")) return take_from_rank(scanner, SIGN_RANK);
  if (take(scanner, "not") || take(scanner, "!")) {
    value = take_from_rank(scanner, NEGATION_RANK) == 0;
    scanner->result.is_boolean = true;
  } else if (take(scanner, "(")) {
    value = take_from_rank(scanner, 0);
    expect(scanner, ")");
  } else if (take(scanner, "$")) {
    Slice name = take_word(scanner);
    if (!scanner->find(scanner->context, name, &value, &scanner->result.is_boolean))
      return give_up(scanner, EXPRESSION_UNKNOWN_PARAMETER, name);
    if (isnan(value)) return give_up(scanner, EXPRESSION_HAS_TEXT, name);
  } else {
    bool is_word = scanner->at < scanner->end && is_in_word(*scanner->at) && !isdigit((unsigned char)*scanner->at);
    value = is_word ? take_named(scanner) : take_number(scanner);
  }
  return value;
}

static double apply(Operator meaning, double a, double b) {
  switch (meaning) {
  case OR: return a != 0 || b != 0;
  case AND: return a != 0 && b != 0;
  case SAME: return a == b;
  case OTHER: return a != b;
  case AT_MOST: return a <= b;
  case AT_LEAST: return a >= b;
  case BELOW: return a < b;
  case ABOVE: return a > b;
  case PLUS: return a + b;
  case MINUS: return a - b;
  case POWER: return pow(a, b);
  case TIMES: return a * b;
  case OVER: return a / b;
  default: return remainder(a, b);
  }
}

// Takes an operand, and all that operators of at least this rank join to it.
static double take_from_rank(Scanner *scanner, int rank) {
  if (scanner->depth == MAX_NESTING) return give_up(scanner, EXPRESSION_TOO_DEEP, rest_of(scanner));
  scanner->depth++;
  double value = take_operand(scanner);
  for (;;) {
    if (!isfinite(value)) value = give_up(scanner, EXPRESSION_NOT_FINITE, rest_of(scanner));
    size_t i = 0;
    while (i < LENGTH_OF(OPERATORS) && !comes_next(scanner, OPERATORS[i].spelling)) i++;
    if (i == LENGTH_OF(OPERATORS) || OPERATORS[i].rank < rank) break;
    take(scanner, OPERATORS[i].spelling);
    Operator meaning = OPERATORS[i].meaning;
    value = apply(meaning, value, take_from_rank(scanner, OPERATORS[i].rank + (meaning != POWER)));
    scanner->result.is_boolean = meaning < PLUS;
  }
  scanner->depth--;
  return value;
}

ExpressionResult evaluate_expression(Slice text, FindParameter *find, void *context) {
  Scanner scanner = {text.chars, text.chars + text.length, find, context};
  double value = take_from_rank(&scanner, 0);
  if (scanner.at < scanner.end) give_up(&scanner, EXPRESSION_MALFORMED, rest_of(&scanner));
  scanner.result.number = value;
  return scanner.result;
}
