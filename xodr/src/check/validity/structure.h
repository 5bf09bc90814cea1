// Checks each element against its form: its attributes, its children and its text.
#pragma once

#include "check/validity/schema.h"

void check_structure(Schema *schema);
