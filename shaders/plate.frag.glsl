uniform sampler2D atlas; // with premultiplied alpha

in vec3 vNormal;
in vec2 vUv;
flat in vec4 vColor;
flat in vec4 vLamps;

void main() {
  vec3 color = vColor.rgb;
#ifdef STENCIL
  float alpha = texture(atlas, vUv, -0.5).a;
#else
  color *= daylight(normalize(gl_FrontFacing ? vNormal : -vNormal));
  vec4 picture = texture(atlas, vUv, -0.5);
  float alpha = picture.a;
  if (alpha < 0.3) discard;
  // A sign's face is not shaded, so that it can be read from any side.
  if (gl_FrontFacing) color = sRGBTransferEOTF(vec4(picture.rgb / alpha, 1.0)).rgb;
  if (gl_FrontFacing && vLamps.a > 0.0) {
    // A lamp is known by its hue.
    float isLit = color.g > color.r ? vLamps.b : color.g < 0.25 * color.r ? vLamps.r : vLamps.g;
    color *= mix(0.05, 1.7, isLit);
  }
#endif
  emit(mix(color, accent, 0.55 * vColor.a), alpha);
}
