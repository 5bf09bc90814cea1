// Copies of a flat shape with a picture: signs, lights and stencils.
in vec4 row0, row1, row2; // from the shape to the tile
in vec2 looks; // the material, and the picture in the atlas

uniform float atlasColumns;
uniform sampler2D lamps; // by signal: which are lit, or nothing for a signal without a state

out vec3 vNormal;
out vec2 vUv;
flat out vec4 vColor; // and the highlight
flat out vec3 vLamps; // which lamps are lit, from the top
out float vLamp; // its whole part counts the lamps from the top

void main() {
  mat3 basis = transpose(mat3(row0.xyz, row1.xyz, row2.xyz));
  vec4 look = palette[int(looks.x)];
  vColor = vec4(look.rgb, highlightOf(key));
  vNormal = mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1])) * normal;
  vLamps = int(looks.x) == MATERIAL_HOUSING ? texelFor(lamps, key - FIRST_FEATURE_KEY).rgb : vec3(1.0);
  // A light of two lamps, which is less slender, has no yellow one.
  bool hasTwo = length(basis[2]) < 2.3 * length(basis[1]);
  if (hasTwo) vLamps = vLamps.rbb;
  vLamp = uv.y * (hasTwo ? 2.0 : 3.0);
  vec2 cell = vec2(mod(looks.y + 0.5, atlasColumns) - 0.5, floor((looks.y + 0.5) / atlasColumns));
  vUv = (cell + ATLAS_PADDING + uv * (1.0 - 2.0 * ATLAS_PADDING)) / atlasColumns;
  project(basis * position + vec3(row0.w, row1.w, row2.w), look.a);
}
