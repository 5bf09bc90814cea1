// vehicle.vert.glsl explains these inputs.
in vec3 vNormal;
#ifndef MATT
in vec3 vToEye;
#endif
in vec3 vSpot;
flat in vec4 vColor;
flat in vec4 vMark;
flat in vec4 vShape;
flat in ivec2 vLook;

uniform vec3 vehicleTones[TONE_COUNT];
uniform vec2 vehicleShadow; // how dark the shadow is below a vehicle, and where the sun casts it

#ifdef OWN_MODEL
in vec2 vUv;
in vec4 vTint;
flat in vec4 vFinish;
uniform sampler2D picture;
uniform float cutoff;
#endif

// Gives the metres from the footprint, whose corners are round. They are negative inside.
float fromFootprint(vec2 spot) {
  float corner = min(0.6 * min(vShape.x, vShape.y), 0.5);
  vec2 beyond = abs(spot) - vShape.xy + corner;
  return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - corner;
}

// Lays a colour over one that is premultiplied.
vec4 layered(vec4 under, vec3 color, float alpha) {
  return mix(under, vec4(color, 1.0), alpha);
}

// Gives the strength of a lamp's pool of light on the road.
float poolOf(int lamp, vec2 fromLamp) {
  float share = max(1.0 - length(fromLamp) / 0.9, 0.0);
  return (vLook.y & lamp) != 0 ? share * share : 0.0;
}

// Gives the shadow, the highlight's ring and the pools of light, premultiplied.
vec4 onTheRoad(vec2 spot) {
  float gap = fromFootprint(spot), soft = min(0.35 * vShape.y, 0.3);
  float shade = vehicleShadow.x * (1.0 - smoothstep(-soft, soft, gap));
#ifndef MATT
  // The footprint is swept along the shadow's fall, and this share of the way it comes nearest to the spot.
  vec2 weights = vShape.zw / (vShape.xy * vShape.xy);
  float along = clamp(dot(spot, weights) / dot(vShape.zw, weights), 0.0, 1.0);
  float sunless = 1.0 - smoothstep(-soft - 0.1, 0.25, fromFootprint(spot - along * vShape.zw));
  shade = max(shade, vehicleShadow.y * sunless * (1.0 - 0.3 * along));
#endif
  vec4 color = vec4(vehicleTones[TONE_SHADE], 1.0) * shade;
  if (vMark.a == 0.0 && (vLook.y & (LAMP_BRAKE | LAMP_LEFT | LAMP_RIGHT)) == 0) return color;
  float ring = 1.0 - smoothstep(0.05, 0.1, abs(gap - 0.42));
  color = layered(color, vMark.rgb, vMark.a * max(ring, 0.35 * smoothstep(-0.2, 0.4, gap) * step(gap, 0.42)));
  // A pale core sets the ring off from a route of the same colour.
  color = layered(color, vehicleTones[TONE_REVERSING_LAMP + LIT_STEP], 0.4 * vMark.a * (1.0 - smoothstep(0.0, 0.06, abs(gap - 0.42))));
  vec2 corner = abs(spot) - vShape.xy;
  color = layered(color, vehicleTones[TONE_TAIL_LAMP + LIT_STEP], 0.45 * poolOf(LAMP_BRAKE, vec2(spot.x + vShape.x, max(corner.y + 0.45, 0.0))));
  return layered(color, vehicleTones[TONE_INDICATOR + LIT_STEP], 0.85 * poolOf(spot.y > 0.0 ? LAMP_LEFT : LAMP_RIGHT, corner));
}

// Gives the strength of the headlamps' light, metres ahead of them.
float beamAt(vec2 spot) {
  float across = abs(spot.y) / (vShape.y + 0.17 * spot.x), far = 1.0 - spot.x / BEAM_METRES;
  return 0.36 * (1.0 - smoothstep(0.3, 1.0, across)) * smoothstep(0.0, 1.5, spot.x) * far * far;
}

// Gives the colour of a face of the model. `fromAxle` is in wheel radii, and `blur` is a pixel's share of that.
// `sampled` comes from an own model's texture.
vec4 onTheBody(int tone, float fromAxle, float blur, vec4 sampled) {
  vec4 color = vec4(vColor.rgb, 1.0);
  // Lamps and glass keep their colours in a highlight, or a warning would hide the brake lights.
  float tinting = tone <= TONE_PAINT || tone >= TONE_PANEL && tone <= TONE_OWN ? 1.0 : 0.0;
  float gloss = tone == TONE_PAINT ? 0.7 : tone == TONE_GLASS ? 1.0 : 0.0, metal = 0.0, glow = vColor.a;
#ifdef OWN_MODEL
  vec4 texel = mix(vec4(1.0), sampled, vFinish.z);
  color *= vTint * vec4(glow > 0.0 ? vec3(1.0) : texel.rgb, texel.a);
  // A negative cutoff stands for a material that is blended.
  if (cutoff >= 0.0) color.a = step(cutoff, color.a);
  gloss = 1.0 - vFinish.y;
  metal = vFinish.x;
  glow = max(glow, vFinish.w);
#else
  float inArch = clamp((1.17 - fromAxle) / blur + 0.5, 0.0, 1.0), inRim = clamp((0.68 - fromAxle) / blur + 0.5, 0.0, 1.0);
  if (tone == TONE_RIM) {
#ifndef MATT
    // The wave has five crests about the axle, one for each spoke.
    float cosine = vSpot.x / max(fromAxle, 1e-3), square = cosine * cosine;
    float spoke = smoothstep(-0.2, 0.2, cosine * (5.0 + square * (16.0 * square - 20.0)));
    inRim *= max(spoke, step(0.2, abs(fromAxle - 0.41)));
#else
    inRim *= 0.4;
#endif
    color.rgb = mix(vehicleTones[TONE_TYRE], color.rgb, inRim);
  } else if (tone == TONE_PAINT) {
    color.rgb = mix(color.rgb, 0.5 * vehicleTones[TONE_TYRE], inArch);
    gloss *= tinting = 1.0 - inArch;
  }
  if (tone <= TONE_PAINT) color.rgb *= 0.72 + 0.28 * smoothstep(0.1, 0.7, vSpot.z);
#endif
  if ((vLook.y & IS_STALE) != 0) color.rgb = mix(color.rgb, vehicleTones[TONE_STALE], 0.9 * tinting);
  vec3 base = mix(color.rgb, vMark.rgb, 0.55 * tinting * vMark.a), facing = normalize(vNormal);
  vec3 lit = base * vehicleTones[TONE_DAYLIGHT] * daylight(facing);
#ifndef MATT
  if (gloss > 0.0) {
    vec3 toEye = normalize(vToEye), mirrored = reflect(-toEye, facing);
    vec3 sky = vehicleTones[TONE_SKY] * mix(0.12, 1.0 - 0.45 * mirrored.z, smoothstep(-0.15, 0.2, mirrored.z));
    float grazing = 1.0 - clamp(dot(facing, toEye), 0.0, 1.0);
    lit = mix(lit, base * (0.25 * vehicleTones[TONE_DAYLIGHT] + sky), 0.6 * metal * gloss);
    lit = mix(lit, sky, gloss * (0.05 + 0.45 * grazing * grazing * grazing));
    lit += vehicleTones[TONE_SKY] * 0.3 * gloss * gloss * pow(max(dot(mirrored, SUN), 0.0), 24.0);
  }
#endif
  return vec4(mix(lit, base, glow), color.a);
}

void main() {
  // Derivatives must be taken before the branches.
  float fromAxle = length(vSpot.xy), blur = max(fwidth(fromAxle), 1e-5);
  vec4 sampled = vec4(1.0), color;
#ifdef OWN_MODEL
  sampled = texture(picture, vUv);
#endif
  if (vLook.x >= 0) color = onTheBody(vLook.x, fromAxle, blur, sampled);
  else if (vLook.x == TONE_BEAM) color = vec4(vehicleTones[TONE_HEADLAMP + LIT_STEP], beamAt(vSpot.xy));
  else {
    color = onTheRoad(vSpot.xy);
    color.rgb /= max(color.a, 1e-3);
  }
  // What cannot be seen must not hide anything by its depth.
  if (color.a < 0.004) discard;
  emit(color.rgb, color.a);
}
