// Road users: copies of a unit model, each on its way from one pose to the next.
in vec4 facing; // the normal, and the tone
in vec4 from, to; // position and heading
in vec4 size; // length, width, height, and the colour as 0xRRGGBB
in vec4 leaning; // the road's slope along x and y, the least length in CSS pixels, and whether it glides

out vec3 vNormal;
out vec3 vModel;
flat out vec4 vColor; // and the highlight
flat out int vTone;

const int SHADOW = 4;

void main() {
  vec4 pose = mix(to, mix(from, to, frame.z), leaning.w);
  vec2 ahead = vec2(cos(pose.w), sin(pose.w));
  vec3 up = normalize(vec3(-leaning.xy, 1.0)), forward = normalize(vec3(ahead, dot(ahead, leaning.xy)));
  mat3 basis = mat3(forward, cross(up, forward), up);
  vTone = int(facing.w);
#ifdef PICK
  float growth = vTone == SHADOW ? 0.0 : 1.0;
#else
  float growth = max(leaning.z * frame.y * pixelAt((modelViewMatrix * vec4(pose.xyz, 1.0)).xyz) / max(size.x, size.z), 1.0);
#endif
  vec3 srgb = vec3(uvec3(size.w) >> uvec3(16, 8, 0) & 255u) / 255.0;
  vColor = vec4(pow(srgb, vec3(2.2)), highlightOf(key));
  vNormal = basis * (facing.xyz / size.xyz);
  vModel = position;
  // Above paint and lines, even where it has grown as they have.
  project(pose.xyz + basis * (position * size.xyz * growth), 0.15 + size.x * (growth - 1.0) * 0.25);
}
