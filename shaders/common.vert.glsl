// The start of every vertex shader: keys, materials, and the order of surfaces that lie in one plane.
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>

in uint key;

uniform vec4 palette[MATERIAL_COUNT]; // linear colour, and lift in metres

flat out uint vKey;
out float vDepth; // metres in front of the camera

const uint FIRST_FEATURE_KEY = 0x40000000u;
const float MAX_LAYER_LIFT = 0.05;

layout(std140) uniform Frame {
  vec4 frame; // the viewport's height in pixels, their number to a CSS pixel, and how far actors have glided
};

uniform uvec2 highlighted; // hovered and selected keys

// 0 for none, up to 1 for the selection.
float highlightOf(uint id) {
  if (id == 0u) return 0.0;
  return id == highlighted.y ? 1.0 : id == highlighted.x ? 0.5 : 0.0;
}

uniform sampler2D tints; // by key

vec4 texelFor(sampler2D table, uint index) {
  ivec2 texel = ivec2(index % TINT_COLUMNS, index / TINT_COLUMNS);
  return all(lessThan(texel, textureSize(table, 0))) ? texelFetch(table, texel, 0) : vec4(0.0);
}

// The metres that a pixel covers at a point in view space.
float pixelAt(vec3 seen) {
  return 2.0 * (isOrthographic ? 1.0 : length(seen)) / abs(projectionMatrix[1][1] * frame.x * length(modelViewMatrix[2].xyz));
}

// The same on the road's surface, in a direction that lies in it. At a grazing angle that is many times more.
float pixelAcross(vec3 point, vec3 outwards) {
  vec3 seen = (modelViewMatrix * vec4(point, 1.0)).xyz;
  vec3 sight = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(seen);
  vec3 up = normalize(modelViewMatrix[2].xyz);
  vec3 along = normalize(cross(mat3(modelViewMatrix) * outwards, up));
  float foreshortening = abs(dot(sight, up)) / max(length(cross(along, sight)), 1e-4);
  return pixelAt(seen) / max(foreshortening, 0.05);
}

#ifdef GHOST
uniform vec3 origin; // the mesh's place in the layer
uniform vec3 ego; // the ego's

out vec3 vFromEgo;
#endif

uniform uvec4 faded; // the keys of the buildings that hide the ego
#ifdef FADED
uniform vec4 opacities; // theirs
flat out float vOpacity;
#endif

// Leaves a faded building to the second drawing, which has only those. Call it after `project`.
void sortFaded() {
#ifndef PICK
  bool isFaded = key != 0u && any(equal(faded, uvec4(key)));
#ifdef FADED
  vOpacity = dot(opacities, vec4(equal(faded, uvec4(key))));
  isFaded = !isFaded;
#endif
  if (isFaded) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
}

// Draws the vertex where it is, but at the depth it would have if it were `lift` higher.
// Polygon offset cannot do this: it is one value a draw call, and a logarithmic depth buffer ignores it.
void project(vec3 point, float lift) {
  vec4 mvPosition = modelViewMatrix * vec4(point, 1.0);
  vec3 up = modelViewMatrix[2].xyz;
  float scale = length(up);
  float steps = lift;
#ifndef PICK
  // A coarser mesh strays further in height, so the layers move apart with distance.
  lift += clamp(lift, -MAX_LAYER_LIFT, MAX_LAYER_LIFT) * 6.0 * min(pixelAt(mvPosition.xyz) * frame.y, 3.0);
#endif
  vec4 pulled = mvPosition;
  if (isOrthographic) pulled.z += lift * scale / max(abs(up.z) / scale, 0.2);
  else pulled.w += lift / max(abs(dot(mvPosition.xyz, up)) / (scale * scale), 1.5);
  gl_Position = projectionMatrix * mvPosition;
  gl_Position.z = (projectionMatrix * pulled).z;
  vKey = key;
#ifdef GHOST
  vFromEgo = origin - ego + point;
#endif

#ifdef PICK
  vDepth = -mvPosition.z / scale;
  // Collapses what this pass does not see.
#if PICK == PICK_SELECTED
  bool isSeen = key == highlighted.y;
#elif PICK == PICK_LANES || PICK == PICK_HEIGHT
  bool isSeen = key != 0u && key < FIRST_FEATURE_KEY;
#else
  bool isSeen = key != 0u || PICK != PICK_ALL;
#endif
  if (!isSeen) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#if PICK == PICK_IDS
  if (key >= FIRST_FEATURE_KEY) vKey = 0u;
#endif
#else
  // From far away the lift is less than one step of the depth buffer, so a few steps are added.
#ifdef USE_REVERSED_DEPTH_BUFFER
  gl_Position.z += steps * 3e-5 * gl_Position.w;
#else
  gl_Position.z -= steps * 6e-5 * gl_Position.w;
#endif
#include <logdepthbuf_vertex>
#ifdef USE_LOGARITHMIC_DEPTH_BUFFER
  vFragDepth = 1.0 + gl_Position.w / (pulled.w + lift * 1e-3);
#endif
#include <fog_vertex>
#endif
}
