#include "guide/route_line.h"

// All of these are in metres. A route is drawn this far ahead, unless it comes back beside itself sooner. It has done
// so where it is within the second of an earlier point, and the way between the two is longer by the third than twice
// that.
#define VIEW_LENGTH 400.0
#define BESIDE 45.0
#define DETOUR 60.0
#define VIEW_STEP 5.0
enum { VIEW_POINTS = (int)VIEW_LENGTH / (int)VIEW_STEP + 1 };

Foot nearest_foot(const xodr_route *route, Vec3 point, double heading, double penalty, double from, double to) {
  Foot best = {from, INFINITY};
  Vec2 ahead = direction_of(heading);
  double along = 0;
  for (uint32_t i = 1; i < route->point_count && along <= to; i++) {
    Vec3 start = route->points[i - 1], step = subtract(route->points[i], start);
    double length = norm(step);
    along += length;
    if (along < from) continue;
    double share = clamp(dot(subtract(point, start), step) / (length * length), 0, 1);
    double gap = norm(subtract(moved(start, step, share), point)) + (step.x * ahead.x + step.y * ahead.y < 0) * penalty;
    if (gap < best.gap) best = (Foot){along - (1 - share) * length, gap};
  }
  return best;
}

double end_of_view(const xodr_route *route, double along) {
  Vec3 seen[VIEW_POINTS];
  uint32_t count = 0;
  double reached = 0;
  for (uint32_t i = 1; i < route->point_count; i++) {
    double length = norm(subtract(route->points[i], route->points[i - 1]));
    reached += length;
    for (; along + count * VIEW_STEP < reached; count++) {
      double at = along + count * VIEW_STEP;
      if (count == VIEW_POINTS) return along + VIEW_LENGTH;
      seen[count] = between(route->points[i], route->points[i - 1], (reached - at) / length);
      for (uint32_t j = 0; j < count; j++) {
        double apart = plan_distance(seen[j], seen[count]);
        if (apart < BESIDE && (count - j) * VIEW_STEP > 2 * apart + DETOUR) return at;
      }
    }
  }
  return reached;
}
