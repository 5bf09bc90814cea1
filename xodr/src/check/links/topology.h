// The roads, lanes and junctions as they are written, with what the rules about links learn of them.
//
// An end of a road, a section or a lane is numbered as twice the index of that, plus its RoadEnd.
#pragma once

#include "check/check.h"
#include "check/links/poses.h"

static inline uint32_t end_of(uint32_t index, uint32_t end) { return 2 * index + end; }
static inline uint32_t other_end(uint32_t end) { return end ^ 1; }
static inline const char *link_name(uint32_t end) { return end % 2 == START ? "predecessor" : "successor"; }
static inline const char *contact_name(uint32_t end) { return end % 2 == START ? "start" : "end"; }

typedef struct {
  Element link; // This is its <predecessor> or <successor>, or NONE.
  uint32_t road, junction; // The link names one of these. Both are NONE if that does not exist.
  uint32_t next; // This is the end of `road` that it really joins, or NONE.
  double s; // This is NaN unless it joins the middle of `road`.
  uint32_t suitors; // So many ends of roads name this one.
  uint32_t suitors_junction; // This is the junction that they all belong to, or NONE.
  bool is_reached; // Whether any link or connection leads here.
  bool is_reported; // Whether its lack of a link has been reported.
} Tip;

typedef struct {
  Element element;
  const char *id;
  uint32_t junction; // This is NONE for a road outside junctions.
  bool is_connecting; // This holds also if its junction does not exist.
  Range sections;
  Tip tips[2];
} WrittenRoad;

typedef struct {
  double s;
  Element element;
  uint32_t road;
  Range lanes; // These are in the order of their ids, without the centre lane.
} WrittenSection;

typedef struct {
  int32_t id;
  Element element;
  uint32_t section;
  LaneUse use;
  int8_t direction; // This is 1 with s, -1 against it, and 0 for both.
  bool runs_on[2]; // Whether it passes that end of its section unbroken, beside a singleSide section.
  bool has_link[2],
      has_lane_link[2]; // Whether it has a link of its own at an end, and whether a <laneLink> names that.
  LanePose poses[2];
} WrittenLane;

typedef enum { JUNCTION_COMMON, JUNCTION_DIRECT, JUNCTION_VIRTUAL, JUNCTION_CROSSING } JunctionType;

typedef struct {
  Element element;
  const char *id;
  JunctionType type;
  double free_id; // No connection has this number, or a higher one, as its id.
} WrittenJunction;

// A <connection> between two ends of roads.
typedef struct {
  uint32_t incoming, connecting; // `incoming` is NONE where the connecting road joins the middle of a road.
  Element element;
  uint32_t junction;
} Join;

typedef struct {
  Check *check;
  Document *document;
  ARRAY(WrittenRoad) roads; // Of roads or junctions with one id, only the first is here.
  ARRAY(WrittenJunction) junctions;
  ARRAY(WrittenSection) sections;
  ARRAY(WrittenLane) lanes;
  ARRAY(Join) joins;
} Topology;

// Reads all but the tips and the joins. Free it also after a failure.
Topology read_topology(Check *check);
void free_topology(Topology *topology);

// These return the index of what an attribute names, or NONE.
uint32_t named_road(const Topology *topology, Element element, const char *attribute);
uint32_t named_junction(const Topology *topology, Element element, const char *attribute);
// Returns the end of a road that an element's contactPoint names, or NONE.
uint32_t named_end(const Topology *topology, Element element, uint32_t road);

static inline WrittenRoad *road_at(const Topology *topology, uint32_t end) { return &topology->roads.items[end / 2]; }
static inline Tip *tip_at(const Topology *topology, uint32_t end) { return &road_at(topology, end)->tips[end % 2]; }
static inline WrittenLane *lane_at(const Topology *topology, uint32_t end) { return &topology->lanes.items[end / 2]; }
static inline const LanePose *pose_at(const Topology *topology, uint32_t end) {
  return &lane_at(topology, end)->poses[end % 2];
}
static inline const WrittenRoad *road_of_lane(const Topology *topology, uint32_t end) {
  return &topology->roads.items[topology->sections.items[lane_at(topology, end)->section].road];
}

// Returns the lanes at an end of a road, which may be NONE.
Range lanes_at(const Topology *topology, uint32_t end);
// Returns the index of the lane with this id among those of a section, or NONE.
uint32_t find_lane(const Topology *topology, Range lanes, double id);
// Returns the index of the lane at an s of a road, or NONE, and gives its pose there.
uint32_t find_lane_midway(const Topology *topology, uint32_t road, double s, double id, LanePose *pose);
// Returns the end of a road at which an end of a lane lies, or NONE if that is between two sections.
uint32_t road_end_of(const Topology *topology, uint32_t lane_end);
