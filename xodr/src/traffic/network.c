#include "traffic/network.h"

void network_free(Network *network) {
  free(network->tracks.items);
  free(network->samples.items);
  free(network->next.items);
  free(network->crossings.items);
  free(network->links.items);
  free(network->phases.items);
  free(network->light_stops.items);
  free(network->signal_phases.items);
}

double track_distance_at(const Network *network, const Track *track, double s) {
  double span = track->s_to - track->s_from, last = track->samples.count - 1;
  double place = span == 0 ? 0 : clamp((s - track->s_from) / span, 0, 1) * last, whole = lesser(floor(place), last - 1);
  const Sample *sample = &network->samples.items[track->samples.first + (uint32_t)whole];
  return mix(sample[0].distance, sample[1].distance, place - whole);
}

double track_s_at(const Network *network, const Track *track, double distance) {
  const Sample *samples = &network->samples.items[track->samples.first];
  uint32_t cursor = (uint32_t)(clamp(distance / greater(track->length, 1e-9), 0, 1) * (track->samples.count - 2));
  while (cursor && samples[cursor].distance > distance) cursor--;
  const Sample *a = sample_before(network, track, distance, &cursor);
  double share = clamp((distance - a[0].distance) / greater(a[1].distance - a[0].distance, 1e-9), 0, 1);
  return mix(track->s_from, track->s_to, (cursor + share) / (track->samples.count - 1));
}
