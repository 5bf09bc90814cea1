#include "scenario/notes.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_NOTES = 1000, MAX_MESSAGE = 400 };

static const struct {
  const char *code;
  xodr_severity severity;
} REMARKS[] = {
    [NOTE_UNSUPPORTED] = {"scenario-unsupported", XODR_WARNING},
    [NOTE_UNREAD] = {"scenario-unread", XODR_INFO},
    [NOTE_AMBIGUOUS] = {"scenario-ambiguous", XODR_WARNING},
    [NOTE_UNKNOWN_SIGNAL] = {"scenario-signal", XODR_WARNING},
    [NOTE_IMPOSSIBLE] = {"scenario-impossible", XODR_ERROR},
};

void add_note(ScenarioNotes *notes, xodr_error *error, Remark remark, Source source, const char *format, ...) {
  char message[MAX_MESSAGE];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  bool is_full = notes->list.count >= MAX_NOTES;
  Slice words = slice_of(is_full ? "There are more diagnostics than are listed." : message);
  Text text = text_intern(error, &notes->texts, words);
  FOR_RANGE(i, SINCE(notes->list, 0)) {
    ScenarioNote *note = &notes->list.items[i];
    if (note->message != text) continue;
    note->count += note->source.file != source.file || note->source.line != source.line;
    return;
  }
  PUSH(error, notes->list, (ScenarioNote){is_full ? NOTE_UNSUPPORTED : remark, source, text, 1});
}

bool describe_note(const ScenarioNotes *notes, uint32_t index, xodr_scenario_diagnostic *out) {
  if (index >= notes->list.count) return false;
  const ScenarioNote *note = &notes->list.items[index];
  *out = (xodr_scenario_diagnostic){.severity = REMARKS[note->remark].severity,
                                    .code = REMARKS[note->remark].code,
                                    .message = text_chars(&notes->texts, note->message),
                                    .line = note->source.line,
                                    .count = note->count};
  return true;
}

void free_texts(TextPool *pool) {
  free(pool->chars.items);
  free(pool->slots.items);
  *pool = (TextPool){0};
}

void free_notes(ScenarioNotes *notes) {
  free(notes->list.items);
  free_texts(&notes->texts);
}
