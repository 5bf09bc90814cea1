// Works out what the text of an attribute stands for.
#pragma once

#include "scenario/read/reader.h"

// Returns what an attribute's text stands for: itself, a parameter's value, or that of an expression. The text must not
// be one of the script's own.
Value resolve_value(Reader *reader, const Tag *tag, const char *raw);
// Returns the value with the shortest text that reads back as this number.
Value value_of_number(Reader *reader, double number);
// Returns the seconds since 1970 of a date and time such as 2024-06-01T12:00:00, or NaN. A time zone is ignored.
double seconds_of_date(const char *text);
