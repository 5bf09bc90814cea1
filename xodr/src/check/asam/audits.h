// The parts of ASAM's check, each of which has a file of its own.
#pragma once

#include "check/asam/survey.h"

// These judge each road by itself.
void audit_plan_views(Audit *audit);
void audit_redundancy(Audit *audit);
void audit_lane_records(Audit *audit);
void audit_objects(Audit *audit);
void audit_signals(Audit *audit);

// These judge how roads and lanes are joined.
void audit_road_links(Audit *audit, const Survey *survey);
void audit_lane_links(Audit *audit, const Survey *survey);
void audit_gaps(Audit *audit, const Survey *survey);
void audit_junctions(Audit *audit, const Survey *survey);
