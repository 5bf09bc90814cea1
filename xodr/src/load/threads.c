// Loads a map on several threads. Helpers record tapes of the pieces ahead, while the caller reads the file in order.
// Wasm has no threads, and is built without this file. There, web/core/helpers does the same with workers.
#include <pthread.h>
#include <string.h>
#include <xodr/loading.h>
#include <xodr/unstable/tapes.h>

#include "base/array.h"

enum {
  PIECE_BYTES = 1 << 17,
  MAX_HELPERS = 3, // The reading thread is busy all the time with the tapes of this many.
  LEAD = 3, // A helper starts this many pieces ahead, so that it has finished when the reader gets there.
  WINDOW = 16 // No more tapes than this are held at once.
};

typedef enum { PIECE_FREE, PIECE_CLAIMED, PIECE_RECORDED } PieceState;

typedef struct {
  const char *bytes;
  size_t size;
  PieceState state;
  xodr_bytes tape;
} Piece;

// The lock guards `reading`, `unclaimed` and the pieces' states.
typedef struct {
  ARRAY(Piece) pieces;
  uint32_t reading, unclaimed; // Both are indices. No piece from `unclaimed` on has been claimed.
  pthread_mutex_t lock;
  pthread_cond_t changed;
} Work;

static bool ends_with(const char *start, const char *end, const char *word) {
  size_t length = strlen(word);
  return (size_t)(end - start) >= length && memcmp(end - length, word, length) == 0;
}

// A piece ends after the first road or junction that makes it large enough.
static size_t piece_size(const char *bytes, size_t size) {
  for (size_t at = PIECE_BYTES; at < size;) {
    const char *close = memchr(bytes + at, '>', size - at);
    if (!close) break;
    at = (size_t)(close + 1 - bytes);
    if (ends_with(bytes, close, "</road") || ends_with(bytes, close, "</junction")) return at;
  }
  return size;
}

static void *help(void *context) {
  Work *work = context;
  pthread_mutex_lock(&work->lock);
  while (true) {
    uint32_t next = work->unclaimed > work->reading + LEAD ? work->unclaimed : work->reading + LEAD;
    // The last piece closes the root, and so can have no tape.
    if (next + 1 >= work->pieces.count) break;
    if (next >= work->reading + WINDOW) {
      pthread_cond_wait(&work->changed, &work->lock);
      continue;
    }
    Piece *piece = &work->pieces.items[next];
    piece->state = PIECE_CLAIMED;
    work->unclaimed = next + 1;
    pthread_mutex_unlock(&work->lock);
    xodr_record_tape(piece->bytes, piece->size, &piece->tape);
    pthread_mutex_lock(&work->lock);
    piece->state = PIECE_RECORDED;
    pthread_cond_broadcast(&work->changed);
  }
  pthread_mutex_unlock(&work->lock);
  return NULL;
}

// Tells the helpers where the reader is, and waits until none of them is recording that piece.
static void move_to(Work *work, uint32_t index) {
  pthread_mutex_lock(&work->lock);
  work->reading = index;
  pthread_cond_broadcast(&work->changed);
  while (index < work->pieces.count && work->pieces.items[index].state == PIECE_CLAIMED)
    pthread_cond_wait(&work->changed, &work->lock);
  pthread_mutex_unlock(&work->lock);
}

static bool read_pieces(xodr_loader *loader, Work *work) {
  bool is_sound = true;
  for (uint32_t i = 0; i < work->pieces.count && is_sound; i++) {
    move_to(work, i);
    Piece *piece = &work->pieces.items[i];
    bool is_played = xodr_loader_play(loader, piece->tape.items, piece->tape.count);
    is_sound = xodr_loader_feed(loader, piece->bytes, is_played ? 0 : piece->size);
    free(piece->tape.items);
    piece->tape.items = NULL;
  }
  move_to(work, work->pieces.count);
  return is_sound;
}

bool xodr_loader_feed_with_threads(xodr_loader *loader, const void *bytes, size_t size, uint32_t threads) {
  Work work = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
  xodr_error error = {0};
  for (size_t at = 0; at < size && threads > 1 && !failed(&error);) {
    Piece piece = {(const char *)bytes + at, piece_size((const char *)bytes + at, size - at)};
    PUSH(&error, work.pieces, piece);
    at += piece.size;
  }
  bool is_shared = work.pieces.count > LEAD && !failed(&error);
  pthread_t helpers[MAX_HELPERS];
  uint32_t started = 0;
  while (is_shared && started < MAX_HELPERS && started + 1 < threads &&
         pthread_create(&helpers[started], NULL, help, &work) == 0)
    started++;
  bool is_sound = is_shared ? read_pieces(loader, &work) : xodr_loader_feed(loader, bytes, size);
  while (started) pthread_join(helpers[--started], NULL);
  for (uint32_t i = 0; i < work.pieces.count; i++) free(work.pieces.items[i].tape.items);
  free(work.pieces.items);
  pthread_cond_destroy(&work.changed);
  pthread_mutex_destroy(&work.lock);
  return is_sound;
}
