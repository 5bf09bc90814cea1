// The geometry of one span.
#pragma once

#include "sketch/draft.h"

// Positive to the left, and infinite where the span stands still.
double curvature_at(const Span *span, double p);
// It is exact enough over one quad, but not over a whole span.
double length_between(const Span *span, double from, double to);
// Gives the cut at p, for a span and a chain that are about to be added. The span's length must be that up to p.
Cut cut_at(const Sketch *sketch, const Span *span, double p);
// These two leave the road, s and the length at zero. The terms are those in p, p² and p³, along x and y.
Span span_from_terms(Vec2 start, const Vec2 terms[3]);
Span part_of_span(const Span *span, double from, double to);
