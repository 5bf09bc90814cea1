#include "traffic/drivers.h"

// Each pair is the least and the most, in metres, m/s and m/s².
typedef struct {
  double length[2], width[2], height[2], top_speed[2], acceleration[2];
} Build;

static const Build BUILDS[KIND_COUNT] = {
    [XODR_ACTOR_CAR] = {{3.9, SMALL_LENGTH}, {1.7, SMALL_WIDTH}, {1.4, 1.7}, {TOP_SPEED, TOP_SPEED}, {1.3, 2.2}},
    [XODR_ACTOR_TRUCK] = {{7.5, 10}, {2.4, LARGE_WIDTH}, {3.1, 3.7}, {80 / 3.6, 88 / 3.6}, {0.8, 1.1}},
    [XODR_ACTOR_BUS] = {{10.5, LARGE_LENGTH}, {LARGE_WIDTH, LARGE_WIDTH}, {3, 3.2}, {80 / 3.6, 100 / 3.6}, {1, 1.3}},
    [XODR_ACTOR_CYCLIST] = {{1.7, 1.9}, {0.55, CYCLE_WIDTH}, {1.65, 1.85}, {16 / 3.6, 26 / 3.6}, {0.9, 1.4}},
};

// Each runs from a calm driver to a pushy one.
static const double EAGERNESS[2] = {0.85, 1}, HEADWAY[2] = {1.7, 1}, CAUTION[2] = {2, 0.8}, POLITENESS[2] = {0.5, 0.1};
#define LARGE_HEADWAY 0.4 // A lorry or a bus keeps this many seconds more.

static double within(const double range[2], double share) { return mix(range[0], range[1], share); }

// One number decides the vehicle's size and another the driver's temper, so that their traits go together.
Driver draw_driver(Random *random, xodr_actor_kind kind) {
  const Build *build = &BUILDS[kind];
  double size = random_share(random), temper = random_share(random);
  double acceleration = within(build->acceleration, temper);
  return (Driver){.half_length = within(build->length, size) / 2,
                  .half_width = within(build->width, size) / 2,
                  .height = within(build->height, size),
                  .eagerness = within(EAGERNESS, temper),
                  .top_speed = within(build->top_speed, temper),
                  .acceleration = acceleration,
                  .headway = within(HEADWAY, temper) + (size_of_kind(kind) == LARGE ? LARGE_HEADWAY : 0),
                  .closing_weight = 0.5 / sqrt(acceleration * IDM_BRAKING),
                  .caution = within(CAUTION, temper),
                  .politeness = within(POLITENESS, temper),
                  .kind = kind,
                  .size = size_of_kind(kind)};
}
