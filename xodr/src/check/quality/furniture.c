#include "check/quality/furniture.h"

// The map has both in the order of the file. A sign on a board follows that board.
void visit_signals(const Pairing *pairing,
                   void (*visit)(const Pairing *pairing, Element element, const Signal *signal)) {
  const Document *document = pairing->check->document;
  const Map *map = pairing->map;
  uint32_t next = 0;
  FOR_RANGE(road, SINCE(map->roads, 0)) {
    Element element = first_child(document, first_child(document, pairing->roads.items[road], "signals"), "signal");
    Element board = NONE;
    for (; next < map->signals.count && map->signals.items[next].road == road; next++) {
      const Signal *signal = &map->signals.items[next];
      if (signal->board == NONE) {
        board = element;
        element = next_sibling(document, element, "signal");
      }
      if (board != NONE) visit(pairing, board, signal);
    }
  }
}

void visit_objects(const Pairing *pairing,
                   void (*visit)(const Pairing *pairing, Element element, const Object *object)) {
  const Document *document = pairing->check->document;
  const Map *map = pairing->map;
  uint32_t next = 0;
  FOR_RANGE(road, SINCE(map->roads, 0)) {
    Element element = first_child(document, first_child(document, pairing->roads.items[road], "objects"), "object");
    for (; next < map->objects.count && map->objects.items[next].road == road; next++) {
      if (map->objects.items[next].kind >= OBJECT_BRIDGE || element == NONE) continue;
      visit(pairing, element, &map->objects.items[next]);
      element = next_sibling(document, element, "object");
    }
  }
}
