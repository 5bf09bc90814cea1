// The lanes as traffic uses them. Nothing here changes during a run.
//
// Wherever vehicles could touch, other than by following each other, the lanes form a zone: at junctions, forks, stop
// lines, and where roads merely overlap. Between zones run links, on which vehicles simply queue. A path leads through
// a zone from the end of one link to the start of another, and a vehicle takes it only with a grant.
#pragma once

#include "traffic/footprint.h"
#include "traffic/kinds.h"
#include "traffic/stop_lines.h"

#define STOP_MARGIN 0.5 // A vehicle stops this many metres short of a zone, a line or a conflict.
#define ROOM_GAP 2.5 // A standing vehicle takes this many metres of a link, besides its length.
#define SPARE_ROOM 1.0 // A link has this much more room than length, since its last vehicle needs no gap behind it.
#define SAME_STOP 5.0 // One stop serves for all lines within this many metres.

// A point of a line, relative to the line's origin.
typedef struct {
  float x, y, z;
  float heading; // It runs on past a full turn, so that two samples can be mixed.
  float along_x, along_y;
  float speeds[SIZE_COUNT]; // Limits, bends and slopes allow these m/s, with time to brake for those ahead.
} Sample;

// A path has this many further samples on each of its two links, where a long vehicle swings out as it turns.
enum { APRON = 10 };

// The middle of a link or a path, in evenly spaced samples. All distances along it are metres in plan.
typedef struct {
  Vec3 origin;
  double length, samples_per_metre;
  Range samples;
  Kinds kinds;
} Line;

// A place on a link, and the place beside it that a vehicle may change to.
typedef struct {
  double at;
  float other_at;
  float until; // Changes to that link are allowed up to here. The next record follows on, unless this equals `at`.
  uint32_t link;
} Abreast;

typedef struct {
  Range paths; // These leave from its end. Without any, vehicles leave the map there.
  Range abreast[2]; // These are by Side.
  bool is_entrance; // Vehicles may come onto the map at its start.
  bool has_lights; // One of its paths passes a light.
  bool must_merge; // Its lane ends, and its one path leads into the lane beside it.
  bool is_left_hand;
} Link;

// A stop line on a path.
typedef struct {
  double at;
  uint32_t signal;
  uint32_t phase; // This is NONE for a stop sign.
  Kinds kinds; // These must obey it.
} Mark;

// Where vehicles on a path touch those on another one. `enter` is infinite if they never do.
typedef struct {
  float enter, leave; // They touch between these distances on the own path,
  float other_enter, other_leave; // and between these on the other.
  float lead; // The own front touches nothing while it stays this far behind the other's rear, each on its own path.
} Overlap;

typedef enum { GOES_FIRST, TAKES_TURNS, GIVES_WAY } Right;

typedef struct {
  uint32_t other; // This is a path.
  Right right; // This says what the own path does.
  Overlap overlaps[SIZE_COUNT]; // The larger of two vehicles decides which holds.
} Conflict;

typedef struct {
  uint32_t from, to; // These are links. `to` is NONE where the lanes end within the zone.
  Range marks, conflicts;
  float weight; // Drivers choose among a link's paths in proportion to this.
  float slowest[SIZE_COUNT]; // These are the least of its samples' speeds.
} Path;

// Lights that are green together. The phases of one zone form a ring, and take turns.
typedef struct {
  uint32_t next;
  bool is_first;
  double longest_green; // This is in seconds.
} Phase;

// What decides the state of a signal.
typedef struct {
  uint32_t phase; // This is NONE for all but the lights that vehicles obey.
  uint32_t opposite; // A pedestrian light is green while this signal is red. It is NONE if there is none nearby.
} Wiring;

// A few segments of a line, as the spatial index holds them.
typedef struct {
  uint32_t line;
  Range samples;
} LineRun;

typedef struct {
  const Map *map;
  xodr_error *error;
  StopLines stop_lines;
  ARRAY(Line) lines; // Those of the links come first, and then those of the paths.
  ARRAY(Sample) samples;
  ARRAY(Link) links;
  ARRAY(Abreast) abreast;
  ARRAY(Path) paths;
  ARRAY(Mark) marks;
  ARRAY(Conflict) conflicts;
  ARRAY(Phase) phases;
  ARRAY(Wiring) wirings; // There is one for each of the map's signals.
  ARRAY(LineRun) runs;
  RTree index; // Its items are the runs.
} Network;

// Builds the network for these kinds of vehicle. With none, it builds only what the lights need.
void network_build(Network *network, const Map *map, xodr_error *error, Kinds wanted);
void network_free(Network *network);

static inline uint32_t line_of_path(const Network *network, uint32_t path) { return network->links.count + path; }
static inline const Line *path_line(const Network *network, uint32_t path) {
  return &network->lines.items[line_of_path(network, path)];
}

static inline Vec3 sample_point(const Line *line, const Sample *sample) {
  return add(line->origin, (Vec3){sample->x, sample->y, sample->z});
}

// Returns the sample before a distance, which is clamped to the line. `share` says how far on it lies towards the next.
static inline const Sample *sample_before(const Network *network, const Line *line, double at, double *share) {
  double place = clamp(at * line->samples_per_metre, 0, line->samples.count - 1.000001);
  uint32_t index = (uint32_t)place;
  *share = place - index;
  return &network->samples.items[line->samples.first + index];
}

typedef struct {
  Vec3 position;
  double heading; // It is not wrapped.
  Vec2 direction;
} LinePose;

static inline LinePose line_pose(const Network *network, const Line *line, double at) {
  double share = 0;
  const Sample *a = sample_before(network, line, at, &share), *b = a + 1;
  Vec3 local = {mix(a->x, b->x, share), mix(a->y, b->y, share), mix(a->z, b->z, share)};
  Vec2 along = {mix(a->along_x, b->along_x, share), mix(a->along_y, b->along_y, share)};
  // The mix is nearly a unit vector, so one step of Newton's method stands in for a square root.
  double scale = 1.5 - 0.5 * (along.x * along.x + along.y * along.y);
  return (LinePose){add(line->origin, local), mix(a->heading, b->heading, share), {along.x * scale, along.y * scale}};
}

static inline double line_speed(const Network *network, const Line *line, double at, Size size) {
  double share = 0;
  const Sample *a = sample_before(network, line, at, &share);
  return mix(a->speeds[size], a[1].speeds[size], share);
}
