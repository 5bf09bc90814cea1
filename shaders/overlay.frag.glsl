uniform vec3 size;
uniform vec3 stretch; // the metres along a line from which and to which it shows, and those over which it fades out
uniform float isPointed; // a line has chevrons; a marker has an arrow

in vec2 vCoords;
in float vSize;
in vec4 vPaint;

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
  float alpha = vPaint.a * below(reach, 0.94);
#ifndef MARKER
  alpha *= below(-vCoords.x, -stretch.x) * clamp((stretch.y - vCoords.x) / max(stretch.z, fwidth(vCoords.x) + 1e-5), 0.0, 1.0);
#endif
  emit(mix(vPaint.rgb, vec3(1.0), white), alpha);
}
