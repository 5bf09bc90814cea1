in vec3 vNormal;
in vec3 vModel;
flat in vec4 vColor;
flat in int vTone;

// As in web/three/actor-models.ts.
const int GLASS = 1, DARK = 2, TAIL_LIGHT = 3, SHADOW = 4;

void main() {
  if (vTone == SHADOW) {
#ifdef GHOST
    discard;
#endif
    vec2 inside = 1.0 - smoothstep(vec2(0.42, 0.36), vec2(0.62, 0.75), abs(vModel.xy));
    emit(vec3(0.0), 0.42 * inside.x * inside.y);
    return;
  }
  vec3 color = vColor.rgb * (0.72 + 0.28 * smoothstep(0.1, 0.7, vModel.z));
  if (vTone == GLASS) color = vec3(0.028, 0.04, 0.062) + 0.05 * vColor.rgb;
  if (vTone == DARK) color = vec3(0.014);
  color *= daylight(normalize(vNormal));
  if (vTone == TAIL_LIGHT) color = vec3(0.75, 0.02, 0.02);
#ifdef GHOST
  // No depth sorts its faces, so it is one flat shape.
  emit(mix(vColor.rgb, accent, 0.45), 0.8);
#else
  emit(mix(color, accent, 0.55 * vColor.a), 1.0);
#endif
}
