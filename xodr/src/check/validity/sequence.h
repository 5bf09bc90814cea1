// Reports children that stand out of order, and puts them in order.
#pragma once

#include "check/validity/schema.h"

// It reports as few children as must move. `children` are the terms of the parent's form.
void report_disorder(Schema *schema, Element parent, Range children);
