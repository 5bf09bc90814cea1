// Plans a lane's width over a range, with a smooth change at either end.
#pragma once

#include "edit/stretch.h"

typedef struct {
  double width;
  double before, after; // These are the widths at the ends of the range.
  double opening, closing; // These are the lengths of the two changes.
} WidthPlan;

bool require_plan(Document *document, const Stretch *stretch, WidthPlan plan);
// Fails if the lane is described by borders instead.
bool require_widths(Document *document, const Stretch *stretch, Element lane);
// Stages the plan's <width> records for one piece. If a writer is given, they go there instead.
void put_widths(Document *document, const Stretch *stretch, const Piece *piece, WidthPlan plan, XmlWriter *writer);
