#include "route/graph.h"

#include "route/ways.h"

#define LANE_GAP_LIMIT 0.1 // metres between linked lanes before it is reported

// One end of a section, or at a virtual junction a place along it, with its geometry once that is needed.
typedef struct {
  const Section *section;
  RoadEnd end; // UNKNOWN_END for a place along it
  double s;
  bool has_cross;
  CrossSection cross;
} Mouth;

typedef struct {
  Map *map;
  Reporter *reporter;
  ARRAY(Passage) passages;
  Mouth near, far;
} Builder;

static const char *link_word(RoadEnd end) { return end == START ? "predecessor" : "successor"; }

static void set_mouth(Mouth *mouth, const Section *section, RoadEnd end) {
  mouth->has_cross = mouth->has_cross && mouth->section == section && mouth->end == end;
  mouth->section = section;
  mouth->end = end;
  mouth->s = end == START ? section->s : section->end;
}

static void set_side_mouth(const Map *map, Mouth *mouth, const Road *road, double s) {
  mouth->s = clamp(s, 0, road->length);
  mouth->section = road_section_at(map, road, mouth->s);
  mouth->end = UNKNOWN_END;
  mouth->has_cross = false;
}

static const CrossSection *mouth_cross(const Map *map, Mouth *mouth) {
  if (!mouth->has_cross) cross_section_at(map, mouth->section, mouth->s, &mouth->cross);
  mouth->has_cross = true;
  return &mouth->cross;
}

// `share` runs across the lane from its right border.
static Vec3 mouth_point(const Map *map, Mouth *mouth, uint32_t key, double share) {
  const CrossSection *cross = mouth_cross(map, mouth);
  uint32_t slot = key - 1 - mouth->section->lanes.first;
  return lane_surface(map, cross, slot, mix(cross->borders[slot], cross->borders[slot + 1], share));
}

static Place near_place(Builder *builder, uint32_t line, uint32_t key) {
  Mouth *near = &builder->near;
  double t = key ? lane_middle(mouth_cross(builder->map, near), key - 1 - near->section->lanes.first) : 0;
  return (Place){line, section_road(builder->map, near->section)->id, near->s, t};
}

static const char *far_road(const Builder *builder) {
  return map_text(builder->map, section_road(builder->map, builder->far.section)->id);
}

// Lanes meet if their centres do, or a border of each: a lane that splits off starts narrow, beside the other.
static double gap_between(Builder *builder, uint32_t near_key, uint32_t far_key) {
  static const double SHARES[][2] = {{0.5, 0.5}, {0, 0}, {1, 1}, {0, 1}, {1, 0}};
  const Map *map = builder->map;
  double gap = INFINITY;
  for (size_t i = 0; i < LENGTH_OF(SHARES) && gap > LANE_GAP_LIMIT; i++) {
    if (i == 3) {
      double near_width = lane_width(&builder->near.cross, near_key - 1 - builder->near.section->lanes.first);
      if (lesser(near_width, lane_width(&builder->far.cross, far_key - 1 - builder->far.section->lanes.first)) > 1)
        break;
    }
    double far_share = builder->near.end == builder->far.end ? 1 - SHARES[i][1] : SHARES[i][1];
    gap = lesser(norm(subtract(mouth_point(map, &builder->near, near_key, SHARES[i][0]),
                               mouth_point(map, &builder->far, far_key, far_share))),
                 gap);
  }
  return gap;
}

// The way along the lane that leaves it, or enters it, at this mouth; or NONE. `onward` is the direction of the
// traffic.
static Way way_through(const Map *map, Mouth *mouth, uint32_t key, bool leaves, Vec2 onward) {
  int8_t direction = map_lane(map, key)->direction;
  bool is_against = (mouth->end == START) == leaves;
  if (mouth->end == UNKNOWN_END) {
    Vec2 along = mouth_cross(map, mouth)->frame.direction;
    is_against = direction ? direction < 0 : along.x * onward.x + along.y * onward.y < 0;
  }
  return direction == (is_against ? 1 : -1) ? NONE : way_of(key, is_against);
}

static bool add_passage(Builder *builder, Mouth *from, uint32_t from_key, Mouth *to, uint32_t to_key) {
  const Map *map = builder->map;
  Vec2 onward = {0, 0};
  if ((from->end == UNKNOWN_END) != (to->end == UNKNOWN_END)) {
    Mouth *known = from->end == UNKNOWN_END ? to : from;
    onward = mouth_cross(map, known)->frame.direction;
    if ((known->end == START) == (known == from)) onward = (Vec2){-onward.x, -onward.y};
  }
  Passage passage = {way_through(map, from, from_key, true, onward), way_through(map, to, to_key, false, onward),
                     from->s, to->s};
  if (passage.from == NONE || passage.to == NONE) return false;
  PUSH(&builder->reporter->error, builder->passages, passage);
  return true;
}

// A link says that two lanes touch. Which way traffic crosses follows from their directions.
static void join(Builder *builder, uint32_t near_key, uint32_t far_key, uint32_t line) {
  const Lane *near = map_lane(builder->map, near_key), *far = map_lane(builder->map, far_key);
  bool forward = add_passage(builder, &builder->near, near_key, &builder->far, far_key);
  bool is_virtual = builder->near.end == UNKNOWN_END && builder->far.end == UNKNOWN_END;
  bool backward = !is_virtual && add_passage(builder, &builder->far, far_key, &builder->near, near_key);
  if (!line || !use_carries_traffic(near->use) || !use_carries_traffic(far->use)) return;
  if (!forward && !backward) {
    report(builder->reporter, CONTRADICTORY_LINK, near_place(builder, line, near_key),
           "Lane %d is linked to lane %d of road \"%.60s\", whose traffic runs the other way. The link is dropped.",
           near->id, far->id, far_road(builder));
    return;
  }
  double gap = gap_between(builder, near_key, far_key);
  if (gap > LANE_GAP_LIMIT && builder->near.end != UNKNOWN_END && builder->far.end != UNKNOWN_END) {
    report(builder->reporter, LANE_GAP, near_place(builder, line, near_key),
           "Lane %d is linked to lane %d of road \"%.60s\", but they are %.2f m apart.", near->id, far->id,
           far_road(builder), gap);
  }
}

// How many links the lane has at this end, and whether one names `id`.
static uint32_t count_links(const Map *map, const Lane *lane, RoadEnd end, int32_t id, bool *names_id) {
  uint32_t count = 0;
  FOR_RANGE(i, lane->lane_links) {
    const LaneLink *link = &map->lane_links.items[i];
    count += link->end == end;
    *names_id = *names_id || (link->end == end && link->id == id);
  }
  return count;
}

static void follow_link(Builder *builder, uint32_t key, const LaneLink *link, bool expects_return) {
  const Map *map = builder->map;
  const Lane *lane = map_lane(map, key);
  uint32_t far_key = section_lane_key(map, builder->far.section, link->id);
  if (!far_key) {
    report(builder->reporter, DANGLING_LINK, near_place(builder, link->line, key),
           "Lane %d has the %s %d, but road \"%.60s\" has no such lane there. The link is dropped.", lane->id,
           link_word(link->end), link->id, far_road(builder));
    return;
  }
  const Lane *far = map_lane(map, far_key);
  bool is_returned = false;
  uint32_t far_links = expects_return ? count_links(map, far, builder->far.end, lane->id, &is_returned) : 1;
  if (is_returned && far_key < key) return; // joined from the other side
  // Where lanes merge or split, the single lane may name only one of the others.
  if (!far_links && use_carries_traffic(lane->use) && use_carries_traffic(far->use)) {
    report(builder->reporter, ONE_SIDED_LINK, near_place(builder, link->line, key),
           "Lane %d has the %s %d in road \"%.60s\", which does not link back. The link is used.", lane->id,
           link_word(link->end), link->id, far_road(builder));
  }
  join(builder, key, far_key, link->line);
}

// A link's id is one of a single layer, so it says nothing where the other layer is loaded.
static bool link_applies(const LaneLink *link, const Mouth *near, const Mouth *far) {
  if (link->end != near->end) return false;
  if (!far->section->is_temporary) return link->layer != LAYER_TEMPORARY;
  return link->layer == LAYER_TEMPORARY || (link->layer == LAYER_UNSTATED && near->section->is_temporary);
}

static bool has_links(const Map *map, const Mouth *near, const Mouth *far) {
  FOR_RANGE(i, near->section->lanes) {
    FOR_RANGE(j, map->lanes.items[i].lane_links) {
      if (link_applies(&map->lane_links.items[j], near, far)) return true;
    }
  }
  return false;
}

static void follow_lane_links(Builder *builder, bool is_inside_road, bool expects_return) {
  const Map *map = builder->map;
  const Section *later = builder->near.end == END ? builder->far.section : builder->near.section;
  FOR_RANGE(i, builder->near.section->lanes) {
    const Lane *lane = &map->lanes.items[i];
    uint32_t onward = is_inside_road ? section_lane_key(map, later, lane->id) : 0;
    if (onward && map_lane(map, onward)->is_carried) {
      if (builder->near.end == END) join(builder, i + 1, onward, 0);
      continue;
    }
    FOR_RANGE(j, lane->lane_links) {
      if (link_applies(&map->lane_links.items[j], &builder->near, &builder->far))
        follow_link(builder, i + 1, &map->lane_links.items[j], expects_return);
    }
  }
}

// Where the temporary layer has replaced the lanes that the links name, lanes join those that they meet.
static void join_layers(Builder *builder) {
  const Map *map = builder->map;
  const Section *near = builder->near.section, *far = builder->far.section;
  for (uint32_t a = 0; a < near->lanes.count; a++) {
    Vec3 centre = mouth_point(map, &builder->near, near->lanes.first + a + 1, 0.5);
    for (uint32_t b = 0; b < far->lanes.count; b++) {
      double gap = plan_distance(centre, mouth_point(map, &builder->far, far->lanes.first + b + 1, 0.5));
      double near_width = lane_width(&builder->near.cross, a), far_width = lane_width(&builder->far.cross, b);
      if (lesser(near_width, far_width) > LANE_GAP_LIMIT && gap < greater(near_width, far_width) / 2)
        join(builder, near->lanes.first + a + 1, far->lanes.first + b + 1, 0);
    }
  }
}

static bool touches_temporary_layer(const Builder *builder) {
  return builder->near.section->is_temporary || builder->far.section->is_temporary;
}

// A permanent section's links do not know where a temporary one cuts it, so only those of the temporary one count.
static void link_layers(Builder *builder, const Section *temporary, RoadEnd end) {
  set_mouth(&builder->near, temporary, end);
  set_mouth(&builder->far, end == START ? temporary - 1 : temporary + 1, end == START ? END : START);
  if (has_links(builder->map, &builder->near, &builder->far)) follow_lane_links(builder, false, false);
  else join_layers(builder);
}

static void link_sections(Builder *builder, const Road *road) {
  for (uint32_t i = road->sections.first + 1; i < range_end(road->sections); i++) {
    const Section *later = &builder->map->sections.items[i], *earlier = later - 1;
    set_mouth(&builder->near, earlier, END);
    set_mouth(&builder->far, later, START);
    if (earlier->is_temporary != later->is_temporary) {
      link_layers(builder, later->is_temporary ? later : earlier, later->is_temporary ? START : END);
      continue;
    }
    follow_lane_links(builder, true, true);
    set_mouth(&builder->near, later, START);
    set_mouth(&builder->far, earlier, END);
    follow_lane_links(builder, true, true);
  }
}

static Vec3 road_end_point(const Map *map, const Road *road, RoadEnd end) {
  Frame frame;
  frame_at(map, road, end == START ? 0 : road->length, &frame);
  return frame.origin;
}

static RoadEnd nearer_end(const Map *map, const Road *road, Vec3 point) {
  return norm(subtract(road_end_point(map, road, START), point)) <=
                 norm(subtract(road_end_point(map, road, END), point))
             ? START
             : END;
}

static void infer_contacts(Builder *builder, Road *road) {
  for (int end = START; end <= END; end++) {
    RoadLink *link = &road->links[end];
    if (link->kind != LINK_ROAD || link->contact != UNKNOWN_END || !isnan(link->element_s)) continue;
    link->contact = (uint8_t)nearer_end(builder->map, &builder->map->roads.items[link->target],
                                        road_end_point(builder->map, road, end));
    report_habit(builder->reporter, MISSING_ATTRIBUTE, "contactPoint",
                 (Place){link->line, road->id, end == START ? 0 : road->length, 0},
                 "A link to a road has no contactPoint. The nearer end is used.");
  }
}

static void link_road_end(Builder *builder, uint32_t index, RoadEnd end) {
  const Map *map = builder->map;
  const Road *road = &map->roads.items[index];
  const RoadLink *link = &road->links[end];
  if (link->kind != LINK_ROAD) return;
  const Road *other = &map->roads.items[link->target];
  set_mouth(&builder->near, road_end_section(map, road, end), end);
  if (!isnan(link->element_s)) {
    set_side_mouth(map, &builder->far, other, link->element_s);
    follow_lane_links(builder, false, false);
    return;
  }
  const RoadLink *back = &other->links[link->contact];
  set_mouth(&builder->far, road_end_section(map, other, link->contact), link->contact);
  bool is_returned = back->kind == LINK_ROAD && back->target == index && back->contact == end;
  bool is_through_junction = road->junction_id && back->kind == LINK_JUNCTION;
  if (back->kind == LINK_NONE) {
    report(builder->reporter, ONE_SIDED_LINK, near_place(builder, link->line, 0),
           "The road's %s is road \"%.60s\", which does not link back. The link is used.", link_word(end),
           far_road(builder));
  } else if (!is_returned && !is_through_junction) {
    report(builder->reporter, CONTRADICTORY_LINK, near_place(builder, link->line, 0),
           "The road's %s is road \"%.60s\", but that road's %s is %s \"%.60s\"%s. Both links are used.",
           link_word(end), far_road(builder), link_word(link->contact), back->kind == LINK_ROAD ? "road" : "junction",
           map_text(map, back->id), back->kind == LINK_ROAD && back->target == index ? " at its other end" : "");
  }
  if (!touches_temporary_layer(builder)) follow_lane_links(builder, false, is_returned);
  else if (has_links(map, &builder->near, &builder->far)) follow_lane_links(builder, false, false);
  else if (!has_links(map, &builder->far, &builder->near)) join_layers(builder);
}

// The end of `road` that touches `other` in this junction.
static RoadEnd end_at_junction(const Map *map, const Road *road, uint32_t junction, const Road *other,
                               RoadEnd other_contact) {
  bool at[2];
  for (int end = START; end <= END; end++)
    at[end] = road->links[end].kind == LINK_JUNCTION && road->links[end].target == junction;
  if (at[START] != at[END]) return at[START] ? START : END;
  return nearer_end(map, road, road_end_point(map, other, other_contact));
}

static RoadEnd connection_contact(const Map *map, const Connection *connection, uint32_t incoming,
                                  const Road *connecting) {
  if (connection->contact != UNKNOWN_END) return connection->contact;
  for (int end = START; end <= END; end++) {
    if (connecting->links[end].kind == LINK_ROAD && connecting->links[end].target == incoming) return end;
  }
  const Road *road = &map->roads.items[incoming];
  return nearer_end(map, connecting,
                    road_end_point(map, road, nearer_end(map, road, road_end_point(map, connecting, START))));
}

static void link_connection(Builder *builder, uint32_t junction, const Connection *connection) {
  const Map *map = builder->map;
  // In a virtual junction the connecting road's own links may say it all.
  if (slice_is(map_slice(map, map->junctions.items[junction].type), "virtual") &&
      (!connection->incoming || slice_is(map_slice(map, connection->incoming), "-1")))
    return;
  uint32_t from = map_find(map, ID_ROAD, connection->incoming), to = map_find(map, ID_ROAD, connection->connecting);
  if (from == NONE || to == NONE) {
    Place place = {connection->line, from == NONE ? 0 : connection->incoming, 0, 0};
    if (to != NONE) place.road = connection->connecting;
    report(builder->reporter, DANGLING_LINK, place,
           "A connection of junction \"%.60s\" names road \"%.60s\", which is not in the file. It is dropped.",
           map_text(map, map->junctions.items[junction].id),
           map_text(map, from == NONE ? connection->incoming : connection->connecting));
    return;
  }
  const Road *incoming = &map->roads.items[from], *connecting = &map->roads.items[to];
  RoadEnd contact = connection_contact(map, connection, from, connecting),
          end = end_at_junction(map, incoming, junction, connecting, contact);
  set_mouth(&builder->near, road_end_section(map, incoming, end), end);
  set_mouth(&builder->far, road_end_section(map, connecting, contact), contact);
  const RoadLink *back = &connecting->links[contact];
  bool links_back = back->kind == LINK_ROAD && back->target == from;
  double incoming_s = or_else(connection->incoming_s, links_back ? back->element_s : NAN);
  if (!isnan(incoming_s)) set_side_mouth(map, &builder->near, incoming, incoming_s);
  if (!isnan(connection->connecting_s)) set_side_mouth(map, &builder->far, connecting, connection->connecting_s);
  bool has_link = false;
  FOR_RANGE(i, connection->connection_lanes) {
    const xodr_lane_link *link = &map->connection_lanes.items[i];
    if (link->is_from_temporary != builder->near.section->is_temporary ||
        link->is_to_temporary != builder->far.section->is_temporary)
      continue;
    uint32_t line = map->connection_lane_lines.items[i];
    has_link = true;
    uint32_t near_key = section_lane_key(map, builder->near.section, link->from),
             far_key = section_lane_key(map, builder->far.section, link->to);
    if (near_key && far_key) {
      // The connecting road's own link has been checked already.
      bool is_checked = false;
      if (links_back) count_links(map, map_lane(map, far_key), contact, link->from, &is_checked);
      join(builder, near_key, far_key, is_checked ? 0 : line);
    } else if (link->from && link->to) {
      report(builder->reporter, DANGLING_LINK, near_place(builder, line, near_key),
             "A junction links lane %d to lane %d of road \"%.60s\", but the %s does not exist. The link is dropped.",
             link->from, link->to, far_road(builder), near_key ? "second" : "first");
    }
  }
  if (!has_link && touches_temporary_layer(builder)) join_layers(builder);
}

// Both ends of a cross path meet the side of a pavement or a cycle lane.
static void link_cross_path(Builder *builder, const CrossPath *path) {
  const Map *map = builder->map;
  const Road *own = map_road(map, path->road);
  for (int end = START; end <= END && own; end++) {
    const PathEnd *link = &path->ends[end];
    const Road *joined = map_road(map, link->road);
    if (!joined || !link->lane) continue;
    set_mouth(&builder->near, road_end_section(map, own, end), end);
    set_side_mouth(map, &builder->far, joined, link->s);
    uint32_t near_key = section_lane_key(map, builder->near.section, link->path_lane),
             far_key = section_lane_key(map, builder->far.section, link->lane);
    if (near_key && far_key) join(builder, near_key, far_key, 0);
    else
      report(
          builder->reporter, DANGLING_LINK, near_place(builder, path->line, near_key),
          "A <crossPath> links its lane %d to lane %d of road \"%.60s\", but one does not exist. The link is dropped.",
          link->path_lane, link->lane, far_road(builder));
  }
}

void graph_build(Map *map, Reporter *reporter) {
  Builder builder = {.map = map, .reporter = reporter};
  FOR_RANGE(i, SINCE(map->roads, 0)) infer_contacts(&builder, &map->roads.items[i]);
  FOR_RANGE(i, SINCE(map->roads, 0)) {
    link_road_end(&builder, i, START);
    link_sections(&builder, &map->roads.items[i]);
    link_road_end(&builder, i, END);
  }
  FOR_RANGE(i, SINCE(map->junctions, 0)) {
    FOR_RANGE(j, map->junctions.items[i].connections) link_connection(&builder, i, &map->connections.items[j]);
    FOR_RANGE(j, map->junctions.items[i].cross_paths) link_cross_path(&builder, &map->cross_paths.items[j]);
  }
  store_passages(map, &reporter->error, builder.passages.items, builder.passages.count);
  free(builder.passages.items);
}
