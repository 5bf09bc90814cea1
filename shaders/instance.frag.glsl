uniform sampler2D atlas; // with premultiplied alpha

in vec3 vNormal;
in vec2 vUv;
in float vHeight;
flat in vec4 vColor;
flat in int vMaterial;
flat in vec4 vLamps;

const float STOREY = 3.0;

void main() {
  vec3 normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
  vec3 color = vColor.rgb * daylight(normal);
  float alpha = 1.0;
#if defined(PLATE)
  vec4 picture = texture(atlas, vUv, -0.5);
  alpha = picture.a;
  if (alpha < 0.3) discard;
  // A sign's face is not shaded, so that it can be read from any side.
  if (gl_FrontFacing) color = sRGBTransferEOTF(vec4(picture.rgb / alpha, 1.0)).rgb;
  if (gl_FrontFacing && vLamps.a > 0.0) {
    // A lamp is known by its hue.
    float isLit = color.g > color.r ? vLamps.b : color.g < 0.25 * color.r ? vLamps.r : vLamps.g;
    color *= mix(0.05, 1.7, isLit);
  }
#elif defined(STENCIL)
  alpha = texture(atlas, vUv, -0.5).a;
  color = vColor.rgb;
#else
  // Bands of windows, which fade before they would shimmer.
  float storeys = vHeight / STOREY, blur = fwidth(storeys);
  if (vMaterial == MATERIAL_WALL && abs(normal.z) < 0.5) {
    float window = 1.0 - smoothstep(0.19 - blur, 0.19 + blur, abs(fract(storeys) - 0.62));
    color *= mix(vec3(1.0), vec3(0.66, 0.72, 0.8), mix(window, 0.38, min(3.0 * blur, 1.0)));
    color *= 0.86 + 0.14 * min(vHeight / 6.0, 1.0);
  }
#endif
  emit(mix(color, accent, 0.55 * vColor.a), alpha);
}
