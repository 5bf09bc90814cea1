// Chooses the findings to repair, and tells what became of them. The folder `repair` does the work.
#include <string.h>
#include <xodr/fix.h>

#include "check/repair/trials.h"
#include "check/running.h"
#include "document/history.h"
#include "document/paths.h"

// The finding's own strings do not outlast an edit, so these stand for them.
typedef struct {
  xodr_repair repair;
  Text message, path, road;
} Record;

struct xodr_repairs {
  ARRAY(Record) records;
  TextPool texts;
};

static void add_record(xodr_repairs *repairs, Survey *survey, uint32_t index) {
  xodr_error *error = &survey->check->document->error;
  Record record = {.repair.is_fixed = true};
  xodr_finding *finding = &record.repair.finding;
  if (failed(error) || !xodr_get_finding(survey->check, index, finding)) return;
  finding->is_fixable = true;
  record.message = text_intern(error, &repairs->texts, slice_of(finding->message));
  record.path = text_intern(error, &repairs->texts, slice_of(finding->path));
  record.road = text_intern(error, &repairs->texts, slice_of(finding->road));
  survey->faults.items[index].record = repairs->records.count;
  PUSH(error, repairs->records, record);
}

// Returns the index of the first finding on an element, or after it.
static uint32_t first_finding_on(const Check *check, Element element) {
  uint32_t low = 0, high = check->findings.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (check->findings.items[middle].element < element) low = middle + 1;
    else high = middle;
  }
  return low;
}

// Puts the findings that a target names into the first batch.
static void mark_target(Survey *survey, const xodr_fix_target *target) {
  const Check *check = survey->check;
  Document *document = check->document;
  const char *rule = target->rule ? target->rule : "";
  // Starting a check fails on an unknown rule.
  xodr_check_free(start_check(document, &(xodr_check_options){&rule, 1}));
  Element element = find_path(document, target->path);
  for (uint32_t i = first_finding_on(check, element); i < survey->faults.count; i++) {
    const Finding *finding = &check->findings.items[i];
    if (finding->element != element) break;
    bool is_other =
        target->message && *target->message && strcmp(target->message, check->messages.items + finding->message) != 0;
    if (!is_other && strcmp(rule, finding->rule->id) == 0) survey->faults.items[i].batch = 1;
  }
}

// Makes the repairs, and drops the records of findings that never had one.
static void settle_records(xodr_repairs *repairs, Survey *survey) {
  bool *offered = calloc(repairs->records.count, sizeof *offered);
  if (!offered) {
    fail_out_of_memory(&survey->check->document->error);
    return;
  }
  repair_faults(survey, offered);
  FOR_RANGE(i, SINCE(survey->faults, 0)) {
    uint32_t record = survey->faults.items[i].record;
    if (record != NONE) repairs->records.items[record].repair.is_fixed = false;
  }
  uint32_t kept = 0;
  FOR_RANGE(i, SINCE(repairs->records, 0)) {
    if (offered[i]) repairs->records.items[kept++] = repairs->records.items[i];
  }
  repairs->records.count = kept;
  free(offered);
}

xodr_repairs *xodr_fix_document(xodr_document *document, const xodr_check_options *options,
                                const xodr_fix_target *targets, uint32_t target_count, xodr_error *error) {
  uint32_t mark = edit_begin(document);
  xodr_repairs *repairs = calloc(1, sizeof *repairs);
  if (!repairs) fail_out_of_memory(&document->error);
  Check *choice = repairs ? start_check(document, options) : NULL; // This is never run. It knows the chosen rules.
  if (choice) {
    Survey survey = take_repair_survey(document, &choice->tolerances);
    for (uint32_t i = 0; i < target_count && !failed(&document->error); i++) mark_target(&survey, &targets[i]);
    FOR_RANGE(i, SINCE(survey.faults, 0)) {
      bool is_meant = !target_count || survey.faults.items[i].batch;
      if (is_meant && is_chosen(choice, survey.check->findings.items[i].rule)) add_record(repairs, &survey, i);
    }
    if (repairs->records.count && !failed(&document->error)) settle_records(repairs, &survey);
    free_repair_survey(&survey);
    xodr_check_free(choice);
  }
  if (edit_end(document, mark, error)) return repairs;
  xodr_repairs_free(repairs);
  return NULL;
}

void xodr_repairs_free(xodr_repairs *repairs) {
  if (!repairs) return;
  free(repairs->records.items);
  free(repairs->texts.chars.items);
  free(repairs->texts.slots.items);
  free(repairs);
}

uint32_t xodr_repair_count(const xodr_repairs *repairs) { return repairs->records.count; }

bool xodr_get_repair(const xodr_repairs *repairs, uint32_t index, xodr_repair *out) {
  if (index >= repairs->records.count) return false;
  const Record *record = &repairs->records.items[index];
  *out = record->repair;
  out->finding.message = text_chars(&repairs->texts, record->message);
  out->finding.path = text_chars(&repairs->texts, record->path);
  out->finding.road = text_chars(&repairs->texts, record->road);
  return true;
}
