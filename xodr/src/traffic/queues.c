#include "traffic/queues.h"

void queue_find(const Traffic *traffic, uint32_t link, double position, uint32_t *ahead, uint32_t *behind) {
  *behind = NONE;
  for (*ahead = traffic->queues[link].rear; *ahead != NONE && traffic->slots[*ahead].position < position;
       *ahead = traffic->slots[*ahead].ahead)
    *behind = *ahead;
}

void queue_insert(Traffic *traffic, uint32_t slot, uint32_t link, double position) {
  Queue *queue = &traffic->queues[link];
  uint32_t ahead = NONE, behind = NONE;
  queue_find(traffic, link, position, &ahead, &behind);
  traffic->slots[slot] = (Slot){position, link, ahead, behind};
  *(ahead == NONE ? &queue->front : &traffic->slots[ahead].behind) = slot;
  *(behind == NONE ? &queue->rear : &traffic->slots[behind].ahead) = slot;
  queue->load++;
}

void queue_remove(Traffic *traffic, uint32_t slot) {
  Slot *own = &traffic->slots[slot];
  Queue *queue = &traffic->queues[own->link];
  *(own->ahead == NONE ? &queue->front : &traffic->slots[own->ahead].behind) = own->behind;
  *(own->behind == NONE ? &queue->rear : &traffic->slots[own->behind].ahead) = own->ahead;
  queue->load--;
  own->link = NONE;
}
