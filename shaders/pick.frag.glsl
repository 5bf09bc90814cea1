// Writes four bytes as a colour: the key's, or those of the depth as a float.
flat in uint vKey;
in float vDepth;

#if PICK == PICK_HEIGHT
in float vHeight;
uniform vec2 heightRange; // the height that is looked for, in the tile, and the greatest distance from it
#endif

void main() {
  uint word = PICK == PICK_DEPTH ? floatBitsToUint(vDepth) : vKey;
  gl_FragColor = vec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
#if PICK == PICK_HEIGHT
  // The depth test then keeps the lane that is nearest to that height, above or below.
  float depth = 0.999 * min(abs(vHeight - heightRange.x) / heightRange.y, 1.0);
#ifdef USE_REVERSED_DEPTH_BUFFER
  depth = 1.0 - depth;
#endif
  gl_FragDepth = depth;
#endif
}
