#include "base/diagnostics.h"

#include <stdarg.h>
#include <stdio.h>

#define AS_ROW(name, code, severity) {code, severity},
static const struct {
  const char *name;
  xodr_severity severity;
} CODES[] = {DIAGNOSTIC_CODES(AS_ROW)};

const char *diagnostic_name(DiagnosticCode code) { return CODES[code].name; }
xodr_severity diagnostic_severity(DiagnosticCode code) { return CODES[code].severity; }

static void add(Reporter *reporter, DiagnosticCode code, DiagnosticGroup group, Place place, const char *format,
                va_list arguments) {
  if (failed(&reporter->error)) return;
  DiagnosticGroup *groups = reporter->groups[code];
  uint32_t count = reporter->group_counts[code];
  for (uint32_t i = 0; i < count; i++) {
    if (i == MAX_GROUPS_PER_CODE || (groups[i].subject == group.subject && groups[i].detail == group.detail)) {
      reporter->list->items[groups[i].index].count++;
      return;
    }
  }
  char message[400] = "More of this kind follow; they are counted here, not listed.";
  if (count < MAX_GROUPS_PER_CODE) (void)vsnprintf(message, sizeof message, format, arguments);
  group.index = reporter->list->count;
  groups[reporter->group_counts[code]++] = group;
  Text text = text_intern(&reporter->error, reporter->texts, slice_of(message));
  PUSH(&reporter->error, *reporter->list, (Diagnostic){code, 1, text, place});
}

void report(Reporter *reporter, DiagnosticCode code, Place place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add(reporter, code, (DiagnosticGroup){.subject = format, .detail = place.road}, place, format, arguments);
  va_end(arguments);
}

void report_habit(Reporter *reporter, DiagnosticCode code, const char *subject, Place place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add(reporter, code, (DiagnosticGroup){.subject = subject}, place, format, arguments);
  va_end(arguments);
}

void report_each(Reporter *reporter, DiagnosticCode code, const char *subject, uint32_t detail, Place place,
                 const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add(reporter, code, (DiagnosticGroup){.subject = subject, .detail = detail}, place, format, arguments);
  va_end(arguments);
}
