#include "mesh/object_copy.h"

Material object_material(const Object *object) {
  switch (object->kind) {
  case OBJECT_POLE:
  case OBJECT_GANTRY:
  case OBJECT_RAILING: return XODR_MATERIAL_METAL;
  case OBJECT_TREE:
  case OBJECT_BUSH: return XODR_MATERIAL_LEAVES;
  case OBJECT_BUILDING: return XODR_MATERIAL_WALL;
  case OBJECT_BARRIER: return XODR_MATERIAL_CONCRETE;
  case OBJECT_ISLAND: return XODR_MATERIAL_KERB_FACE;
  case OBJECT_PATCH: return XODR_MATERIAL_PATCH;
  default: return XODR_MATERIAL_PLAIN;
  }
}
