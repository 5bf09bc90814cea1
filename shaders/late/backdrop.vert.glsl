// The sky and the ground, as a sphere round the camera that is coloured by the angle to the horizon.
// `position` holds a column's number and its direction, and that angle in radians.
#include <colorspace_pars_fragment>

uniform float skyline[COLUMNS]; // the angle by which the horizon is raised
uniform vec3 zenith, haze, land;
uniform float hazeDip; // the haze on the ground ends this far below the horizon
uniform bool hasGround, isEncoded;

out vec4 vColor;

const float SKY_RISE = 0.17; // the angle within which the sky takes on most of its colour
const float HORIZON_HAZE = 0.8; // less than all, so that the horizon is a line

// Colours are mixed by their roots, since the eye would see a linear blend as lopsided.
vec3 blend(vec3 from, vec3 to, float share) {
  vec3 root = mix(sqrt(from), sqrt(to), share);
  return root * root;
}

void main() {
  float angle = position.z, elevation = angle + skyline[int(position.x)] * cos(angle);
  float hazy = HORIZON_HAZE * pow(max(1.0 + angle / hazeDip, 0.0), 4.0);
  if (angle >= 0.0) vColor = vec4(blend(haze, zenith, 1.0 - exp(-angle / SKY_RISE)), 1.0);
  else vColor = hasGround ? vec4(blend(land, haze, hazy), 1.0) : vec4(haze, hazy);
  // The output is encoded here, since the backdrop has few vertices and many pixels.
  if (isEncoded) vColor = sRGBTransferOETF(vColor);
  vec3 direction = vec3(vec2(cos(position.y), sin(position.y)) * cos(elevation), sin(elevation));
  vec3 seen = normalize(mat3(modelViewMatrix) * direction);
  // Parallel rays would all meet one point, so an orthographic camera is given a narrow lens.
  gl_Position = isOrthographic ? vec4(4.0 * seen.xy, 0.0, -seen.z) : projectionMatrix * vec4(seen, 0.0);
#ifdef USE_REVERSED_DEPTH_BUFFER
  gl_Position.z = 1e-7 * gl_Position.w;
#else
  gl_Position.z = 0.999999 * gl_Position.w;
#endif
}
