#include "check/running.h"

#include <math.h>
#include <string.h>

#include "check/groups.h"
#include "check/options.h"
#include "document/paths.h"

// Returns NULL past the last.
static const RuleGroup *group_at(uint32_t index) {
  static const RuleGroup *const *const LISTS[] = {VALIDITY_GROUPS, ASAM_GROUPS, LINK_GROUPS, QUALITY_GROUPS};
  for (size_t i = 0; i < LENGTH_OF(LISTS); i++) {
    for (const RuleGroup *const *group = LISTS[i]; *group; group++) {
      if (index-- == 0) return *group;
    }
  }
  return NULL;
}

static const Rule *rule_at(uint32_t index) {
  const RuleGroup *group;
  for (uint32_t i = 0; (group = group_at(i)); i++) {
    if (index < group->rule_count) return &group->rules[index];
    index -= group->rule_count;
  }
  return NULL;
}

uint32_t xodr_rule_count(void) {
  uint32_t count = 0;
  for (uint32_t i = 0; group_at(i); i++) count += group_at(i)->rule_count;
  return count;
}

bool xodr_get_rule(uint32_t index, xodr_rule *out) {
  const Rule *rule = rule_at(index);
  if (rule)
    *out = (xodr_rule){rule->id, rule->severity, rule->description, slice_starts_with(slice_of(rule->id), "asam.net:")};
  return rule;
}

// NOLINTBEGIN(bugprone-sizeof-expression): the array's items are pointers, so it is their size that is meant.
static void choose_rules(Check *check, const xodr_check_options *options) {
  xodr_error *error = &check->document->error;
  for (uint32_t i = 0; !options->rule_count && rule_at(i); i++) PUSH(error, check->chosen, rule_at(i));
  for (uint32_t i = 0; i < options->rule_count; i++) {
    uint32_t index = 0;
    while (rule_at(index) && strcmp(rule_at(index)->id, options->rules[i]) != 0) index++;
    if (rule_at(index)) PUSH(error, check->chosen, rule_at(index));
    else fail(error, "unknown-rule", 0, "There is no rule \"%.200s\".", options->rules[i]);
  }
}
// NOLINTEND(bugprone-sizeof-expression)

Check *start_check(Document *document, const xodr_check_options *options) {
  xodr_check_options given = options ? *options : xodr_check_defaults();
  Check *check = calloc(1, sizeof *check);
  if (!check) {
    fail_out_of_memory(&document->error);
    return NULL;
  }
  *check = (Check){document, given.tolerances, .revision = xodr_document_history(document).revision};
  choose_rules(check, &given);
  if (require_tolerances(&document->error, &given.tolerances)) return check;
  xodr_check_free(check);
  return NULL;
}

// Messages were written in the order of the reports, so their offsets keep that order among equals.
static int compare_findings(const void *first, const void *second) {
  const Finding *a = first, *b = second;
  if (a->element != b->element) return a->element > b->element ? 1 : -1;
  return (a->message > b->message) - (a->message < b->message);
}

static bool is_current(const Check *check) {
  return check->revision == xodr_document_history(check->document).revision;
}

uint32_t step_check(Check *check) {
  xodr_error *error = &check->document->error;
  const RuleGroup *group = group_at(check->next_group);
  if (!group || !require(error, is_current(check), "The document has changed during its check.")) return 0;
  bool is_wanted = false;
  for (uint32_t i = 0; i < group->rule_count; i++) is_wanted |= is_chosen(check, &group->rules[i]);
  if (is_wanted) group->run(check);
  check->next_group++;
  uint32_t left = 0;
  while (!failed(error) && group_at(check->next_group + left)) left++;
  if (!left && check->findings.count)
    qsort(check->findings.items, check->findings.count, sizeof(Finding), compare_findings);
  return left;
}

xodr_check *xodr_check_create(xodr_document *document, const xodr_check_options *options, xodr_error *error) {
  document_enter(document);
  Check *check = start_check(document, options);
  document_leave(document, error);
  return check;
}

uint32_t xodr_check_step(xodr_check *check, xodr_error *error) {
  document_enter(check->document);
  uint32_t left = step_check(check);
  document_leave(check->document, error);
  return left;
}

xodr_check *xodr_check_document(xodr_document *document, const xodr_check_options *options, xodr_error *error) {
  document_enter(document);
  Check *check = start_check(document, options);
  while (check && step_check(check)) continue;
  if (document_leave(document, error)) return check;
  xodr_check_free(check);
  return NULL;
}

void xodr_check_free(xodr_check *check) {
  if (!check) return;
  free((void *)check->chosen.items);
  free(check->findings.items);
  free(check->messages.items);
  free(check);
}

uint32_t xodr_finding_count(const xodr_check *check) { return check->findings.count; }

bool xodr_get_finding(xodr_check *check, uint32_t index, xodr_finding *out) {
  Document *document = check->document;
  document_enter(document);
  if (index >= check->findings.count || !is_current(check)) return false;
  const Finding *finding = &check->findings.items[index];
  Element element = finding->element;
  *out = (xodr_finding){finding->rule->id,
                        finding->severity,
                        check->messages.items + finding->message,
                        element,
                        span_of(document, element)->line,
                        path_of(document, element),
                        attribute_text(document, enclosing(document, element, "road"), "id"),
                        isnan(finding->position.x) ? position_of(document, element) : finding->position,
                        finding->is_fixable};
  return !failed(&document->error);
}
