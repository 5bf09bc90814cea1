// Reads triggers and their conditions.
#include "scenario/read/parts.h"

enum { MAX_CONDITIONS = 50000, MAX_LANE_RANGES = 100 };

// The first version had `alongRoute` in place of a coordinate system and a kind of distance.
Measure read_measure(Reader *reader, const Tag *tag, Axis axis) {
  bool is_along_route = optional_boolean(reader, tag, "alongRoute", false);
  int coordinates = read_choice(reader, tag, "coordinateSystem", "entity lane road trajectory world",
                                is_along_route ? IN_ROAD : IN_ENTITY);
  int kind =
      read_choice(reader, tag, "relativeDistanceType", "longitudinal lateral euclidianDistance|cartesianDistance",
                  is_along_route ? LONGITUDINAL : (int)axis);
  // A distance runs along the entity's route if it has one, and else the shortest way.
  if (read_choice(reader, tag, "routingAlgorithm", "undefined|assignedRoute|shortest fastest|leastIntersections", 0))
    REMARK(reader, NOTE_UNSUPPORTED, tag, "A distance is measured along the assigned route, or else the shortest one.");
  return (Measure){(Coordinates)coordinates, (Axis)kind, optional_boolean(reader, tag, "freespace", false)};
}

static void read_bound(Reader *reader, const Tag *tag, Condition *condition) {
  condition->rule = read_comparison(reader, tag);
  condition->value.number = read_number(reader, tag, "value");
}

// Reads the entity that the tag names, or else the position in it.
static void read_counterpart(Reader *reader, const Tag *tag, Condition *condition) {
  const Tag *reference = is_written(reader, tag, "entityRef") ? tag : child(reader, tag, "EntityRef");
  if (reference) condition->entity = read_entity(reader, reference, "entityRef");
  else condition->position = read_position(reader, required_child(reader, tag, "Position"));
}

static void read_clearance(Reader *reader, const Tag *tag, Condition *condition) {
  Script *script = reader->script;
  uint32_t first = script->lane_ranges.count;
  condition->measure = (Measure){IN_ROAD, LONGITUDINAL, optional_boolean(reader, tag, "freeSpace", false)};
  condition->includes_oncoming = optional_boolean(reader, tag, "oppositeLanes", false);
  condition->ahead = optional_size(reader, tag, "distanceForward", 0);
  condition->behind = optional_size(reader, tag, "distanceBackward", 0);
  condition->others = read_members(reader, tag);
  FOR_CHILDREN(it, reader, tag, "RelativeLaneRange") {
    LaneRange range = {optional_number(reader, it, "from", -INFINITY), optional_number(reader, it, "to", INFINITY)};
    PUSH(reader->error, script->lane_ranges, range);
  }
  condition->lane_ranges = SINCE(script->lane_ranges, first);
  require_few(reader, tag, condition->lane_ranges.count, MAX_LANE_RANGES, "ranges of lanes");
}

static void read_distance(Reader *reader, const Tag *tag, Condition *condition) {
  const Tag *target =
      condition->kind == IF_TIME_TO_COLLISION ? required_child(reader, tag, "TimeToCollisionConditionTarget") : tag;
  read_counterpart(reader, target, condition);
  if (tag_is(reader, tag, "ReachPositionCondition")) {
    condition->measure = (Measure){IN_WORLD, EUCLIDEAN};
    condition->rule = LESS_OR_EQUAL;
    condition->value.number = read_size(reader, tag, "tolerance");
  } else {
    condition->measure = read_measure(reader, tag, EUCLIDEAN);
    read_bound(reader, tag, condition);
  }
}

static void read_entity_condition(Reader *reader, const Tag *tag, Condition *condition) {
  // These are in the order of ConditionKind.
  int kind =
      name_among(reader, tag,
                 "EndOfRoadCondition OffroadCondition StandStillCondition CollisionCondition TimeHeadwayCondition "
                 "TimeToCollisionCondition AccelerationCondition SpeedCondition|RelativeSpeedCondition "
                 "TraveledDistanceCondition DistanceCondition|RelativeDistanceCondition|ReachPositionCondition "
                 "RelativeClearanceCondition AngleCondition|RelativeAngleCondition");
  condition->kind = kind < 0 ? IF_NEVER : (ConditionKind)kind;
  if (name_among(reader, tag, "RelativeSpeedCondition RelativeAngleCondition") >= 0)
    condition->entity = read_entity(reader, tag, "entityRef");
  const Tag *by_type = child(reader, tag, "ByType");
  switch (condition->kind) {
  case IF_END_OF_ROAD:
  case IF_OFF_ROAD:
  case IF_STANDSTILL: condition->value.number = read_size(reader, tag, "duration"); break;
  case IF_TRAVELLED: condition->value.number = read_size(reader, tag, "value"); break;
  case IF_COLLISION:
    condition->others = by_type ? read_members_by_type(reader, by_type, "type")
                                : read_named_members(reader, required_child(reader, tag, "EntityRef"));
    break;
  case IF_ACCELERATION:
  case IF_SPEED:
    condition->measure.axis = (Axis)read_choice(reader, tag, "direction", "longitudinal lateral vertical", OVERALL);
    read_bound(reader, tag, condition);
    break;
  case IF_CLEARANCE: read_clearance(reader, tag, condition); break;
  case IF_ANGLE:
    condition->choice = (uint32_t)read_choice(reader, tag, "angleType", "heading pitch roll", REQUIRED);
    condition->measure.coordinates =
        (Coordinates)read_choice(reader, tag, "coordinateSystem", "entity lane road trajectory world", IN_WORLD);
    condition->value.number = read_number(reader, tag, "angle");
    condition->tolerance = read_size(reader, tag, "angleTolerance");
    break;
  case IF_NEVER: report_unsupported(reader, tag); break;
  default: read_distance(reader, tag, condition);
  }
}

static void read_element_condition(Reader *reader, const Tag *tag, Condition *condition, uint32_t owner) {
  enum { STATES = XODR_STATE_COMPLETE };
  int state = read_choice(reader, tag, "state",
                          "standbyState runningState completeState startTransition endTransition stopTransition "
                          "skipTransition",
                          REQUIRED);
  condition->kind = state < STATES ? IF_ELEMENT_STATE : IF_ELEMENT_TRANSITION;
  condition->choice = (uint32_t)(state < STATES ? XODR_STATE_STANDBY + state : state - STATES);
  ElementReference reference = {reader->script->conditions.count, owner, read_text(reader, tag, "storyboardElementRef"),
                                (xodr_storyboard_type)read_choice(reader, tag, "storyboardElementType",
                                                                  "story act maneuverGroup maneuver event action",
                                                                  REQUIRED)};
  PUSH(reader->error, reader->references, reference);
}

static void read_value_condition(Reader *reader, const Tag *tag, Condition *condition, uint32_t owner) {
  bool is_parameter = tag_is(reader, tag, "ParameterCondition");
  if (is_parameter || tag_is(reader, tag, "VariableCondition")) {
    condition->kind = IF_VARIABLE;
    condition->target = read_variable(reader, tag, is_parameter ? "parameterRef" : "variableRef", is_parameter);
    condition->rule = read_comparison(reader, tag);
    condition->value = read_value(reader, tag, "value");
    if (failed(reader->error)) return;
    Variable variable = reader->script->variables.items[condition->target];
    xodr_value_type type = variable.type == XODR_VALUE_INT ? XODR_VALUE_DOUBLE : variable.type;
    condition->value = value_of_type(reader, tag, variable.name, type, condition->value);
  } else if (tag_is(reader, tag, "SimulationTimeCondition")) {
    condition->kind = IF_TIME;
    read_bound(reader, tag, condition);
  } else if (tag_is(reader, tag, "TimeOfDayCondition")) {
    condition->kind = IF_TIME_OF_DAY;
    condition->rule = read_comparison(reader, tag);
    condition->value.number = read_date(reader, tag);
  } else if (tag_is(reader, tag, "StoryboardElementStateCondition")) {
    read_element_condition(reader, tag, condition, owner);
  } else if (tag_is(reader, tag, "TrafficSignalCondition")) {
    SignalSetting setting = read_signal_setting(reader, tag, "name");
    condition->kind = IF_SIGNAL_STATE;
    condition->target = setting.signal;
    condition->value.text = setting.text;
  } else if (tag_is(reader, tag, "TrafficSignalControllerCondition")) {
    condition->kind = IF_SIGNAL_PHASE;
    condition->target = read_phase(reader, tag);
  } else {
    report_unsupported(reader, tag);
  }
}

static void read_condition(Reader *reader, const Tag *tag, uint32_t owner) {
  Condition condition = {tag->source,
                         IF_NEVER,
                         (EdgeKind)read_choice(reader, tag, "conditionEdge", "none rising falling risingOrFalling", 0),
                         optional_size(reader, tag, "delay", 0),
                         .entity = NONE,
                         .position = NONE};
  pass_over_attributes(reader, tag, "name");
  const Tag *by = required_child(reader, tag, NULL);
  if (tag_is(reader, by, "ByEntityCondition")) {
    const Tag *triggering = required_child(reader, by, "TriggeringEntities");
    condition.needs_all = read_choice(reader, triggering, "triggeringEntitiesRule", "any all", 0);
    condition.triggering = read_members(reader, triggering);
    read_entity_condition(reader, required_child(reader, required_child(reader, by, "EntityCondition"), NULL),
                          &condition);
  } else {
    read_value_condition(reader, required_child(reader, by, NULL), &condition, owner);
  }
  if (require_few(reader, tag, reader->script->conditions.count + 1, MAX_CONDITIONS, "conditions"))
    PUSH(reader->error, reader->script->conditions, condition);
}

Range read_trigger(Reader *reader, const Tag *tag, uint32_t owner) {
  Script *script = reader->script;
  uint32_t first = script->conditions.count;
  FOR_CHILDREN(group, reader, tag, "ConditionGroup") {
    FOR_CHILDREN(condition, reader, group, "Condition") read_condition(reader, condition, owner);
    if (script->conditions.count > first) script->conditions.items[script->conditions.count - 1].ends_group = true;
  }
  return SINCE(script->conditions, first);
}
