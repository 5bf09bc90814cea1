in vec2 vCoords;
flat in vec4 vColor;
flat in float vCore;

void main() {
  float nearness = max(1.0 - length(vCoords), 0.0);
  emit(vColor.rgb, vColor.a * min(nearness * nearness * nearness * 1.6, vCore));
}
