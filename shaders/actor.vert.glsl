// Road users as plain shapes, each on its way from one pose to the next. late/vehicle.vert.glsl takes over from this,
// except for the ego's ghost.
in float role; // negative for what lies on the road, such as a shadow
in vec4 from, to; // position and heading
in vec4 size; // length, width, height, and the colour as 0xRRGGBB
in vec4 leaning; // the road's slope along x and y, the least length in CSS pixels, and whether it glides

out vec3 vNormal;
flat out vec3 vColor;

void main() {
  vec4 pose = mix(to, mix(from, to, frame.z), leaning.w);
  vec2 ahead = vec2(cos(pose.w), sin(pose.w));
  vec3 up = normalize(vec3(-leaning.xy, 1.0)), forward = normalize(vec3(ahead, dot(ahead, leaning.xy)));
  mat3 basis = mat3(forward, cross(up, forward), up);
#ifdef PICK
  float growth = 1.0;
#else
  float growth = max(leaning.z * frame.y * pixelAt((modelViewMatrix * vec4(pose.xyz, 1.0)).xyz) / max(size.x, size.z), 1.0);
#endif
  vColor = pow(vec3(uvec3(size.w) >> uvec3(16, 8, 0) & 255u) / 255.0, vec3(2.2));
  vNormal = basis * normal;
  // Above paint and lines, even where it has grown as they have.
  project(pose.xyz + basis * (position * size.xyz * growth * step(0.0, role)), 0.15 + size.x * (growth - 1.0) * 0.25);
}
