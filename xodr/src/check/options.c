#include "check/options.h"

xodr_check_options xodr_check_defaults(void) {
  xodr_check_options options = {0};
  xodr_tolerances *own = &options.tolerances;
  own->gap = 0.05;
  own->step = 0.05;
  own->kink = 0.05;
  own->width_change = 0.2;

  own->overlap = 0.3;
  own->min_width = 2;
  own->max_width = 8;
  own->min_speed = 1;
  own->max_speed = 45;
  own->max_slope = 0.3;
  own->max_banking = 0.2;
  own->min_radius = 2;
  own->geometry_gap = 0.01;
  own->geometry_kink = 0.01;
  return options;
}

bool require_tolerances(xodr_error *error, const xodr_tolerances *tolerances) {
  const double values[] = {tolerances->gap,          tolerances->step,         tolerances->kink,
                           tolerances->width_change, tolerances->overlap,      tolerances->min_width,
                           tolerances->max_width,    tolerances->min_speed,    tolerances->max_speed,
                           tolerances->max_slope,    tolerances->max_banking,  tolerances->min_radius,
                           tolerances->geometry_gap, tolerances->geometry_kink};
  for (size_t i = 0; i < LENGTH_OF(values); i++)
    require(error, values[i] >= 0, "A tolerance must be a number that is not negative.");
  return !failed(error);
}
