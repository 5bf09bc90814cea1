// Copies of a unit shape.
in vec4 row0, row1, row2; // from the shape to the tile
// The material comes first. A batch of several tiles adds the tile's x, and its y plus 1, which otherwise read as 0 and 1.
in vec4 looks;

out vec3 vNormal;
out vec3 vPlace; // on a wall, in bays and storeys; and the share of the instance's height
flat out vec4 vColor; // and the highlight
flat out int vMaterial;

const vec2 BAY = vec2(2.4, 3.1); // metres, as in web/three/late/world/windows.ts

void main() {
  mat3 basis = transpose(mat3(row0.xyz, row1.xyz, row2.xyz));
  vec3 origin = vec3(row0.w, row1.w, row2.w);
  vMaterial = int(looks.x);
  vec4 look = palette[vMaterial];
  // No two trees or houses have quite the same shade.
  float variation = fract(sin(dot(origin.xy, vec2(12.9898, 78.233))) * 437.585) - 0.5;
  if (vMaterial == MATERIAL_LEAVES) look.rgb *= 1.0 + variation * vec3(0.6, 0.25, 0.15);
  if (vMaterial == MATERIAL_WALL) look.rgb *= 1.0 + variation * vec3(0.08, 0.02, -0.08);
  if (vMaterial == MATERIAL_WALL && normal.z > 0.5) look = palette[MATERIAL_ROOF];
  vColor = vec4(look.rgb, vMaterial == MATERIAL_ARROW ? 0.0 : highlightOf(key));
  vNormal = mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1])) * normal;
  // A wall has a whole number of bays and storeys, and its windows are lit unlike its neighbours'.
  int along = abs(normal.x) > 0.5 ? 1 : 0;
  vec2 counts = max(round(vec2(length(basis[along]), length(basis[2])) / BAY), 1.0);
  vPlace = vec3(vec2(position[along] + 0.5, position.z) * counts + round(20.0 * variation + 5.0 * normal.x), position.z);
  project(basis * position + origin + vec3(looks.z, looks.w - 1.0, 0.0), look.a);
  sortFaded();
}
