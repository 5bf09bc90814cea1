// A file's roads, lanes and links as they are written, read once for all the rules about how they join. Unlike a map,
// it repairs nothing. It has only the permanent layer of lanes. Every index is into the survey's array of that kind.
#pragma once

#include "check/asam/records.h"
#include "check/asam/rules.h"

// Arrays of two are indexed by this. A predecessor is at the start.
typedef enum { AT_START, AT_END } End;

static inline End other_end(End end) { return end == AT_START ? AT_END : AT_START; }
static inline const char *link_name(End end) { return end == AT_START ? "predecessor" : "successor"; }

// One end of a road or a lane.
typedef struct {
  uint32_t index; // This is NONE if there is no such.
  End end;
} Tip;

static inline bool is_same_tip(Tip a, Tip b) { return a.index == b.index && a.end == b.end; }

typedef struct {
  Element link; // This is the road's <predecessor> or <successor>, or NONE.
  Tip target; // This is the end of the road that the link names.
  Tip first_suitor; // This is the first end of a road outside junctions whose link names this one.
  Vec3 position; // This is on the reference line.
  Vec2 left; // One metre of t leads this far in plan.
} RoadTip;

typedef struct {
  double key; // This is `element`, by which roads are found.
  Element element;
  double length;
  bool is_connecting;
  bool is_placed; // Whether edges.h has worked out where its tips and the edges of its lanes lie.
  Range sections;
  RoadTip tips[2];
} SurveyedRoad;

typedef struct {
  double s;
  Element element;
  uint32_t road;
  Range lanes; // They are sorted by id, without the centre lane.
} SurveyedSection;

typedef struct {
  Range links; // They are sorted by id.
  double width; // This is NaN unless a <width> gives it.
  double inner, outer; // These are the t of its edges. They are NaN until the road is placed.
  uint32_t arrivals; // This counts the joints that lead here.
  bool is_in_connection; // Whether a junction's <laneLink> names it.
} LaneTip;

typedef struct {
  double id;
  Element element;
  uint32_t section;
  bool is_level;
  bool has_staged_link; // Whether a repair is about to give it a <link>.
  LaneTip tips[2];
} SurveyedLane;

typedef struct {
  double id;
  Element element;
} SurveyedLink;

typedef enum {
  WITHIN_ROAD,
  BETWEEN_ROADS,
  UNSTATED_ROAD, // The lane's road has no link there, but the other road has one to it.
  INTO_JUNCTION,
} JointKind;

// A link from a lane to one that exists.
typedef struct {
  Element element; // This is a lane's <predecessor> or <successor>, or a <laneLink>.
  JointKind kind;
  Tip from, to;
} Joint;

typedef struct {
  ARRAY(SurveyedRoad) roads;
  ARRAY(SurveyedSection) sections;
  ARRAY(SurveyedLane) lanes;
  ARRAY(SurveyedLink) links;
  ARRAY(Joint) joints;
} Survey;

// After a failure the survey is good only to be freed.
Survey survey_network(Audit *audit);
void free_link_survey(Survey *survey);

// Returns the road whose id an attribute gives, or NONE.
uint32_t road_named(Document *document, const Survey *survey, Element element, const char *attribute);
// Returns that road with the end that the element's contactPoint gives. The index is NONE unless both are known.
Tip contact_of(Document *document, const Survey *survey, Element element, const char *attribute);
// Returns the lane with this id at one end of a road, or NONE.
uint32_t lane_at(const Survey *survey, Tip road, double id);
// Whether a lane has a link with this id at that end.
bool links_to(const Survey *survey, Tip lane, double id);

static inline const SurveyedRoad *road_of(const Survey *survey, uint32_t lane) {
  return &survey->roads.items[survey->sections.items[survey->lanes.items[lane].section].road];
}
static inline LaneTip *lane_tip(const Survey *survey, Tip lane) {
  return &survey->lanes.items[lane.index].tips[lane.end];
}
static inline RoadTip *road_tip(const Survey *survey, Tip road) {
  return &survey->roads.items[road.index].tips[road.end];
}
static inline int surveyed_id(const Survey *survey, Tip lane) { return (int)survey->lanes.items[lane.index].id; }
