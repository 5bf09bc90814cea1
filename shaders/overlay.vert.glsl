// Lines and markers that lie over the map. Each has a size in metres, and a least size in pixels.
in vec3 outwards; // from the line's middle or the marker's centre, for a size of 2
in vec2 coords; // a line: metres along it, and -1 or 1 across. A marker: -1 to 1 both ways
#ifndef MARKER
in vec4 paint; // the point's own colour and opacity
#endif

uniform vec4 color;
uniform bool facesCamera; // a marker otherwise lies flat, where a low camera would hardly see it
uniform vec3 size; // metres, least pixels, and lift

out vec2 vCoords;
out float vSize; // metres
out vec4 vPaint;

void main() {
  vSize = max(size.x, size.y * frame.y * pixelAt((modelViewMatrix * vec4(position, 1.0)).xyz));
  vCoords = coords;
#ifdef MARKER
  vPaint = color;
#else
  vPaint = vec4(paint.rgb, paint.a * color.a);
#endif
  vec3 direction = facesCamera ? outwards * mat3(modelViewMatrix) / length(modelViewMatrix[2].xyz) : outwards;
  // Grown far beyond its true size, it would sink into any slope.
  project(position + direction * 0.5 * vSize, size.z + 0.3 * (vSize - size.x));
}
