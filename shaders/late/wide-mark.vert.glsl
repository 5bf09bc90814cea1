// Lines of paint as in mark.vert.glsl, in a brand's widths. Picks and lane ids see their true widths.
in vec4 facing;
in vec2 coords;
in vec2 dashes;

uniform vec2 markWidths; // a scale, and the least width in CSS pixels

out vec2 vCoords;
flat out vec3 vPattern;
flat out vec4 vColor;

// These are half widths, in metres. Stop lines and the bars of crossings are broad, and are not scaled.
// The least width has a limit, or else a far road would be all paint.
const float BROAD = 0.17, MAX_GROWN = 0.4;

void main() {
  vec4 look = palette[int(facing.w)];
  vec3 outwards = facing.xyz / 127.0;
  float halfWidth = abs(coords.y), margin = 0.0;
#ifndef PICK
  if (coords.y != 0.0) {
    float pixel = pixelAcross(position, outwards);
    if (halfWidth < BROAD) halfWidth *= markWidths.x;
    halfWidth = max(halfWidth, min(0.5 * markWidths.y * frame.y * pixel, MAX_GROWN));
    margin = halfWidth - abs(coords.y) + min(1.2 * pixel, 3.0);
  }
#endif
  vCoords = vec2(coords.x, coords.y + sign(coords.y) * margin);
  vPattern = vec3(dashes, halfWidth);
  vColor = vec4(look.rgb, highlightOf(key));
  project(position + outwards * margin, look.a);
}
