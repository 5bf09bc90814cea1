// The end of every vertex shader on a street map. It moves the vertex from where one matrix has put it to its true place.
#undef main

uniform mat4 streetViewToLocal; // to the map's metres from the anchor
uniform vec3 streetTerms[STREET_POWERS * STREET_POWERS]; // as in web/maplibre/bend.ts
uniform float streetStep;
uniform vec3 streetDrop; // a metre downwards in view space if roads are pressed flat, or else zero
uniform vec2 streetOrder; // the lowest height in view, and how much nearer a metre above that is drawn

void main() {
  unbentMain();
  if (isOrthographic) return;
  vec2 lens = vec2(projectionMatrix[0].x, projectionMatrix[1].y);
  vec3 seen = vec3((gl_Position.xy + projectionMatrix[2].xy * gl_Position.w) / lens, -gl_Position.w);
  vec3 local = (streetViewToLocal * vec4(seen, 1.0)).xyz;
  vec2 steps = local.xy / streetStep;
  vec3 shift = vec3(0.0);
  for (int j = STREET_POWERS - 1; j >= 0; j--) {
    vec3 row = vec3(0.0);
    for (int i = STREET_POWERS - 1; i >= 0; i--) row = row * steps.x + streetTerms[STREET_POWERS * j + i];
    shift = shift * steps.y + row;
  }
#if STREET_STANDS
  // An actor keeps its shape, and is lowered as a whole.
  float foot = (streetViewToLocal * (modelViewMatrix * vec4(mix(from.xyz, to.xyz, frame.z), 1.0))).z;
#else
  float foot = local.z;
#endif
  gl_Position += projectionMatrix * vec4(shift + foot * streetDrop, 0.0);
  // What was higher stays in front, so that a bridge covers the road below it.
  gl_Position.z += projectionMatrix[3].z * (foot - streetOrder.x) * streetOrder.y;
}
