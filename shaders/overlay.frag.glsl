uniform vec4 color;
uniform vec3 size;
uniform float start; // metres of a line that are left out
uniform float isPointed; // a line has chevrons; a marker has an arrow

in vec2 vCoords;
in float vSize;

// 1 where the value is below the edge, smoothed over a pixel.
float below(float value, float edge) {
  return clamp((edge - value) / max(fwidth(value), 1e-5) + 0.5, 0.0, 1.0);
}

void main() {
#ifdef MARKER
  float reach = length(vCoords);
  float arrow = below(2.2 * abs(vCoords.y) + vCoords.x, 0.52) * below(-vCoords.x - 0.5 * abs(vCoords.y), 0.2);
  float white = max(1.0 - below(reach, 0.72), isPointed * arrow);
#else
  float reach = abs(vCoords.y);
  float phase = abs(fract((vCoords.x + 0.4 * size.x * reach) / (4.0 * size.x)) - 0.5);
  float isNear = 1.0 - smoothstep(0.1, 0.3, fwidth(vCoords.x) / size.x);
  float white = max(0.55 * (1.0 - below(reach, 0.74)), isPointed * isNear * below(phase, 0.045) * below(reach, 0.55));
#endif
  float alpha = color.a * below(reach, 0.94);
#ifndef MARKER
  alpha *= below(start - vCoords.x, 0.0);
#endif
  emit(mix(color.rgb, vec3(1.0), white), alpha);
}
