#include "catalog/codes.h"

#include <string.h>

#include "catalog/code_table.h"
#include "catalog/names.h"

// The standard's own types have this many digits, with or without separators between the thousands.
enum { OPENDRIVE_DIGITS = 7 };
// Germany's catalogue was revised in this year. Until then, the subtype of a speed sign was 50 plus a tenth of the
// speed, up to 63 for 130 km/h. Since then it is the speed itself.
enum { GERMAN_REVISION = 2017, OLD_GERMAN_BASE = 50, OLD_GERMAN_LAST = 63 };
// Sweden's subtypes count in tens, up to 120 km/h.
enum { MAX_SWEDISH_TENS = 12 };

typedef enum { UNNAMED, GERMANY, UNITED_STATES, CHINA, SWEDEN, BRITAIN, ELSEWHERE } Country;

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static Country country_named(Slice name) {
  static const struct {
    char name[14];
    uint8_t country;
  } NAMES[] = {
      {"", UNNAMED},
      {"OpenDRIVE", UNNAMED},
      {"none", UNNAMED},
      {"-1", UNNAMED},
      {"unknown", UNNAMED},
      {"DE", GERMANY},
      {"DEU", GERMANY},
      {"GER", GERMANY},
      {"GMY", GERMANY},
      {"Germany", GERMANY},
      {"Deutschland", GERMANY},
      {"US", UNITED_STATES},
      {"USA", UNITED_STATES},
      {"United States", UNITED_STATES},
      {"CN", CHINA},
      {"CHN", CHINA},
      {"China", CHINA},
      {"SE", SWEDEN},
      {"SWE", SWEDEN},
      {"Sweden", SWEDEN},
      {"Sverige", SWEDEN},
      {"GB", BRITAIN},
      {"GBR", BRITAIN},
      {"UK", BRITAIN},
  };
  // 51World lists several countries. The first is the map's own.
  const char *separator = name.length ? memchr(name.chars, ';', name.length) : NULL;
  if (separator) name.length = (size_t)(separator - name.chars);
  for (size_t i = 0; i < LENGTH_OF(NAMES); i++) {
    if (slice_is(name, NAMES[i].name)) return NAMES[i].country;
  }
  return ELSEWHERE;
}

bool is_same_country(Slice first, Slice second) {
  Country country = country_named(first);
  return country == country_named(second) && (country != ELSEWHERE || slice_is(first, second.chars));
}

bool is_code_given(Slice part) {
  return part.length && !slice_is(part, "-1") && !slice_is(part, "none") && !slice_is(part, "unknown");
}

// Germans put "Zeichen", "VZ" or "Z" before a number.
static Slice without_german_prefix(Slice type) {
  size_t length = strcspn(type.chars, "0123456789");
  Slice prefix = {type.chars, length};
  while (prefix.length && strchr(" _-", prefix.chars[prefix.length - 1])) prefix.length--;
  bool is_german = slice_is(prefix, "zeichen") || slice_is(prefix, "vz") || slice_is(prefix, "z");
  return is_german ? (Slice){type.chars + length, type.length - length} : type;
}

void signal_code(Slice type, Slice subtype, char code[CODE_SIZE]) {
  type = without_german_prefix(type);
  size_t digits = 0, length = 0;
  for (size_t i = 0; i < type.length; i++) digits += is_digit(type.chars[i]);
  size_t total = type.length + (is_code_given(subtype) ? 1 + subtype.length : 0);
  for (size_t i = 0; i < total && length + 1 < CODE_SIZE; i++) {
    char c = (char)(i < type.length ? type.chars[i] : i == type.length ? '-' : subtype.chars[i - type.length - 1]);
    if (c == '_') c = '-';
    if (c >= 'A' && c <= 'Z') c = (char)(c - 'A' + 'a');
    bool is_thousands = (c == '.' || c == ',') && i < type.length && digits == OPENDRIVE_DIGITS;
    // Sweden's C31 is also written as "c.31", or as type "c" with subtype "31".
    bool follows_letter = (c == '.' || c == '-') && length == 1 && !is_digit(code[0]);
    if (c != ' ' && !is_thousands && !follows_letter) code[length++] = c;
  }
  code[length] = '\0';
}

// Returns the rest of the code after the pattern, or NULL if it does not match.
static const char *match(const char *pattern, const char *code) {
  for (; *pattern; pattern++, code++) {
    if (*pattern == '*') return code;
    if (*pattern == '$') return *code ? NULL : code;
    if (*pattern == '#' ? !is_digit(*code) : *pattern != *code) return NULL;
  }
  return is_digit(*code) ? NULL : code;
}

static const char *find_row(const CodeRow *table, const char *code, CodeMeaning *found) {
  for (const CodeRow *row = table; row->pattern[0]; row++) {
    const char *rest = match(row->pattern, code);
    if (!rest) continue;
    found->meaning = row->meaning;
    found->arrows = row->arrows;
    return rest;
  }
  return NULL;
}

static void read_german_speed(double subtype, double revision, CodeMeaning *found) {
  // A zone is for 30 km/h, unless it is one of the subtypes for 20. Those from 40 up say how it is mounted.
  if (found->meaning == XODR_MEANING_SPEED_ZONE || found->meaning == XODR_MEANING_SPEED_ZONE_END) {
    found->speeds[0] = subtype < 40 ? subtype : subtype == 41 || subtype == 51 ? 20 : 30;
    return;
  }
  found->speeds[0] = subtype;
  if (!(subtype > OLD_GERMAN_BASE && subtype <= OLD_GERMAN_LAST)) return;
  // The old subtypes of other speed signs count differently, so only their values are used.
  bool is_limit = found->meaning == XODR_MEANING_SPEED_LIMIT || found->meaning == XODR_MEANING_SPEED_LIMIT_END;
  double old = is_limit ? 10 * (subtype - OLD_GERMAN_BASE) : NAN;
  // 60 is the one subtype that both schemes have.
  if (subtype != 60 || revision < GERMAN_REVISION) found->speeds[0] = old;
  else if (isnan(revision)) found->speeds[1] = old;
}

CodeMeaning look_up_code(const Map *map, const Signal *signal, Slice country_name) {
  static const CodeRow *const TABLES[] = {[UNNAMED] = OPENDRIVE_CODES,
                                          [GERMANY] = GERMAN_CODES,
                                          [UNITED_STATES] = US_CODES,
                                          [CHINA] = CHINESE_CODES,
                                          [SWEDEN] = SWEDISH_CODES};
  Country country = country_named(country_name);
  CodeMeaning found = {
      .speeds = {NAN, NAN}, .value_scale = 1, .is_in_miles = country == UNITED_STATES || country == BRITAIN};
  char *code = found.spelt + COUNTRY_PREFIX;
  signal_code(map_slice(map, signal->type), map_slice(map, signal->subtype), code);
  for (Country table = UNNAMED; table <= SWEDEN; table++) {
    // A signal without a country may have the code of any whose codes cannot be mistaken for another's.
    bool applies = table == UNNAMED || table == country || (country == UNNAMED && table != SWEDEN);
    const char *rest = applies ? find_row(TABLES[table], code, &found) : NULL;
    if (!rest) continue;
    const char *dash = strchr(rest, '-');
    double subtype = dash ? first_number(slice_of(dash)) : NAN;
    found.speeds[0] = table == SWEDEN && subtype <= MAX_SWEDISH_TENS ? 10 * subtype : subtype;
    if (table == GERMANY) read_german_speed(subtype, first_number(map_slice(map, signal->revision)), &found);
    if (table == SWEDEN && signal->value <= MAX_SWEDISH_TENS) found.value_scale = 10;
    found.is_in_miles = found.is_in_miles || table == UNITED_STATES;
    if (table != UNNAMED) country = table;
    break;
  }
  static const char PREFIXES[][COUNTRY_PREFIX + 1] = {"--:", "de:", "us:", "cn:", "se:", "--:", "--:"};
  memcpy(found.spelt, PREFIXES[country], COUNTRY_PREFIX);
  return found;
}
