in vec2 vPlace;
flat in vec3 vShape;
flat in vec4 vPaint;

void main() {
  int kind = int(vShape.z);
  // This is a blurred rectangle, so two that share a side add up to one, and a thin one is faint.
  vec2 inside = smoothstep(-1.0, 1.0, vShape.xy - vPlace) - smoothstep(-1.0, 1.0, -vShape.xy - vPlace);
  float cover = inside.x * inside.y;
  float fromMiddle = length(vPlace / (vShape.xy + 1.0)), rest = max(1.0 - fromMiddle, 0.0);
  if (kind == CAST) cover *= 0.8 - 0.2 * vPlace.y / (vShape.y + 1.0);
  if (kind == BLOB) cover = smoothstep(0.0, 2.0 / (vShape.x + 1.0), rest);
  if (kind == POOL) cover = rest * rest * (3.0 - 2.0 * rest) * (0.4 + 0.6 * rest);
  if (kind == HALO) cover = min(0.5 * rest * rest + 3.0 * pow(rest, 8.0), 1.0);
  emit(vPaint.rgb, vPaint.a * cover);
}
