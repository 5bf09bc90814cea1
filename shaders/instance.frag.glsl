in vec3 vNormal;
in vec3 vPlace;
flat in vec4 vColor;
flat in int vMaterial;

void main() {
  vec3 normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
  float light = daylight(normal);
  vec3 color = vColor.rgb * light;
  vec2 blur = fwidth(vPlace.xy) + 1e-4;
  // The sky lights the side of a wall that the sun does not reach.
  if (vMaterial == MATERIAL_WALL && abs(normal.z) < 0.5) {
    color = mix(color, glazing, 0.5 * max(1.0 - light, 0.0)) * (1.0 + 0.2 * vPlace.z);
    if (isFine) color = facade(color, vPlace.xy, blur);
  }
  // A crown shades its own underside.
  if (vMaterial == MATERIAL_LEAVES) color *= 0.62 + 0.62 * vPlace.z;
  emit(mix(color, accent, 0.55 * vColor.a), 1.0);
}
