#include "model/vocabulary.h"

#include <math.h>

const char *const MARK_TYPES[] = {"none",         "solid",         "broken",     "solid solid", "solid broken",
                                  "broken solid", "broken broken", "botts dots", "grass",       "curb",
                                  "custom",       "edge",          NULL};
const char *const MARK_COLORS[] = {"white", "yellow", "blue", "green", "red", "orange", "violet", "black", NULL};
const char *const LANE_CHANGES[] = {"both", "increase", "decrease", "none", NULL};
const char *const JUNCTION_TYPES[] = {"default", "direct", "virtual", "crossing", NULL};
const char *const ROAD_TYPES[] = {
    "unknown",        "rural",         "motorway",     "town",        "lowSpeed",  "pedestrian",     "bicycle",
    "townExpressway", "townCollector", "townArterial", "townPrivate", "townLocal", "townPlayStreet", NULL};
const char *const OBJECT_TYPES[] = {
    "none",     "obstacle",     "car",        "pole",    "tree",          "vegetation",  "barrier",
    "building", "parkingSpace", "patch",      "railing", "trafficIsland", "crosswalk",   "streetLamp",
    "gantry",   "soundBarrier", "van",        "bus",     "trailer",       "bike",        "motorbike",
    "tram",     "train",        "pedestrian", "wind",    "roadMark",      "roadSurface", NULL};
const char *const RESTRICTIONS[] = {"simulator", "autonomousTraffic", "pedestrian", "passengerCar",   "bus",
                                    "delivery",  "emergency",         "taxi",       "throughTraffic", "truck",
                                    "bicycle",   "motorcycle",        "none",       "trucks",         "HOV",
                                    NULL};

static const LaneType LANE_TYPES[] = {
    {"driving", USE_DRIVING},
    {"shoulder", USE_SHOULDER},
    {"sidewalk", USE_WALKING},
    {"none", USE_OTHER},
    {"border", USE_KERB},
    {"median", USE_MEDIAN},
    {"parking", USE_PARKING},
    {"biking", USE_BIKING},
    {"stop", USE_SHOULDER},
    {"restricted", USE_RESTRICTED},
    {"bidirectional", USE_DRIVING},
    {"entry", USE_DRIVING},
    {"exit", USE_DRIVING},
    {"onRamp", USE_DRIVING},
    {"offRamp", USE_DRIVING},
    {"connectingRamp", USE_DRIVING},
    {"slipLane", USE_DRIVING},
    {"mwyEntry", USE_DRIVING},
    {"mwyExit", USE_DRIVING},
    {"bus", USE_TRANSIT},
    {"taxi", USE_TRANSIT},
    {"HOV", USE_TRANSIT},
    {"curb", USE_KERB},
    {"walking", USE_WALKING},
    {"shared", USE_WALKING},
    {"roadWorks", USE_RESTRICTED},
    {"tram", USE_RAIL},
    {"rail", USE_RAIL},
    {"special1", USE_OTHER},
    {"special2", USE_OTHER},
    {"special3", USE_OTHER},
};

const LaneType *find_lane_type(Slice word) {
  for (size_t i = 0; i < LENGTH_OF(LANE_TYPES); i++) {
    if (slice_is(word, LANE_TYPES[i].name)) return &LANE_TYPES[i];
  }
  return NULL;
}

uint32_t find_word(const char *const *words, Slice word) {
  for (uint32_t i = 0; words[i]; i++) {
    if (slice_is(word, words[i])) return i;
  }
  return NONE;
}

double metres_per_second(Slice unit) {
  if (slice_is(unit, "km/h") || slice_is(unit, "kmh") || slice_is(unit, "kph")) return 1 / 3.6;
  if (slice_is(unit, "mph")) return 0.44704;
  return slice_is(unit, "m/s") ? 1 : NAN;
}
