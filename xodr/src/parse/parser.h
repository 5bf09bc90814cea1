// Streams XML through libxml2's SAX parser into a map. This folder is the only code that knows XML.
#pragma once

#include "model/map.h"

typedef struct Parser Parser;

// NULL when out of memory. Failures go to the reporter's error.
Parser *parser_create(Map *map, Reporter *reporter, bool wants_temporary_layer);
void parser_feed(Parser *parser, const char *bytes, size_t size);
// Ends the input, resolves ids, and frees the parser.
void parser_finish(Parser *parser);
