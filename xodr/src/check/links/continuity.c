#include "check/links/continuity.h"

#include "check/links/meeting.h"
#include "check/links/rules.h"

static const double DEGREES = 180 / PI;
// A wheel rolls over a gap or a step of less than this many metres, so that is a warning at most.
static const double MIN_GRAVE_GAP = 0.2, MIN_GRAVE_STEP = 0.08;

// Two linked ends of lanes. Findings are reported on the first, whichever states the link, so a repair moves none.
typedef struct {
  uint32_t ends[2];
  LanePose poses[2];
  bool is_reversed;
} Pair;

static Pair pair_for(const Topology *topology, const Claim *claim) {
  const WrittenRoad *road = road_of_lane(topology, claim->from), *other = road_of_lane(topology, claim->to);
  // A connecting road is made to fit the roads around it, and a section to fit the one before it.
  bool keeps_order =
      claim->is_midway || (road->is_connecting != other->is_connecting ? road->is_connecting : claim->from > claim->to);
  Pair pair = {{keeps_order ? claim->from : claim->to, keeps_order ? claim->to : claim->from}};
  for (int i = 0; i < 2; i++) pair.poses[i] = *pose_at(topology, pair.ends[i]);
  pair.is_reversed = claim->from % 2 == claim->to % 2;
  if (!claim->is_midway) return pair;
  const Tip *tip = &road->tips[claim->from % 2];
  find_lane_midway(topology, tip->road, tip->s, lane_at(topology, claim->to)->id, &pair.poses[1]);
  pair.is_reversed = pair.poses[0].ahead.x * pair.poses[1].ahead.x + pair.poses[0].ahead.y * pair.poses[1].ahead.y < 0;
  return pair;
}

static void finish_finding(const Topology *topology, const Pair *pair, xodr_severity severity) {
  if (!isnan(pair->poses[0].width)) place_finding(topology->check, pair->poses[0].centre);
  weigh_finding(topology, severity, pair->ends[0], pair->ends[1]);
}

void check_continuity(const Topology *topology, const Claim *claim, bool is_branch) {
  Check *check = topology->check;
  const xodr_tolerances *most = &check->tolerances;
  Pair pair = pair_for(topology, claim);
  const WrittenLane *lane = lane_at(topology, pair.ends[0]), *other = lane_at(topology, pair.ends[1]);
  const char *road = road_of_lane(topology, pair.ends[1])->id;
  Fit fit = fit_of(&pair.poses[0], &pair.poses[1], pair.is_reversed);
  if (pair.poses[0].width < MIN_OPEN_WIDTH && pair.poses[1].width < MIN_OPEN_WIDTH) return;
  if (!claim->is_midway && are_opposed(topology, pair.ends[0], pair.ends[1])) {
    report_finding(check, &LINK_RULES[LINK_OPPOSED], lane->element,
                   "Lane %d is linked to lane %d of road \"%.80s\", whose traffic runs the other way.", lane->id,
                   other->id, road);
    finish_finding(topology, &pair, XODR_ERROR);
  }
  if (fit.gap > most->gap) {
    report_finding(check, &LINK_RULES[LINK_GAP], lane->element,
                   "Lane %d is linked to lane %d of road \"%.80s\" across a gap of %.3f m.", lane->id, other->id, road,
                   fit.gap);
    finish_finding(topology, &pair, fit.gap < MIN_GRAVE_GAP ? XODR_WARNING : XODR_ERROR);
    // Between lanes that do not meet at all, the other differences say nothing more.
    if (fit.gap > MAX_MEETING_GAP) return;
  }
  if (fit.step > most->step) {
    report_finding(check, &LINK_RULES[LINK_STEP], lane->element,
                   "Lane %d is linked to lane %d of road \"%.80s\" across a step of %.3f m.", lane->id, other->id, road,
                   fit.step);
    finish_finding(topology, &pair, fit.step < MIN_GRAVE_STEP ? XODR_WARNING : XODR_ERROR);
  }
  // A lane that opens or closes beside another takes neither its width nor its heading.
  bool is_tapered = lesser(pair.poses[0].width, pair.poses[1].width) < MIN_OPEN_WIDTH;
  if (fit.kink > most->kink && !is_tapered) {
    report_finding(check, &LINK_RULES[LINK_KINK], lane->element,
                   "Lane %d is linked to lane %d of road \"%.80s\" with a kink of %.1f degrees.", lane->id, other->id,
                   road, DEGREES * fit.kink);
    finish_finding(topology, &pair, XODR_WARNING);
  }
  if (fit.width_change > most->width_change && !(is_tapered && (is_branch || claim->is_midway))) {
    report_finding(check, &LINK_RULES[LINK_WIDTH_CHANGE], lane->element,
                   "Lane %d is linked to lane %d of road \"%.80s\", and the width jumps from %.2f m to %.2f m.",
                   lane->id, other->id, road, pair.poses[0].width, pair.poses[1].width);
    finish_finding(topology, &pair, XODR_WARNING);
  }
}
