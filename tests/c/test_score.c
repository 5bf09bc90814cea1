// The score through the public headers, on a road with a light and a stop sign that ends in a crossroads.
#include <string.h>
#include <xodr/score.h>
#include <xodr/spatial.h>

#include "check.h"

#define LANES \
  "<lanes><laneSection s='0'><center><lane id='0'/></center><right><lane id='-1' type='driving'>" \
  "<width sOffset='0' a='4' b='0' c='0' d='0'/></lane></right></laneSection></lanes>"
#define LINE(x, y, heading, length) \
  "<planView><geometry s='0' x='" #x "' y='" #y "' hdg='" #heading "' length='" #length \
  "'><line/></geometry></planView>"

// Road 2 goes on from road 1 along x, and road 3 crosses it from the right, with its lane's middle at x = 222.
static const char MAP[] =
    "<OpenDRIVE><header revMajor='1' revMinor='7'/>"
    "<road id='1' length='200' junction='-1'><link><successor elementType='junction' elementId='9'/></link>"
    "<type s='0' type='town'><speed max='10' unit='m/s'/></type>" LINE(0, 0, 0, 200) LANES
    "<signals><signal id='1' s='60' t='-5' orientation='+' dynamic='yes' country='DE' type='1000001'/>"
    "<signal id='2' s='100' t='-5' orientation='+' dynamic='no' country='DE' type='206'/></signals></road>"
    "<road id='2' length='40' junction='9'><link><predecessor elementType='road' elementId='1' contactPoint='end'/>"
    "</link>" LINE(200, 0, 0, 40) LANES "</road>"
                                        "<road id='3' length='80' junction='9'>" LINE(220, -60, 1.5707963, 80) LANES
    "</road>"
    "<junction id='9'><connection id='0' incomingRoad='1' connectingRoad='2' contactPoint='start'>"
    "<laneLink from='-1' to='-1'/></connection></junction></OpenDRIVE>";

static xodr_sim *start(const xodr_map *map, double tick, double s, double speed) {
  xodr_sim_options options = xodr_sim_defaults();
  options.tick = tick;
  options.ego = (xodr_lane_place){1, s};
  options.ego_speed = speed;
  return xodr_sim_create(map, &options, NULL);
}

// The throttle about makes up for the rolling resistance.
static xodr_score cruise(xodr_sim *sim, double tick, double seconds) {
  xodr_score score = {0};
  CHECK(xodr_sim_control(sim, &(xodr_control){.throttle = 0.05}, NULL));
  CHECK(xodr_sim_step(sim, (uint32_t)lround(seconds / tick), NULL) && xodr_get_score(sim, &score));
  return score;
}

static void a_reckless_drive(const xodr_map *map, double tick) {
  static const struct {
    xodr_score_event_kind kind;
    double time;
  } EXPECTED[] = {{XODR_SCORE_SPEEDING, 0.1},  {XODR_SCORE_RED_LIGHT, 3.4}, {XODR_SCORE_STOP_SIGN, 6},
                  {XODR_SCORE_COLLISION, 9.1}, {XODR_SCORE_GIVE_WAY, 14},   {XODR_SCORE_OFF_ROAD, 15.6}};
  xodr_sim *sim = start(map, tick, 10, 15);
  xodr_nearby_list signals = {0};
  CHECK(xodr_nearest_signals(map, 60, -5, 1, 10, &signals, NULL) && signals.count == 1);
  uint32_t light = signals.count ? signals.items[0].key : 0;
  CHECK(xodr_sim_set_light(sim, light, XODR_LIGHT_RED, NULL));
  uint32_t parked = xodr_sim_add_actor(sim, &(xodr_actor){.position = {150, -2, 0}}, NULL);
  xodr_sim_add_actor(sim, &(xodr_actor){.position = {222, -82, 0}, .heading = acos(0), .speed = 5}, NULL);
  xodr_score score = cruise(sim, tick, 17);
  CHECK(score.event_count == sizeof EXPECTED / sizeof *EXPECTED && !score.unlisted_count);
  double penalty = 1;
  xodr_score_event event;
  for (uint32_t i = 0; i < sizeof EXPECTED / sizeof *EXPECTED && xodr_get_score_event(sim, i, &event); i++) {
    CHECK(event.kind == EXPECTED[i].kind && event.is_at_fault);
    CHECK_NEAR(event.time, EXPECTED[i].time, 0.25);
    CHECK(event.signal == light || event.kind != XODR_SCORE_RED_LIGHT);
    CHECK(event.other == parked || event.kind != XODR_SCORE_COLLISION);
    CHECK(!event.is_ongoing || !event.seal);
    penalty *= event.penalty;
  }
  CHECK(!xodr_get_score_event(sim, score.event_count, &event));
  CHECK_NEAR(score.score, 100 * penalty, 1e-9);
  CHECK(score.completion == 1 && score.finish == XODR_FINISH_NONE && score.measures.min_time_to_collision == 0);
  xodr_free_items(signals.items);
  xodr_sim_free(sim);
}

static bool set_line(xodr_sim *sim, const xodr_point *points, uint32_t count, xodr_error *error) {
  return xodr_sim_set_route(sim, &(xodr_route){.points = points, .point_count = count}, error);
}

static void a_clean_drive(const xodr_map *map, double tick) {
  xodr_sim *sim = start(map, tick, 110, 8);
  const xodr_point route[] = {{110, -2, 0}, {110, -2, 0}, {230, -2, 0}};
  CHECK(set_line(sim, route, 3, NULL));
  xodr_score score = cruise(sim, tick, 5);
  CHECK_NEAR(score.completion, 1.0 / 3, 0.01);
  score = cruise(sim, tick, 20);
  CHECK(score.score == 100 && score.finish == XODR_FINISH_GOAL && !score.event_count);
  CHECK(isinf(score.measures.min_headway) && isinf(score.measures.min_time_to_collision));
  xodr_sim_free(sim);
}

static void odd_routes(const xodr_map *map) {
  xodr_sim *sim = start(map, 0.1, 10, 0), *without_ego = xodr_sim_create(map, NULL, NULL);
  const xodr_point points[] = {{10, -2, 0}, {10, -2, 0}, {1e308, -1e308, 0}, {NAN, 0, 0}};
  xodr_error error;
  xodr_score score;
  CHECK(!set_line(sim, points, 1, &error) && has_code(&error, "invalid-argument"));
  CHECK(!set_line(sim, points, 4, &error) && has_code(&error, "invalid-argument"));
  CHECK(!set_line(without_ego, points, 2, &error) && has_code(&error, "no-ego"));
  CHECK(!xodr_get_score(without_ego, &score));
  CHECK(set_line(sim, points, 2, NULL) && cruise(sim, 0.1, 1).finish == XODR_FINISH_GOAL);
  CHECK(set_line(sim, points, 3, NULL) && cruise(sim, 0.1, 1).completion < 1e-6);
  CHECK(xodr_sim_set_route(sim, NULL, NULL) && cruise(sim, 0.1, 1).completion == 1);
  xodr_sim_free(sim);
  xodr_sim_free(without_ego);
}

int main(void) {
  xodr_map *map = xodr_load(MAP, strlen(MAP), NULL, NULL);
  const double ticks[] = {0.01, 0.02, 0.1};
  for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++) {
    a_reckless_drive(map, ticks[i]);
    a_clean_drive(map, ticks[i]);
  }
  odd_routes(map);
  xodr_free(map);
  return check_summary();
}
