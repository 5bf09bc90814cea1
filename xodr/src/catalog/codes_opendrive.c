// The standard's own catalogue, for what no country gives a number. It holds in every country.
#include "catalog/code_table.h"

const CodeRow OPENDRIVE_CODES[] = {
    CODE("1000002", PEDESTRIAN_LIGHT),
    CODE("1000003", CROSSWALK),
    CODE("1000004", CYCLE_CROSSING),
    CODE("1000007", PEDESTRIAN_CYCLE_LIGHT),
    CODE("1000013", CYCLE_LIGHT),
    CODE("1000014", TRAM_LIGHT),
    // The subtypes of this one, which has two lamps, are its colours.
    CODE("1000009", TRAFFIC_LIGHT),
    // Other lights show arrows. The last subtype is TAD Sim's.
    CODE("10000##-10", TRAFFIC_LIGHT, TO_LEFT),
    CODE("10000##-20", TRAFFIC_LIGHT, TO_RIGHT),
    CODE("10000##-30", TRAFFIC_LIGHT, AHEAD),
    CODE("10000##-40", TRAFFIC_LIGHT, AHEAD | TO_LEFT),
    CODE("10000##-50", TRAFFIC_LIGHT, AHEAD | TO_RIGHT),
    CODE("1000021-70", TRAFFIC_LIGHT, BACK),
    CODE("10000##", TRAFFIC_LIGHT),
    CODE("staticboard", BOARD),
    CODE("multiboard", BOARD),
    CODE("vmsboard", VARIABLE_SIGN),
    {""},
};
