void main() {
  emit(accent, 0.0);
  discard;
}
