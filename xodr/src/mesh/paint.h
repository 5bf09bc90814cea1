// Paint that is not a lane's border: it is given in plan, and laid onto the road's surface.
#pragma once

#include "mesh/buffers.h"

// The road to lay it on, and an s near the paint.
typedef struct {
  Mesher *mesher;
  const Road *road;
  double s;
  bool has_heights; // The points of lines already lie on that road, as a lane's marks do, and may only be raised.
} Canvas;

// The bars of a zebra, and the gaps between them, are this many metres wide.
#define ZEBRA_BAR 0.5

// A point of a line, with the other arguments of stroke_to.
typedef struct {
  Vec3 point, left;
  double along;
  double own_z; // paint_to keeps the point's height here before it raises it.
} LinePoint;

// The same point in plan, at the height of the road, or of another that overlaps it there and lies higher.
Vec3 drape(const Canvas *canvas, Vec3 point);
// Extends a line to ends[1], with as many points as it takes to keep on top of the road. It keeps the line's latest
// point in ends[0], for the next call.
void paint_to(const Canvas *canvas, Stroke *stroke, LinePoint ends[2]);
// Fills an anticlockwise polygon whose corners have been draped.
void paint_area(const Canvas *canvas, Vec3 *points, uint32_t count, Finish finish);
// `along` is the distance into the stroke's dash pattern at `from`.
void paint_line(const Canvas *canvas, Stroke stroke, Vec3 from, Vec3 to, double along);
void paint_outline(const Canvas *canvas, const Vec3 *points, uint32_t count, bool is_closed, Stroke stroke);
// Parallel bars inside a polygon, at `angle` to its longest edge.
void paint_bars(const Canvas *canvas, const Vec3 *points, uint32_t count, Stroke stroke, double spacing, double angle);
// Bars that follow the road lie at whole metres of t, so those of two crosswalks side by side line up.
void paint_zebra(const Canvas *canvas, const Vec3 *points, uint32_t count, Finish finish, bool follows_road);
// An arrow or a word, which reads along the placement's x.
void paint_stencil(const Canvas *canvas, const Placement *at, double length, double width, Finish finish,
                   uint32_t face);
