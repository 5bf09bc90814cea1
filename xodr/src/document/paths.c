#include "document/paths.h"

#include <stdio.h>
#include <string.h>

// Numbers each element from 1 among the siblings of its name, or gives it 0 if it has none.
static bool number_siblings(Document *document) {
  if (document->ordinals.count) return true;
  // Each name's entry is the latest element that had it.
  Element *latest = calloc(document->texts.chars.count, sizeof *latest);
  if (!latest) fail_out_of_memory(&document->error);
  if (latest && RESERVE(&document->error, document->ordinals, document->spans.count)) {
    uint32_t *ordinals = document->ordinals.items;
    document->ordinals.count = document->spans.count;
    memset(ordinals, 0, document->spans.count * sizeof *ordinals);
    for (Element parent = 0; parent < document->spans.count; parent++) {
      FOR_CHILDREN(child, document, parent, NULL) {
        Element *before = &latest[span_of(document, child)->name];
        if (parent_of(document, *before) == parent) {
          ordinals[*before] += !ordinals[*before];
          ordinals[child] = ordinals[*before] + 1;
        }
        *before = child;
      }
    }
  }
  free(latest);
  return document->ordinals.count;
}

const char *path_of(Document *document, Element element) {
  enum { ORDINAL_BYTES = sizeof "[4294967295]" };
  if (element == NONE || !number_siblings(document)) return "";
  size_t room = 1;
  for (Element step = element; step != NONE; step = parent_of(document, step))
    room += strlen(name_of(document, step)) + ORDINAL_BYTES;
  if (!RESERVE(&document->error, document->path, room)) return "";
  // The steps are found from the last to the first, so the path is written backwards.
  char *at = document->path.items + room - 1;
  *at = '\0';
  for (Element step = element; step != NONE; step = parent_of(document, step)) {
    char ordinal[ORDINAL_BYTES] = "";
    if (document->ordinals.items[step]) (void)snprintf(ordinal, sizeof ordinal, "[%u]", document->ordinals.items[step]);
    const Slice parts[] = {slice_of(ordinal), slice_of(name_of(document, step)), slice_of("/")};
    for (size_t i = 0; i < LENGTH_OF(parts); i++) memcpy(at -= parts[i].length, parts[i].chars, parts[i].length);
  }
  return at;
}

// One step of a path. It has a position, or else an attribute with its value.
typedef struct {
  Slice name, attribute, value;
  unsigned long position;
} Step;

// Returns what follows the step, or NULL if it is malformed.
static const char *read_step(const char *at, Step *step) {
  if (*at++ != '/') return NULL;
  *step = (Step){{at, strcspn(at, "/[]@*()= ")}, .position = 1};
  at += step->name.length;
  if (!step->name.length) return NULL;
  if (*at != '[') return at;
  if (*++at == '@') {
    step->attribute = (Slice){at + 1, strcspn(at + 1, "=] ")};
    at = slice_end(step->attribute);
    const char *close = at[0] == '=' && (at[1] == '"' || at[1] == '\'') ? strchr(at + 2, at[1]) : NULL;
    if (!close) return NULL;
    step->value = slice_between(at + 2, close);
    at = close + 1;
  } else {
    step->position = strtoul(at, NULL, 10);
    at += strspn(at, "0123456789");
  }
  return *at == ']' && step->position ? at + 1 : NULL;
}

static bool are_equal(Slice a, Slice b) { return a.length == b.length && memcmp(a.chars, b.chars, a.length) == 0; }

static bool fits(Document *document, Element element, const Step *step) {
  if (!slice_equals(step->name, name_of(document, element))) return false;
  if (!step->attribute.chars) return true;
  RawAttribute attribute;
  for (Slice rest = attributes_of(document, element); take_attribute(&rest, &attribute);) {
    if (are_equal(attribute.name, step->attribute))
      return are_equal(decoded_value(document, attribute.value), step->value);
  }
  return false;
}

Element find_path(Document *document, const char *path) {
  Element found = NONE, first = ROOT;
  const char *at = path ? path : "";
  do {
    Step step;
    at = read_step(at, &step);
    if (!at) {
      fail(&document->error, "invalid-argument", 0,
           "The path \"%.200s\" is not understood. Write one like /OpenDRIVE/road[@id=\"7\"]/lanes/laneSection[2].",
           path ? path : "");
      return NONE;
    }
    found = first;
    while (found != NONE && !(fits(document, found, &step) && --step.position == 0))
      found = next_sibling(document, found, NULL);
    first = first_child(document, found, NULL);
  } while (*at);
  return found;
}

Element require_path(Document *document, const char *path) {
  Element element = find_path(document, path);
  if (element == NONE)
    fail(&document->error, "unknown-element", 0, "The document has no element %.300s.", path ? path : "");
  return element;
}
