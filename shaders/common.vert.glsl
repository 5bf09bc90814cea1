// The start of every vertex shader: keys, materials, and the order of surfaces that lie in one plane.
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>

in uint key;

uniform vec4 palette[MATERIAL_COUNT]; // linear colour, and lift in metres
uniform uvec2 highlighted; // hovered and selected keys

flat out uint vKey;

const uint FIRST_FEATURE_KEY = 0x40000000u;

// 0 for none, up to 1 for the selection.
float highlightOf(uint id) {
  if (id == 0u) return 0.0;
  return id == highlighted.y ? 1.0 : id == highlighted.x ? 0.5 : 0.0;
}

// Draws the vertex where it is, but at the depth it would have if it were `lift` higher.
// Polygon offset cannot do this: it is one value a draw call, and a logarithmic depth buffer ignores it.
void project(vec3 point, float lift) {
  vec4 mvPosition = modelViewMatrix * vec4(point, 1.0);
  vec3 up = modelViewMatrix[2].xyz;
  float scale = length(up);
  vec4 pulled = mvPosition;
  if (isOrthographic) pulled.z += lift * scale / max(abs(up.z) / scale, 0.2);
  else pulled.w += lift / max(abs(dot(mvPosition.xyz, up)) / (scale * scale), 1.5);
  gl_Position = projectionMatrix * mvPosition;
  gl_Position.z = (projectionMatrix * pulled).z;
  vKey = key;

#ifdef PICK
  // Collapses what cannot be picked.
  if (key == 0u || (PICK == 1 && key >= FIRST_FEATURE_KEY)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#else
  // From far away the lift is less than one step of the depth buffer, so a few steps are added.
#ifdef USE_REVERSED_DEPTH_BUFFER
  gl_Position.z += lift * 3e-5 * gl_Position.w;
#else
  gl_Position.z -= lift * 6e-5 * gl_Position.w;
#endif
#include <logdepthbuf_vertex>
#ifdef USE_LOGARITHMIC_DEPTH_BUFFER
  vFragDepth = 1.0 + gl_Position.w / (pulled.w + lift * 1e-3);
#endif
#include <fog_vertex>
#endif
}
