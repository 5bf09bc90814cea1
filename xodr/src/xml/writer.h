// Writes XML as UTF-8, with each element on a line of its own and two spaces for each level.
//
// Values and text may hold anything, and always stay text. Names are written as they are given. After a failure every
// call does nothing, so it is enough to check the result of xml_finish.
#pragma once

#include "base/array.h"

// To start one, zero it and set its error.
typedef struct {
  xodr_error *error;
  ARRAY(char) output;
  ARRAY(Range) open; // For each open element, where its name stands in the output.
  bool is_in_tag; // Whether the innermost element may still get attributes.
  bool has_text; // Whether the innermost element holds text, and so closes on the same line.
} XmlWriter;

// Writes the line that declares version 1.0 and UTF-8.
void xml_declaration(XmlWriter *writer);
void xml_open(XmlWriter *writer, const char *name);
// These two add an attribute to the element that has just been opened.
void xml_attribute(XmlWriter *writer, const char *name, const char *value);
// The number is rounded to 13 digits, which is a tenth of a micrometre in 1,000 km, and must be finite.
void xml_number(XmlWriter *writer, const char *name, double value);
// Writes such a number by itself, with nothing around it.
void xml_put_number(XmlWriter *writer, double value);
// A control character that XML cannot hold becomes a space.
void xml_text(XmlWriter *writer, const char *text);
void xml_close(XmlWriter *writer);
// Closes what is still open, and frees the writer's memory. Returns a string that the caller frees, or NULL on failure.
char *xml_finish(XmlWriter *writer);
