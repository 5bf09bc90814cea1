#include "mesh/object_copy.h"

Material object_material(const Object *object) {
  switch (object->kind) {
  case OBJECT_POLE:
  case OBJECT_RAILING: return MATERIAL_METAL;
  case OBJECT_TREE:
  case OBJECT_BUSH: return MATERIAL_LEAVES;
  case OBJECT_BUILDING: return MATERIAL_WALL;
  case OBJECT_BARRIER: return MATERIAL_CONCRETE;
  case OBJECT_ISLAND: return MATERIAL_KERB;
  case OBJECT_PATCH: return MATERIAL_PATCH;
  default: return MATERIAL_PLAIN;
  }
}
