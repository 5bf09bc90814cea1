// Lanes, kerbs and objects' own meshes.
in vec4 facing; // the normal times 127, and the material
#ifdef LANES
in vec2 coords;
#endif

out vec3 vNormal;
out float vAcross;
out float vHeight;
flat out vec4 vColor; // and the highlight

const float HIGHLIGHT_LIFT = 0.012;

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
  vec4 tint = tintOf(key);
  if (tint.a > 0.0) look = vec4(mix(look.rgb, tint.rgb, 0.7), 0.4 * HIGHLIGHT_LIFT);
#endif
  vColor = vec4(look.rgb, highlightOf(key));
  // A highlighted lane shows whole, above those that overlap it.
  project(position, vColor.a > 0.0 ? max(look.a, HIGHLIGHT_LIFT * (0.5 + 0.5 * vColor.a)) : look.a);
#endif
}
