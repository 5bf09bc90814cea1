#include "edit/writing.h"

enum { LATEST_VERSION = 9 };

void write_settings(XmlWriter *writer, const Setting *settings) {
  for (; settings->name; settings++) {
    if (settings->text) xml_attribute(writer, settings->name, settings->text);
    else if (require(writer->error, isfinite(settings->number), "The edit would write a number that is not finite."))
      xml_number(writer, settings->name, settings->number);
  }
}

void stage_settings(Document *document, Element element, const Setting *settings) {
  for (; settings->name; settings++) {
    if (settings->text) stage_attribute(document, element, settings->name, settings->text);
    else stage_number(document, element, settings->name, settings->number);
  }
}

void stage_listed(Document *document, Element owner, const char *list, const char *name, const Setting *settings) {
  Element parent = list ? first_child(document, owner, list) : owner;
  XmlWriter writer = {&document->error};
  if (list && parent == NONE) xml_open(&writer, list);
  xml_open(&writer, name);
  write_settings(&writer, settings);
  stage_written(document, parent == NONE ? owner : parent, &writer);
}

void stage_new(Document *document, Element parent, const char *name, const Setting *settings) {
  stage_listed(document, parent, NULL, name, settings);
}

static void append(XmlWriter *writer, const char *from, const char *to) {
  for (; from < to; from++) PUSH(writer->error, writer->output, *from);
}

void stage_copy(Document *document, Element element, const Setting *numbers) {
  XmlWriter writer = {&document->error};
  Slice source = source_of(document, element);
  const char *copied = source.chars;
  RawAttribute attribute;
  for (Slice rest = attributes_of(document, element); take_attribute(&rest, &attribute);) {
    for (const Setting *setting = numbers; setting->name; setting++) {
      if (!slice_equals(attribute.name, setting->name) ||
          !require(writer.error, isfinite(setting->number), "The edit would write a number that is not finite."))
        continue;
      append(&writer, copied, attribute.value.chars);
      xml_put_number(&writer, setting->number);
      copied = slice_end(attribute.value);
    }
  }
  append(&writer, copied, slice_end(source));
  if (!failed(writer.error))
    stage_child(document, parent_of(document, element), (Slice){writer.output.items, writer.output.count});
  free(writer.output.items);
}

double minor_version(Document *document) {
  double minor = attribute_number(document, first_child(document, ROOT, "header"), "revMinor");
  return isfinite(minor) ? minor : LATEST_VERSION;
}

// Each row has the words that came with one version.
static const struct {
  Words words;
  int since;
  const char *list;
} VOCABULARY[] = {
    {WORDS_LANE_TYPE, 0,
     "none,driving,stop,shoulder,biking,sidewalk,border,restricted,parking,bidirectional,median,special1,special2,"
     "special3,roadWorks,tram,rail,entry,exit,offRamp,onRamp"},
    {WORDS_LANE_TYPE, 5, "connectingRamp,bus,taxi,HOV,mwyEntry,mwyExit"},
    {WORDS_LANE_TYPE, 6, "curb"},
    {WORDS_LANE_TYPE, 8, "shared,walking,slipLane"},
    {WORDS_MARK_TYPE, 0, "none,solid,broken,solid solid,solid broken,broken solid,broken broken,botts dots,grass,curb"},
    {WORDS_MARK_TYPE, 5, "custom,edge"},
    {WORDS_COLOR, 0, "standard,blue,green,red,white,yellow"},
    {WORDS_COLOR, 5, "orange"},
    {WORDS_COLOR, 7, "violet"},
    {WORDS_COLOR, 8, "black"},
    {WORDS_LANE_CHANGE, 0, "both,increase,decrease,none"},
    {WORDS_DYNAMIC, 0, "yes,no"},
    {WORDS_ORIENTATION, 0, "+,-,none"},
};

static bool lists(const char *list, const char *word) {
  while (*list) {
    size_t length = strcspn(list, ",");
    if (slice_equals((Slice){list, length}, word)) return true;
    list += length + (list[length] == ',');
  }
  return false;
}

bool require_word(Document *document, Words words, const char *word) {
  static const char *const ATTRIBUTES[] = {"type", "type", "color", "laneChange", "dynamic", "orientation"};
  if (!word) word = "";
  for (size_t i = 0; i < LENGTH_OF(VOCABULARY); i++) {
    if (VOCABULARY[i].words != words || !lists(VOCABULARY[i].list, word)) continue;
    if (VOCABULARY[i].since > minor_version(document))
      REJECT(document, "\"%s\" needs OpenDRIVE 1.%d, and this file is older.", word, VOCABULARY[i].since);
    return !failed(&document->error);
  }
  REJECT(document, "OpenDRIVE has no value \"%.60s\" for this %s.", word, ATTRIBUTES[words]);
  return false;
}

const xodr_map *require_map(Document *document) {
  const xodr_map *map = failed(&document->error) ? NULL : document_map(document);
  if (!map && !failed(&document->error)) document->error = document->map_error;
  return map;
}
