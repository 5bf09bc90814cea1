#include "catalog/names.h"

#include <string.h>

#include "base/number.h"
#include "catalog/code_table.h"
#include "model/vocabulary.h"

double first_number(Slice text) {
  size_t start = strcspn(text.chars, "0123456789");
  double value = NAN;
  number_parse((Slice){text.chars + start, strspn(text.chars + start, "0123456789")}, &value);
  return value;
}

// The letters of some names, in lower case and without what separates their words. A longer text is cut.
typedef struct {
  char letters[160];
  size_t length;
} Words;

// Each text is put between slashes, so that a word can be sought as the whole of one.
static void add_words(Words *words, Slice text) {
  size_t room = sizeof words->letters - sizeof "//";
  if (words->length < room) words->letters[words->length++] = '/';
  for (size_t i = 0; i < text.length && words->length < room; i++) {
    char c = (char)(text.chars[i] | ('a' - 'A'));
    if (c >= 'a' && c <= 'z') words->letters[words->length++] = c;
  }
  if (words->length <= room) words->letters[words->length++] = '/';
}

// `choices` are separated by spaces.
static bool has_any(const Words *words, const char *choices) {
  for (size_t length = 0; *choices; choices += length + (choices[length] == ' ')) {
    length = strcspn(choices, " ");
    for (size_t at = 0; at + length <= words->length; at++) {
      if (memcmp(words->letters + at, choices, length) == 0) return true;
    }
  }
  return false;
}

uint8_t arrows_in_name(Slice name) {
  Words words = {0};
  add_words(&words, name);
  bool left = has_any(&words, "left links arrowtypel/"), right = has_any(&words, "right rechts arrowtyper/");
  if (has_any(&words, "merge")) return left * MERGE_LEFT | right * MERGE_RIGHT;
  bool straight =
      has_any(&words, "straight forward ahead through gerade arrowtype/") || slice_contains(name, "ArrowType7");
  return left * TO_LEFT | straight * AHEAD | right * TO_RIGHT | has_any(&words, "uturn") * BACK;
}

static xodr_meaning speed_sign_by_name(const Words *words) {
  bool ends = has_any(words, "end/ /end endof limitend speedend zoneend aufheb");
  if (has_any(words, "minimum minspeed speedmin lowest mindest"))
    return ends ? XODR_MEANING_MINIMUM_SPEED_END : XODR_MEANING_MINIMUM_SPEED;
  if (has_any(words, "advis recommend richtgeschw"))
    return ends ? XODR_MEANING_ADVISORY_SPEED_END : XODR_MEANING_ADVISORY_SPEED;
  if (has_any(words, "zone")) return ends ? XODR_MEANING_SPEED_ZONE_END : XODR_MEANING_SPEED_ZONE;
  if (has_any(words, "truck")) return XODR_MEANING_TRUCK_SPEED_LIMIT;
  return ends ? XODR_MEANING_SPEED_LIMIT_END : XODR_MEANING_SPEED_LIMIT;
}

xodr_meaning meaning_by_name(const Map *map, const Signal *signal) {
  // The first row that has one of its words wins.
  static const struct {
    const char *words;
    xodr_meaning meaning;
  } GUESSES[] = {
      {"stopahead yieldahead signalahead lightahead lightsahead limitahead speedahead bump hump camera",
       XODR_MEANING_WARNING},
      {"stopline haltelinie", XODR_MEANING_STOP_LINE},
      {"yieldline givewayline waitingline", XODR_MEANING_WAITING_LINE},
      {"stencilstop", XODR_MEANING_WORD},
      {"rmarrow stencilarrow arrowpaint", XODR_MEANING_ARROW},
      {"busstop", XODR_MEANING_BUS_STOP},
      {"/stop/ signstop/ stopsign", XODR_MEANING_STOP},
      {"/yield/ signyield/ yieldsign giveway", XODR_MEANING_GIVE_WAY},
      {"pedestrianlight pedestriansignal walklight signalped signalwalk", XODR_MEANING_PEDESTRIAN_LIGHT},
      {"bicyclelight bikelight", XODR_MEANING_CYCLE_LIGHT},
      {"trafficlight signallight ampel", XODR_MEANING_TRAFFIC_LIGHT},
      {"/vms vms/ dynamicsign dynamisch variable message matrix wechselverkehr", XODR_MEANING_VARIABLE_SIGN},
  };
  Words words = {0};
  add_words(&words, map_slice(map, signal->type));
  add_words(&words, map_slice(map, signal->subtype));
  add_words(&words, map_slice(map, signal->name));
  // This is 51World's type for all paint.
  if (has_any(&words, "/graphics/")) return has_any(&words, "arrow") ? XODR_MEANING_ARROW : XODR_MEANING_MARKING;
  for (size_t i = 0; i < LENGTH_OF(GUESSES); i++) {
    // The warning sign for a light is also called "TrafficLight".
    bool is_light = GUESSES[i].meaning == XODR_MEANING_TRAFFIC_LIGHT;
    if (has_any(&words, GUESSES[i].words) && (!is_light || signal->is_dynamic)) return GUESSES[i].meaning;
  }
  bool has_speed = signal->value > 0 && !isnan(metres_per_second(map_slice(map, signal->unit)));
  if (has_any(&words, has_speed ? "speed geschw tempo" : "speedlimit maxspeed /speed/"))
    return speed_sign_by_name(&words);
  return XODR_MEANING_OTHER;
}
