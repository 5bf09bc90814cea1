// Signs, lights and stencils until their pictures have come: they can be picked, but are not drawn.
// shaders/late/sign.vert.glsl then takes over.
in vec4 row0, row1, row2; // from the shape to the tile
in vec2 looks; // the material, and the picture in the atlas

void main() {
  project(vec4(position, 1.0) * mat3x4(row0, row1, row2), palette[int(looks.x)].a);
}
