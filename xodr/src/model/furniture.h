// Objects, signals and controllers. A size that the file does not give is NaN.
#pragma once

#include <xodr/objects.h>
#include <xodr/unstable/viewer.h>

#include "base/text.h"
#include "geom/vector.h"

// The key of a signal or an object is its index plus one of these.
#define SIGNAL_KEY_BASE XODR_FIRST_SIGNAL_KEY
#define OBJECT_KEY_BASE XODR_FIRST_OBJECT_KEY

enum { MAX_OUTLINE_CORNERS = 4096 };

typedef xodr_validity Validity;

// Names another element by id.
typedef struct {
  Text id, element_type, type;
  uint32_t line;
} Reference;

// How an object is drawn.
typedef enum {
  OBJECT_PLAIN,
  OBJECT_POLE,
  OBJECT_TREE,
  OBJECT_BUSH,
  OBJECT_BUILDING,
  OBJECT_BARRIER,
  OBJECT_RAILING,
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
  Text label;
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
  double height;
  int32_t id;
  bool is_local;
} Corner;

typedef struct {
  Range corners;
  Text fill;
  bool is_closed, is_outer;
} Outline;

typedef enum { SIDE_LEFT, SIDE_RIGHT, SIDE_FRONT, SIDE_REAR, SIDE_NONE } BoxSide;

typedef struct {
  double width, line_length, space_length, start_offset, stop_offset;
  Range corner_ids;
  uint32_t outline; // the one it is written in, or NONE
  uint8_t side, color;
} Marking;

// Bridges and tunnels are objects too, with the length of road that they cover.
typedef struct {
  Text id, name, type, subtype, parking_access;
  uint32_t road, line, face;
  double s, t, z_offset, heading, pitch, roll;
  double length, width, height, radius;
  uint8_t kind, color;
  int8_t orientation; // 1, -1, or 0 for both ways
  bool is_dynamic, follows_surface;
  Range validities, repeats, outlines, markings;
  uint32_t first_use; // The first of its references in `object_uses`, or NONE.
} Object;

// Where the sign itself stands, if not at the place where it applies.
typedef struct {
  enum { MOUNT_HERE, MOUNT_ROAD, MOUNT_INERTIAL } kind;
  Text road_id;
  double s, t;
  Vec3 position;
  double z_offset, heading, pitch, roll; // the heading is hOffset, unless inertial
} Mount;

typedef struct {
  Text id, name, country, type, subtype, unit, text;
  uint32_t road, line, face;
  xodr_signal_kind kind; // What it means. Traffic, routing and queries read this, and never the face.
  double s, t, value, width, height;
  double speed_limit; // m/s; NaN unless it sets one
  Mount mount;
  int8_t orientation;
  bool is_dynamic, is_invalidated, is_referred_to;
  Range validities, references, dependencies;
  uint32_t first_use; // The first of its places in `signal_uses`, or NONE.
} Signal;

// A place where a signal or object applies: its own, or one given by a reference to it.
typedef struct {
  double s, t;
  Text id;
  uint32_t road, line;
  uint32_t target; // NONE until resolved, and if it dangles
  uint32_t next; // The next use of the same target, or NONE.
  int8_t orientation;
  bool is_reference;
  Range validities;
} Use;

typedef struct {
  Text id, name;
  uint32_t line;
  double sequence;
  Range references; // its signals
} Controller;
