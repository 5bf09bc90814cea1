#include "xml/writer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
  DIGITS = 13,
  // A number is written without an exponent if its first digit stands for a power of ten in this range.
  LEAST_PLAIN_POWER = -6,
  MOST_PLAIN_POWER = 20
};

static void put_char(XmlWriter *writer, char c) {
  if (!failed(writer->error)) PUSH(writer->error, writer->output, c);
}

static void put(XmlWriter *writer, const char *text) {
  for (; *text; text++) put_char(writer, *text);
}

static void put_escaped(XmlWriter *writer, const char *text) {
  for (; *text; text++) {
    char written[8] = {*text};
    if (strchr("<>&\"\t\n\r", *text)) (void)snprintf(written, sizeof written, "&#%d;", *text);
    else if ((unsigned char)*text < ' ') written[0] = ' ';
    put(writer, written);
  }
}

// Writes digits with the point after the one that stands for ones. `power` is the power of ten of the first digit.
static void put_digits(XmlWriter *writer, const char *digits, int count, int power) {
  int lowest = power - count + 1;
  for (int place = power > 0 ? power : 0; place >= 0 || place >= lowest; place--) {
    if (place == -1) put_char(writer, '.');
    put_char(writer, (char)(place <= power && place >= lowest ? digits[power - place] : '0'));
  }
}

// printf only finds the digits, because its decimal point depends on the locale.
void xml_put_number(XmlWriter *writer, double value) {
  char printed[40], digits[DIGITS];
  (void)snprintf(printed, sizeof printed, "%.*e", DIGITS - 1, fabs(value));
  const char *exponent = strchr(printed, 'e');
  digits[0] = printed[0];
  memcpy(digits + 1, exponent - (DIGITS - 1), DIGITS - 1);
  int count = DIGITS, power = (int)strtol(exponent + 1, NULL, 10);
  while (count > 1 && digits[count - 1] == '0') count--;
  if (value < 0) put_char(writer, '-');
  bool is_plain = power >= LEAST_PLAIN_POWER && power <= MOST_PLAIN_POWER;
  put_digits(writer, digits, count, is_plain ? power : 0);
  if (is_plain) return;
  (void)snprintf(printed, sizeof printed, "e%+d", power);
  put(writer, printed);
}

static void indent(XmlWriter *writer) {
  for (uint32_t level = 0; level < writer->open.count; level++) put(writer, "  ");
}

void xml_declaration(XmlWriter *writer) { put(writer, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"); }

void xml_open(XmlWriter *writer, const char *name) {
  if (writer->is_in_tag) put(writer, ">\n");
  indent(writer);
  put_char(writer, '<');
  uint32_t start = writer->output.count;
  put(writer, name);
  if (!failed(writer->error)) PUSH(writer->error, writer->open, SINCE(writer->output, start));
  writer->is_in_tag = true;
  writer->has_text = false;
}

static void start_attribute(XmlWriter *writer, const char *name) {
  require(writer->error, writer->is_in_tag, "An attribute must come before its element's contents.");
  put_char(writer, ' ');
  put(writer, name);
  put(writer, "=\"");
}

void xml_attribute(XmlWriter *writer, const char *name, const char *value) {
  start_attribute(writer, name);
  put_escaped(writer, value);
  put_char(writer, '"');
}

void xml_number(XmlWriter *writer, const char *name, double value) {
  start_attribute(writer, name);
  if (isfinite(value)) xml_put_number(writer, value);
  else fail(writer->error, "invalid-argument", 0, "The attribute \"%.60s\" must be a finite number.", name);
  put_char(writer, '"');
}

void xml_text(XmlWriter *writer, const char *text) {
  if (writer->is_in_tag) put_char(writer, '>');
  put_escaped(writer, text);
  writer->is_in_tag = false;
  writer->has_text = true;
}

void xml_close(XmlWriter *writer) {
  if (!require(writer->error, writer->open.count, "No element is open.")) return;
  Range name = writer->open.items[--writer->open.count];
  if (writer->is_in_tag) {
    put_char(writer, '/');
  } else {
    if (!writer->has_text) indent(writer);
    put(writer, "</");
    FOR_RANGE(i, name) put_char(writer, writer->output.items[i]);
  }
  put(writer, ">\n");
  writer->is_in_tag = writer->has_text = false;
}

char *xml_finish(XmlWriter *writer) {
  while (writer->open.count && !failed(writer->error)) xml_close(writer);
  put_char(writer, '\0');
  char *text = writer->output.items;
  free(writer->open.items);
  *writer = (XmlWriter){.error = writer->error};
  if (!failed(writer->error)) return text;
  free(text);
  return NULL;
}
