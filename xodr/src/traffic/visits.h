// Keeps a car's visits, the links' queues and the paths' grants in step with each other.
//
// No zone can lock. A car gets a grant only when those ahead of it in its queue have theirs, and when the link beyond
// has room for it. In the zone it waits only for cars with earlier grants. So the car with the earliest can always go.
#pragma once

#include "traffic/state.h"

// Starts a visit to a link in the given place of the car's ring, behind `ahead` in the queue, or at its front for NONE.
// It takes up room, and chooses a path.
void begin_visit(Traffic *traffic, Car *car, uint32_t number, uint32_t link, double zero, uint32_t ahead);
// Takes a visit out of its queue and its path's grants, as far as it is still in them.
void end_visit(Traffic *traffic, uint32_t index);
void leave_queue(Traffic *traffic, uint32_t index);
void release_room(Traffic *traffic, uint32_t index);
// Notes that the car's front has passed the next of its path's marks.
void pass_mark(Traffic *traffic, Visit *visit);

// Lets the car take the path of its last visit, which begins a further visit unless that path ends in its zone.
void give_grant(Traffic *traffic, Car *car);
// Takes back the grant of a visit whose car has not entered the zone, and all grants that depend on it.
void revoke_grant(Traffic *traffic, uint32_t index);

// Draws one of the link's paths that admit the car, or returns NONE. With `needs_room`, only those count that it could
// take now.
uint32_t choose_path(Traffic *traffic, const Car *car, uint32_t link, bool needs_room);
// Finds the queue's visits on either side of a place on the link. Each is NONE where there is none.
void find_in_queue(const Traffic *traffic, uint32_t link, double at, uint32_t *ahead, uint32_t *behind);
// Call this whenever a car's visits have changed, or it has come onto another line.
void update_outlook(Traffic *traffic, Car *car);
