in vec2 vCoords;
flat in vec3 vPattern;
flat in vec4 vColor;

const float BROAD = 0.17; // half a width, in metres

// How much paint lies between the start of the pattern and x.
float painted(float x, float dash, float period) {
  return floor(x / period) * dash + min(mod(x, period), dash);
}

void main() {
  // The size of a pixel in metres, along the line and across it.
  vec2 dx = dFdx(vCoords), dy = dFdy(vCoords);
  vec2 pixel = max(sqrt(dx * dx + dy * dy), 1e-4);
  float dash = abs(vPattern.x), period = vPattern.y, halfWidth = vPattern.z;
  float alpha = 1.0;
  if (halfWidth > 0.0) {
    // A line thinner than a pixel is drawn a pixel wide and fainter, though less so than its true share.
    // One as broad as a stop line keeps more of its strength.
    float isBroad = step(BROAD, halfWidth);
    float drawn = max(halfWidth, (0.5 + 0.2 * isBroad) * pixel.y);
    float fromMiddle = abs(vCoords.y);
    if (vPattern.x < 0.0 && pixel.x < dash) fromMiddle = length(vec2(mod(vCoords.x, period) - 0.5 * dash, vCoords.y));
    alpha = clamp((drawn - fromMiddle) / pixel.y + 0.5, 0.0, 1.0) * min(sqrt(halfWidth / drawn) * (1.0 + 0.6 * isBroad), 1.0);
    alpha *= 1.0 - smoothstep(0.7, 2.5, pixel.y - 2.0 * halfWidth);
  }
  if (period > 0.0) {
    alpha *= (painted(vCoords.x + 0.5 * pixel.x, dash, period) - painted(vCoords.x - 0.5 * pixel.x, dash, period)) / pixel.x;
  }
  emit(mix(vColor.rgb, accent, 0.8 * vColor.a), clamp(alpha, 0.0, 1.0));
}
