uniform sampler2D atlas; // with premultiplied alpha

in vec3 vNormal;
in vec2 vUv;
flat in vec4 vColor;
flat in vec3 vLamps;
in float vLamp;

const float UNLIT = 0.03; // as in web/signs/lights.ts
const float HOUSING = 0.008; // What is darker than this is no lamp.

void main() {
  vec3 color = vColor.rgb;
#ifdef STENCIL
  float alpha = texture(atlas, vUv, -0.5).a;
#else
  color *= daylight(normalize(gl_FrontFacing ? vNormal : -vNormal));
  vec4 picture = texture(atlas, vUv, -0.5);
  if (picture.a < 0.4) discard;
  float alpha = 1.0; // Plates are not blended, so anything less would let the page show through their rims.
  // A sign's face is not shaded, so that it can be read from any side.
  if (gl_FrontFacing) {
    color = sRGBTransferEOTF(vec4(picture.rgb / picture.a, 1.0)).rgb;
    color = max(color * max(vLamps[int(clamp(vLamp, 0.0, 2.0))], UNLIT), min(color, HOUSING));
  }
#endif
  emit(mix(color, accent, 0.55 * vColor.a), alpha);
}
