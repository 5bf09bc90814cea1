#include "check/links/topology.h"

#include <string.h>

#include "model/vocabulary.h"

// A section's ends are looked up this many metres inside it.
static const double JUST_INSIDE = 1e-6;

// These compare the first member of a road or junction, and of a lane.
static int compare_elements(const void *first, const void *second) {
  Element a = *(const Element *)first, b = *(const Element *)second;
  return (a > b) - (a < b);
}

static int compare_ids(const void *first, const void *second) {
  int32_t a = *(const int32_t *)first, b = *(const int32_t *)second;
  return (a > b) - (a < b);
}

static int compare_lanes(const void *first, const void *second) {
  const WrittenLane *a = first, *b = second;
  return a->id != b->id ? compare_ids(a, b) : compare_elements(&a->element, &b->element);
}

uint32_t named_road(const Topology *topology, Element element, const char *attribute) {
  Element road = referred_to(topology->document, ID_ROAD, element, attribute);
  if (!topology->roads.count) return NONE;
  const WrittenRoad *found =
      bsearch(&road, topology->roads.items, topology->roads.count, sizeof *found, compare_elements);
  return found ? (uint32_t)(found - topology->roads.items) : NONE;
}

uint32_t named_junction(const Topology *topology, Element element, const char *attribute) {
  Element junction = referred_to(topology->document, ID_JUNCTION, element, attribute);
  if (!topology->junctions.count) return NONE;
  const WrittenJunction *found =
      bsearch(&junction, topology->junctions.items, topology->junctions.count, sizeof *found, compare_elements);
  return found ? (uint32_t)(found - topology->junctions.items) : NONE;
}

// Enumerated values are read as the loader reads them, in any case of letters.
static bool says(Document *document, Element element, const char *name, const char *word) {
  return slice_is(slice_trim(decoded_value(document, raw_attribute(document, element, name))), word);
}

uint32_t named_end(const Topology *topology, Element element, uint32_t road) {
  if (says(topology->document, element, "contactPoint", "start")) return end_of(road, START);
  return says(topology->document, element, "contactPoint", "end") ? end_of(road, END) : NONE;
}

Range lanes_at(const Topology *topology, uint32_t end) {
  Range sections = end == NONE ? (Range){0} : road_at(topology, end)->sections;
  if (!sections.count) return (Range){0};
  return topology->sections.items[end % 2 == START ? sections.first : range_end(sections) - 1].lanes;
}

uint32_t find_lane(const Topology *topology, Range lanes, double id) {
  if (!lanes.count || !(fabs(id) < INT32_MAX) || id != floor(id)) return NONE;
  const WrittenLane *found =
      bsearch(&(int32_t){(int32_t)id}, topology->lanes.items + lanes.first, lanes.count, sizeof *found, compare_ids);
  return found ? (uint32_t)(found - topology->lanes.items) : NONE;
}

static uint32_t map_section(const Topology *topology, uint32_t section, double s) {
  const WrittenRoad *road = &topology->roads.items[topology->sections.items[section].road];
  return find_map_section(document_map(topology->document), road->id, section - road->sections.first,
                          road->sections.count, s);
}

uint32_t find_lane_midway(const Topology *topology, uint32_t road, double s, double id, LanePose *pose) {
  // Where two sections meet, a link may mean either.
  for (int side = 1; side >= -1; side -= 2) {
    double near = s + side * JUST_INSIDE;
    uint32_t section = FIND_RECORD(topology->sections, topology->roads.items[road].sections, near);
    uint32_t lane = section == NONE ? NONE : find_lane(topology, topology->sections.items[section].lanes, id);
    if (lane == NONE) continue;
    *pose = (LanePose){.width = NAN, .id = topology->lanes.items[lane].id};
    pose_lanes(document_map(topology->document), map_section(topology, section, near), s, pose, 1);
    return lane;
  }
  return NONE;
}

uint32_t road_end_of(const Topology *topology, uint32_t lane_end) {
  uint32_t section = lane_at(topology, lane_end)->section;
  Range sections = road_of_lane(topology, lane_end)->sections;
  bool is_outer = section == (lane_end % 2 == START ? sections.first : range_end(sections) - 1);
  return is_outer ? end_of(topology->sections.items[section].road, lane_end % 2) : NONE;
}

static WrittenLane read_lane(Document *document, Element element, uint32_t section, bool is_left_hand) {
  WrittenLane lane = {lane_id(document, element), element, section};
  const LaneType *type = find_lane_type(slice_trim(decoded_value(document, raw_attribute(document, element, "type"))));
  lane.use = type ? type->use : USE_OTHER;
  bool runs_with_s = ((lane.id < 0) != is_left_hand) != says(document, element, "direction", "reversed");
  lane.direction = runs_with_s ? 1 : -1;
  if (says(document, element, "direction", "both") || (type && strcmp(type->name, "bidirectional") == 0))
    lane.direction = 0;
  return lane;
}

// Gives a singleSide section the lanes of the side that it leaves out.
static void carry_lanes(Topology *topology, uint32_t index) {
  Document *document = topology->document;
  const WrittenSection *section = &topology->sections.items[index];
  bool has_left = first_child(document, section->element, "left") != NONE;
  bool has_right = first_child(document, section->element, "right") != NONE;
  FOR_RANGE(i, section[-1].lanes) {
    WrittenLane lane = topology->lanes.items[i];
    if (lane.id > 0 ? has_left : has_right) continue;
    topology->lanes.items[i].runs_on[END] = lane.runs_on[START] = true;
    lane.section = index;
    PUSH(&document->error, topology->lanes, lane);
  }
}

static void read_lanes(Topology *topology, uint32_t index, const WrittenRoad *road, bool is_left_hand) {
  Document *document = topology->document;
  WrittenSection *section = &topology->sections.items[index];
  uint32_t first = topology->lanes.count, kept = 0;
  FOR_LANES(element, document, section->element) {
    WrittenLane lane = read_lane(document, element, index, is_left_hand);
    if (lane.id) PUSH(&document->error, topology->lanes, lane);
  }
  // A section past the loader's limit is not carried on, which keeps the work linear in the file.
  if (index > road->sections.first && section[-1].lanes.count <= MAX_SECTION_LANES &&
      says(document, section->element, "singleSide", "true"))
    carry_lanes(topology, index);
  uint32_t count = topology->lanes.count - first;
  if (!count) return;
  WrittenLane *lanes = topology->lanes.items + first;
  qsort(lanes, count, sizeof *lanes, compare_lanes);
  for (uint32_t i = 0; i < count; i++) {
    if (!kept || lanes[kept - 1].id != lanes[i].id) lanes[kept++] = lanes[i];
  }
  topology->lanes.count = first + kept;
  section->lanes = (Range){first, kept};
}

static void pose_section(Topology *topology, uint32_t index, RoadEnd end, double s) {
  Range lanes = topology->sections.items[index].lanes;
  LanePose poses[MAX_SECTION_LANES];
  uint32_t count = lanes.count <= MAX_SECTION_LANES ? lanes.count : 0;
  for (uint32_t i = 0; i < count; i++)
    poses[i] = (LanePose){.width = NAN, .id = topology->lanes.items[lanes.first + i].id};
  pose_lanes(document_map(topology->document), map_section(topology, index, s), end == START ? 0 : INFINITY, poses,
             count);
  for (uint32_t i = 0; i < lanes.count; i++)
    topology->lanes.items[lanes.first + i].poses[end] = count ? poses[i] : (LanePose){.width = NAN};
}

static void read_road(Topology *topology, Element element) {
  Document *document = topology->document;
  xodr_error *error = &document->error;
  WrittenRoad road = {element, attribute_text(document, element, "id")};
  road.is_connecting = attribute_id(document, element, "junction") && !says(document, element, "junction", "-1");
  road.junction = road.is_connecting ? named_junction(topology, element, "junction") : NONE;
  road.tips[START] = road.tips[END] = (Tip){NONE, NONE, NONE, NONE, NAN};
  uint32_t first = topology->sections.count;
  FOR_CHILDREN(section, document, lanes_of(document, element), "laneSection") {
    double s = or_else(attribute_number(document, section, "s"), 0);
    PUSH(error, topology->sections, (WrittenSection){s, section, topology->roads.count});
  }
  road.sections = SINCE(topology->sections, first);
  if (road.sections.count) SORT_RECORDS(error, topology->sections, road.sections);
  PUSH(error, topology->roads, road);
  bool is_left_hand = says(document, element, "rule", "LHT");
  for (uint32_t i = first; i < topology->sections.count && !failed(error); i++) {
    read_lanes(topology, i, &road, is_left_hand);
    pose_section(topology, i, START, topology->sections.items[i].s + JUST_INSIDE);
    bool is_last = i + 1 == topology->sections.count;
    pose_section(topology, i, END, is_last ? INFINITY : topology->sections.items[i + 1].s - JUST_INSIDE);
  }
}

static void read_junction(Topology *topology, Element element) {
  static const char *const TYPES[] = {"default", "direct", "virtual", "crossing"};
  Document *document = topology->document;
  WrittenJunction junction = {element, attribute_text(document, element, "id")};
  for (JunctionType type = 0; type < LENGTH_OF(TYPES); type++) {
    if (says(document, element, "type", TYPES[type])) junction.type = type;
  }
  FOR_CHILDREN(connection, document, element, "connection") {
    double id = attribute_number(document, connection, "id");
    if (id < INT32_MAX) junction.free_id = greater(floor(id) + 1, junction.free_id);
  }
  PUSH(&document->error, topology->junctions, junction);
}

Topology read_topology(Check *check) {
  Document *document = check->document;
  Topology topology = {check, document};
  FOR_CHILDREN(junction, document, ROOT, "junction") {
    if (referred_to(document, ID_JUNCTION, junction, "id") == junction) read_junction(&topology, junction);
  }
  FOR_CHILDREN(road, document, ROOT, "road") {
    if (referred_to(document, ID_ROAD, road, "id") == road) read_road(&topology, road);
  }
  return topology;
}

void free_topology(Topology *topology) {
  free(topology->roads.items);
  free(topology->junctions.items);
  free(topology->sections.items);
  free(topology->lanes.items);
  free(topology->joins.items);
}
