// Collects what is wrong with a scenario or is not played, and groups repeats.
#pragma once

#include <xodr/scenario.h>

#include "base/text.h"

// A line of one of the scenario's files.
typedef struct {
  uint32_t file, line;
} Source;

// docs/scenarios.md explains each.
typedef enum { NOTE_UNSUPPORTED, NOTE_UNREAD, NOTE_AMBIGUOUS, NOTE_UNKNOWN_SIGNAL, NOTE_IMPOSSIBLE } Remark;

typedef struct {
  Remark remark;
  Source source;
  Text message;
  uint32_t count;
} ScenarioNote;

typedef struct {
  ARRAY(ScenarioNote) list;
  TextPool texts;
} ScenarioNotes;

// Notes with the same message form one group. Its first line counts once, however often that is met.
__attribute__((format(printf, 5, 6))) void add_note(ScenarioNotes *notes, xodr_error *error, Remark remark,
                                                    Source source, const char *format, ...);
// Fills in all but the file's name.
bool describe_note(const ScenarioNotes *notes, uint32_t index, xodr_scenario_diagnostic *out);
void free_notes(ScenarioNotes *notes);
void free_texts(TextPool *pool);
