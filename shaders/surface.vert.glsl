// Lanes, kerbs and objects' own meshes.
in vec4 facing; // the normal times 127, and the material
#ifdef LANES
in vec2 coords;
#endif

uniform uvec4 egoLanes;

out vec3 vTexture; // the place in the road texture, and whether it applies
out vec3 vNormal;
out float vAcross;
out float vHeight;
flat out vec4 vColor; // and the highlight

const float HIGHLIGHT_LIFT = 0.012, EGO_HIGHLIGHT = 0.3;
const float TEXTURE_METRES = 4.0; // ORIGIN_GRID in xodr/src/mesh/tiling.c

bool isPaved(int material) {
  return material < MATERIAL_RAIL || material == MATERIAL_FILL;
}

void main() {
  vec4 look = palette[int(facing.w)];
  vNormal = facing.xyz;
  vHeight = position.z;
#ifdef LANES
  vAcross = coords.y;
#else
  vAcross = 0.5;
#endif
#ifdef PICK
  project(position, look.a);
#else
#ifdef LANES
  vec4 tint = texelFor(tints, key);
  if (tint.a > 0.0) look = vec4(mix(look.rgb, tint.rgb, 0.7), 0.4 * HIGHLIGHT_LIFT);
#endif
  vColor = vec4(look.rgb, highlightOf(key));
  if (key != 0u && any(equal(egoLanes, uvec4(key)))) vColor.a = max(vColor.a, EGO_HIGHLIGHT);
  vTexture = vec3(position.xy / TEXTURE_METRES, isPaved(int(facing.w)));
  // A highlighted lane shows whole, above those that overlap it.
  project(position, vColor.a > 0.0 ? max(look.a, HIGHLIGHT_LIFT * (0.5 + 0.5 * vColor.a)) : look.a);
#endif
}
