in vec3 vNormal;
in vec3 vPlace;
flat in vec4 vColor;
flat in int vMaterial;

void main() {
  vec3 normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
  float light = daylight(normal);
  vec3 color = vColor.rgb * light;
  vec2 blur = fwidth(vPlace.xy) + 1e-4;
  if (vMaterial == MATERIAL_WALL && abs(normal.z) < 0.5) color = facade(vColor.rgb, light, vPlace, blur);
  // A crown shades its own underside.
  if (vMaterial == MATERIAL_LEAVES) color *= 0.62 + 0.62 * vPlace.z;
  emit(mix(color, accent, 0.55 * vColor.a), 1.0);
}
