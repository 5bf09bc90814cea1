// The start of every fragment shader that gives a colour. The map has its own light, so it looks the same in any scene.
#include <common>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>

uniform vec3 accent;

const vec3 SUN = vec3(-0.38, -0.56, 0.736); // in map coordinates

// 1 for a level surface. `normal` is in map coordinates.
float daylight(vec3 normal) {
  return 0.52 + 0.14 * normal.z + 0.462 * max(dot(normal, SUN), -0.15);
}

void emit(vec3 color, float alpha) {
#include <logdepthbuf_fragment>
  gl_FragColor = vec4(color, alpha);
#include <tonemapping_fragment>
#include <colorspace_fragment>
#include <fog_fragment>
}
