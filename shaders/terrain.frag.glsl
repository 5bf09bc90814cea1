// The light comes from the finest grid's normals, so it does not change with the level.
#include <common>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>

uniform sampler2D normals;
uniform vec3 grid; // columns, rows, and the size of a cell
uniform vec2 heights; // the least, and the range
uniform float contours; // metres between them
uniform vec3 lowland, upland, rock;

in vec3 vPlace;

const vec3 SUN = vec3(-0.48, -0.62, 0.62); // from the same side as the map's
const float RIM = 0.06; // the share of its size over which it fades into what lies behind it

void main() {
#include <logdepthbuf_fragment>
  vec2 uv = (vPlace.xy / grid.z + 0.5) / grid.xy;
  vec2 tilt = (texture(normals, uv).rg * 255.0 - 128.0) / 127.0;
  vec3 normal = vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
  vec3 color = mix(lowland, upland, smoothstep(0.1, 0.95, (vPlace.z - heights.x) / heights.y));
  color = mix(color, rock, smoothstep(0.45, 0.72, length(tilt)));
  color *= 0.38 + max(dot(normal, SUN), 0.0);
  // Contours fade where they crowd, and on level ground, where one would cover it all.
  float level = vPlace.z / contours, blur = max(fwidth(level), 1e-6);
  float line = 1.0 - smoothstep(0.3, 1.1, abs(fract(level + 0.5) - 0.5) / blur);
  color *= 1.0 - 0.11 * line * (1.0 - smoothstep(0.08, 0.3, blur)) * smoothstep(0.02, 0.06, length(tilt));
  vec2 inside = smoothstep(0.0, RIM, min(uv, 1.0 - uv));
  gl_FragColor = vec4(color, 1.0);
#include <tonemapping_fragment>
#include <colorspace_fragment>
#include <fog_fragment>
#ifdef USE_FOG
  gl_FragColor.a = inside.x * inside.y;
#endif
}
