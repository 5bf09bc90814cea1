#include "xml/tape.h"

#include <string.h>

// A piece with more of any of these is declined. A tape has a slot for each name, which its address hashes to.
enum { MAX_NAMES = 256, NAME_SLOTS = 2 * MAX_NAMES, MAX_ATTRIBUTES = 64, MAX_DEPTH = 32 };
// The piece is parsed inside this tag, which stands in for the root.
static const char ROOT_START[] = "<r>";

// A tape is this header, the events, and then the names, each of which a zero ends. It may lie at any address.
typedef struct __attribute__((packed, may_alias)) {
  uint32_t piece_size, names_at, name_count;
  uint32_t depth; // The deepest element has this many around it, the root included.
  uint32_t lines, columns; // The piece has this many line breaks, and this many characters after the last.
} Header;

typedef enum { EVENT_START, EVENT_END, EVENT_TEXT } EventKind;

// A start is followed by a Value for each attribute, and text by one Value.
typedef struct __attribute__((packed, may_alias)) {
  uint8_t kind, name, attribute_count;
  uint32_t line; // It counts from 0 at the start of the piece.
  uint32_t after; // The event after the element's end lies here.
} Start;

// Its characters follow it.
typedef struct __attribute__((packed, may_alias)) {
  uint8_t name;
  uint32_t length;
} Value;

typedef struct {
  Sax sax;
  xodr_error error;
  xodr_bytes tape;
  Header header;
  const char *names[MAX_NAMES], *slots[NAME_SLOTS];
  uint8_t slot_names[NAME_SLOTS];
  struct {
    uint32_t start;
    bool has_text;
  } open[MAX_DEPTH + 1];
} Recorder;

// ---- Recording

static void decline(void *recorder) { ((Recorder *)recorder)->error.code = "declined"; }

static void on_malformed(void *recorder, SaxFault fault) {
  (void)fault;
  decline(recorder);
}

static uint8_t name_index(Recorder *recorder, const char *name, const char *prefix) {
  uint32_t slot = (uint32_t)(uintptr_t)name % NAME_SLOTS;
  while (recorder->slots[slot] && recorder->slots[slot] != name) slot = (slot + 1) % NAME_SLOTS;
  if (prefix || recorder->header.name_count == MAX_NAMES) {
    decline(recorder);
  } else if (!recorder->slots[slot]) {
    recorder->slot_names[slot] = (uint8_t)recorder->header.name_count;
    recorder->slots[slot] = recorder->names[recorder->header.name_count++] = name;
  }
  return recorder->slot_names[slot];
}

// Returns room for this many more bytes, or NULL.
static inline void *extend(Recorder *recorder, size_t size) {
  if (!RESERVE(&recorder->error, recorder->tape, size)) return NULL;
  recorder->tape.count += (uint32_t)size;
  return recorder->tape.items + recorder->tape.count - size;
}

static void add_value(Recorder *recorder, uint8_t name, Slice text) {
  // Values are short, so copying whole blocks is quicker than a call to memcpy.
  enum { BLOCK = 8 };
  Value *value = extend(recorder, sizeof *value + text.length);
  if (!value) return;
  *value = (Value){name, (uint32_t)text.length};
  char *to = (char *)(value + 1);
  size_t at = 0;
  for (; at + BLOCK <= text.length; at += BLOCK) memcpy(to + at, text.chars + at, BLOCK);
  if (at && at < text.length) memcpy(to + text.length - BLOCK, text.chars + text.length - BLOCK, BLOCK);
  // The compiler would turn this loop into that call, unless it is volatile.
  for (size_t i = 0; !at && i < text.length; i++) ((volatile char *)to)[i] = text.chars[i];
}

static bool on_start(void *context, const SaxTag *tag) {
  Recorder *recorder = context;
  uint32_t depth = recorder->sax.depth;
  if (!depth) return true;
  if (tag->attribute_count > MAX_ATTRIBUTES) decline(recorder);
  if (depth > recorder->header.depth) recorder->header.depth = depth;
  recorder->open[depth].start = recorder->tape.count;
  recorder->open[depth].has_text = false;
  Start *start = extend(recorder, sizeof *start);
  if (!start) return false;
  *start =
      (Start){EVENT_START, name_index(recorder, tag->name, tag->prefix), (uint8_t)tag->attribute_count, tag->line - 1};
  const char *const *entry = tag->attributes;
  for (int i = 0; i < tag->attribute_count; i++, entry += ATTRIBUTE_POINTERS)
    add_value(recorder, name_index(recorder, entry[ATTRIBUTE_NAME], entry[ATTRIBUTE_PREFIX]), sax_value(entry));
  return true;
}

static void on_end(void *context) {
  Recorder *recorder = context;
  if (!recorder->sax.depth) return;
  PUSH(&recorder->error, recorder->tape, EVENT_END);
  ((Start *)(recorder->tape.items + recorder->open[recorder->sax.depth].start))->after = recorder->tape.count;
}

static void on_text(void *context, Slice text) {
  Recorder *recorder = context;
  bool *has_text = &recorder->open[recorder->sax.depth - 1].has_text;
  *has_text = *has_text || slice_trim(text).length;
  if (!*has_text) return;
  PUSH(&recorder->error, recorder->tape, EVENT_TEXT);
  add_value(recorder, 0, text);
}

static void record(Recorder *recorder, Slice piece) {
  Sax *sax = &recorder->sax;
  sax_want_text(sax, true);
  sax_feed(sax, slice_of(ROOT_START));
  sax_feed(sax, piece);
  if (failed(&recorder->error) || !sax_is_between_children(sax)) decline(recorder);
  Header *header = &recorder->header;
  header->lines = sax_line(sax) - 1;
  header->columns = sax_column(sax) - 1 - (header->lines ? 0 : (uint32_t)strlen(ROOT_START));
  header->names_at = recorder->tape.count;
  for (uint32_t i = 0; i < header->name_count; i++) {
    size_t size = strlen(recorder->names[i]) + 1;
    void *room = extend(recorder, size);
    if (room) memcpy(room, recorder->names[i], size);
  }
}

bool tape_record(Slice piece, xodr_bytes *tape) {
  static const SaxHandler HANDLER = {on_start, on_end, on_text, on_malformed, .stray_byte = decline};
  Recorder recorder = {.tape = {tape->items, 0, tape->capacity}, .header.piece_size = (uint32_t)piece.length};
  recorder.sax = (Sax){&HANDLER, &recorder, &recorder.error, MAX_DEPTH};
  if (sax_open(&recorder.sax) && RESERVE(&recorder.error, recorder.tape, piece.length) &&
      extend(&recorder, sizeof(Header))) {
    record(&recorder, piece);
    *(Header *)recorder.tape.items = recorder.header;
  } else {
    decline(&recorder);
  }
  sax_close(&recorder.sax);
  *tape = recorder.tape;
  return !failed(&recorder.error);
}

// ---- Playing

uint32_t tape_piece_size(const void *tape) { return ((const Header *)tape)->piece_size; }

// Passes on the start that lies at `at`, and returns the next event that the handler wants.
static const char *play_start(const char *tape, const char *at, Sax *sax, const char *const *names, uint32_t line) {
  const Start *start = (const Start *)at;
  const char *entries[MAX_ATTRIBUTES * ATTRIBUTE_POINTERS], **entry = entries;
  at += sizeof *start;
  for (int i = 0; i < start->attribute_count; i++, entry += ATTRIBUTE_POINTERS) {
    const Value *value = (const Value *)at;
    entry[ATTRIBUTE_NAME] = names[value->name];
    entry[ATTRIBUTE_PREFIX] = entry[ATTRIBUTE_URI] = NULL;
    entry[ATTRIBUTE_VALUE] = at + sizeof *value;
    at = entry[ATTRIBUTE_VALUE_END] = entry[ATTRIBUTE_VALUE] + value->length;
  }
  SaxTag tag = {names[start->name], NULL, entries, start->attribute_count, line + start->line};
  if (!sax->handler->start(sax->context, &tag)) return tape + start->after;
  sax->depth++;
  return at;
}

bool tape_play(const void *tape, Sax *sax) {
  const Header *header = tape;
  if (!sax_is_between_children(sax) || header->depth >= sax->max_depth) return false;
  const char *names[MAX_NAMES], *end = (const char *)tape + header->names_at, *name = end;
  for (uint32_t i = 0; i < header->name_count; i++, name += strlen(name) + 1) {
    names[i] = sax_intern(sax, name);
    if (!names[i]) fail_out_of_memory(sax->error);
  }
  uint32_t line = sax_line(sax);
  for (const char *at = (const char *)(header + 1); at < end && !failed(sax->error);) {
    if (*at == EVENT_START) {
      at = play_start(tape, at, sax, names, line);
    } else if (*at++ == EVENT_END) {
      sax->depth--;
      sax->handler->end(sax->context);
    } else {
      Slice text = {at + sizeof(Value), ((const Value *)at)->length};
      if (sax->wants_text) sax->handler->text(sax->context, text);
      at = text.chars + text.length;
    }
  }
  sax_pass_over(sax, header->lines, header->columns);
  return true;
}
