// Lanes, kerbs and objects' own meshes.
in vec4 facing; // the normal times 127, and the material
#ifdef LANES
in vec2 coords;
#endif
#ifdef WALLS
in vec3 bays; // the place on a wall, as `facade` takes it
#endif

uniform uint egoLanes[EGO_LANES];
uniform vec2 egoLaneSpans[EGO_LANES]; // for each, the metres ahead of the ego at s = 0, and those for each metre of s

out vec3 vTexture; // the place in the road texture, and whether it applies
out vec3 vNormal;
out vec3 vLane; // the share across it, s, and the metres ahead of the ego; or a wall's `bays`
flat out vec3 vPaint; // the colour of white marks
flat out vec2 vKind; // whether it is a pavement or a wall, and whether it glows
out float vHeight;
flat out vec4 vColor; // and the highlight

const float HIGHLIGHT_LIFT = 0.012;
const float TEXTURE_METRES = 4.0; // ORIGIN_GRID in xodr/src/mesh/tiling.c

bool isPaved(int material) {
  return material < MATERIAL_RAIL || material == MATERIAL_FILL;
}

void main() {
  vec4 look = palette[int(facing.w)];
  vNormal = facing.xyz;
  vHeight = position.z;
  vLane = vec3(0.5, 0.0, 0.0);
  vKind = vec2(0.0);
#ifdef PICK
  project(position, look.a);
#else
#ifdef LANES
  vec4 tint = texelFor(tints, key);
  if (tint.a > 0.0) look = vec4(mix(look.rgb, tint.rgb, 0.7), 0.4 * HIGHLIGHT_LIFT);
  vLane.xy = coords.yx;
  vKind.x = float(int(facing.w) == MATERIAL_WALKING);
  for (int i = 0; i < EGO_LANES && egoLanes[i] != 0u; i++) {
    if (egoLanes[i] != key) continue;
    vLane.z = egoLaneSpans[i].x + egoLaneSpans[i].y * coords.x;
    vKind.y = 1.0;
    vPaint = palette[MATERIAL_WHITE].rgb;
    look.a = 0.65 * HIGHLIGHT_LIFT;
  }
#endif
  vColor = vec4(look.rgb, highlightOf(key));
  vTexture = vec3(position.xy / TEXTURE_METRES, isPaved(int(facing.w)));
  // A highlighted lane shows whole, above those that overlap it.
  project(position, vColor.a > 0.0 ? max(look.a, HIGHLIGHT_LIFT * (0.5 + 0.5 * vColor.a)) : look.a);
#ifdef WALLS
  vLane = bays;
  vKind.x = float(int(facing.w) == MATERIAL_WALL);
  sortFaded();
#endif
#endif
}
