// The standard's default controller: an entity keeps its lane and its offset, and takes its route at junctions.
#pragma once

#include "scenario/play/run.h"

// A place on a lane that is walked along. It need not be an entity's.
typedef struct {
  Way way;
  double s;
  double left; // It lies this many metres to the left of the lane's middle, as the way runs.
  const Course *course; // It may be NULL.
  uint32_t leg;
  bool is_circuit;
  bool has_strayed; // Its lane did not lead where its course does.
  Random *random; // With this, it turns at random where it has no course, and without it goes straight on.
} Cursor;

// Starts at a body, and goes the way that it faces, or else backwards. The cursor has no random numbers.
Cursor cursor_at(const Run *run, const Body *body, bool goes_backwards);
// Goes on by this many metres of s. Returns what is left of them where the lanes end.
double advance_cursor(const Map *map, Cursor *cursor, double metres);
// The spot faces the cursor's way.
Spot spot_at_cursor(const Map *map, const Cursor *cursor);

// Gives the body this pose, from which it will keep to the lane.
void set_spot(Run *run, Body *body, Spot spot);
// Does the same for a body that has not come there by driving.
void put_body(Run *run, Body *body, Spot spot);
// Moves a body along its lane by these metres, and to its left by those. Away from the roads it goes straight on.
void move_on_lane(Run *run, Body *body, double ahead, double left);
// Makes the body keep to another lane of its section, without moving it.
void refer_to_lane(const Map *map, Body *body, uint32_t key);
