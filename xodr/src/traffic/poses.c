#include "traffic/poses.h"

// The car's way is its visits' links and paths, and then the link after the path that it has chosen last.
static LinePose pose_on_way(const Traffic *traffic, const Car *car, double odometer) {
  const Network *network = &traffic->network;
  uint32_t number = 0;
  while (number + 1 < car->visit_count && visit_of(traffic, car, number + 1)->zero <= odometer) number++;
  const Visit *visit = visit_of(traffic, car, number);
  const Line *line = &network->lines.items[visit->link];
  double at = odometer - visit->zero;
  if (at > line->length && visit->path != NONE) {
    uint32_t to = network->paths.items[visit->path].to;
    at -= line->length;
    line = path_line(network, visit->path);
    if (at > line->length && to != NONE) {
      at -= line->length;
      line = &network->lines.items[to];
    }
  }
  return line_pose(network, line, at);
}

double planned_end(const Traffic *traffic, const Car *car) {
  const Network *network = &traffic->network;
  const Visit *visit = last_visit(traffic, car);
  double end = path_zero(traffic, visit) - car->driver.half_length;
  if (visit->path == NONE) return end;
  uint32_t to = network->paths.items[visit->path].to;
  return end + path_line(network, visit->path)->length + (to == NONE ? 0 : network->lines.items[to].length);
}

// Returns the pose of a large vehicle whose two guiding points are these.
static LinePose pose_between(LinePose rear, LinePose front) {
  Vec2 chord = {front.position.x - rear.position.x, front.position.y - rear.position.y};
  if (xodr_vec2_length(chord) < 1) return front;
  return (LinePose){between(rear.position, front.position, 0.5), atan2(chord.y, chord.x), xodr_vec2_unit(chord)};
}

static LinePose pose_on_old_link(const Traffic *traffic, const Car *car, double odometer, double guide) {
  const Network *network = &traffic->network;
  const Line *line = &network->lines.items[visit_of(traffic, car, MAX_VISITS)->link];
  double at = old_place(car, odometer);
  if (guide == 0) return line_pose(network, line, at);
  return pose_between(line_pose(network, line, at - guide), line_pose(network, line, at + guide));
}

LinePose pose_ahead(const Traffic *traffic, const Car *car, double odometer) {
  double guide = car->driver.size == LARGE ? 2 * GUIDE_SHARE * car->driver.half_length : 0;
  LinePose pose =
      guide > 0 ? pose_between(pose_on_way(traffic, car, odometer - guide), pose_on_way(traffic, car, odometer + guide))
                : pose_on_way(traffic, car, odometer);
  const Change *change = &car->change;
  if (change->length == 0 || odometer >= change->start + change->length) return pose;
  // The two lanes' points are mixed in space, so that the car stays on a banked road.
  LinePose old = pose_on_old_link(traffic, car, odometer, guide);
  double progress = (odometer - change->start) / change->length, share = progress * progress * (3 - 2 * progress);
  double rate = 6 * progress * (1 - progress) / change->length;
  Vec3 shift = subtract(pose.position, old.position);
  Vec2 direction = xodr_vec2_unit((Vec2){mix(old.direction.x, pose.direction.x, share) + rate * shift.x,
                                         mix(old.direction.y, pose.direction.y, share) + rate * shift.y});
  return (LinePose){moved(old.position, shift, share), atan2(direction.y, direction.x), direction};
}
