// The embankments, walls, decks and piers of raised roads.
in vec4 facing; // the normal times 127, and an xodr_support_finish

uniform vec3 bank;

out vec3 vNormal;
out vec4 vColor; // and how far it is from the bank's toe, from 0 to 1

// Steeper grass is darker whichever way it faces, so that a bank reads as one in any light.
const float STEEP_SHADE = 0.7;

void main() {
  bool isConcrete = int(facing.w) == CONCRETE;
  vec3 color = isConcrete ? palette[MATERIAL_CONCRETE].rgb : bank * max(facing.z * facing.z / (127.0 * 127.0), STEEP_SHADE);
  vNormal = facing.xyz;
  vColor = vec4(color, int(facing.w) != TOE);
  // Earth gives way to a lane that it runs close under.
  project(position, isConcrete ? 0.0 : palette[MATERIAL_FILL].a);
}
