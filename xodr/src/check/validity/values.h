// Judges the value of one attribute.
#pragma once

#include "check/validity/schema.h"

// Takes the value as it is written.
void check_value(Schema *schema, Element element, const Term *attribute, Slice raw);
// Reads digits with an optional sign, and white space around them. It is NaN for anything else.
double integer_of(Slice text);
