// Says which lane is under each corner of a car whose pose comes from CARLA.
// Usage: carla_lane MAP.xodr X Y YAW
#include <stdio.h>
#include <stdlib.h>
#include <xodr/geometry.h>

#include "load_file.h"

int main(int count, char **words) {
  if (count != 5) {
    (void)fputs("Usage: carla_lane MAP.xodr X Y YAW\n", stderr);
    return 2;
  }
  xodr_map *map = load_file(words[1]);
  if (!map) return 1;
  xodr_engine_box car = {.pose = {{strtod(words[2], NULL), strtod(words[3], NULL), 0}, .yaw = strtod(words[4], NULL)},
                         .extent = {2.3, 0.9, 0.7}};
  xodr_point corners[8];
  xodr_box_corners(xodr_box_from_engine(car, XODR_CARLA), corners);
  const char *const names[] = {"rear right", "front right", "rear left", "front left"};
  for (int i = 0; i < 4; i++) {
    xodr_query query = xodr_query_at(corners[i].x, corners[i].y);
    xodr_match match;
    xodr_lane lane;
    if (xodr_locate(map, &query, &match, 1) && xodr_get_lane(map, match.key, &lane))
      printf("%s: road %s, lane %d, s %.1f\n", names[i], lane.road, lane.id, match.s);
    else printf("%s: off the road\n", names[i]);
  }
  xodr_free(map);
  return 0;
}
