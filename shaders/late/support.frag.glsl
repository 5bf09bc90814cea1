// A bank takes on the colour of the land towards its toe, so that it has no edge there.
uniform vec3 land;

in vec3 vNormal;
in vec4 vColor;

const float TOE_SHARE = 0.6;

void main() {
  emit(mix(land, vColor.rgb * daylight(normalize(vNormal)), smoothstep(0.0, TOE_SHARE, vColor.a)), 1.0);
}
