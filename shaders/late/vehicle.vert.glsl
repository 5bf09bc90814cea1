// Road users: copies of a model that fills a unit box, each on its way from one pose to the next.
// web/three/late/vehicles/model.ts names the tones, the joints and the lamps. With MATT, which is for low quality, nothing
// mirrors the sky, and the sun casts no shadow.
in float role; // the tone, plus JOINT_STEP times the joint
in vec4 pivot; // the point that the joint turns about, and the model's own length over its height
in vec4 from, to; // position and heading
in vec4 size; // length, width, height, and the colour as 0xRRGGBB
in vec4 leaning; // the road's slope along x and y, the least length in CSS pixels, and whether it glides
in vec4 motion; // metres travelled, the steering angle or the stride, the highlight's tone or 0, and the lit lamps

uniform vec3 vehicleTones[TONE_COUNT];

out vec3 vNormal;
#ifndef MATT
out vec3 vToEye;
#endif
out vec3 vSpot; // x and z from the nearest axle in wheel radii, and the share of the height; on the road, metres
flat out vec4 vColor; // and how much of it glows
flat out vec4 vMark; // the highlight's colour, and its strength
flat out vec4 vShape; // half the length, half the width, and how far the shadow falls along and across
flat out ivec2 vLook; // the tone, and the lit lamps

#ifdef OWN_MODEL
in vec4 tint; // the base colour and its opacity
in vec4 finish; // metalness, roughness, how much of the texture counts, and how much it glows
out vec2 vUv;
out vec4 vTint;
flat out vec4 vFinish;
#endif

const float SHADOW_MARGIN = 0.3, GLOW_MARGIN = 0.9; // metres beyond the footprint
const float STRIDE_HEIGHTS = 0.85; // two steps cover this many times a walker's height
const float CRANK_METRES = 4.5; // a bicycle covers these in one turn of its pedals
const float CRANK_RADIUS = 0.2;

mat2 turning(float angle) {
  return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

// These two move a point, given from its pivot, and its normal. `radius` is the pivot's height.
void roll(inout vec3 arm, inout vec3 facing, float radius, bool steers) {
#ifndef MATT
  mat2 spin = turning(-motion.x / radius), steering = turning(steers ? motion.y : 0.0);
  arm.xz = spin * arm.xz;
  arm.xy = steering * arm.xy;
  facing.xz = spin * facing.xz;
  facing.xy = steering * facing.xy;
#endif
}

void swing(inout vec3 arm, inout vec3 facing, float radius, int joint) {
  float side = sign(pivot.y), gait = 2.0 * PI * motion.x / (STRIDE_HEIGHTS * size.z);
  if (joint == JOINT_PEDAL) {
    arm.xz += turning(-2.0 * PI * motion.x / CRANK_METRES)[0] * side * CRANK_RADIUS * max(-arm.z / radius, 0.0);
    return;
  }
  if (joint == JOINT_SHIN) {
    // The knee bends while the leg swings forward.
    mat2 bend = turning(-motion.y * (0.1 + 0.85 * max(side * cos(gait + 0.5), 0.0)));
    vec2 knee = vec2(0.0, -0.48 * radius);
    arm.xz = bend * (arm.xz - knee) + knee;
    facing.xz = bend * facing.xz;
  }
  float forwards = 0.4 * side * sin(gait);
  mat2 turn = turning(motion.y * (joint == JOINT_ARM ? -forwards : forwards + 0.1));
  arm.xz = turn * arm.xz;
  facing.xz = turn * facing.xz;
}

// Gives the lamp that lights a tone. An indicator is the left or the right one by where it is.
int lampOf(int tone) {
  if (tone == TONE_INDICATOR) return position.y > 0.0 ? LAMP_LEFT : LAMP_RIGHT;
  return tone == TONE_HEADLAMP ? LAMP_HEAD : tone == TONE_TAIL_LAMP || tone == TONE_BRAKE_LAMP ? LAMP_BRAKE : tone == TONE_REVERSING_LAMP ? LAMP_REVERSE : 0;
}

void main() {
  vec4 pose = mix(to, mix(from, to, frame.z), leaning.w);
  vec2 ahead = vec2(cos(pose.w), sin(pose.w));
  vec3 up = normalize(vec3(-leaning.xy, 1.0)), forward = normalize(vec3(ahead, dot(ahead, leaning.xy)));
  mat3 basis = mat3(forward, cross(up, forward), up);
  int joint = int(max(role, 0.0)) / JOINT_STEP, tone = int(role) - joint * JOINT_STEP, lamps = int(motion.w);

  vec3 point = position * size.xyz, facing = normal / size.xyz;
  float radius = max(pivot.z * size.z, 1e-4);
  vSpot = vec3((point.xz - pivot.xz * size.xz) / radius, position.z);
  if (joint != 0) {
    // A wheel or a limb keeps its shape, however the body is stretched.
    vec3 scale = vec3(size.z * pivot.w, size.yz), arm = (position - pivot.xyz) * scale;
    facing = normal / scale;
    vSpot.xy = arm.xz / radius;
    if (joint <= JOINT_STEERED) roll(arm, facing, radius, joint == JOINT_STEERED);
    else swing(arm, facing, radius, joint);
    point = pivot.xyz * size.xyz + arm;
  }

  vec3 seen = (modelViewMatrix * vec4(pose.xyz, 1.0)).xyz;
#ifdef PICK
  float growth = tone < 0 ? 0.0 : 1.0;
#else
  float growth = max(leaning.z * frame.y * pixelAt(seen) / max(size.x, size.z), 1.0);
#endif
  // It is above paint and lines, even where it has grown as they have.
  float lift = 0.15 + size.x * (growth - 1.0) * 0.25;
  vShape = vec4(0.5 * size.xy, 0.0, 0.0);
#ifndef MATT
  vShape.zw = (vec3(SHADOW_FALL, 0.0) * basis).xy * size.z;
#endif
  if (tone == TONE_SHADOW) {
    bool glows = motion.z > 0.0 || (lamps & (LAMP_BRAKE | LAMP_LEFT | LAMP_RIGHT)) != 0;
    point.xy = position.xy * (size.xy + abs(vShape.zw) + 2.0 * (glows ? GLOW_MARGIN : SHADOW_MARGIN)) + 0.5 * vShape.zw;
    // Where two shadows overlap, one with a highlight's ring lies on top, or else the one whose middle is nearer.
    lift -= (motion.z > 0.0 ? 0.0 : 0.02) + 0.04 * abs(position.x);
  }
  if (tone == TONE_BEAM) {
    point.xy = vec2(0.45 * size.x, 0.0) + position.xy;
    lift += 0.02 * position.x;
  }
  if (tone < 0) vSpot = tone == TONE_BEAM ? position : point;

  bool isLit = (lamps & lampOf(tone)) != 0;
  if (tone <= TONE_PAINT) vColor = vec4(pow(vec3(uvec3(size.w) >> uvec3(16, 8, 0) & 255u) / 255.0, vec3(2.2)), 0.0);
  else vColor = vec4(vehicleTones[isLit ? tone + LIT_STEP : tone], float(isLit));
  if (!isLit && tone == TONE_TAIL_LAMP && (lamps & LAMP_TAIL) != 0) vColor = vec4(0.42 * vehicleTones[tone + LIT_STEP], 1.0);
  vMark = motion.z > 0.0 ? vec4(vehicleTones[int(motion.z)], 1.0) : vec4(vehicleTones[TONE_LEAD], 0.0);
  if (tone >= 0 && highlightOf(key) > 0.0) vMark = vec4(vehicleTones[TONE_LEAD], highlightOf(key));
  vLook = ivec2(tone, lamps);
#ifdef OWN_MODEL
  vUv = uv;
  vTint = tint;
  vFinish = finish;
  if (tone > TONE_PAINT && vColor.a == 0.0 || tone == TONE_PAINT && (lamps & HAS_COLOR) == 0) vColor.rgb = vec3(1.0);
  else vTint.rgb = vec3(1.0);
#endif
  point = basis * (point * growth);
  vNormal = basis * facing;
#ifndef MATT
  vToEye = (isOrthographic ? vec3(0.0, 0.0, 1.0) : -seen - mat3(modelViewMatrix) * point) * mat3(modelViewMatrix);
#endif
  project(pose.xyz + point, lift);
}
