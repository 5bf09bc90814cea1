in vec3 vNormal;
flat in vec3 vColor;

void main() {
#ifdef GHOST
  // No depth sorts its faces, so it is one flat shape.
  emit(mix(vColor, accent, 0.45), 0.8);
#else
  emit(vColor * daylight(vNormal), 1.0);
#endif
}
