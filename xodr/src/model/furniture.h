// Objects, signals and controllers. A size that the file does not give is NaN.
#pragma once

#include <xodr/objects.h>
#include <xodr/unstable/viewer.h>

#include "base/text.h"
#include "geom/vector.h"

// The key of a signal or an object is its index plus one of these.
#define SIGNAL_KEY_BASE XODR_FIRST_SIGNAL_KEY
#define OBJECT_KEY_BASE XODR_FIRST_OBJECT_KEY

// Only the first so many outlines of an object can be holes or have borders.
enum { MAX_OUTLINE_CORNERS = 4096, MAX_RELATED_OUTLINES = 64 };

typedef xodr_validity Validity;

// Sets of xodr_road_user.
#define USER_SET(name) (1U << XODR_ROAD_USER_##name)
enum {
  CARS = USER_SET(PASSENGER_CAR) | USER_SET(TAXI) | USER_SET(HOV),
  TRUCKS = USER_SET(TRUCK),
  BUSES = USER_SET(BUS),
  TAXIS = USER_SET(TAXI),
  DELIVERY = USER_SET(DELIVERY),
  MOTORCYCLES = USER_SET(MOTORCYCLE),
  CYCLES = USER_SET(BICYCLE),
  TRAMS = USER_SET(TRAM),
  WALKERS = USER_SET(PEDESTRIAN),
  MOTOR_VEHICLES = CARS | TRUCKS | BUSES | DELIVERY | MOTORCYCLES | USER_SET(EMERGENCY),
  ALL_VEHICLES = MOTOR_VEHICLES | CYCLES | TRAMS
};

// How an object is drawn.
typedef enum {
  OBJECT_PLAIN,
  OBJECT_POLE,
  OBJECT_TREE,
  OBJECT_BUSH,
  OBJECT_BUILDING,
  OBJECT_BARRIER,
  OBJECT_RAILING,
  OBJECT_GANTRY,
  OBJECT_ISLAND,
  OBJECT_PATCH,
  OBJECT_CROSSWALK,
  OBJECT_PARKING,
  OBJECT_PAINT,
  OBJECT_HATCHING,
  OBJECT_STENCIL,
  OBJECT_SIGN,
  OBJECT_BRIDGE,
  OBJECT_TUNNEL
} ObjectKind;

typedef struct {
  xodr_face_kind kind;
  xodr_meaning meaning;
  Text label, code, unit;
  float number, aspect;
  uint16_t arrows, is_crossed_out; // These leave no padding, so faces can be compared as bytes.
} Face;

typedef struct {
  double start, end; // NaN where the object's own value holds
} Ramp;

typedef struct {
  double s, length, distance;
  Ramp t, z_offset, width, height, object_length, radius;
  double t_terms[3]; // bT, cT and dT
  bool has_t_terms, is_detached;
} Repeat;

typedef struct {
  double along, across, up; // s, t and dz, or u, v and z
  double height; // In a skeleton this is the radius.
  int32_t id;
  bool is_local;
} Corner;

typedef struct {
  Range corners;
  Text fill;
  int32_t id;
  uint32_t around; // If it is a hole, this is the index of the outline that it is cut from. Otherwise it is NONE.
  bool is_closed, is_outer;
} Outline;

typedef enum { SIDE_LEFT, SIDE_RIGHT, SIDE_FRONT, SIDE_REAR, SIDE_NONE } BoxSide;

// A <marking>, or a <border>. Both follow the corners that they name, or else a side of the box or a whole outline.
typedef struct {
  double width, height, line_length, space_length, start_offset, stop_offset;
  Range corner_ids;
  uint32_t outline; // the one it belongs to, or NONE for any
  int32_t outline_id; // It may name its outline by this.
  Text border_type;
  uint8_t side, color;
  bool is_border, is_bold;
} Marking;

// Bridges and tunnels are objects too, with the length of road that they cover.
typedef struct {
  Text id, name, type, subtype, parking_access;
  uint32_t road, line, face;
  double s, t, z_offset, heading, pitch, roll;
  double length, width, height, radius, valid_length;
  uint8_t kind, color, arrows;
  int8_t orientation; // 1, -1, or 0 for both ways
  bool is_dynamic, follows_surface, is_invalidated, is_temporary;
  Range validities, repeats, outlines, markings;
  Range polylines; // of its skeleton
  uint32_t first_use; // The first of its references in `object_uses`, or NONE.
} Object;

// Where the sign itself stands, if not at the place where it applies.
typedef struct {
  enum { MOUNT_HERE, MOUNT_ROAD, MOUNT_INERTIAL } kind;
  Text road_id;
  double s, t;
  Vec3 position;
  double z_offset, heading, pitch, roll; // the heading is hOffset, unless inertial
  double v, z; // A sign on a board lies this far to the side and up, in the board's frame.
} Mount;

// One child of <semantics>.
typedef struct {
  Text element, type, unit;
  double value;
  uint16_t users;
  bool names_others; // It names someone whom no xodr_road_user stands for.
} Semantic;

typedef struct {
  Text type, subtype;
  bool is_for_signals;
  Range semantics;
} Regulation;

typedef struct {
  Text type;
  bool is_area;
  double index, v, z, width, height;
} Display;

// What narrows a sign down. A supplementary plate hands its own on to the sign that it belongs to.
typedef struct {
  uint16_t only, except; // sets of road users; `only` is empty if it names nobody
  uint8_t conditions;
  double starts_after, lasts_for; // as in xodr_signal
} Scope;

typedef enum { SPEED_MAXIMUM, SPEED_MINIMUM, SPEED_ADVISORY, SPEED_ROLES } SpeedRole;

typedef struct {
  Text id, name, country, revision, type, subtype, unit, text;
  uint32_t road, line, face;
  double s, t, value, length, width, height;
  Mount mount;
  int8_t orientation;
  bool is_dynamic, is_invalidated, is_temporary, is_referred_to, is_controlled;
  Range validities, references, dependencies, semantics, displays;
  uint32_t board; // The index of the board that it is a sign on, or NONE.
  uint32_t first_use; // The first of its places in `signal_uses`, or NONE.

  // The catalogue sets the rest. Traffic, routing and queries read these, and never the face.
  xodr_signal_kind kind;
  xodr_meaning meaning;
  xodr_basis basis;
  Text code; // as in xodr_face
  uint32_t regulation; // The index of the header's regulation for its code, or NONE.
  uint32_t plate_of; // The index of the first sign that it is a plate of, or NONE.
  Scope scope;
  uint8_t arrows;
  uint8_t speed_roles; // It has a bit for each SpeedRole that it sets or ends.
  double speeds[SPEED_ROLES]; // m/s; NaN where it ends one
  double shown_speed; // m/s; NaN if it has no number
  bool is_zone, shows_miles;
  double turn; // It is turned by this many radians from the heading in the file, to face its lanes.
} Signal;

// An object or a signal that is higher than this, in metres, is not paint, whatever its name says.
#define MAX_PAINT_HEIGHT 0.1

// Whether the file puts the signal's top on the ground.
static inline bool signal_lies_flat(const Signal *signal) {
  return signal->board == NONE && signal->mount.kind == MOUNT_HERE &&
         fabs(signal->mount.z_offset) + or_else(signal->height, 0) <= MAX_PAINT_HEIGHT;
}

static inline uint32_t signal_users(const Signal *signal) {
  return (signal->scope.only ? signal->scope.only : ALL_VEHICLES) & ~(uint32_t)signal->scope.except;
}

// A speed sign as one way meets it. A sign that still holds from further back has a post at the way's entry too.
typedef struct {
  uint32_t way, signal;
  double s;
  double reach; // It holds for this many metres of s, which is infinite as a rule.
  double unposted; // The limit that the roads themselves last stated while it was carried, or NaN.
  uint16_t users;
  uint8_t roles; // It has a bit for each SpeedRole.
  bool is_carried; // It stands further back.
  bool spans_road; // It names no lanes, and so also holds on those that open later.
} SpeedPost;

// A place where a signal or object applies: its own, or one given by a reference to it.
typedef struct {
  double s, t;
  Text id;
  uint32_t road, line;
  uint32_t target; // NONE until resolved, and if it dangles
  uint32_t next; // The next use of the same target, or NONE.
  int8_t orientation;
  bool is_reference;
  bool is_mirrored; // Its validities name lanes on the wrong side, and are read with the other sign.
  Range validities;
} Use;

typedef struct {
  Text id, name;
  uint32_t line;
  double sequence;
  Range references; // its signals
} Controller;
