// The values that attributes may have.
#include <math.h>

#include "check/validity/table.h"

const TypeRow TYPE_ROWS[] = {
    {"number", "", VALUE_NUMBER},
    {"text", "", VALUE_TEXT},
    {"size", "", VALUE_SIZE},
    {"positive", "", VALUE_POSITIVE},
    {"fraction", "", VALUE_FRACTION},
    {"hundredths", "", VALUE_HUNDREDTHS},
    {"integer", "", VALUE_INTEGER, -INFINITY, INFINITY},
    {"int32", "", VALUE_INTEGER, INT32_MIN, INT32_MAX},
    {"count", "", VALUE_INTEGER, 0, INFINITY},
    {"above0", "", VALUE_INTEGER, 1, INFINITY},
    {"below0", "", VALUE_INTEGER, -INFINITY, -1},
    {"zero", "", VALUE_INTEGER, 0, 0},
    {"limit", "no limit|undefined", VALUE_SIZE},
    {"wholeLimit", "no limit|undefined", VALUE_INTEGER, 0, INFINITY},
    {"sOrEnd", "start|end", VALUE_POSITIVE},
    {"country", "OpenDRIVE|Austria|Brazil|China|France|Germany|Italy|Switzerland|USA", VALUE_COUNTRY},
    {"bool", "true|false"},
    {"flag", "true|false|1|0"},
    {"yesNo", "yes|no"},
    {"sign", "+|-"},
    {"orientation", "+|-|none"},
    {"direction", "same|opposite"},
    {"end", "start|end"},
    {"side", "left|right"},
    {"sides", "left|right|both"},
    {"unit", "m|km|ft|mile|m/s|mph|km/h|kg|t|%"},
    {"speedUnit", "m/s|mph|km/h"},
    {"distanceUnit", "m|km|ft|mile"},
    {"source", "sensor|cadaster|custom"},
    {"processing", "raw|cleaned|processed|fused"},

    // ---- Roads
    {"traffic", "RHT|LHT"},
    {"linked", "road|junction"},
    {"road", "road"},
    {"roadType", "unknown|rural|motorway|town|lowSpeed|pedestrian|bicycle|townExpressway@5-|townCollector@5-|"
                 "townArterial@5-|townPrivate@5-|townLocal@5-|townPlayStreet@5-"},
    {"pRange", "arcLength|normalized"},
    {"stripMode", "independent|relative"},
    {"crgMode", "attached|attached0|genuine|global@5-"},
    {"global", "global"},
    {"purpose", "elevation|friction"},

    // ---- Lanes
    {"layer", "permanent|temporary"},
    {"laneType", "none|driving|stop|shoulder|biking|sidewalk|border|restricted|parking|bidirectional|median|special1|"
                 "special2|special3|roadWorks|tram|rail|entry|exit|offRamp|onRamp|connectingRamp@5-|bus@5-|taxi@5-|"
                 "HOV@5-|mwyEntry@5-|mwyExit@5-|curb@6-|shared@8-|walking@8-|slipLane@8-"},
    {"laneDirection", "standard|reversed|both"},
    {"advisory", "none|inner|outer|both"},
    {"markType", "none|solid|broken|solid solid|solid broken|broken solid|broken broken|botts dots|grass|curb|"
                 "custom@5-|edge@5-"},
    {"weight", "standard|bold"},
    {"color", "standard|blue|green|red|white|yellow|orange@5-|violet@7-|black@8-"},
    {"laneChange", "increase|decrease|both|none"},
    {"lineRule", "no passing|caution|none"},
    {"accessRule", "allow|deny"},
    {"user", "simulator|autonomous traffic@4|autonomousTraffic@5-|pedestrian|none|passengerCar@5-|bus@5-|delivery@5-|"
             "emergency@5-|taxi@5-|throughTraffic@5-|truck@5-|trucks@5-|bicycle@5-|motorcycle@5-|HOV@8-"},

    // ---- Objects
    {"objectType", "none|obstacle|pole|tree|vegetation|barrier|building|parkingSpace|patch|railing|trafficIsland|"
                   "crosswalk|streetLamp|gantry|soundBarrier|car|van|truck@5|bus|trailer|bike|motorbike|tram|train|"
                   "pedestrian|wind|roadMark@6-|roadSurface@8-"},
    {"fill", "grass|concrete|cobble|asphalt|pavement|gravel|soil|paint@8-"},
    {"borderType", "concrete|curb|paint@8-"},
    {"boxSide", "left|right|front|rear"},
    {"parker", "all|car|women|handicapped|bus|truck|electric|residents"},
    {"tunnelType", "standard|underpass"},
    {"bridgeType", "concrete|steel|brick|wood"},

    // ---- Signals
    {"referred", "object|signal"},
    {"display", "LED|monochromGraphic|rotatingPrismHorizontal|rotatingPrismVertical|simpleMatrix|other"},
    {"speedMeaning", "maximum|maximumEnd|minimum|minimumEnd|recommended|recommendedEnd|zone|zoneEnd"},
    {"laneMeaning", "noOvertakeCars|noOvertakeCarsEnd|noOvertakeTrucks|noOvertakeTrucksEnd|priorityOverOncoming|"
                    "roundabout|yieldForOncoming|other@9"},
    {"priorityMeaning", "4way|keepClearLine|noParkingLine|noTurnOnRed|priorityRoad|priorityRoadEnd|"
                        "priorityToTheRightRule|stop|stopLine|turnOnRedAllowed|trafficLight|waitingLine|yield"},
    {"timeMeaning", "day|time"},
    {"distanceMeaning", "for|in"},
    {"weather", "fog|rain|snow"},
    {"personType", "pedestrian"},
    {"vehicleType", "car|van|bus|heavyTruck|trailer|semiTrailer|semiTractor|train|tram|bicycle|motorcycle|"
                    "microMobilityDevice|standupScooter|workMachine|landVehicle|other"},

    // ---- Junctions and railways
    {"junctionType", "default|virtual|direct@7-|crossing@8-"},
    {"connectionType", "default|virtual"},
    {"segmentType", "lane|joint"},
    {"groupType", "roundabout|unknown|complexJunction@8-|highwayInterchange@8-"},
    {"switchPosition", "dynamic|straight|turn"},
    {"stationType", "small|medium|large"},
    {NULL},
};
