// The ground that vehicles sweep along a line, as a slice across it at each sample.
#pragma once

#include "traffic/build/steps.h"

#define MAX_REACH 4.0 // No slice reaches further from its sample than this many metres.

// Returns the line's samples, with its aprons if it has any.
static inline Range samples_with_aprons(const Network *network, uint32_t line) {
  Range own = network->lines.items[line].samples;
  return line < network->links.count ? own : (Range){own.first - APRON, own.count + 2 * APRON};
}

// Returns how far along its line a sample lies. That is negative on the first apron.
static inline double sample_at(const Line *line, uint32_t sample) {
  return ((double)sample - line->samples.first) / line->samples_per_metre;
}

// Returns the slice at one of the line's samples. A line that admits no large vehicle has small slices only.
Footprint slice_at(const Builder *builder, const Line *line, uint32_t sample, Size size);
