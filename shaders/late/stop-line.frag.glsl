// Each state has a pattern besides its colour: a bar for red, stripes for yellow, and an arrowhead for green.
in vec2 vCoords;
flat in vec3 vLooks;

// As STRICTNESS in web/three/late/world/stop-lines.ts.
const int GREEN = 1, YELLOW = 2, RED_YELLOW = 3, RED = 4;

uniform vec3 plateColors[6];

void main() {
  vec3 ink = plateColors[0], stop = plateColors[1], wait = plateColors[2], go = plateColors[3];
  int state = int(vLooks.x + 0.5);
  vec2 arrow = vCoords * mat2(cos(vLooks.y), sin(vLooks.y), -sin(vLooks.y), cos(vLooks.y));
  vec3 green = mix(go, ink, below(abs(arrow.x + 1.1 * abs(arrow.y) - 0.35), 0.3) * below(abs(arrow.y), 0.66));
  vec3 yellow = mix(wait, ink, below(abs(fract(1.5 * vCoords.y + 0.3 * vCoords.x) - 0.5), 0.14));
  vec3 red = mix(stop, plateColors[4], below(abs(vCoords.x), 0.17) * below(abs(vCoords.y), 0.72));
  vec3 both = mix(red, yellow, below(vCoords.x, -0.17));
  vec3 color = state == RED ? red : state == RED_YELLOW ? both : state == YELLOW ? yellow : state == GREEN ? green : plateColors[5];
  // A dark edge sets it off from the route, from its neighbours, and from a light road.
  vec2 inside = clamp((1.0 - abs(vCoords)) / fwidth(vCoords) - 0.5, 0.0, 1.0);
  emit(mix(ink, color, max(inside.x * inside.y, 0.3)), vLooks.z);
}
