#include "check/asam/edges.h"

void free_placer(Placer *placer) {
  free(placer->geometries.items);
  free(placer->knots.items);
  free(placer->offsets.items);
}

static void place_tip(Placer *placer, SurveyedRoad *road, End end) {
  Document *document = placer->document;
  if (!placer->geometries.count) return;
  double s = end == AT_START ? 0 : road->length;
  uint32_t index = FIND_RECORD(placer->geometries, SINCE(placer->geometries, 0), s);
  Pose pose = geometry_pose(document, &placer->geometries.items[index == NONE ? 0 : index], &placer->knots, s);
  Element elevations = first_child(document, road->element, "elevationProfile");
  Element lateral = first_child(document, road->element, "lateralProfile");
  double z = first_child(document, elevations, "elevation") == NONE
                 ? 0
                 : written_value(document, elevations, "elevation", "s", s);
  double reach = cos(or_else(written_value(document, lateral, "superelevation", "s", s), 0));
  road->tips[end].position = (Vec3){pose.position.x, pose.position.y, z};
  road->tips[end].left = (Vec2){-pose.direction.y * reach, pose.direction.x * reach};
}

// Returns the t of the lane's outer edge.
static double place_lane(Document *document, SurveyedLane *lane, End end, double inner, double s_offset) {
  LaneTip *tip = &lane->tips[end];
  tip->inner = inner;
  tip->outer = isnan(tip->width) ? written_value(document, lane->element, "border", "sOffset", s_offset)
                                 : inner + (lane->id > 0 ? tip->width : -tip->width);
  return tip->outer;
}

static void place_lanes(Placer *placer, const SurveyedSection *section, End end, double s) {
  SurveyedLane *lanes = placer->survey->lanes.items;
  double centre = profile_value(&placer->offsets, SINCE(placer->offsets, 0), s);
  double t = centre;
  FOR_RANGE(i, section->lanes) {
    if (lanes[i].id > 0) t = place_lane(placer->document, &lanes[i], end, t, s - section->s);
  }
  t = centre;
  for (uint32_t i = range_end(section->lanes); i-- > section->lanes.first;) {
    if (lanes[i].id < 0) t = place_lane(placer->document, &lanes[i], end, t, s - section->s);
  }
}

bool place_road(Placer *placer, uint32_t index) {
  Document *document = placer->document;
  SurveyedRoad *road = &placer->survey->roads.items[index];
  if (road->is_placed) return false;
  road->is_placed = true;
  if (!read_geometries(document, road->element, &placer->geometries))
    SORT_RECORDS(&document->error, placer->geometries, SINCE(placer->geometries, 0));
  place_tip(placer, road, AT_START);
  place_tip(placer, road, AT_END);
  read_profile(document, lanes_of(document, road->element), "laneOffset", "s", &placer->offsets);
  FOR_RANGE(i, road->sections) {
    const SurveyedSection *section = &placer->survey->sections.items[i];
    place_lanes(placer, section, AT_START, section->s);
    place_lanes(placer, section, AT_END, i + 1 < range_end(road->sections) ? section[1].s : road->length);
  }
  return true;
}

// Within a road both lanes lie across one point of the reference line, so t alone tells them apart.
static void find_edges(Placer *placer, const Joint *joint, Tip lane, Vec2 edges[2]) {
  const Survey *survey = placer->survey;
  const SurveyedRoad *road = road_of(survey, lane.index);
  place_road(placer, (uint32_t)(road - survey->roads.items));
  RoadTip across = joint->kind == WITHIN_ROAD ? (RoadTip){.left = {1, 0}} : road->tips[lane.end];
  const double t[] = {lane_tip(survey, lane)->inner, lane_tip(survey, lane)->outer};
  for (size_t i = 0; i < LENGTH_OF(t); i++)
    edges[i] = (Vec2){across.position.x + t[i] * across.left.x, across.position.y + t[i] * across.left.y};
}

EdgeGaps edge_gaps(Placer *placer, const Joint *joint) {
  Vec2 from[2], to[2];
  find_edges(placer, joint, joint->from, from);
  find_edges(placer, joint, joint->to, to);
  EdgeGaps gaps = {distance2(from[0], to[0]), distance2(from[1], to[1]), INFINITY, INFINITY};
  const double all[] = {gaps.inner, gaps.outer, distance2(from[0], to[1]), distance2(from[1], to[0])};
  for (size_t i = 0; i < LENGTH_OF(all); i++) {
    if (isnan(all[i])) return (EdgeGaps){NAN, NAN, NAN, NAN};
    gaps.second_least = lesser(gaps.second_least, greater(gaps.least, all[i]));
    gaps.least = lesser(gaps.least, all[i]);
  }
  return gaps;
}
