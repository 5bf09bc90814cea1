// Reads <junction> and <junctionGroup>.
#include <string.h>

#include "base/number.h"
#include "model/vocabulary.h"
#include "parse/reader.h"

// The lanes of a direct junction overlap for this many metres, where the file does not say.
#define USUAL_OVERLAP_ZONE 100.0
// No node of an elevation grid lies further from zero than this, and no two are nearer than that. Both are metres.
#define MAX_GRID_HEIGHT 1e5
#define MIN_GRID_SPACING 0.01

// Reads an s that may also be given as a road's end.
static double s_or_end(Reader *reader, Name name) {
  Slice word = slice_trim(attribute(reader, name));
  if (slice_is(word, "start") || slice_is(word, "begin")) return 0;
  return slice_is(word, "end") ? INFINITY : required_attribute(reader, name);
}

RoadStretch stretch_attributes(Reader *reader, Name road) {
  RoadStretch stretch = {trimmed_attribute(reader, road), reader->line};
  stretch.from = s_or_end(reader, N_sStart);
  stretch.to = s_or_end(reader, N_sEnd);
  return stretch;
}

void open_junction(Reader *reader) {
  Map *map = reader->map;
  Junction *junction = &reader->junction;
  *junction = (Junction){
      .line = reader->line,
      .connections = {map->connections.count, 0},
      .references = {map->references.count, 0},
      .priorities = {map->priorities.count, 0},
      .road_sections = {map->road_sections.count, 0},
      .cross_paths = {map->cross_paths.count, 0},
      .boundary_segments = {map->boundary_segments.count, 0},
      .grid = NONE,
      .roundabout = NONE,
  };
  reader->grid = (ElevationGrid){0};
  reader->has_grid_line = false;
  junction->id = trimmed_attribute(reader, N_id);
  junction->name = text_attribute(reader, N_name);
  junction->type = text_intern(reader->error, &map->texts,
                               slice_of(JUNCTION_TYPES[enum_attribute(reader, N_type, JUNCTION_TYPES, 0)]));
  junction->main_road.road = trimmed_attribute(reader, N_mainRoad);
  junction->main_road.from = number_attribute(reader, N_sStart, NAN);
  junction->main_road.to = number_attribute(reader, N_sEnd, NAN);
  junction->orientation = sign_attribute(reader, N_orientation);
}

void close_junction(Reader *reader) {
  Map *map = reader->map;
  Junction *junction = &reader->junction;
  CLOSE_RANGE(junction->connections, map->connections);
  CLOSE_RANGE(junction->references, map->references);
  CLOSE_RANGE(junction->priorities, map->priorities);
  CLOSE_RANGE(junction->road_sections, map->road_sections);
  CLOSE_RANGE(junction->cross_paths, map->cross_paths);
  CLOSE_RANGE(junction->boundary_segments, map->boundary_segments);
  if (reader->grid.grid_rows.count && reader->has_grid_line && reader->grid.spacing >= MIN_GRID_SPACING) {
    junction->grid = map->grids.count;
    PUSH(reader->error, map->grids, reader->grid);
  } else if (reader->grid.grid_rows.count) {
    report(reader->reporter, INVALID_JUNCTION_AREA, here(reader),
           "<elevationGrid> needs a gridSpacing, and a <planView> in its junction. It is skipped.");
  }
  PUSH(reader->error, map->junctions, *junction);
}

// ---- Connections

static void open_connection(Reader *reader) {
  static const char *const ENDS[] = {"start", "end", NULL};
  Connection *connection = &reader->connection;
  *connection = (Connection){.line = reader->line, .connection_lanes = {reader->map->connection_lanes.count, 0}};
  connection->incoming_s = connection->connecting_s = NAN;
  connection->id = trimmed_attribute(reader, N_id);
  connection->incoming = trimmed_attribute(reader, N_incomingRoad);
  connection->connecting = trimmed_attribute(reader, spelling(reader, N_linkedRoad, N_connectingRoad));
  connection->contact = (uint8_t)enum_attribute(reader, N_contactPoint, ENDS, UNKNOWN_END);
  // A virtual connection shows by its children.
  attribute(reader, N_type);
}

static void close_connection(Reader *reader) {
  CLOSE_RANGE(reader->connection.connection_lanes, reader->map->connection_lanes);
  PUSH(reader->error, reader->map->connections, reader->connection);
}

static void read_virtual_end(Reader *reader) {
  Connection *connection = &reader->connection;
  bool is_incoming = reader->element == N_predecessor;
  *(is_incoming ? &connection->incoming : &connection->connecting) = trimmed_attribute(reader, N_elementId);
  *(is_incoming ? &connection->incoming_s : &connection->connecting_s) = required_attribute(reader, N_elementS);
  // The element is always a road, and its lanes give the direction.
  pass_over(reader, (const Name[]){N_elementType, N_elementDir, NO_NAME});
}

static void read_connection_lane(Reader *reader) {
  xodr_lane_link link = {.from = integer_attribute(reader, N_from, 0)};
  link.to = integer_attribute(reader, N_to, 0);
  link.overlap_zone = or_else(size_attribute(reader, N_overlapZone), USUAL_OVERLAP_ZONE);
  link.is_from_temporary = layer_attribute(reader, N_fromLayer) == LAYER_TEMPORARY;
  link.is_to_temporary = layer_attribute(reader, N_toLayer) == LAYER_TEMPORARY;
  PUSH(reader->error, reader->map->connection_lanes, link);
  PUSH(reader->error, reader->map->connection_lane_lines, reader->line);
}

static void read_priority(Reader *reader) {
  Priority priority = {.high = trimmed_attribute(reader, N_high), .line = reader->line};
  priority.low = trimmed_attribute(reader, N_low);
  PUSH(reader->error, reader->map->priorities, priority);
}

// ---- Crossings and cross paths

static void read_road_section(Reader *reader) {
  attribute(reader, N_id);
  PUSH(reader->error, reader->map->road_sections, stretch_attributes(reader, N_roadId));
}

static void open_cross_path(Reader *reader) {
  CrossPath path = {.id = trimmed_attribute(reader, N_id), .line = reader->line};
  path.road = trimmed_attribute(reader, N_crossingRoad);
  path.ends[START].road = trimmed_attribute(reader, N_roadAtStart);
  path.ends[END].road = trimmed_attribute(reader, N_roadAtEnd);
  PUSH(reader->error, reader->map->cross_paths, path);
}

static void read_path_end(Reader *reader) {
  PathEnd *end = &LAST(reader->map->cross_paths)->ends[reader->element == N_startLaneLink ? START : END];
  end->s = required_attribute(reader, N_s);
  end->lane = integer_attribute(reader, N_from, 0);
  end->path_lane = integer_attribute(reader, N_to, 0);
}

// ---- The boundary and the elevation grid

static void read_segment(Reader *reader) {
  static const char *const KINDS[] = {"lane", "joint", NULL};
  BoundarySegment segment = {.is_joint = enum_attribute(reader, N_type, KINDS, 0)};
  if (segment.is_joint) {
    segment.stretch = (RoadStretch){trimmed_attribute(reader, N_roadId), reader->line};
    segment.stretch.from = segment.stretch.to = s_or_end(reader, N_contactPoint);
    segment.lanes[0] = number_attribute(reader, N_jointLaneStart, NAN);
    segment.lanes[1] = number_attribute(reader, N_jointLaneEnd, NAN);
    segment.transition_length = or_else(size_attribute(reader, N_transitionLength), 0);
  } else {
    segment.stretch = stretch_attributes(reader, N_roadId);
    segment.lanes[0] = segment.lanes[1] = required_attribute(reader, N_boundaryLane);
  }
  PUSH(reader->error, reader->map->boundary_segments, segment);
}

// A junction's reference line is always one straight line, which goes on for as long as it is needed.
static void read_grid_line(Reader *reader) {
  double heading = required_attribute(reader, N_hdg), s = number_attribute(reader, N_s, 0);
  ElevationGrid *grid = &reader->grid;
  grid->direction = (Vec2){cos(heading), sin(heading)};
  grid->origin.x = required_attribute(reader, N_x) - s * grid->direction.x;
  grid->origin.y = required_attribute(reader, N_y) - s * grid->direction.y;
  reader->has_grid_line = true;
  attribute(reader, N_length);
}

static void open_grid(Reader *reader) {
  reader->grid.s_start = required_attribute(reader, N_sStart);
  reader->grid.spacing = required_attribute(reader, N_gridSpacing);
  reader->grid.grid_rows = (Range){reader->map->grid_rows.count, 0};
}

// Appends the numbers of a list to the grid's heights. It stops at one that is faulty, so that no later one shifts.
static void read_heights(Reader *reader, Name name) {
  Slice rest = slice_trim(attribute(reader, name));
  while (rest.length) {
    const char *space = memchr(rest.chars, ' ', rest.length);
    size_t length = space ? (size_t)(space - rest.chars) : rest.length;
    double height = 0;
    if (number_parse((Slice){rest.chars, length}, &height) == NUMBER_INVALID || fabs(height) > MAX_GRID_HEIGHT) {
      report(reader->reporter, INVALID_NUMBER, here(reader),
             "A height of an <elevationGrid> is not a usable number. Its list ends there.");
      return;
    }
    PUSH(reader->error, reader->map->grid_heights, height);
    rest = slice_trim((Slice){rest.chars + length, rest.length - length});
  }
}

static void read_grid_row(Reader *reader) {
  Map *map = reader->map;
  uint32_t first = map->grid_heights.count;
  read_heights(reader, N_right);
  uint32_t right_count = map->grid_heights.count - first;
  // The file lists the right side from the inside out.
  for (uint32_t i = 0; i < right_count / 2; i++) {
    double *heights = &map->grid_heights.items[first], swapped = heights[i];
    heights[i] = heights[right_count - 1 - i];
    heights[right_count - 1 - i] = swapped;
  }
  PUSH(reader->error, map->grid_heights,
       clamp(required_attribute(reader, N_center), -MAX_GRID_HEIGHT, MAX_GRID_HEIGHT));
  read_heights(reader, N_left);
  PUSH(reader->error, map->grid_rows, (GridRow){SINCE(map->grid_heights, first), right_count});
  reader->grid.grid_rows.count++;
}

// ---- Groups

void open_junction_group(Reader *reader) {
  JunctionGroup group = {.id = trimmed_attribute(reader, N_id), .references = {reader->map->references.count, 0}};
  group.name = text_attribute(reader, N_name);
  group.type = trimmed_attribute(reader, N_type);
  PUSH(reader->error, reader->map->junction_groups, group);
}

static void read_group_member(Reader *reader) {
  read_member(reader);
  LAST(reader->map->junction_groups)->references.count++;
}

static const Rule CONNECTION_RULES[] = {
    {N_laneLink, read_connection_lane}, {N_predecessor, read_virtual_end}, {N_successor, read_virtual_end}, {NO_NAME}};
static const Rule CROSS_PATH_RULES[] = {{N_startLaneLink, read_path_end}, {N_endLaneLink, read_path_end}, {NO_NAME}};
static const Rule BOUNDARY_RULES[] = {{N_segment, read_segment}, {NO_NAME}};
static const Rule GEOMETRY_RULES[] = {{N_line}, {NO_NAME}};
static const Rule PLAN_VIEW_RULES[] = {{N_geometry, read_grid_line, GEOMETRY_RULES}, {NO_NAME}};
static const Rule GRID_RULES[] = {{N_elevation, read_grid_row}, {NO_NAME}};
const Rule JUNCTION_RULES[] = {
    {N_connection, open_connection, CONNECTION_RULES, close_connection},
    {N_controller, read_member},
    {N_priority, read_priority},
    {N_roadSection, read_road_section},
    {N_crossPath, open_cross_path, CROSS_PATH_RULES},
    {N_boundary, NULL, BOUNDARY_RULES},
    {N_planView, NULL, PLAN_VIEW_RULES},
    {N_elevationGrid, open_grid, GRID_RULES},
    {N_surface},
    {NO_NAME},
};
const Rule JUNCTION_GROUP_RULES[] = {{N_junctionReference, read_group_member}, {NO_NAME}};
