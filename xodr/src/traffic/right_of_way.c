#include "traffic/right_of_way.h"

#include "traffic/lights.h"

// A claim ranks by the time at which its car first asked. These many seconds are added to that, or taken off it.
#define SIGN_HANDICAP 8.0 // The car has a sign to stop or give way.
#define TURN_HANDICAP 3.0 // It turns across oncoming traffic.
#define PLATOON_HEADSTART 5.0 // It follows a car that has a grant.

#define ACROSS_SINE 0.5 // A path whose turn has a greater sine than this turns across the oncoming traffic.
#define PATIENCE 4.0 // After this many seconds before a full exit, a car chooses another.
#define CLAIM_SECONDS 30.0 // After waiting this long, a car may claim the last room in its exit.
#define CLAIM_LIFETIME (3 * CHOICE_SECONDS + 0.01) // A claim holds for this many seconds unless it is renewed.
#define MIN_GUIDE_DISTANCE 12.0 // A car follows one from its own link for at least this many metres into the zone.

static void choose_path(Traffic *traffic, const Link *link, Path *path) {
  const Network *network = &traffic->network;
  const Track *track = &network->tracks.items[link->last_track];
  path->count = 0;
  path->length = 0;
  while (path->count < MAX_PATH) {
    path->exit = network->next.items[track->next.first + random_below(&traffic->random, track->next.count)];
    track = &network->tracks.items[path->exit];
    if (!track->is_shared) return;
    for (uint32_t i = 0; i < path->count; i++) {
      if (path->tracks[i] == path->exit) path->count = MAX_PATH; // it has gone round in a circle
    }
    if (path->count == MAX_PATH) break;
    path->tracks[path->count++] = path->exit;
    path->length += track->length;
  }
  path->count = 0;
}

// How far past the zone's start a car on `other` must be to be out of the way of `own`. 0 if it is never in it.
static double clearance(const Network *network, const Path *own, const Path *other) {
  double most = 0, start = 0;
  for (uint32_t j = 0; j < other->count; j++) {
    for (uint32_t i = 0; i < own->count; i++) {
      FOR_RANGE(k, network->tracks.items[own->tracks[i]].crossings) {
        if (network->crossings.items[k].track == other->tracks[j])
          most = greater(most, start + network->crossings.items[k].clear);
      }
    }
    start += network->tracks.items[other->tracks[j]].length;
  }
  return most;
}

static double handicap(const Network *network, const Link *link, const Path *path) {
  const Track *first = &network->tracks.items[path->tracks[0]];
  const Sample *in = &network->samples.items[first->samples.first],
               *out = &network->samples.items[network->tracks.items[path->exit].samples.first];
  double turn = (in->along_x * out->along_y - in->along_y * out->along_x) *
                (way_road(network->map, first->way)->is_left_hand ? -1.0 : 1.0);
  return (link->gives_way || first->gives_way ? SIGN_HANDICAP : 0) + (turn > ACROSS_SINE ? TURN_HANDICAP : 0);
}

static bool is_current(const Traffic *traffic, const Claim *claim) {
  return traffic->time - claim->renewed_at <= CLAIM_LIFETIME;
}

// Leaves this car's claim on its path, and gives whether an earlier one lies across it.
static bool must_yield(Traffic *traffic, const Path *path, Claim own) {
  const Network *network = &traffic->network;
  bool yields = false;
  for (uint32_t i = 0; i < path->count; i++) {
    Claim *left = &traffic->track_claims[path->tracks[i]];
    if (!is_current(traffic, left) || left->link == own.link || own.rank < left->rank) *left = own;
    FOR_RANGE(k, network->tracks.items[path->tracks[i]].crossings) {
      const Claim *other = &traffic->track_claims[network->crossings.items[k].track];
      if (other->link == own.link || !is_current(traffic, other)) continue;
      yields |= other->rank < own.rank || (other->rank == own.rank && other->link < own.link);
    }
  }
  return yields;
}

// Gives whether the link has room for this car. Its last room is kept for one that has waited long, or else the other
// approaches could fill it each time before that one's light turns green.
static bool claim_room(Traffic *traffic, uint32_t link, Claim own) {
  Queue *queue = &traffic->queues[link];
  bool is_taken = is_current(traffic, &queue->room_claim) && queue->room_claim.link != own.link &&
                  queue->room_claim.rank <= own.rank;
  if (!is_taken && traffic->time - own.rank > CLAIM_SECONDS) queue->room_claim = own;
  // A car that comes round to its own link frees the room that it takes.
  return queue->load - (link == own.link) + is_taken < traffic->network.links.items[link].capacity;
}

// Lists the cars to follow. False if one from another link has yet to cross.
static bool find_guides(Traffic *traffic, Path *path, uint32_t link) {
  const Network *network = &traffic->network;
  path->guide_count = 0;
  for (uint32_t i = traffic->first_granted[network->tracks.items[path->tracks[0]].zone]; i != NONE;
       i = traffic->paths[i].next_granted) {
    const Path *other = &traffic->paths[i];
    double clear = clearance(network, path, other);
    if (other->from == link) clear = greater(clear, lesser(MIN_GUIDE_DISTANCE, other->length + CLEAR_DISTANCE));
    if (clear == 0 || traffic->cars[i].odometer - other->entry >= clear) continue;
    if (other->from != link || path->guide_count == MAX_GUIDES) return false;
    path->guides[path->guide_count++] = (Guide){i, traffic->cars[i].id, other->entry, clear};
  }
  return true;
}

void ask_for_grant(Traffic *traffic, uint32_t index) {
  const Network *network = &traffic->network;
  Car *car = &traffic->cars[index];
  Path *path = &traffic->paths[index];
  const Slot *slot = own_slot(traffic, index);
  const Link *link = &network->links.items[slot->link];
  if (isnan(path->asked_at)) path->asked_at = traffic->time;
  if (!path->count) choose_path(traffic, link, path);
  if (!path->count) return;
  uint32_t exit = network->tracks.items[path->exit].link;
  Phase *light = first_light(&traffic->network, path);
  bool has_room = claim_room(traffic, exit, (Claim){path->asked_at, traffic->time, slot->link});
  if (light && light->state != XODR_LIGHT_GREEN) return;
  if (!has_room) {
    if (traffic->time - path->asked_at > PATIENCE) path->count = 0;
    return;
  }
  if (light) extend_green(light, traffic->time);
  bool is_free = find_guides(traffic, path, slot->link);
  double rank = path->asked_at + handicap(network, link, path) - (path->guide_count ? PLATOON_HEADSTART : 0);
  if (must_yield(traffic, path, (Claim){rank, traffic->time, slot->link}) || !is_free) return;
  // Everyone at a light that has just turned green must have had the chance to ask.
  if (light && traffic->time < light->since + CLAIM_LIFETIME) return;
  start_escort(&traffic->network, path);
  for (uint32_t i = 0; i < path->count; i++) {
    if (traffic->track_claims[path->tracks[i]].link == slot->link)
      traffic->track_claims[path->tracks[i]].renewed_at = -INFINITY;
  }
  uint32_t *first = &traffic->first_granted[network->tracks.items[path->tracks[0]].zone];
  path->next_granted = *first;
  *first = index;
  path->from = slot->link;
  path->entry = car->odometer + link->length - slot->position;
  car->is_granted = true;
  traffic->queues[exit].load++;
  traffic->queues[exit].inbound++;
}

void release_grant(Traffic *traffic, uint32_t index) {
  Path *path = &traffic->paths[index];
  uint32_t *entry = &traffic->first_granted[traffic->network.tracks.items[path->tracks[0]].zone];
  while (*entry != index) entry = &traffic->paths[*entry].next_granted;
  *entry = path->next_granted;
  end_escort(&traffic->network, path);
  *path = (Path){.asked_at = NAN};
  traffic->cars[index].is_granted = false;
}
