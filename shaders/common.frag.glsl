// The start of every fragment shader that gives a colour. The map has its own light, so it looks the same in any scene.
#include <common>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>

uniform vec3 accent;

#ifdef FADED
flat in float vOpacity;
#endif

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

uniform vec3 glazing, litWindow;

// Lights a building's wall, which has one window to each unit square of `place.xy`. `place.z` is the share of its
// height. The windows blend into the wall before they would shimmer.
vec3 facade(vec3 wall, float light, vec3 place, vec2 blur) {
  // The sky lights the sides that the sun does not reach.
  wall = mix(wall * light, glazing, 0.5 * max(1.0 - light, 0.0)) * (0.98 + 0.25 * place.z);
#ifdef NO_PATTERNS
  return wall;
#endif
  vec2 inside = clamp((vec2(0.43, 0.21) - abs(fract(place.xy) - 0.5)) / blur + 0.5, 0.0, 1.0), cell = floor(place.xy);
  float far = smoothstep(0.2, 0.6, max(blur.x, blur.y));
  float lit = max(4.0 * fract(dot(cell, vec2(0.37, 0.61)) + 0.23 * cell.x * cell.y) - 3.0, 0.0);
  return mix(wall, mix(glazing * light, litWindow, mix(lit, 0.08, far)), mix(inside.x * inside.y, 0.36, far));
}

void emit(vec3 color, float alpha) {
#if defined(GHOST) && !defined(EGO)
  // Only what is near the ego shows through, and not what crosses on another level.
  float reach = length(vFromEgo.xy);
  alpha *= 0.7 * (1.0 - smoothstep(50.0, 90.0, reach)) * smoothstep(-3.0, -2.0, 0.04 * reach - abs(vFromEgo.z));
#endif
#ifdef FADED
  alpha *= vOpacity;
#endif
#include <logdepthbuf_fragment>
  gl_FragColor = vec4(color, alpha);
#include <tonemapping_fragment>
#include <colorspace_fragment>
#include <fog_fragment>
}
