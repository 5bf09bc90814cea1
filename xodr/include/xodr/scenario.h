// Reads and plays OpenSCENARIO XML 1.0 to 1.3. docs/scenarios.md says how each part is played.
//
// The library opens no file. You add the scenario to a set of files, ask which map and catalogs it needs, and add those
// catalogs. A scenario is made from the set and the map, and a run from the scenario.
//
// Every string belongs to the thing that gave it, and lasts as long as that does, unless its function says otherwise.
// A fault in a file fails with "invalid-scenario" or "limit-scenario", with its line, and with a message that starts
// with the file's name.
#ifndef XODR_SCENARIO_H
#define XODR_SCENARIO_H

#include "sim.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Files

typedef struct xodr_scenario_files xodr_scenario_files;

// All files of a set together have at most this many bytes.
#define XODR_MAX_SCENARIO_BYTES 67108864U

typedef enum { XODR_FILE_SCENARIO, XODR_FILE_DISTRIBUTION, XODR_FILE_CATALOG } xodr_scenario_file_kind;

typedef struct {
  uint32_t index; // This is its place in the set, from 0.
  xodr_scenario_file_kind kind;
  const char *description; // The strings last until the next file is added.
  const char *catalog_name; // It is empty unless the file is a catalog.
  uint64_t reserved[4];
} xodr_scenario_file;

// Returns NULL when out of memory.
XODR_API xodr_scenario_files *xodr_scenario_files_create(void);
XODR_API void xodr_scenario_files_free(xodr_scenario_files *files);
// Parses a file of UTF-8, which messages will call by this name. It fails with "malformed-xml", "not-openscenario",
// "limit-nesting" or "limit-scenario", and then adds nothing.
XODR_API bool xodr_add_scenario_file(xodr_scenario_files *files, const char *name, const uint8_t *bytes,
                                     uint32_t byte_count, xodr_scenario_file *out, xodr_error *error);

// ---- Distributions

// A parameter's value, as it would stand in a file.
typedef struct {
  const char *name, *value;
} xodr_parameter_value;

// A distribution has at most this many variations.
#define XODR_MAX_VARIATIONS 1000000000U

typedef struct {
  const char *scenario_path; // The file names its scenario so.
  uint32_t count; // The distribution has this many variations.
  const xodr_parameter_value *values;
  uint32_t value_count;
  uint64_t reserved[4];
} xodr_variation;

// Gives one variation of a distribution, from index 0. Of a deterministic one, the last parameter changes fastest. The
// answer lasts until the next call of this function. It fails with "out-of-range" for an index past the last.
XODR_API bool xodr_get_variation(xodr_scenario_files *files, uint32_t file, uint32_t index, xodr_variation *out,
                                 xodr_error *error);

// ---- What a scenario needs

typedef enum { XODR_NEED_MAP, XODR_NEED_DIRECTORY, XODR_NEED_CATALOG } xodr_need_kind;

// The text is the path of the map, that of a directory with catalogs, or the name of a catalog that the set lacks.
typedef struct {
  xodr_need_kind kind;
  const char *text;
  uint32_t line; // It is 0 for a catalog that only other catalogs name.
} xodr_scenario_need;

typedef struct {
  const xodr_scenario_need *needs;
  uint32_t need_count;
} xodr_scenario_needs;

// This names a scenario in a set, with values that replace those of its declared parameters. Of two values for one
// parameter, the later holds.
typedef struct {
  uint32_t file;
  const xodr_parameter_value *values;
  uint32_t value_count;
  uint64_t reserved[4];
} xodr_scenario_choice;

// A catalog may need others, so ask again after adding one. The answer lasts until the next call of this function. It
// fails with "unknown-parameter", or with "parameter-constraint" if a value breaks its constraints.
XODR_API bool xodr_get_scenario_needs(xodr_scenario_files *files, const xodr_scenario_choice *choice,
                                      xodr_scenario_needs *out, xodr_error *error);

// ---- Scenarios

typedef struct xodr_scenario xodr_scenario;

// The map must outlive the scenario, but the files need not. Returns NULL and fails as xodr_get_scenario_needs does, or
// with "missing-catalog".
XODR_API xodr_scenario *xodr_scenario_create(const xodr_map *map, const xodr_scenario_files *files,
                                             const xodr_scenario_choice *choice, xodr_error *error);
XODR_API void xodr_scenario_free(xodr_scenario *scenario);

// Each function that takes an index gives one item, from index 0, and returns false past the last.

typedef struct {
  xodr_severity severity;
  const char *code, *message, *file;
  uint32_t line, count; // It first occurs on this line, and this many are grouped with it.
  uint64_t reserved[2];
} xodr_scenario_diagnostic;

XODR_API bool xodr_get_scenario_diagnostic(const xodr_scenario *scenario, uint32_t index,
                                           xodr_scenario_diagnostic *out);

typedef enum {
  XODR_VALUE_DOUBLE,
  XODR_VALUE_INT,
  XODR_VALUE_BOOLEAN,
  XODR_VALUE_STRING,
  XODR_VALUE_DATE_TIME
} xodr_value_type;

typedef struct {
  const char *name;
  xodr_value_type type;
  const char *value, *declared; // The first is in force, and the second is what the file says.
  uint64_t reserved[2];
} xodr_scenario_parameter;

XODR_API bool xodr_get_scenario_parameter(const xodr_scenario *scenario, uint32_t index, xodr_scenario_parameter *out);

typedef struct {
  const char *name, *category;
  const char *controller; // This is the name of its first controller, or empty.
  xodr_actor_kind kind;
  xodr_point centre; // This leads from the reference point to the centre of the box, with x ahead and y to the left.
  double length, width, height;
  uint64_t reserved[4];
} xodr_entity_info;

XODR_API bool xodr_get_entity_info(const xodr_scenario *scenario, uint32_t index, xodr_entity_info *out);
// Returns the first entity with a controller, or else the one named Ego, or else the first vehicle, or XODR_NONE.
XODR_API uint32_t xodr_scenario_ego(const xodr_scenario *scenario);

typedef enum {
  XODR_STORYBOARD_STORY,
  XODR_STORYBOARD_ACT,
  XODR_STORYBOARD_MANEUVER_GROUP,
  XODR_STORYBOARD_MANEUVER,
  XODR_STORYBOARD_EVENT,
  XODR_STORYBOARD_ACTION
} xodr_storyboard_type;

typedef struct {
  const char *name, *file;
  xodr_storyboard_type type;
  uint32_t parent; // It is XODR_NONE for a story. A parent comes before its children.
  uint32_t line;
  uint64_t reserved[2];
} xodr_storyboard_element;

XODR_API bool xodr_get_storyboard_element(const xodr_scenario *scenario, uint32_t index, xodr_storyboard_element *out);

// The library has no map projections, so you place each <GeoPosition> on the map before the first run.
typedef struct {
  double longitude, latitude; // These are in degrees.
  const char *file;
  uint32_t line;
} xodr_geo_position;

XODR_API bool xodr_get_geo_position(const xodr_scenario *scenario, uint32_t index, xodr_geo_position *out);
// `east` is the heading on the map that points east there.
XODR_API bool xodr_place_geo_position(xodr_scenario *scenario, uint32_t index, double x, double y, double east);

// ---- Runs

typedef struct xodr_scenario_run xodr_scenario_run;

// This says what the driver does. The scenario does the rest.
typedef enum { XODR_CONTROLS_ALL, XODR_CONTROLS_PEDALS, XODR_CONTROLS_NONE } xodr_controls;

typedef struct {
  double tick; // From 0.0001 to 0.1 s; 0.01 by default.
  uint64_t seed; // 1 by default.
  uint32_t vehicles; // This many vehicles of background traffic are wanted; none by default.
  xodr_traffic_mix mix;
  uint32_t driven; // This entity is driven and scored. It is XODR_NONE by default.
  xodr_controls controls;
  bool has_follower; // The built-in follower drives.
  uint64_t reserved[8];
} xodr_run_options;

XODR_API xodr_run_options xodr_run_defaults(void);
// Carries out the scenario's Init, and all that starts at once. `options` may be NULL, and the scenario must outlive
// the run. Returns NULL and fails with "invalid-argument", "invalid-scenario" or "out-of-memory".
XODR_API xodr_scenario_run *xodr_run_create(const xodr_scenario *scenario, const xodr_run_options *options,
                                            xodr_error *error);
XODR_API void xodr_run_free(xodr_scenario_run *run);
// Runs this many ticks, or fewer if the storyboard stops. After a failure the run can only be read and freed.
XODR_API bool xodr_run_step(xodr_scenario_run *run, uint32_t ticks, xodr_error *error);

// Returns the simulation that holds the driven entity as its ego and the others as its actors, or NULL in a run with
// neither a driver nor traffic. The run owns it. Control the ego and read its sensors and score there, but step, save
// and restore only through the run.
XODR_API xodr_sim *xodr_run_sim(xodr_scenario_run *run);

typedef struct {
  double time;
  bool is_finished; // The storyboard has stopped.
  uint64_t reserved[4];
} xodr_run_status;

XODR_API xodr_run_status xodr_get_run_status(const xodr_scenario_run *run);
// Returns a number that is equal for equal states, to compare runs by.
XODR_API uint64_t xodr_run_hash(const xodr_scenario_run *run);

// Both work as xodr_sim_save and xodr_sim_restore do.
XODR_API bool xodr_run_save(xodr_scenario_run *run, xodr_sim_state *out, xodr_error *error);
XODR_API bool xodr_run_restore(xodr_scenario_run *run, const uint8_t *bytes, uint32_t byte_count, xodr_error *error);

// These are the standard's lights. Each is the number of a bit.
typedef enum {
  XODR_LAMP_DAYTIME_RUNNING_LIGHTS,
  XODR_LAMP_LOW_BEAM,
  XODR_LAMP_HIGH_BEAM,
  XODR_LAMP_FOG_LIGHTS,
  XODR_LAMP_FOG_LIGHTS_FRONT,
  XODR_LAMP_FOG_LIGHTS_REAR,
  XODR_LAMP_BRAKE_LIGHTS,
  XODR_LAMP_WARNING_LIGHTS,
  XODR_LAMP_INDICATOR_LEFT,
  XODR_LAMP_INDICATOR_RIGHT,
  XODR_LAMP_REVERSING_LIGHTS,
  XODR_LAMP_LICENSE_PLATE_ILLUMINATION,
  XODR_LAMP_SPECIAL_PURPOSE_LIGHTS
} xodr_vehicle_lamp;

typedef struct {
  bool is_present; // It is in the world. Nothing below means anything otherwise.
  bool is_visible;
  xodr_point position; // This is its reference point.
  xodr_point footprint_centre;
  double heading;
  double pitch, roll; // They are positive with the nose down, and with the left side up.
  double speed, acceleration; // The speed is negative in reverse.
  xodr_match lane; // Its key is 0 beside the lanes.
  uint32_t lamps_on, lamps_flashing; // Each has a bit for every xodr_vehicle_lamp in that mode.
  uint32_t actor_id; // The simulation knows it by this id, or by none if this is 0.
  uint64_t reserved[6];
} xodr_entity;

XODR_API bool xodr_get_entity(const xodr_scenario_run *run, uint32_t index, xodr_entity *out);

// An element is idle until its parent runs.
typedef enum { XODR_STATE_IDLE, XODR_STATE_STANDBY, XODR_STATE_RUNNING, XODR_STATE_COMPLETE } xodr_element_state;

XODR_API xodr_element_state xodr_get_element_state(const xodr_scenario_run *run, uint32_t index);

typedef enum {
  XODR_TRANSITION_START,
  XODR_TRANSITION_END,
  XODR_TRANSITION_STOP,
  XODR_TRANSITION_SKIP
} xodr_transition_kind;

typedef struct {
  double time;
  uint32_t element;
  xodr_transition_kind kind;
} xodr_transition;

// A run lists the first so many transitions of its acts and events.
#define XODR_MAX_TRANSITIONS 10000U

XODR_API bool xodr_get_transition(const xodr_scenario_run *run, uint32_t index, xodr_transition *out);

// Monitors count as variables.
typedef struct {
  const char *name;
  xodr_value_type type;
  const char *text; // This is the value of a string or a date,
  double number; // and this that of any other type.
} xodr_variable;

XODR_API bool xodr_get_variable(const xodr_scenario_run *run, uint32_t index, xodr_variable *out);

typedef enum {
  XODR_ASPECT_UNKNOWN, // The state means nothing that a light could show.
  XODR_ASPECT_OFF,
  XODR_ASPECT_RED,
  XODR_ASPECT_RED_YELLOW,
  XODR_ASPECT_YELLOW,
  XODR_ASPECT_GREEN
} xodr_aspect;

// This is a signal that the scenario names. Its text is empty until the scenario gives it a state.
typedef struct {
  const char *id, *text;
  xodr_aspect aspect;
} xodr_signal_state;

XODR_API bool xodr_get_signal_state(const xodr_scenario_run *run, uint32_t index, xodr_signal_state *out);

typedef enum {
  XODR_PRECIPITATION_UNKNOWN,
  XODR_PRECIPITATION_DRY,
  XODR_PRECIPITATION_RAIN,
  XODR_PRECIPITATION_SNOW
} xodr_precipitation;

// A number that the scenario has not given is NaN.
typedef struct {
  const char *name;
  double date_time; // These are the seconds since 1970 on the scenario's clock, whatever its time zone.
  double sun_azimuth, sun_elevation;
  double illuminance; // This is in lux.
  double visual_range;
  double cloud_cover; // This share of the sky is clouded.
  xodr_precipitation precipitation;
  double precipitation_intensity; // This is in mm/h.
  double friction; // The road's grip is multiplied by this. It is 1 by default.
  uint64_t reserved[6];
} xodr_environment;

XODR_API xodr_environment xodr_get_environment(const xodr_scenario_run *run);

// Gives one of the faults that playing has shown so far. Its strings last until the next step.
XODR_API bool xodr_get_run_diagnostic(const xodr_scenario_run *run, uint32_t index, xodr_scenario_diagnostic *out);

// Writes up to `capacity` points of the way that the scenario has in mind for the driven entity, `spacing` metres apart
// and from beside it onwards, and returns their number.
XODR_API uint32_t xodr_run_way_ahead(const xodr_scenario_run *run, double spacing, xodr_point *points,
                                     uint32_t capacity);

#ifdef __cplusplus
}
#endif
#endif
