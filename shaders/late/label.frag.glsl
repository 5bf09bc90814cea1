in vec2 vUv;

uniform sampler2D picture;

void main() {
  gl_FragColor = texture(picture, vUv);
#include <colorspace_fragment>
}
