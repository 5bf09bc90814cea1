// Tries repairs, and keeps those that do no harm.
#pragma once

#include "check/repair/survey.h"

// Repairs the faults that have a `record`, within an open edit. The survey is replaced by that of the repaired text,
// whose faults keep their records. `offered` is set for each record whose fault had a repair at any time.
void repair_faults(Survey *survey, bool *offered);
