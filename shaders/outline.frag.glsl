// Draws a line round the outside of a mask.
uniform sampler2D mask; // not zero on the selection
uniform vec2 reach; // the line's width, as a share of the viewport
uniform vec3 accent;

in vec2 vPlace;

float covered(vec2 place) {
  return min(dot(texture(mask, place), vec4(255.0)), 1.0);
}

void main() {
  if (covered(vPlace) > 0.0) discard;
  float near = 0.0;
  for (int i = 0; i < 8; i++) near += covered(vPlace + reach * vec2(cos(0.785398 * float(i)), sin(0.785398 * float(i))));
  if (near == 0.0) discard;
  gl_FragColor = vec4(accent, min(0.4 * near, 1.0));
#include <colorspace_fragment>
}
