#include "check/groups.h"

#include "check/asam/audits.h"

static void check_records(Check *check) {
  Audit audit = start_audit(check);
  audit_plan_views(&audit);
  audit_redundancy(&audit);
  audit_lane_records(&audit);
}

static void check_network(Check *check) {
  Audit audit = start_audit(check);
  Survey survey = survey_network(&audit);
  if (!failed(audit.error)) {
    audit_road_links(&audit, &survey);
    audit_lane_links(&audit, &survey);
    audit_gaps(&audit, &survey);
    audit_junctions(&audit, &survey);
  }
  free_link_survey(&survey);
}

static void check_furniture(Check *check) {
  Audit audit = start_audit(check);
  audit_objects(&audit);
  audit_signals(&audit);
}

static const RuleGroup RECORDS = {ASAM_RULES, CONTACT_POINT, check_records};
static const RuleGroup NETWORK = {&ASAM_RULES[CONTACT_POINT], OBJECT_ORIENTATION - CONTACT_POINT, check_network};
static const RuleGroup FURNITURE = {&ASAM_RULES[OBJECT_ORIENTATION], ASAM_RULE_COUNT - OBJECT_ORIENTATION,
                                    check_furniture};

const RuleGroup *const ASAM_GROUPS[] = {&RECORDS, &NETWORK, &FURNITURE, NULL};
