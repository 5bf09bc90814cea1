in vec3 vNormal;
in float vHeight;
flat in vec4 vColor;
flat in int vMaterial;

const float STOREY = 3.0;

void main() {
  vec3 normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
  vec3 color = vColor.rgb * daylight(normal);
  // Bands of windows, which fade before they would shimmer.
  float storeys = vHeight / STOREY, blur = fwidth(storeys);
  if (vMaterial == MATERIAL_WALL && abs(normal.z) < 0.5) {
    float window = 1.0 - smoothstep(0.19 - blur, 0.19 + blur, abs(fract(storeys) - 0.62));
    color *= mix(vec3(1.0), vec3(0.66, 0.72, 0.8), mix(window, 0.38, min(3.0 * blur, 1.0)));
    color *= 0.86 + 0.14 * min(vHeight / 6.0, 1.0);
  }
  emit(mix(color, accent, 0.55 * vColor.a), 1.0);
}
