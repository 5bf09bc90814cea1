#include "catalog/signal_codes.h"

#include <string.h>

#include "catalog/names.h"

// A table ends with a row that has no type. Types are compared without their dots, and without regard to case.
typedef struct {
  const char *type;
  xodr_signal_kind kind;
  bool is_subtype_prefix; // The signal's subtype may go on after the characters given here.
  const char *subtype; // NULL matches every subtype.
} SignalCode;

// These are the standard's own additions to Germany's catalogue.
static const SignalCode OPENDRIVE[] = {
    {"1000001", XODR_SIGNAL_TRAFFIC_LIGHT},    {"1000002", XODR_SIGNAL_PEDESTRIAN_LIGHT},
    {"1000003", XODR_SIGNAL_CROSSWALK},        {"1000007", XODR_SIGNAL_PEDESTRIAN_LIGHT},
    {"1000013", XODR_SIGNAL_PEDESTRIAN_LIGHT}, {NULL},
};

static const SignalCode GERMANY[] = {
    {"205", XODR_SIGNAL_GIVE_WAY},
    {"206", XODR_SIGNAL_STOP},
    {"267", XODR_SIGNAL_NO_ENTRY},
    {"274", XODR_SIGNAL_SPEED_LIMIT},
    {"2741", XODR_SIGNAL_SPEED_LIMIT},
    {"2742", XODR_SIGNAL_SPEED_LIMIT_END},
    {"278", XODR_SIGNAL_SPEED_LIMIT_END},
    {"282", XODR_SIGNAL_SPEED_LIMIT_END},
    {"293", XODR_SIGNAL_CROSSWALK},
    {"294", XODR_SIGNAL_STOP_LINE},
    {"297", XODR_SIGNAL_ARROW},
    {"306", XODR_SIGNAL_PRIORITY},
    {NULL},
};

// These are from the Manual on Uniform Traffic Control Devices.
static const SignalCode UNITED_STATES[] = {
    {"R1-1", XODR_SIGNAL_STOP},
    {"R1-2", XODR_SIGNAL_GIVE_WAY},
    {"R2-1", XODR_SIGNAL_SPEED_LIMIT},
    {"R5-1", XODR_SIGNAL_NO_ENTRY},
    {NULL},
};

static const SignalCode SWEDEN[] = {
    {"b", XODR_SIGNAL_GIVE_WAY, .subtype = "1"},
    {"b", XODR_SIGNAL_STOP, .subtype = "2"},
    {"c", XODR_SIGNAL_SPEED_LIMIT, .subtype = "31", .is_subtype_prefix = true},
    {NULL},
};

// A table without a country applies to every signal, since producers use those codes whatever country they name.
static const struct {
  const SignalCode *codes;
  const char *country;
} CATALOGUES[] = {{OPENDRIVE}, {GERMANY}, {UNITED_STATES}, {SWEDEN, "se"}, {SWEDEN, "swe"}};

// This has room for the longest type in the tables. A type that is cut to fit matches none of them.
enum { TYPE_SIZE = 24 };

// Until 2017, the subtype of a German speed sign was this plus a tenth of the speed, up to 63 for 130 km/h.
#define OLD_GERMAN_BASE 50
#define OLD_GERMAN_END 64
// Posted speeds are multiples of this.
#define SPEED_STEP 5
// The value of Sweden's sign C31 counts in tens, up to 120 km/h.
#define MAX_SWEDISH_TENS 12

static bool matches(const SignalCode *code, Slice type, Slice subtype) {
  if (!slice_is(type, code->type)) return false;
  if (!code->subtype) return true;
  return code->is_subtype_prefix ? slice_starts_with(subtype, code->subtype) : slice_is(subtype, code->subtype);
}

// The standard's catalogue numbers its further lights from 1000008 to 1000099.
static bool is_further_light(const char *type) {
  return strlen(type) == strlen("1000008") && slice_starts_with(slice_of(type), "10000") &&
         strcmp(type, "1000008") >= 0;
}

xodr_signal_kind kind_by_code(const Map *map, const Signal *signal) {
  // A type such as 1.000.001 is written both with and without its dots.
  char type[TYPE_SIZE] = "";
  size_t length = 0;
  for (const char *c = map_text(map, signal->type); *c && length + 1 < sizeof type; c++) {
    if (*c != '.') type[length++] = *c;
  }
  Slice subtype = map_slice(map, signal->subtype);
  for (size_t i = 0; i < LENGTH_OF(CATALOGUES); i++) {
    if (CATALOGUES[i].country && !slice_is(map_slice(map, signal->country), CATALOGUES[i].country)) continue;
    for (const SignalCode *code = CATALOGUES[i].codes; code->type; code++) {
      if (matches(code, (Slice){type, length}, subtype)) return code->kind;
    }
  }
  return is_further_light(type) ? XODR_SIGNAL_TRAFFIC_LIGHT : XODR_SIGNAL_OTHER;
}

// Since 2017 the subtype is the speed itself. Both schemes have a subtype 60, which is read in the newer one.
static double german_speed(Slice subtype) {
  double number = slice_starts_with(subtype, "-") ? NAN : first_number(subtype);
  if (number > OLD_GERMAN_BASE && number < OLD_GERMAN_END && number != 60) return 10 * (number - OLD_GERMAN_BASE);
  return number >= SPEED_STEP && fmod(number, SPEED_STEP) == 0 ? number : NAN;
}

double posted_speed(const Map *map, const Signal *signal) {
  Slice type = map_slice(map, signal->type);
  if (slice_is(type, "c") && signal->value > 0 && signal->value <= MAX_SWEDISH_TENS) return 10 * signal->value;
  if (signal->value > 0) return signal->value;
  return slice_starts_with(type, "27") ? german_speed(map_slice(map, signal->subtype)) : NAN;
}

const char *usual_speed_unit(const Map *map, const Signal *signal) {
  return slice_is(map_slice(map, signal->type), "R2-1") ? "mph" : "km/h";
}
