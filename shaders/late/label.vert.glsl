// Labels come already placed on the screen.
out vec2 vUv;

void main() {
  vUv = uv;
  gl_Position = vec4(position.xy, 0.5, 1.0);
}
