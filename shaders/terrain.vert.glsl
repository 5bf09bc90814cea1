// A terrain's patches. Each vertex is drawn lower by more than its patch may be off, so that whatever lies on the
// finest triangles stays in sight at any level. That is a function of its place alone, and so opens no crack.
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>

uniform vec3 eye; // in the terrain's frame
uniform vec2 sink; // metres, and metres for each one of distance

out vec3 vPlace;

void main() {
  vPlace = position;
  vec4 mvPosition = modelViewMatrix * vec4(position.xy, position.z - sink.x - sink.y * distance(position, eye), 1.0);
  gl_Position = projectionMatrix * mvPosition;
#include <logdepthbuf_vertex>
#include <fog_vertex>
}
