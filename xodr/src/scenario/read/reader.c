#include "scenario/read/reader.h"

#include <string.h>

enum { MAX_STEPS = 50000000, STEPS_FOR_A_TAG = 10 };

bool open_reader(Reader *reader, const Files *files, Script *script, xodr_error *error) {
  *reader = (Reader){files, script, error, allocate_zeroed(error, files->tags.count, sizeof(bool)),
                     allocate_zeroed(error, files->attributes.count, sizeof(bool))};
  FOR_RANGE(i, SINCE(files->files, 0)) {
    Text name = text_intern(error, &script->texts, slice_of(text_chars(&files->texts, files->files.items[i].name)));
    PUSH(error, script->file_names, name);
  }
  return !failed(error);
}

void close_reader(Reader *reader) {
  void *const blocks[] = {reader->read_tags, reader->read_attributes, reader->bindings.items, reader->selections.items,
                          reader->references.items};
  for (size_t i = 0; i < LENGTH_OF(blocks); i++) free(blocks[i]);
}

bool require_few(Reader *reader, const Tag *tag, uint64_t count, uint32_t most, const char *things) {
  if (tag && count > most) REFUSE_AS(reader, "limit-scenario", tag, "There are more than %u %s.", most, things);
  return !failed(reader->error);
}

bool spend(Reader *reader, const Tag *tag, uint32_t steps) {
  reader->steps += steps;
  if (tag && reader->steps > MAX_STEPS)
    REFUSE_AS(reader, "limit-scenario", tag,
              "The scenario is too large, once its catalogs and parameters are filled in.");
  return !failed(reader->error);
}

int place_among(Slice word, const char *words, bool ignores_case) {
  for (int place = 0; *words;) {
    size_t length = strcspn(words, " |");
    size_t same = 0;
    // Setting this bit makes an ASCII letter small.
    unsigned small = ignores_case ? 'a' - 'A' : 0;
    while (length == word.length && same < length &&
           ((uint8_t)word.chars[same] | small) == ((uint8_t)words[same] | small))
      same++;
    if (length == word.length && same == length) return place;
    place += words[length] == ' ';
    words += length + (words[length] != '\0');
  }
  return -1;
}

bool tag_is(const Reader *reader, const Tag *tag, const char *name) {
  return tag && !strcmp(tag_name(reader->files, tag), name);
}

int name_among(const Reader *reader, const Tag *tag, const char *words) {
  return tag ? place_among(slice_of(tag_name(reader->files, tag)), words, false) : -1;
}

const Tag *next_child(Reader *reader, const Tag *tag, const char *name, const Tag *before) {
  if (!tag) return NULL;
  uint32_t passed = 0;
  const Tag *found = tag_at(reader->files, before ? before->next : tag->first_child);
  for (; found && name && !tag_is(reader, found, name); passed++) found = tag_at(reader->files, found->next);
  if (!spend(reader, tag, passed + (found ? STEPS_FOR_A_TAG + found->attributes.count : 0)) || !found) return NULL;
  reader->read_tags[found - reader->files->tags.items] = true;
  return found;
}

const Tag *required_child(Reader *reader, const Tag *tag, const char *name) {
  const Tag *found = child(reader, tag, name);
  if (tag && !found && name) REFUSE(reader, tag, "<%.60s> needs a <%s>.", tag_name(reader->files, tag), name);
  if (tag && !found) REFUSE(reader, tag, "<%.60s> is empty.", tag_name(reader->files, tag));
  return found;
}

const Tag *chosen_child(Reader *reader, const Tag *tag, const char *words) {
  const Tag *found = required_child(reader, tag, NULL);
  if (!found || name_among(reader, found, words) >= 0) return found;
  REFUSE(reader, found, "<%.60s> cannot stand here. It must be one of: %s", tag_name(reader->files, found), words);
  return NULL;
}

uint32_t count_tags(const Reader *reader, const Tag *tag, const char *name) {
  uint32_t count = 0;
  for (const Tag *it = tag ? tag_at(reader->files, tag->first_child) : NULL; it; it = tag_at(reader->files, it->next))
    count += tag_is(reader, it, name);
  return count;
}

void pass_over_tag(Reader *reader, const Tag *tag) {
  if (!tag) return;
  reader->read_tags[tag - reader->files->tags.items] = true;
  FOR_RANGE(i, tag->attributes) reader->read_attributes[i] = true;
  FOR_CHILDREN(inner, reader, tag, NULL) pass_over_tag(reader, inner);
}

static const char *name_of(const Reader *reader, uint32_t attribute) {
  return text_chars(&reader->files->texts, reader->files->attributes.items[attribute].name);
}

void pass_over_attributes(Reader *reader, const Tag *tag, const char *names) {
  if (!tag) return;
  FOR_RANGE(i, tag->attributes) {
    if (place_among(slice_of(name_of(reader, i)), names, false) >= 0) reader->read_attributes[i] = true;
  }
}

void report_unsupported(Reader *reader, const Tag *tag) {
  if (tag) REMARK(reader, NOTE_UNSUPPORTED, tag, "<%.60s> is not played.", tag_name(reader->files, tag));
  pass_over_tag(reader, tag);
}

void report_unread(Reader *reader, const Tag *tag) {
  const Files *files = reader->files;
  FOR_RANGE(i, tag->attributes) {
    if (!reader->read_attributes[i])
      REMARK(reader, NOTE_UNREAD, tag, "The attribute %.60s of <%.60s> has no effect.", name_of(reader, i),
             tag_name(files, tag));
  }
  for (const Tag *inner = tag_at(files, tag->first_child); inner; inner = tag_at(files, inner->next)) {
    if (reader->read_tags[inner - files->tags.items]) report_unread(reader, inner);
    else
      REMARK(reader, NOTE_UNSUPPORTED, inner, "<%.60s> in <%.60s> is not played.", tag_name(files, inner),
             tag_name(files, tag));
  }
}
