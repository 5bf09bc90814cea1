// What a document holds. elements.h reads it, and staging.h changes it.
#pragma once

#include <xodr/document.h>

#include "model/map.h"
#include "xml/writer.h"

typedef xodr_document Document;
// An element's index, in the order of the file. NONE stands for no element, and every reader accepts it.
typedef uint32_t Element;
enum { ROOT = 0 };

// Where an element stands in the bytes. Its attributes are read from there when they are asked for.
typedef struct {
  Text name;
  Element parent;
  Element after; // This is the first element that is not inside it, or the count of all.
  uint32_t line;
  uint32_t start, tag_end, end; // For an element that closes itself, `tag_end` is `end`.
} Span;

typedef ARRAY(Span) Spans;

// The bytes from `start` to `end` give way to `text`, which is a range of a buffer beside the splice.
typedef struct {
  uint32_t start, end;
  Range text;
  Element owner; // The splice is dropped if this element, or one around it, is removed or replaced at the same time.
  uint32_t order; // This ranks splices at one place.
  Text key; // Of splices at one place with one key, only the last counts. Zero is no key.
  uint8_t rank;
  bool takes_owner; // Whether it removes or replaces the whole of its owner.
} Splice;

// One replacement that has been made. It has both texts, so that going back and forth needs no memory.
typedef struct {
  uint32_t starts[2]; // These are its places before and after the change.
  Range texts[2]; // These are the old and the new bytes, in the change's `chars`.
} Swap;

// The swaps that were made at one time, in the order of the file.
typedef struct {
  ARRAY(Swap) swaps;
  ARRAY(char) chars;
  uint32_t revision;
  bool starts_step;
} Change;

enum { ID_KINDS = ID_CONTROLLER + 1 };

typedef struct {
  Text id;
  Element element;
} NamedElement;

struct xodr_document {
  xodr_error error; // Each public function clears it first. Everything in this folder records its failures here.
  xodr_document_options options;
  ARRAY(char) bytes; // A zero follows the last. Neither this nor `spans` ever shrinks, so an undo always has room.
  Spans spans;
  Spans spare_spans;

  TextPool texts; // This holds names, and the values that have been asked for.
  ARRAY(char *) outgrown; // The pool's earlier buffers are kept, so that strings in them stay valid.

  // These are worked out when they are first needed, and dropped by each change.
  xodr_map *map;
  xodr_error map_error;
  ARRAY(NamedElement) ids[ID_KINDS];
  bool has_ids;
  ARRAY(uint32_t) ordinals;

  ARRAY(Splice) staged;
  XmlWriter staged_text;
  ARRAY(Change) history; // The first `applied` of them are in force.
  ARRAY(Change) open; // These belong to the edit that is under way.
  uint32_t applied, depth, revisions;

  // These hold the latest results.
  ARRAY(char) decoded, path;
  ARRAY(xodr_attribute) attributes;
};

// Opens a public function: it clears the document's error.
void document_enter(Document *document);
// Closes one: it copies that error to the caller's, which may be NULL, and returns whether there was none.
bool document_leave(Document *document, xodr_error *error);

// Returns the map that the text describes, or NULL if it does not load. Only a lack of memory is recorded as a failure.
const xodr_map *document_map(Document *document);
// Drops all that was worked out from the text before a change.
void forget_derived(Document *document);

// Interns a string. text_of gives it back, and its result stays valid for as long as the document.
Text document_intern(Document *document, Slice text);
static inline const char *text_of(const Document *document, Text text) { return text_chars(&document->texts, text); }
