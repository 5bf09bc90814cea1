// A light's state on the road: a plate that starts at the stop line, so that a waiting car does not cover it.
// `position` runs from 0 to 1 along the lane, and from -1 to 1 across it.
in vec4 place; // the middle of the stop line, and the lane's heading
in vec4 looks; // metres from there to the left, the width, the state, and the arrow's angle

out vec2 vCoords; // -1 to 1, ahead and to the left
flat out vec3 vLooks; // the state, the arrow's angle, and the opacity

const float MIN_METRES = 1.7, MAX_METRES = 7.0, MIN_PIXELS = 13.0;
const float MAX_PIXEL = 1.2; // as in web/three/late/world/stop-plates.ts

void main() {
  vec3 ahead = vec3(cos(place.w), sin(place.w), 0.0), left = vec3(-ahead.y, ahead.x, 0.0);
  // A low or distant camera sees it foreshortened, so it grows along the lane.
  float depth = clamp(MIN_PIXELS * frame.y * pixelAcross(place.xyz, ahead), MIN_METRES, MAX_METRES);
  float pixel = frame.y * pixelAt((modelViewMatrix * vec4(place.xyz, 1.0)).xyz);
  vCoords = vec2(2.0 * position.x - 1.0, position.y);
  vLooks = vec3(looks.zw, 1.0 - smoothstep(0.6 * MAX_PIXEL, MAX_PIXEL, pixel));
  // It lies level, and is lifted clear of a road that rises or is banked.
  project(place.xyz + ahead * depth * position.x + left * (looks.x + 0.49 * looks.y * position.y), 0.3 + 0.15 * depth);
}
