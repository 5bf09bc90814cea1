// Reads each part of a scenario into the script. A function that returns an index gives NONE after a failure.
#pragma once

#include "scenario/read/catalogs.h"

// ---- entities.c

void read_entities(Reader *reader, const Tag *tag);
// Reads an attribute that names one entity.
uint32_t read_entity(Reader *reader, const Tag *tag, const char *name);
// Adds to the script's members those that each <EntityRef> in the tag names, which may be a selection.
Range read_members(Reader *reader, const Tag *tag);
// Adds the entity or the selection that the tag's own `entityRef` names.
Range read_named_members(Reader *reader, const Tag *tag);
// Adds all entities of the type that this attribute names.
Range read_members_by_type(Reader *reader, const Tag *tag, const char *name);
// Reads <Performance> or <DynamicConstraints>.
Limits read_limits(Reader *reader, const Tag *tag);
// Returns the name of the controller in a tag.
Text read_controller(Reader *reader, const Tag *holder);

// ---- places.c

// The holder has one of the kinds of position.
uint32_t read_position(Reader *reader, const Tag *holder);
// Each holder has the thing itself or a reference to it.
uint32_t read_route(Reader *reader, const Tag *holder);
uint32_t read_trajectory(Reader *reader, const Tag *holder);

// ---- actions.c and global_actions.c

// `tag` is a <PrivateAction>, and `actors` those who may carry it out.
uint32_t read_private_action(Reader *reader, const Tag *tag, Range actors);
// `tag` is a <GlobalAction> or a <UserDefinedAction>.
uint32_t read_global_action(Reader *reader, const Tag *tag);
// Reads an attribute that names a variable or a monitor, or else one of the scenario's parameters.
uint32_t read_variable(Reader *reader, const Tag *tag, const char *name, bool is_parameter);
void read_variables(Reader *reader, const Tag *root);
double read_date(Reader *reader, const Tag *tag);

static inline Action new_action(const Tag *tag) {
  return (Action){source_of(tag), DO_NOTHING, NONE, NONE, NONE, NONE, .time_scale = NAN};
}

// ---- signals.c

void read_signal_controllers(Reader *reader, const Tag *tag);
// Reads a signal's id from this attribute, and its state.
SignalSetting read_signal_setting(Reader *reader, const Tag *tag, const char *name);
// Reads the attributes that name a controller and one of its phases.
uint32_t read_phase(Reader *reader, const Tag *tag);

// ---- conditions.c

// `owner` is the element that has the trigger, or NONE.
Range read_trigger(Reader *reader, const Tag *tag, uint32_t owner);
// Reads how a distance is measured. `axis` holds unless the tag names another.
Measure read_measure(Reader *reader, const Tag *tag, Axis axis);

// ---- storyboard.c

void read_storyboard(Reader *reader, const Tag *tag);
