// A whole road from far away, kept wide enough to see. It takes the tint or highlight of any of its lanes.
in vec4 facing; // from the middle of the road to this edge, times 127, and the material
in vec2 coords; // unused, and the signed half width
in vec2 dashes; // the number of lanes, whose keys start at `key`

out vec3 vTexture;
out vec3 vNormal;
out vec3 vLane;
flat out vec4 vColor;

const float MIN_PIXELS = 1.25, MARKED_PIXELS = 3.0; // CSS pixels

void main() {
  vec4 look = palette[int(facing.w)];
  uint count = uint(dashes.x);
  float highlight = highlighted.y - key < count ? 1.0 : highlighted.x - key < count ? 0.5 : 0.0;
  vec4 tint = vec4(0.0);
  for (uint i = 0u; i < count && tint.a == 0.0 && textureSize(tints, 0).x > 1; i++) tint = texelFor(tints, key + i);
  bool isMarked = highlight + tint.a > 0.0;
  vec3 outwards = facing.xyz / 127.0;
  float least = 0.5 * (isMarked ? MARKED_PIXELS : MIN_PIXELS) * frame.y * pixelAcross(position, outwards);
#ifdef PICK
  least = 0.0;
#endif
  vNormal = vec3(0.0, 0.0, 1.0);
  vLane = vec3(0.0);
  vTexture = vec3(0.0);
  vColor = vec4(mix(look.rgb, tint.rgb, tint.a), highlight);
  project(position + outwards * max(least - abs(coords.y), 0.0), isMarked ? least : look.a);
}
