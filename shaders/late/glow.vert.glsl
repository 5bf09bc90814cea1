// The halo of a lamp: a square that faces the camera. `position` runs from -1 to 1 across it.
in vec4 lamp; // its middle and its radius
in vec4 front; // the direction in which it shines, and 0, 1 or 2 for red, yellow or green

uniform sampler2D lamps; // by signal: which are lit
uniform vec3 glowColors[3];
uniform float glowOpacity, glowReach;

out vec2 vCoords;
flat out vec4 vColor; // and the opacity
flat out float vCore; // the opacity over the lamp itself, as a share

const float MIN_PIXELS = 2.2; // A far lamp is taken to have this radius, so that it still shows.
const float FADE_FROM = 0.25, FADE_TO = 0.5; // metres to a CSS pixel

void main() {
  mat3 axes = transpose(mat3(modelViewMatrix));
  vec3 seen = (modelViewMatrix * vec4(lamp.xyz, 1.0)).xyz;
  vec3 toEye = normalize(axes * (isOrthographic ? vec3(0.0, 0.0, 1.0) : -seen));
  float pixel = frame.y * pixelAt(seen);
  float isLit = texelFor(lamps, key - FIRST_FEATURE_KEY)[int(front.w)];
  float strength = isLit * smoothstep(0.0, 0.45, dot(toEye, front.xyz)) * (1.0 - smoothstep(FADE_FROM, FADE_TO, pixel));
  vCoords = position.xy;
  vColor = vec4(glowColors[int(front.w)], glowOpacity * strength);
  // From near by the halo leaves the lamp's own arrow or figure readable.
  vCore = mix(1.0, 0.3, smoothstep(2.0, 6.0, lamp.w / pixel));
  float radius = strength > 0.0 ? glowReach * max(lamp.w, MIN_PIXELS * pixel) : 0.0;
  vec3 corner = normalize(axes[0]) * position.x + normalize(axes[1]) * position.y;
  // It floats before the housing, which would otherwise cut it.
  project(lamp.xyz + 3.0 * lamp.w * toEye + radius * corner, 0.0);
}
