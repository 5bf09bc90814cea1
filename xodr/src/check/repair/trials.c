// A trial makes a batch of repairs and surveys the result. It is kept if the faults are gone and no new one has come,
// so each kept trial leaves fewer faults. A batch that fails is split until the culprits stand alone.
//
// A sweep tries every repair, and depends on nothing but the text. Sweeps are repeated until one changes nothing,
// which is why a second run changes nothing either.
#include "check/repair/trials.h"

#include <string.h>

#include "document/history.h"

// One repair may call for others, as a link between roads does for those of their lanes, this many times over.
enum { MAX_FOLLOW_UPS = 8 };
// A sweep gives up when its failed trials have read this many bytes, but after no fewer and no more than these.
enum { FAILURE_BYTES = 128 << 20, MIN_FAILURES = 24, MAX_FAILURES = 256 };

// Returns false if the splices of the repairs overlap, which is their failure and not the document's.
static bool apply_repairs(Survey *survey) {
  Document *document = survey->check->document;
  stage_repairs(survey);
  if (edit_apply(document)) return true;
  if (strcmp(document->error.code, "internal") == 0) document_enter(document);
  return false;
}

// Marks the new faults to be tried. Returns how many there are, or NONE if one has no repair.
static uint32_t choose_follow_ups(Survey *after) {
  uint32_t count = 0;
  FOR_RANGE(i, SINCE(after->faults, 0)) {
    Fault *fault = &after->faults.items[i];
    if (fault->earlier != NONE) continue;
    if (!fault->splices.count) return NONE;
    fault->is_tried = true;
    count++;
  }
  return count;
}

// Makes the repairs that have `is_tried`, and returns whether they added no fault. `after` is the last survey taken.
static bool is_harmless(Survey *before, Survey *after) {
  Document *document = before->check->document;
  for (int round = 0; round <= MAX_FOLLOW_UPS; round++) {
    if (!apply_repairs(round ? after : before)) return false;
    free_repair_survey(after);
    *after = take_repair_survey(document, &before->check->tolerances);
    if (failed(&document->error)) return false;
    match_surveys(before, after);
    uint32_t count = choose_follow_ups(after);
    if (count == NONE || (before->loads && !after->loads)) return false;
    if (!count) return !failed(&document->error);
  }
  return false;
}

// Refuses each tried repair that left its fault in place, and returns whether there was one.
static bool refuse_useless(Survey *survey) {
  bool has_any = false;
  FOR_RANGE(i, SINCE(survey->faults, 0)) {
    Fault *fault = &survey->faults.items[i];
    if (!fault->is_tried || !fault->has_stayed) continue;
    fault->batch = 0;
    has_any = true;
  }
  return has_any;
}

static int compare_areas(const void *first, const void *second) {
  uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
  return (a > b) - (a < b);
}

typedef ARRAY(uint64_t) Areas;

static bool has_area(const Areas *areas, uint64_t area) {
  return areas->count && bsearch(&area, areas->items, areas->count, sizeof area, compare_areas);
}

static bool is_suspect(const Survey *survey, const Fault *fault, const Areas *harmed) {
  FOR_RANGE(i, fault->splices) {
    if (has_area(harmed, area_of(survey->check->document, survey->splices.items[i].owner))) return true;
  }
  return has_area(harmed, fault->area);
}

// Moves a part of a failed batch to a new one: the repairs away from the new faults, or else half of them. A repair
// that failed alone is refused.
static void split_batch(Survey *before, const Survey *after, uint32_t batch) {
  Areas harmed = {0};
  FOR_RANGE(i, SINCE(after->faults, 0)) {
    if (after->faults.items[i].earlier == NONE)
      PUSH(&before->check->document->error, harmed, after->faults.items[i].area);
  }
  if (harmed.count) qsort(harmed.items, harmed.count, sizeof *harmed.items, compare_areas);
  uint32_t tried = 0, suspects = 0, seen = 0;
  FOR_RANGE(i, SINCE(before->faults, 0)) {
    const Fault *fault = &before->faults.items[i];
    tried += fault->is_tried;
    suspects += fault->is_tried && is_suspect(before, fault, &harmed);
  }
  bool tells_apart = suspects && suspects < tried;
  FOR_RANGE(i, SINCE(before->faults, 0)) {
    Fault *fault = &before->faults.items[i];
    if (!fault->is_tried) continue;
    if (tried == 1) fault->batch = 0;
    else if (tells_apart ? !is_suspect(before, fault, &harmed) : seen++ < tried / 2) fault->batch = batch;
  }
  free(harmed.items);
}

// Marks the highest batch to be tried, and returns its number, which is 0 if there is none.
static uint32_t choose_batch(Survey *survey, bool *offered) {
  uint32_t highest = 0;
  FOR_RANGE(i, SINCE(survey->faults, 0)) {
    const Fault *fault = &survey->faults.items[i];
    if (fault->record == NONE || !fault->splices.count) continue;
    offered[fault->record] = true;
    if (fault->batch > highest) highest = fault->batch;
  }
  FOR_RANGE(i, SINCE(survey->faults, 0)) {
    Fault *fault = &survey->faults.items[i];
    fault->is_tried = highest && fault->batch == highest && fault->splices.count;
  }
  return highest;
}

// Returns whether the batch was kept.
static bool try_batch(Survey *survey, uint32_t batch) {
  Document *document = survey->check->document;
  uint32_t mark = edit_mark(document);
  Survey after = {0};
  bool does_no_harm = is_harmless(survey, &after);
  if (does_no_harm && !refuse_useless(survey)) {
    FOR_RANGE(i, SINCE(after.faults, 0)) {
      Fault *fault = &after.faults.items[i];
      fault->record = survey->faults.items[fault->earlier].record;
      fault->batch = survey->faults.items[fault->earlier].batch;
    }
    free_repair_survey(survey);
    *survey = after;
    return true;
  }
  edit_revert(document, mark);
  if (!does_no_harm && !failed(&document->error)) split_batch(survey, &after, batch + 1);
  free_repair_survey(&after);
  return false;
}

// Returns whether it changed the text.
static bool sweep(Survey *survey, bool *offered) {
  Document *document = survey->check->document;
  FOR_RANGE(i, SINCE(survey->faults, 0)) survey->faults.items[i].batch = survey->faults.items[i].record != NONE;
  uint32_t failures = 0, batch;
  bool has_changed = false;
  while (!failed(&document->error) && (batch = choose_batch(survey, offered))) {
    if (try_batch(survey, batch)) has_changed = true;
    else failures++;
    bool is_spent = failures >= MIN_FAILURES && (uint64_t)failures * document->bytes.count >= FAILURE_BYTES;
    if (is_spent || failures == MAX_FAILURES) break;
  }
  return has_changed;
}

void repair_faults(Survey *survey, bool *offered) {
  while (sweep(survey, offered)) continue;
}
