// Checks the conditions by which the schemas from 1.8 on tie attributes and children to each other.
#pragma once

#include "check/validity/schema.h"

void check_assertions(Schema *schema);
