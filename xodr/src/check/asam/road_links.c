// Checks the links between roads outside junctions.
#include "check/asam/audits.h"
#include "check/asam/edges.h"

static void check_contact(Audit *audit, Placer *placer, Tip own) {
  const Survey *survey = placer->survey;
  const RoadTip *tip = road_tip(survey, own);
  place_road(placer, own.index);
  place_road(placer, tip->target.index);
  Vec3 step = subtract(road_tip(survey, tip->target)->position, tip->position);
  if (!(fmax(fmax(fabs(step.x), fabs(step.y)), fabs(step.z)) >= NEGLIGIBLE)) return;
  REPORT(audit, CONTACT_POINT, tip->link, "The reference line misses that of road \"%.60s\" by %.3g m.",
         id_of(audit, survey->roads.items[tip->target.index].element),
         hypot(or_else(norm2(step.x, step.y), 0), or_else(step.z, 0)));
}

static void check_rivals(Audit *audit, const Survey *survey, Tip own) {
  const RoadTip *tip = road_tip(survey, own);
  Tip first = road_tip(survey, tip->target)->first_suitor;
  if (is_same_tip(first, own)) return;
  REPORT(audit, JUNCTION_NEEDED, tip->link,
         "Road \"%.60s\" also links to this end of road \"%.60s\", so a junction is needed.",
         id_of(audit, survey->roads.items[first.index].element),
         id_of(audit, survey->roads.items[tip->target.index].element));
}

void audit_road_links(Audit *audit, const Survey *survey) {
  Placer placer = {audit->document, survey};
  FOR_RANGE(i, SINCE(survey->roads, 0)) {
    const SurveyedRoad *road = &survey->roads.items[i];
    for (End end = AT_START; end <= AT_END; end++) {
      if (road->is_connecting || road->tips[end].target.index == NONE) continue;
      check_rivals(audit, survey, (Tip){i, end});
      if (audit->rules[CONTACT_POINT]) check_contact(audit, &placer, (Tip){i, end});
    }
  }
  free_placer(&placer);
}
