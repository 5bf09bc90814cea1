// Lines of paint. Each is widened by a pixel, so that the fragment shader can draw its edge smoothly at any distance.
in vec4 facing; // from the middle of the line to this edge, times 127, and the material
in vec2 coords; // the distance along, and the signed half width
in vec2 dashes;

out vec2 vCoords;
flat out vec3 vPattern; // dash, period and half width
flat out vec4 vColor; // and the highlight

void main() {
  vec4 look = palette[int(facing.w)];
  vec3 outwards = facing.xyz / 127.0;
  float margin = 0.0;
#ifndef PICK
  if (coords.y != 0.0) margin = min(1.2 * pixelAcross(position, outwards), 3.0);
#endif
  vCoords = vec2(coords.x, coords.y + sign(coords.y) * margin);
  vPattern = vec3(dashes, abs(coords.y));
  vColor = vec4(look.rgb, highlightOf(key));
  project(position + outwards * margin, look.a);
}
