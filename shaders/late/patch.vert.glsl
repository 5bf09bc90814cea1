// Soft patches of shade and light. Each is a parallelogram, grown by its soft edge. `position` runs from -1 to 1.
in vec4 middle; // and the kind
in vec4 across; // half of one side, and the metres over which the edge fades each way
in vec4 along; // half of the other side, and the strength

uniform vec4 paints[KIND_COUNT];

out vec2 vPlace; // in widths of the soft edge
flat out vec3 vShape; // the half sides in the same unit, and the kind
flat out vec4 vPaint;

const float MAX_LIFT = 1.8, SLOPE = 0.12, VERGE_LIFT = -0.6, HALO_PIXELS = 5.0, DECK_BLEND = 5.0;

void main() {
  int kind = int(middle.w);
  vec2 halves = max(vec2(length(across.xyz), length(along.xyz)), 1e-3);
  vec2 soft = across.w * vec2(1.0, kind == DECK ? DECK_BLEND : 1.0), reach = position.xy * (halves + soft);
  vec3 offset = across.xyz * reach.x / halves.x + along.xyz * reach.y / halves.y;
  float pixel = frame.y * pixelAt((modelViewMatrix * vec4(middle.xyz, 1.0)).xyz);
  // A level patch is lifted clear of a road that rises. A verge lies under every road.
  float lift = kind == VERGE ? VERGE_LIFT : min(0.25 + SLOPE * (max(halves.x, halves.y) + across.w), MAX_LIFT);
  if (kind == HALO) {
    offset = vec3(position.xy * max(across.w, HALO_PIXELS * pixel), 0.0) * mat3(modelViewMatrix) / length(modelViewMatrix[2].xyz);
    lift = 0.1;
  }
  vPlace = reach / soft;
  vShape = vec3(halves / soft, middle.w);
  vPaint = paints[kind];
  vPaint.a *= along.w * (1.0 - smoothstep(0.6 * MAX_PIXEL, MAX_PIXEL, pixel));
  project(middle.xyz + offset, lift);
  if (vPaint.a <= 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
