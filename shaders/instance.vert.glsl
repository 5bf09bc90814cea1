// Copies of a unit shape.
in vec4 row0, row1, row2; // from the shape to the tile
in vec2 looks; // the material comes first

out vec3 vNormal;
out float vHeight; // above the instance's foot, in metres
flat out vec4 vColor; // and the highlight
flat out int vMaterial;

void main() {
  mat3 basis = transpose(mat3(row0.xyz, row1.xyz, row2.xyz));
  vec3 origin = vec3(row0.w, row1.w, row2.w);
  vMaterial = int(looks.x);
  vec4 look = palette[vMaterial];
  // No two trees or houses have quite the same shade.
  float variation = fract(sin(dot(origin.xy, vec2(12.9898, 78.233))) * 437.585) - 0.5;
  if (vMaterial == MATERIAL_LEAVES) look.rgb *= 1.0 + variation * vec3(0.55, 0.3, 0.2);
  if (vMaterial == MATERIAL_WALL) look.rgb *= 1.0 + variation * vec3(0.16, 0.08, -0.04);
  if (vMaterial == MATERIAL_WALL && normal.z > 0.5) look = palette[MATERIAL_ROOF];
  vColor = vec4(look.rgb, vMaterial == MATERIAL_ARROW ? 0.0 : highlightOf(key));
  vNormal = mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1])) * normal;
  vHeight = position.z * length(basis[2]);
  project(basis * position + origin, look.a);
}
