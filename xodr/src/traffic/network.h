// The lanes as traffic uses them.
//
// A track is a stretch of one lane. Tracks on which paths cross, merge, part or meet a light are shared, and those that
// touch form a zone, which a vehicle enters only with a grant. The others join into links: queues from zone to zone.
// A link too short to hold a vehicle is shared too, which makes one zone of junctions that lie close together.
#pragma once

#include <xodr/sim.h>

#include "route/permissions.h"
#include "traffic/footprint.h"
#include "traffic/idm.h"

#define MAX_CAR_LENGTH 4.9
#define MAX_CAR_WIDTH 1.9
#define CLEAR_DISTANCE 4.0 // A car whose centre is this far into a link has left the zone behind it.
#define MIN_CHANGE_LENGTH 12.0

// Relative to the track's origin. Samples are evenly spaced in s.
typedef struct {
  float x, y, z, along_x, along_y;
  float distance; // from the track's start
  float speed; // the most that limits and bends allow here, with time to brake for those ahead
} Sample;

typedef struct {
  uint32_t track;
  double from, to; // distances on the track that is left
} Change;

// Another track that must be free. A car on that is out of the way once its centre has passed `clear`.
typedef struct {
  uint32_t track;
  float clear;
} Rival;

typedef struct {
  Way way;
  double s_from, s_to, length;
  Vec3 origin;
  Range samples, next, crossings;
  uint32_t arrivals; // the number of tracks that lead here
  bool is_shared, is_removed;
  bool gives_way; // a sign on it says so
  uint32_t link; // NONE if shared
  double offset; // of its start along the link
  uint32_t zone; // one of its zone's tracks, the same for all
  uint32_t phase; // of its light, or NONE
  double light_distance;
  Change changes[2]; // by Side
} Track;

typedef enum { END_ZONE, END_DEAD, END_MERGE, END_LOOP } LinkEnd;

typedef struct {
  uint32_t first_track, last_track;
  double length;
  double hold; // where the front of a car stops, at a zone or at the end of a lane that must be left
  LinkEnd end;
  uint32_t capacity;
  bool gives_way, is_source; // a source is where the map begins
} Link;

// Lights that are green together. The phases of one zone take turns.
typedef struct {
  uint32_t next;
  xodr_light state;
  bool has_turn;
  double until;
  double since; // when it last turned green
  uint32_t escorted; // cars that were let into the zone at an earlier light, and have yet to leave it
} Phase;

// A light deep in a zone cannot stop a car, and so shows green while one is on its way.
static inline xodr_light shown_state(const Phase *phase) { return phase->escorted ? XODR_LIGHT_GREEN : phase->state; }

typedef struct {
  uint32_t signal, track;
} LightStop;

typedef struct {
  const Map *map;
  xodr_error *error;
  ARRAY(Track) tracks;
  ARRAY(Sample) samples;
  ARRAY(uint32_t) next;
  ARRAY(Rival) crossings;
  ARRAY(Link) links;
  ARRAY(Phase) phases;
  ARRAY(LightStop) light_stops;
  ARRAY(uint32_t) signal_phases; // NONE for a signal that is no light of ours
} Network;

static inline bool is_light(const Map *map, uint32_t signal) {
  return map->signals.items[signal].kind == XODR_SIGNAL_TRAFFIC_LIGHT;
}

void network_free(Network *network);

// These convert between the road's s and the distance from a track's start. Both clamp to the track.
double track_distance_at(const Network *network, const Track *track, double s);
double track_s_at(const Network *network, const Track *track, double distance);

// Moves `cursor` on to the sample before `distance`, and gives that sample.
static inline const Sample *sample_before(const Network *network, const Track *track, double distance,
                                          uint32_t *cursor) {
  const Sample *samples = &network->samples.items[track->samples.first];
  while (*cursor + 2 < track->samples.count && samples[*cursor + 1].distance <= distance) ++*cursor;
  return &samples[*cursor];
}

static inline Footprint track_footprint(const Network *network, const Track *track, double distance, uint32_t *cursor) {
  const Sample *a = sample_before(network, track, distance, cursor), *b = a + 1;
  double share = clamp((distance - a->distance) / greater(b->distance - a->distance, 1e-9), 0, 1);
  Vec3 local = {mix(a->x, b->x, share), mix(a->y, b->y, share), mix(a->z, b->z, share)};
  Vec2 along = {mix(a->along_x, b->along_x, share), mix(a->along_y, b->along_y, share)};
  double scale = 1 / greater(norm2(along.x, along.y), 1e-9);
  return (Footprint){
      add(track->origin, local), {along.x * scale, along.y * scale}, MAX_CAR_LENGTH / 2, MAX_CAR_WIDTH / 2};
}
