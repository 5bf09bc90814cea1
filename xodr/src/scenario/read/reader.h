// Reads tags and attributes, with their parameters resolved, and remembers which it has read.
//
// Every function takes NULL for a tag, and then gives a default. The first fault is recorded, and from then on no tag
// has any children, so a caller need not check after each step.
#pragma once

#include "scenario/read/files.h"

// A parameter that is in scope. Of two with one name, the later holds.
typedef struct {
  Text name;
  Value value;
  bool is_boolean;
} Binding;

// A name that stands for several entities.
typedef struct {
  Text name;
  Range members;
} Selection;

// A condition on an element of the storyboard, which may come later in the file.
typedef struct {
  uint32_t condition, owner; // The second is the element whose trigger it is in, or NONE.
  Text name;
  xodr_storyboard_type type;
} ElementReference;

typedef struct {
  const Files *files;
  Script *script;
  xodr_error *error;
  bool *read_tags, *read_attributes;
  ARRAY(Binding) bindings;
  ARRAY(Selection) selections;
  ARRAY(ElementReference) references;
  uint32_t catalog_depth;
  uint64_t steps; // This counts the work, which catalogs can multiply.
  uint32_t minor_version;
} Reader;

// The script must be zeroed, but for its map. Call close_reader whatever this returns.
bool open_reader(Reader *reader, const Files *files, Script *script, xodr_error *error);
void close_reader(Reader *reader);

// Fails with "invalid-scenario", or with the code given, at this tag.
#define REFUSE_AS(reader, code, tag, ...) \
  fail_in_file((reader)->error, code, file_of((reader)->script, (tag)->source), (tag)->source.line, __VA_ARGS__)
#define REFUSE(reader, tag, ...) REFUSE_AS(reader, "invalid-scenario", tag, __VA_ARGS__)
#define REMARK(reader, remark, tag, ...) \
  add_note(&(reader)->script->notes, (reader)->error, remark, (tag)->source, __VA_ARGS__)
// Fails with "limit-scenario" if the count is too high. Returns whether nothing has failed.
bool require_few(Reader *reader, const Tag *tag, uint64_t count, uint32_t most, const char *things);
// Counts this much more work against the limit. Returns whether nothing has failed.
bool spend(Reader *reader, const Tag *tag, uint32_t steps);

// Returns the place of a word among those with spaces between them, or -1. Words with a bar between them share one.
int place_among(Slice word, const char *words, bool ignores_case);

// ---- Tags

static inline Source source_of(const Tag *tag) { return tag ? tag->source : (Source){0}; }
bool tag_is(const Reader *reader, const Tag *tag, const char *name);
// Returns the place of the tag's name among some words with spaces between them, or -1.
int name_among(const Reader *reader, const Tag *tag, const char *words);
// Returns the first child with this name that comes after `before`, which may be NULL. A name of NULL means any.
const Tag *next_child(Reader *reader, const Tag *tag, const char *name, const Tag *before);
static inline const Tag *child(Reader *reader, const Tag *tag, const char *name) {
  return next_child(reader, tag, name, NULL);
}
// Fails if the tag has no such child.
const Tag *required_child(Reader *reader, const Tag *tag, const char *name);
// Returns the first child, and fails unless its name is among some words with spaces between them.
const Tag *chosen_child(Reader *reader, const Tag *tag, const char *words);
uint32_t count_tags(const Reader *reader, const Tag *tag, const char *name);

#define FOR_CHILDREN(item, reader, tag, name) \
  for (const Tag *(item) = child(reader, tag, name); item; (item) = next_child(reader, tag, name, item))

// Marks a tag with all that it holds as read, since it does not bear on the run.
void pass_over_tag(Reader *reader, const Tag *tag);
// Does the same for some attributes, whose names have spaces between them.
void pass_over_attributes(Reader *reader, const Tag *tag, const char *names);
// Reports that a tag is not played, and passes over it.
void report_unsupported(Reader *reader, const Tag *tag);
// Reports all within a tag that has not been read.
void report_unread(Reader *reader, const Tag *tag);

// ---- Attributes. An empty one counts as absent, unless it is read as a value.

bool is_written(const Reader *reader, const Tag *tag, const char *name);
// Returns the attribute as it is written, which belongs to the files, or NULL.
const char *read_raw(Reader *reader, const Tag *tag, const char *name);
Value read_value(Reader *reader, const Tag *tag, const char *name);
Text read_text(Reader *reader, const Tag *tag, const char *name);
Text optional_text(Reader *reader, const Tag *tag, const char *name);
// Reads the name of a parameter or a variable, which old files write with a dollar sign.
Text read_name(Reader *reader, const Tag *tag, const char *name);
double read_number(Reader *reader, const Tag *tag, const char *name);
double optional_number(Reader *reader, const Tag *tag, const char *name, double fallback);
// Fails if the number is negative. The fallback may be anything.
double optional_size(Reader *reader, const Tag *tag, const char *name, double fallback);
double read_size(Reader *reader, const Tag *tag, const char *name);
int32_t read_integer(Reader *reader, const Tag *tag, const char *name);
bool optional_boolean(Reader *reader, const Tag *tag, const char *name, bool fallback);

enum { REQUIRED = -1 };

// Returns the place of the attribute's value among some words with spaces between them, in any letter case. Spellings
// of one choice have a bar between them.
int read_choice(Reader *reader, const Tag *tag, const char *name, const char *words, int fallback);

// Makes room for items of one of the script's arrays, so that they stay together while others are added after them.
#define CLAIM(reader, array, wanted) \
  (RESERVE((reader)->error, (reader)->script->array, wanted) \
       ? (Range){((reader)->script->array.count += (wanted)) - (wanted), wanted} \
       : (Range){0})
// Appends an item to one of the script's arrays, and gives its index. That means nothing after a failure.
#define APPEND(reader, array, item) \
  (RESERVE((reader)->error, (reader)->script->array, 1) \
       ? ((reader)->script->array.items[(reader)->script->array.count] = (item), (reader)->script->array.count++) \
       : NONE)
