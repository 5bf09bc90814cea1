// Reads the actions that an entity carries out.
#include "scenario/read/parts.h"

enum { MAX_PROFILE_ENTRIES = 10000 };

static Easing read_easing(Reader *reader, const Tag *tag) {
  return (Easing)read_choice(reader, tag, "dynamicsShape", "step linear cubic sinusoidal", REQUIRED);
}

static bool read_follows(Reader *reader, const Tag *tag) {
  return read_choice(reader, tag, "followingMode", "position follow", 0);
}

// A step needs neither a dimension nor a value. Files give a rate of braking with either sign.
static void read_dynamics(Reader *reader, const Tag *tag, Action *action) {
  Easing shape = read_easing(reader, tag);
  int dimension = read_choice(reader, tag, "dynamicsDimension", "time distance rate", shape == STEP ? 0 : REQUIRED);
  double value = shape == STEP ? optional_number(reader, tag, "value", 0) : read_number(reader, tag, "value");
  action->dynamics = (Dynamics){shape, (Dimension)dimension, fabs(value)};
  action->has_limits = read_follows(reader, tag);
}

// Reads a target and returns its tag. `kinds` names the absolute one, and then the one that is relative to an entity.
static const Tag *read_target(Reader *reader, const Tag *holder, const char *kinds, Action *action) {
  const Tag *tag = chosen_child(reader, holder, kinds);
  action->value = read_number(reader, tag, "value");
  if (name_among(reader, tag, kinds) == 1) action->entity = read_entity(reader, tag, "entityRef");
  return tag;
}

static bool read_is_factor(Reader *reader, const Tag *tag) {
  return read_choice(reader, tag, "speedTargetValueType", "delta factor", 0);
}

static void read_speed(Reader *reader, const Tag *tag, Action *action) {
  read_dynamics(reader, required_child(reader, tag, "SpeedActionDynamics"), action);
  const Tag *target = read_target(reader, required_child(reader, tag, "SpeedActionTarget"),
                                  "AbsoluteTargetSpeed RelativeTargetSpeed", action);
  if (action->entity == NONE) return;
  action->is_factor = read_is_factor(reader, target);
  action->is_continuous = optional_boolean(reader, target, "continuous", false);
}

static void read_constraints(Reader *reader, const Tag *tag, Action *action) {
  const Tag *constraints = child(reader, tag, "DynamicConstraints");
  action->limits = read_limits(reader, constraints);
  action->has_limits = constraints && constraints->attributes.count;
}

static void read_speed_profile(Reader *reader, const Tag *tag, Action *action) {
  uint32_t first = reader->script->entries.count;
  read_constraints(reader, tag, action);
  action->has_limits = read_follows(reader, tag);
  if (optional_text(reader, tag, "entityRef")) action->entity = read_entity(reader, tag, "entityRef");
  required_child(reader, tag, "SpeedProfileEntry");
  FOR_CHILDREN(it, reader, tag, "SpeedProfileEntry") {
    ProfileEntry entry = {read_number(reader, it, "speed"), optional_size(reader, it, "time", NAN)};
    PUSH(reader->error, reader->script->entries, entry);
  }
  action->entries = SINCE(reader->script->entries, first);
  require_few(reader, tag, action->entries.count, MAX_PROFILE_ENTRIES, "entries in a speed profile");
}

static void read_distance(Reader *reader, const Tag *tag, Action *action) {
  static const int SIDES[] = {0, 1, -1};
  bool is_beside = action->kind == DO_KEEP_BESIDE;
  read_constraints(reader, tag, action);
  action->entity = read_entity(reader, tag, "entityRef");
  action->measure = read_measure(reader, tag, is_beside ? LATERAL : LONGITUDINAL);
  action->is_continuous = optional_boolean(reader, tag, "continuous", false);
  action->is_factor = !is_beside && is_written(reader, tag, "timeGap") && !is_written(reader, tag, "distance");
  action->value = is_beside ? optional_number(reader, tag, "distance", 0)
                            : read_number(reader, tag, action->is_factor ? "timeGap" : "distance");
  action->side =
      SIDES[is_beside
                ? read_choice(reader, tag, "displacement", "any leftToReferencedEntity rightToReferencedEntity", 0)
                : read_choice(reader, tag, "displacement", "any leadingReferencedEntity trailingReferencedEntity", 2)];
}

static void read_synchronize(Reader *reader, const Tag *tag, Action *action) {
  action->entity = read_entity(reader, tag, "masterEntityRef");
  action->master_position = read_position(reader, required_child(reader, tag, "TargetPositionMaster"));
  action->position = read_position(reader, required_child(reader, tag, "TargetPosition"));
  action->tolerances[0] = optional_size(reader, tag, "targetTolerance", 0);
  action->tolerances[1] = optional_size(reader, tag, "targetToleranceMaster", 0);
  const Tag *final = child(reader, tag, "FinalSpeed");
  const Tag *speed =
      child(reader, final, NULL) ? chosen_child(reader, final, "AbsoluteSpeed RelativeSpeedToMaster") : NULL;
  action->value = speed ? read_number(reader, speed, "value") : NAN;
  action->is_relative = tag_is(reader, speed, "RelativeSpeedToMaster");
  action->is_factor = action->is_relative && read_is_factor(reader, speed);
  action->steady_distance = optional_size(reader, child(reader, speed, "TargetDistanceSteadyState"), "distance", 0);
  action->steady_time = optional_size(reader, child(reader, speed, "TargetTimeSteadyState"), "time", 0);
}

static void read_lane_change(Reader *reader, const Tag *tag, Action *action) {
  read_dynamics(reader, required_child(reader, tag, "LaneChangeActionDynamics"), action);
  const Tag *target = read_target(reader, required_child(reader, tag, "LaneChangeTarget"),
                                  "AbsoluteTargetLane RelativeTargetLane", action);
  action->value = read_integer(reader, target, "value");
  action->offset = optional_number(reader, tag, "targetLaneOffset", 0);
}

static void read_lane_offset(Reader *reader, const Tag *tag, Action *action) {
  const Tag *dynamics = required_child(reader, tag, "LaneOffsetActionDynamics");
  action->dynamics.shape = read_easing(reader, dynamics);
  action->limits.acceleration = optional_size(reader, dynamics, "maxLateralAcc", INFINITY);
  action->is_continuous = optional_boolean(reader, tag, "continuous", false);
  read_target(reader, required_child(reader, tag, "LaneOffsetTarget"),
              "AbsoluteTargetLaneOffset RelativeTargetLaneOffset", action);
}

static void read_following(Reader *reader, const Tag *tag, Action *action) {
  const Tag *reference = child(reader, tag, "TrajectoryRef"), *times = child(reader, tag, "TimeReference");
  const Tag *timing = child(reader, times, "Timing");
  action->target = read_trajectory(reader, reference ? reference : tag);
  action->offset = optional_size(reader, tag, "initialDistanceOffset", 0);
  action->has_limits = read_follows(reader, child(reader, tag, "TrajectoryFollowingMode"));
  pass_over_tag(reader, child(reader, times, "None"));
  if (!timing) return;
  action->is_relative = read_choice(reader, timing, "domainAbsoluteRelative", "absolute relative", REQUIRED);
  action->time_scale = optional_number(reader, timing, "scale", 1);
  action->time_offset = optional_number(reader, timing, "offset", 0);
  if (!(action->time_scale > 0)) REFUSE(reader, timing, "The scale of a trajectory's times must be above 0.");
}

static Switching read_switch(Reader *reader, const Tag *tag, const char *name) {
  if (!is_written(reader, tag, name)) return UNCHANGED;
  return optional_boolean(reader, tag, name, false) ? SWITCH_ON : SWITCH_OFF;
}

// Only a driver takes notice of these actions, and none has lights or animations to control.
static void read_controller_action(Reader *reader, const Tag *tag, Action *action, Range actors) {
  bool assigns = tag_is(reader, tag, "AssignControllerAction");
  const Tag *holder = assigns ? child(reader, tag, "ObjectController") : NULL;
  Text name = assigns ? read_controller(reader, holder ? holder : tag) : 0;
  action->switches[LONGITUDINAL] = read_switch(reader, tag, assigns ? "activateLongitudinal" : "longitudinal");
  action->switches[LATERAL] = read_switch(reader, tag, assigns ? "activateLateral" : "lateral");
  pass_over_attributes(reader, tag,
                       "controllerRef objectControllerRef animation lighting activateAnimation activateLighting");
  FOR_RANGE(i, actors) {
    if (failed(reader->error)) return;
    EntitySpec *entity = &reader->script->entities.items[reader->script->members.items[i]];
    if (!entity->controller) entity->controller = name;
    if (action->switches[LONGITUDINAL] == SWITCH_ON || action->switches[LATERAL] == SWITCH_ON)
      entity->awaits_activation = true;
  }
}

static void read_visibility(Reader *reader, const Tag *tag, Action *action) {
  action->switches[0] = read_switch(reader, tag, "graphics");
  action->switches[1] = read_switch(reader, tag, "sensors");
  if (optional_boolean(reader, tag, "traffic", action->switches[1] != SWITCH_OFF) !=
      (action->switches[1] != SWITCH_OFF))
    REMARK(reader, NOTE_UNSUPPORTED, tag, "Traffic sees an entity exactly if sensors do.");
}

// A lamp has its new mode at once, and its usual colour and brightness.
static void read_lamp(Reader *reader, const Tag *tag, Action *action) {
  const Tag *type = required_child(reader, required_child(reader, tag, "LightType"), NULL);
  const Tag *state = required_child(reader, tag, "LightState");
  action->switches[0] = (Switching)(SWITCH_OFF + read_choice(reader, state, "mode", "off on flashing", REQUIRED));
  action->value = optional_size(reader, tag, "transitionTime", 0);
  if (tag_is(reader, type, "VehicleLight")) {
    action->target = (uint32_t)read_choice(
        reader, type, "vehicleLightType",
        "daytimeRunningLights lowBeam highBeam fogLights fogLightsFront fogLightsRear brakeLights warningLights "
        "indicatorLeft indicatorRight reversingLights licensePlateIllumination specialPurposeLights",
        REQUIRED);
  } else {
    report_unsupported(reader, type);
  }
}

static void read_details(Reader *reader, const Tag *tag, Action *action, Range actors) {
  switch (action->kind) {
  case DO_SPEED: read_speed(reader, tag, action); break;
  case DO_SPEED_PROFILE: read_speed_profile(reader, tag, action); break;
  case DO_KEEP_AHEAD:
  case DO_KEEP_BESIDE: read_distance(reader, tag, action); break;
  case DO_SYNCHRONIZE: read_synchronize(reader, tag, action); break;
  case DO_LANE_CHANGE: read_lane_change(reader, tag, action); break;
  case DO_LANE_OFFSET: read_lane_offset(reader, tag, action); break;
  case DO_TRAJECTORY: read_following(reader, tag, action); break;
  case DO_TELEPORT:
  case DO_ACQUIRE_POSITION: action->position = read_position(reader, required_child(reader, tag, "Position")); break;
  case DO_ASSIGN_ROUTE: action->target = read_route(reader, tag); break;
  case DO_CONTROLLER: read_controller_action(reader, tag, action, actors); break;
  case DO_VISIBILITY: read_visibility(reader, tag, action); break;
  case DO_LAMP: read_lamp(reader, tag, action); break;
  case DO_TRAILER:
    if (tag_is(reader, tag, "ConnectTrailerAction")) action->entity = read_entity(reader, tag, "trailerRef");
    break;
  case DO_NOTHING: report_unsupported(reader, tag); break;
  default: break;
  }
}

uint32_t read_private_action(Reader *reader, const Tag *tag, Range actors) {
  // These are in the order of ActionKind.
  static const char NAMES[] =
      "SpeedAction SpeedProfileAction LongitudinalDistanceAction SynchronizeAction LaneChangeAction LaneOffsetAction "
      "LateralDistanceAction FollowTrajectoryAction TeleportAction AssignRouteAction AcquirePositionAction "
      "RandomRouteAction ActivateControllerAction|AssignControllerAction VisibilityAction LightStateAction "
      "ConnectTrailerAction|DisconnectTrailerAction";
  static const char WRAPPERS[] =
      "PrivateAction LongitudinalAction LateralAction RoutingAction ControllerAction AppearanceAction TrailerAction";
  while (name_among(reader, tag, WRAPPERS) >= 0) tag = required_child(reader, tag, NULL);
  Action action = new_action(tag);
  int kind = name_among(reader, tag, NAMES);
  if (kind >= 0) action.kind = (ActionKind)kind;
  read_details(reader, tag, &action, actors);
  return APPEND(reader, actions, action);
}
