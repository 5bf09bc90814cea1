// The start of every fragment shader that gives a colour. The map has its own light, so it looks the same in any scene.
#include <common>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>

uniform vec3 accent;

#ifdef GHOST
in vec3 vFromEgo;
#endif

const vec3 SUN = vec3(-0.38, -0.56, 0.736); // in map coordinates

// 1 for a level surface. `normal` is in map coordinates.
float daylight(vec3 normal) {
  return 0.52 + 0.14 * normal.z + 0.462 * max(dot(normal, SUN), -0.15);
}

// 1 where the value is below the edge, smoothed over a pixel.
float below(float value, float edge) {
  return clamp((edge - value) / max(fwidth(value), 1e-5) + 0.5, 0.0, 1.0);
}

void emit(vec3 color, float alpha) {
#if defined(GHOST) && !defined(EGO)
  // Only what is near the ego shows through, and not what crosses on another level.
  float reach = length(vFromEgo.xy);
  alpha *= 0.7 * (1.0 - smoothstep(50.0, 90.0, reach)) * smoothstep(-3.0, -2.0, 0.04 * reach - abs(vFromEgo.z));
#endif
#include <logdepthbuf_fragment>
  gl_FragColor = vec4(color, alpha);
#include <tonemapping_fragment>
#include <colorspace_fragment>
#include <fog_fragment>
}
