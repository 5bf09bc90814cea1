// Checks that ids are unique and that references find them, where the version's schema asks for it.
#pragma once

#include "check/validity/schema.h"

void check_keys(Schema *schema);
