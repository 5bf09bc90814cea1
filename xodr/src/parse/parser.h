// Reads the elements of an OpenDRIVE file into records, chunk by chunk.
#pragma once

#include "parse/records.h"

typedef struct Parser Parser;

// Returns NULL when out of memory. Later failures go to the reporter's error. The arguments must outlive the parser.
Parser *parser_create(Map *map, Reporter *reporter, const RecordSink *sink, bool wants_temporary_layer);
void parser_feed(Parser *parser, const char *bytes, size_t size);
// Takes the place of feeding the tape's piece, unless it returns false.
bool parser_play(Parser *parser, const void *tape);
// Ends the input, and frees the parser.
void parser_finish(Parser *parser);
