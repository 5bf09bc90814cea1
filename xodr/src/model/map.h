// A loaded map: flat arrays that point at each other by index, so that copying the arrays copies the map.
#pragma once

#include "base/diagnostics.h"
#include "geom/curve.h"
#include "geom/rtree.h"
#include "model/furniture.h"
#include "model/junction.h"

#define S_TOLERANCE XODR_S_TOLERANCE

typedef struct {
  int32_t major, minor; // 0.0 where the file does not say
  Text name, vendor, date, version, geo_reference;
  bool has_offset;
  Vec3 offset;
  double offset_heading;
} Header;

typedef enum { ID_ROAD, ID_JUNCTION, ID_SIGNAL, ID_OBJECT, ID_CONTROLLER } IdKind;

// The map's `ids` are sorted by these three members, in this order.
typedef struct {
  IdKind kind;
  Text id;
  uint32_t index;
} IdEntry;

// One end of a slab: a line across the road, in plan.
typedef struct {
  double s;
  Vec2 origin, ahead; // `ahead` is the unit normal of the line
} SlabEnd;

// A short stretch of a section that turns little. The spatial index holds these.
typedef struct {
  SlabEnd ends[2];
  float right, left; // how far the lanes reach to either side of the first end's origin, with a margin
  float low, high; // of its lanes' z, with that margin
  uint32_t section;
} Slab;

// A signal or an object, or a stretch of an object's repeat, for spatial queries.
typedef struct {
  Vec3 position;
  double reach; // All of it lies within this distance of the position.
  double from, to; // These are the distances along the repeat.
  uint32_t key;
  uint32_t repeat; // an index, or NONE
} Anchor;

typedef enum { ITEM_LANES, ITEM_JUNCTION, ITEM_OBJECT, ITEM_SIGNAL } TileItemKind;

// Something that is meshed as a whole into one tile.
typedef struct {
  Vec3 centre;
  Box box; // holds its mesh, often with room to spare
  double s_from, s_to; // of a section's lanes
  TileItemKind kind;
  uint32_t index;
  uint32_t weight; // about its share of the triangles
} TileItem;

typedef struct {
  Vec3 origin;
  Range tile_items;
} Tile;

// A cell of the quadtree over the tiles. Its mesh stands in for all of them when seen from far enough away.
typedef struct {
  Box box;
  Vec3 origin;
  double pixel; // the mesh serves where a pixel covers at least this many metres; 0 for a single tile in full detail
  Range tiles, children;
} Cell;

struct xodr_map {
  Header header;
  xodr_limits limits;
  Box bounds;
  TextPool texts;
  Diagnostics diagnostics;
  ARRAY(IdEntry) ids;

  ARRAY(Road) roads;
  ARRAY(Curve) curves;
  Knots knots;
  Cubics elevations, superelevations, crossfalls[2], shape_pieces, coefficients, lane_offsets, widths, borders, sways;
  ARRAY(Shape) shapes;
  ARRAY(StripSurface) strip_surfaces;
  ARRAY(RoadType) road_types;
  ARRAY(Section) sections;
  ARRAY(Lane) lanes; // a lane's key is its index plus one
  ARRAY(LaneHeight) heights;
  ARRAY(RoadMark) marks;
  ARRAY(MarkLine) mark_lines;
  ARRAY(LaneSpeed) speeds;
  ARRAY(LaneAccess) accesses;
  ARRAY(LaneMaterial) materials;
  ARRAY(LaneRule) lane_rules;
  ARRAY(LaneLink) lane_links;

  ARRAY(Junction) junctions;
  ARRAY(Connection) connections;
  ARRAY(xodr_lane_link) connection_lanes;
  ARRAY(uint32_t) connection_lane_lines, junction_roads;
  ARRAY(Priority) priorities;
  ARRAY(RoadStretch) road_sections;
  ARRAY(CrossPath) cross_paths;
  ARRAY(BoundarySegment) boundary_segments;
  ARRAY(Vec3) boundary_points;
  ARRAY(ElevationGrid) grids;
  ARRAY(GridRow) grid_rows;
  ARRAY(double) grid_heights;
  ARRAY(GridTransition) grid_transitions;
  ARRAY(JunctionGroup) junction_groups;
  ARRAY(xodr_roundabout) roundabouts;
  ARRAY(Switch) switches;
  ARRAY(RailStation) rail_stations;
  ARRAY(Platform) platforms;

  ARRAY(Object) objects;
  ARRAY(Repeat) repeats;
  ARRAY(Outline) outlines, polylines;
  ARRAY(Corner) corners;
  ARRAY(Marking) markings;
  ARRAY(int32_t) corner_ids;
  ARRAY(Signal) signals;
  ARRAY(Use) signal_uses, object_uses;
  ARRAY(Controller) controllers;
  ARRAY(Validity) validities;
  ARRAY(Reference) references, dependencies;
  ARRAY(Semantic) semantics;
  ARRAY(Regulation) regulations;
  ARRAY(Display) displays;
  ARRAY(Face) faces;
  ARRAY(SpeedPost) speed_posts; // by way, and then in the order in which traffic passes them

  ARRAY(uint32_t) edges; // keys
  ARRAY(Passage) passages; // each twice: as a departure and as an arrival
  ARRAY(Slab) slabs;
  RTree index; // of the slabs
  ARRAY(Anchor) anchors;
  RTree anchor_index;
  ARRAY(TileItem) tile_items;
  ARRAY(Tile) tiles;
  ARRAY(Cell) cells; // the root is first
};

typedef xodr_map Map;

// Every array above, for freeing and copying.
// clang-format off
#define MAP_ARRAYS(X) \
  X(texts.chars) X(texts.slots) X(diagnostics) X(ids) X(roads) X(curves) X(knots) X(elevations) X(superelevations) \
  X(crossfalls[RIGHT]) X(crossfalls[LEFT]) X(shape_pieces) X(coefficients) X(lane_offsets) X(widths) X(borders) \
  X(sways) X(shapes) X(strip_surfaces) X(road_types) X(sections) X(lanes) X(heights) X(marks) X(mark_lines) \
  X(speeds) X(accesses) X(lane_links) X(junctions) X(connections) X(connection_lanes) X(junction_roads) X(objects) \
  X(repeats) X(outlines) X(corners) X(markings) X(corner_ids) X(signals) X(signal_uses) X(object_uses) \
  X(controllers) X(validities) X(references) X(dependencies) X(faces) X(edges) X(passages) X(anchors) \
  X(anchor_index.nodes) X(slabs) X(index.nodes) X(tile_items) X(tiles) X(cells) X(materials) X(lane_rules) \
  X(connection_lane_lines) X(priorities) X(road_sections) X(cross_paths) X(boundary_segments) X(boundary_points) \
  X(grids) X(grid_rows) X(grid_heights) X(grid_transitions) X(junction_groups) X(roundabouts) X(switches) \
  X(rail_stations) X(platforms) X(polylines) X(semantics) X(regulations) X(displays) \
  X(speed_posts)
// clang-format on

static inline const char *map_text(const Map *map, Text text) { return text_chars(&map->texts, text); }
static inline Slice map_slice(const Map *map, Text text) { return slice_of(map_text(map, text)); }
static inline const Section *lane_section(const Map *map, const Lane *lane) {
  return &map->sections.items[lane->section];
}
static inline const Road *section_road(const Map *map, const Section *section) {
  return &map->roads.items[section->road];
}
// NULL for an unknown key.
static inline const Lane *map_lane(const Map *map, uint32_t key) {
  return key - 1 < map->lanes.count ? &map->lanes.items[key - 1] : NULL;
}

// Both give NULL for a key that is not of their kind.
static inline const Signal *map_signal(const Map *map, uint32_t key) {
  return key - SIGNAL_KEY_BASE < map->signals.count ? &map->signals.items[key - SIGNAL_KEY_BASE] : NULL;
}
static inline const Object *map_object(const Map *map, uint32_t key) {
  return key - OBJECT_KEY_BASE < map->objects.count ? &map->objects.items[key - OBJECT_KEY_BASE] : NULL;
}

// Returns where a diagnostic about the signal points to.
static inline Place signal_place(const Map *map, const Signal *signal) {
  return (Place){signal->line, map->roads.items[signal->road].id, signal->s, signal->t};
}

// Sorts `ids`, which the two functions below search.
void map_sort_ids(Map *map);
// Returns the index of the first element with this id, or NONE.
uint32_t map_find(const Map *map, IdKind kind, Text id);
// Does the same for an id that is a string.
uint32_t map_find_id(const Map *map, IdKind kind, const char *id);
// Returns the road with this id, or NULL.
const Road *map_road(const Map *map, Text id);
// Every road has a section, and its first starts at 0.
const Section *road_section_at(const Map *map, const Road *road, double s);
const Section *road_end_section(const Map *map, const Road *road, RoadEnd end);
// Zero if the section has no such lane.
uint32_t section_lane_key(const Map *map, const Section *section, int32_t id);
