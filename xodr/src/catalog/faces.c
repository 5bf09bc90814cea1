#include "catalog/faces.h"

// Past this number, new faces lose their labels. That bounds both the search below and the renderer's atlas.
enum { MAX_FACES = 1024 };

uint32_t intern_face(xodr_error *error, Map *map, xodr_face_kind kind, const char *label) {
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
xodr_face_kind face_for_signal(xodr_signal_kind kind) {
  switch (kind) {
  case XODR_SIGNAL_OTHER: break;
  case XODR_SIGNAL_TRAFFIC_LIGHT: return XODR_FACE_TRAFFIC_LIGHT;
  case XODR_SIGNAL_PEDESTRIAN_LIGHT: return XODR_FACE_PEDESTRIAN_LIGHT;
  case XODR_SIGNAL_STOP: return XODR_FACE_STOP;
  case XODR_SIGNAL_GIVE_WAY: return XODR_FACE_GIVE_WAY;
  case XODR_SIGNAL_SPEED_LIMIT: return XODR_FACE_SPEED_LIMIT;
  case XODR_SIGNAL_SPEED_LIMIT_END: return XODR_FACE_SPEED_LIMIT_END;
  case XODR_SIGNAL_PRIORITY: return XODR_FACE_PRIORITY;
  case XODR_SIGNAL_NO_ENTRY: return XODR_FACE_NO_ENTRY;
  case XODR_SIGNAL_STOP_LINE: return XODR_FACE_STOP_LINE;
  case XODR_SIGNAL_CROSSWALK: return XODR_FACE_CROSSWALK;
  case XODR_SIGNAL_ARROW: return XODR_FACE_ARROW;
  case XODR_SIGNAL_WORD: return XODR_FACE_WORD;
  }
  return XODR_FACE_OTHER;
}
