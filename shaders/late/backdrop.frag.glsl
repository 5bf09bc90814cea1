// Like a scene's background and its fog, the backdrop is not tone-mapped.
in vec4 vColor;

void main() {
  gl_FragColor = vColor;
}
