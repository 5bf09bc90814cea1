// Objects, signals and controllers. A size that the file does not give is NaN.
#pragma once

#include "base/text.h"
#include "geom/vector.h"

// Pick colours above these are signals and objects, by index.
#define SIGNAL_KEY_BASE 0x40000000U
#define OBJECT_KEY_BASE 0x80000000U

enum { MAX_OUTLINE_CORNERS = 4096 };

typedef struct {
  int32_t from, to;
} Validity;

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

// What a signal means. Traffic, routing and queries read this, and never the signal's face.
typedef enum {
  SIGNAL_OTHER,
  SIGNAL_TRAFFIC_LIGHT,
  SIGNAL_PEDESTRIAN_LIGHT,
  SIGNAL_STOP,
  SIGNAL_GIVE_WAY,
  SIGNAL_SPEED_LIMIT,
  SIGNAL_SPEED_LIMIT_END,
  SIGNAL_PRIORITY,
  SIGNAL_NO_ENTRY,
  SIGNAL_STOP_LINE,
  SIGNAL_CROSSWALK,
  SIGNAL_ARROW,
  SIGNAL_WORD
} SignalKind;

// How a signal, or an object that stands for one, is drawn.
typedef enum {
  FACE_OTHER,
  FACE_LIGHT,
  FACE_PEDESTRIAN_LIGHT,
  FACE_STOP,
  FACE_GIVE_WAY,
  FACE_SPEED_LIMIT,
  FACE_SPEED_LIMIT_END,
  FACE_PRIORITY,
  FACE_NO_ENTRY,
  FACE_STOP_LINE, // from here on they are paint on the road
  FACE_CROSSWALK,
  FACE_ARROW, // the label holds l, s and r for left, straight and right
  FACE_WORD
} FaceKind;

typedef struct {
  FaceKind kind;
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
  SignalKind kind;
  double s, t, value, width, height;
  double speed_limit; // m/s; NaN unless it sets one
  Mount mount;
  int8_t orientation;
  bool is_dynamic, is_invalidated, is_referred_to;
  Range validities, references, dependencies;
} Signal;

// A place where a signal or object applies: its own, or one given by a reference to it.
typedef struct {
  double s, t;
  Text id;
  uint32_t road, line;
  uint32_t target; // NONE until resolved, and if it dangles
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
