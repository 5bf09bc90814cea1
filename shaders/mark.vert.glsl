// Lines of paint. Each is widened by a pixel, so that the fragment shader can draw its edge smoothly at any distance.
in vec4 facing; // from the middle of the line to this edge, times 127, and the material
in vec2 coords; // the distance along, and the signed half width
in vec2 dashes;

uniform float viewportHeight; // pixels

out vec2 vCoords;
flat out vec3 vPattern; // dash, period and half width
flat out vec4 vColor; // and the highlight

void main() {
  vec4 look = palette[int(facing.w)];
  vec3 outwards = facing.xyz / 127.0;
  float margin = 0.0;
#ifndef PICK
  if (coords.y != 0.0) {
    vec3 point = (modelViewMatrix * vec4(position, 1.0)).xyz;
    vec3 sight = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(point);
    vec3 up = normalize(modelViewMatrix[2].xyz);
    vec3 along = normalize(cross(mat3(modelViewMatrix) * outwards, up));
    float foreshortening = abs(dot(sight, up)) / max(length(cross(along, sight)), 1e-4);
    float pixel = 2.0 * (isOrthographic ? 1.0 : length(point)) / (projectionMatrix[1][1] * viewportHeight);
    margin = min(1.2 * abs(pixel) / (length(modelViewMatrix[2].xyz) * max(foreshortening, 0.05)), 3.0);
  }
#endif
  vCoords = vec2(coords.x, coords.y + sign(coords.y) * margin);
  vPattern = vec3(dashes, abs(coords.y));
  vColor = vec4(look.rgb, highlightOf(key));
  project(position + outwards * margin, look.a);
}
