#include "sim/options.h"

#include <string.h>
#include <xodr/unstable/sim.h>

#include "base/array.h"
#include "geom/vector.h"

#define DEGREE (PI / 180)

typedef struct {
  const char *name;
  size_t offset; // Of the double in xodr_sim_options.
  double usual, least, most;
} Setting;

#define SETTING(member, ...) \
  { #member, offsetof(xodr_sim_options, member), __VA_ARGS__ }

// clang-format off
static const Setting SETTINGS[] = {
    SETTING(tick, 0.02, 0.0001, 0.2),
    SETTING(chassis.mass, 1500, 100, 50000),
    SETTING(chassis.wheelbase, 2.7, 1, 10),
    SETTING(chassis.steering_ratio, 16, 1, 100),
    SETTING(chassis.max_steering, 30 * DEGREE, 0.01, 1.2),
    SETTING(ego_speed, 0, 0, 100),
    SETTING(mix.trucks, 0.06, 0, 1),
    SETTING(mix.buses, 0.03, 0, 1),
    SETTING(mix.cyclists, 0.03, 0, 1),
    SETTING(radar.range, 50, 0, 1000),
    SETTING(radar.field_of_view, 90 * DEGREE, 0, 2 * PI),
    SETTING(radar.resolution, DEGREE, 0.001, 1),
    SETTING(radar.range_noise, 0.1, 0, 100),
    SETTING(radar.azimuth_noise, 0.2 * DEGREE, 0, 1),
    SETTING(radar.speed_noise, 0.1, 0, 100),
};
// clang-format on

// Returns options that hold one of the table's three columns, which `column` names by its offset in a Setting.
static xodr_sim_options options_from(size_t column) {
  xodr_sim_options options = {0};
  for (size_t i = 0; i < LENGTH_OF(SETTINGS); i++)
    memcpy((char *)&options + SETTINGS[i].offset, (const char *)&SETTINGS[i] + column, sizeof(double));
  return options;
}

xodr_sim_options xodr_sim_defaults(void) { return options_from(offsetof(Setting, usual)); }

xodr_sim_options xodr_sim_least(void) { return options_from(offsetof(Setting, least)); }

xodr_sim_options xodr_sim_most(void) { return options_from(offsetof(Setting, most)); }

bool require_sim_options(xodr_error *error, const xodr_sim_options *options) {
  for (const Setting *setting = SETTINGS; setting < SETTINGS + LENGTH_OF(SETTINGS); setting++) {
    double value = 0;
    memcpy(&value, (const char *)options + setting->offset, sizeof value);
    if (value >= setting->least && value <= setting->most) continue;
    fail(error, "invalid-argument", 0, "%s must be from %g to %g, not %g.", setting->name, setting->least,
         setting->most, value);
  }
  const xodr_traffic_mix *mix = &options->mix;
  return require(error, mix->trucks + mix->buses + mix->cyclists <= 1 + 1e-9,
                 "The shares of the traffic's mix must add up to at most 1.");
}
