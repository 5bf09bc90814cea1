// Declares parameters, and checks their types and constraints.
#pragma once

#include "scenario/read/values.h"

Comparison read_comparison(Reader *reader, const Tag *tag);
// Reads the type of a declaration from this attribute.
xodr_value_type read_value_type(Reader *reader, const Tag *tag, const char *name);
// Returns the value as a variable of this type holds it, and fails if it is not of that type.
Value value_of_type(Reader *reader, const Tag *tag, Text name, xodr_value_type type, Value value);

// Brings into scope the parameters that a tag declares. `assigned` is the <ParameterAssignments> of the reference that
// led to it, or NULL. Returns what to give to leave_scope.
uint32_t enter_scope(Reader *reader, const Tag *tag, const Tag *assigned);
void leave_scope(Reader *reader, uint32_t scope);
// Declares the scenario's own parameters, and lists them in the script. Returns the scenario's root, or NULL.
const Tag *enter_scenario(Reader *reader, const xodr_scenario_choice *choice);
