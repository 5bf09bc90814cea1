in vec3 vNormal;
in float vAcross;
flat in vec4 vColor;

void main() {
  // Lanes and kerbs have two sides. The back of a lane is the underside of a bridge.
  vec3 normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
  float towardsBorder = abs(2.0 * vAcross - 1.0);
  float tint = vColor.a * (0.42 + 0.5 * pow(min(towardsBorder, 1.0), 6.0));
  emit(mix(vColor.rgb, accent, tint) * daylight(normal), 1.0);
}
