// One triangle that covers the viewport.
out vec2 vPlace;

void main() {
  vPlace = 0.5 * position.xy + 0.5;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}
