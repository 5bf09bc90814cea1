#include "catalog/faces.h"

// Past this number, new faces lose their labels. That bounds both the search below and the renderer's atlas.
enum { MAX_FACES = 1024 };

uint32_t intern_face(xodr_error *error, Map *map, FaceKind kind, const char *label) {
  Face face = {kind, text_intern(error, &map->texts, slice_of(label))};
  uint32_t unlabelled = NONE;
  for (uint32_t i = 0; i < map->faces.count; i++) {
    if (map->faces.items[i].kind != kind) continue;
    if (map->faces.items[i].label == face.label) return i;
    if (!map->faces.items[i].label) unlabelled = i;
  }
  if (map->faces.count >= MAX_FACES) {
    if (unlabelled != NONE) return unlabelled;
    face.label = 0;
  }
  PUSH(error, map->faces, face);
  return map->faces.count - 1;
}

// The switch has no default, so that the compiler names a new kind that lacks a face.
FaceKind face_for_signal(SignalKind kind) {
  switch (kind) {
  case SIGNAL_OTHER: break;
  case SIGNAL_TRAFFIC_LIGHT: return FACE_LIGHT;
  case SIGNAL_PEDESTRIAN_LIGHT: return FACE_PEDESTRIAN_LIGHT;
  case SIGNAL_STOP: return FACE_STOP;
  case SIGNAL_GIVE_WAY: return FACE_GIVE_WAY;
  case SIGNAL_SPEED_LIMIT: return FACE_SPEED_LIMIT;
  case SIGNAL_SPEED_LIMIT_END: return FACE_SPEED_LIMIT_END;
  case SIGNAL_PRIORITY: return FACE_PRIORITY;
  case SIGNAL_NO_ENTRY: return FACE_NO_ENTRY;
  case SIGNAL_STOP_LINE: return FACE_STOP_LINE;
  case SIGNAL_CROSSWALK: return FACE_CROSSWALK;
  case SIGNAL_ARROW: return FACE_ARROW;
  case SIGNAL_WORD: return FACE_WORD;
  }
  return FACE_OTHER;
}
