// The parsed files of a scenario, as one forest of elements. Text between tags is not kept.
#pragma once

#include "scenario/script.h"

typedef struct {
  Text name, value;
} TagAttribute;

typedef struct {
  Source source;
  Text name;
  uint32_t first_child, next; // Each is a tag, or NONE.
  Range attributes;
} Tag;

typedef struct {
  Text name;
  xodr_scenario_file_kind kind;
  Range tags; // The first is its root.
} ScenarioFile;

struct xodr_scenario_files {
  TextPool texts;
  ARRAY(ScenarioFile) files;
  ARRAY(Tag) tags;
  ARRAY(TagAttribute) attributes;
  uint32_t byte_count;

  // These hold the last answers, with the scripts that own their strings.
  Script variation_script, needs_script;
  ARRAY(xodr_parameter_value) values;
  ARRAY(xodr_scenario_need) needs;
};

typedef xodr_scenario_files Files;

static inline const Tag *tag_at(const Files *files, uint32_t index) {
  return index == NONE ? NULL : &files->tags.items[index];
}
static inline const char *tag_name(const Files *files, const Tag *tag) { return text_chars(&files->texts, tag->name); }
static inline const Tag *root_of(const Files *files, uint32_t file) {
  return &files->tags.items[files->files.items[file].tags.first];
}

// All three take NULL for the tag, and return NULL if there is no such thing.
const Tag *find_child(const Files *files, const Tag *tag, const char *name);
const TagAttribute *find_attribute(const Files *files, const Tag *tag, const char *name);
const char *written_attribute(const Files *files, const Tag *tag, const char *name);
