// Paint that is not a lane's border: it is given in plan, and laid onto the road's surface.
#pragma once

#include "mesh/buffers.h"

// The road to lay it on, and an s near the paint.
typedef struct {
  Mesher *mesher;
  const Road *road;
  double s;
} Canvas;

// The same point in plan, at the height of the road.
Vec3 drape(const Canvas *canvas, Vec3 point);
// `along` is the distance into the stroke's dash pattern at `from`.
void paint_line(const Canvas *canvas, Stroke stroke, Vec3 from, Vec3 to, double along);
void paint_outline(const Canvas *canvas, const Vec3 *points, uint32_t count, bool is_closed, Stroke stroke);
// Parallel bars inside a polygon, at `angle` to its longest edge.
void paint_bars(const Canvas *canvas, const Vec3 *points, uint32_t count, Stroke stroke, double spacing, double angle);
void paint_zebra(const Canvas *canvas, const Vec3 *points, uint32_t count, Finish finish);
// An arrow or a word, which reads along the placement's x.
void paint_stencil(const Canvas *canvas, const Placement *at, double length, double width, Finish finish,
                   uint32_t face);
