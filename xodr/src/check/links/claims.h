// Collects all that says, or implies, that two ends of lanes are linked.
#pragma once

#include "check/links/topology.h"

typedef enum {
  CLAIM_OWN, // The lane at `from` has a <predecessor> or a <successor>.
  CLAIM_LANE_LINK, // A connection has a <laneLink>.
  CLAIM_GEOMETRY, // The lanes plainly continue each other, where their sections are linked.
  CLAIM_UNLISTED // They do so where a connection, which is the element, should list them.
} ClaimKind;

typedef struct {
  uint32_t from, to; // For the two kinds that concern a connection, `from` is on the connecting road.
  ClaimKind kind;
  Element element;
  bool is_midway; // Whether `from` joins the middle of the lane of `to`, at the s of its road's link.
} Claim;

typedef ARRAY(Claim) Claims;

// Reports links to lanes that do not exist, and sets the lanes' `has_link` and `has_lane_link`. The claims about one
// pair stand together, by kind and then in the order of the file. Free their `items`.
Claims collect_claims(Topology *topology);
bool is_same_pair(const Claim *a, const Claim *b);

// Lowers the severity of the finding that has just been reported by one grade for lanes that only cyclists or
// pedestrians use, and to information for those that nobody travels on. The lane that matters more counts.
void weigh_finding(const Topology *topology, xodr_severity severity, uint32_t a, uint32_t b);
