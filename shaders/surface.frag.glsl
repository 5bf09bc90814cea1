uniform sampler2D roadTexture;
uniform bool hasRoadTexture;

in vec3 vTexture;
in vec3 vNormal;
in vec3 vLane;
flat in vec4 vColor;
#if defined(LANES) || defined(WALLS)
flat in vec2 vKind;
#endif

#ifdef LANES
uniform vec3 glow; // the metres that it reaches behind the ego and ahead of it, and those to the next stop line
flat in vec3 vPaint;

const float SLAB_METRES = 2.0, KERBSTONE = 0.86, STOP_BAR = 0.3;
#endif

void main() {
  // Lanes and kerbs have two sides. The back of a lane is the underside of a bridge.
#if defined(LANES) && defined(NO_PATTERNS)
  vec3 normal = vNormal * (gl_FrontFacing ? 1.0 / 127.0 : -1.0 / 127.0); // It hardly turns within a triangle.
#else
  vec3 normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
#endif
  float towardsBorder = min(abs(2.0 * vLane.x - 1.0), 1.0), rim = towardsBorder * towardsBorder;
  rim *= rim * rim;
  float tint = vColor.a * (0.42 + 0.5 * rim);
  float light = daylight(normal);
  vec3 color = vColor.rgb;
  // The texture gives the grain, against its own mean, and the theme keeps the colour.
#ifndef NO_TEXTURE
  if (hasRoadTexture) color *= mix(1.0, texture(roadTexture, vTexture.xy).r / max(textureLod(roadTexture, vec2(0.5), 16.0).r, 0.01), vTexture.z);
#endif
  vec2 blur = fwidth(vLane.xy) + 1e-4;
#if defined(LANES) && !defined(NO_PATTERNS)
  if (vKind.x > 0.0) {
    // A pavement has kerbstones along its borders, and joints between its slabs.
    float stone = clamp((towardsBorder - KERBSTONE) / (2.0 * blur.x) + 0.5, 0.0, 1.0);
    float joint = max(1.0 - SLAB_METRES * abs(fract(vLane.y / SLAB_METRES) - 0.5) / blur.y, 0.0) * 0.01 / (0.03 + blur.y);
    color *= (1.0 - joint) * (0.92 + 0.28 * stone);
  }
#endif
#if defined(LANES) && !defined(NO_GLOW)
  if (vKind.y > 0.0) {
    float strength = smoothstep(-glow.x, 0.0, vLane.z) * (1.0 - smoothstep(0.25 * glow.y, glow.y, vLane.z));
    tint = max(tint, strength * (0.17 + 0.55 * rim * rim));
    // The line at which the ego has to stop is a bright bar, however far off it is.
    float bar = clamp((max(STOP_BAR, 1.2 * blur.y) - abs(vLane.z - glow.z)) / blur.y + 0.5, 0.0, 1.0);
    color = mix(color, vPaint, bar);
    tint *= 1.0 - bar;
  }
#endif
#ifdef WALLS
  tint = 0.42 * vColor.a;
  if (vKind.x > 0.0) color = facade(color, light, vLane, blur) / light;
#endif
  emit(mix(color, accent, tint) * light, 1.0);
}
