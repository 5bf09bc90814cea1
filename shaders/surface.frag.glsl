uniform sampler2D roadTexture;
uniform bool hasRoadTexture;

in vec3 vTexture;
in vec3 vNormal;
in float vAcross;
flat in vec4 vColor;

void main() {
  // Lanes and kerbs have two sides. The back of a lane is the underside of a bridge.
  vec3 normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
  float towardsBorder = abs(2.0 * vAcross - 1.0);
  float tint = vColor.a * (0.42 + 0.5 * pow(min(towardsBorder, 1.0), 6.0));
  vec3 color = vColor.rgb;
  // The texture gives the grain, against its own mean, and the theme keeps the colour.
  if (hasRoadTexture) color *= mix(1.0, texture(roadTexture, vTexture.xy).r / max(textureLod(roadTexture, vec2(0.5), 16.0).r, 0.01), vTexture.z);
  emit(mix(color, accent, tint) * daylight(normal), 1.0);
}
