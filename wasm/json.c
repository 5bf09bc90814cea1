#include "json.h"

#include <stdarg.h>
#include <stdio.h>

static ARRAY(char) output;
static xodr_error error;

static void put(char c) { PUSH(&error, output, c); }

static void put_all(const char *text) {
  while (*text) put(*text++);
}

static void put_number(double value) {
  char text[32] = "null";
  if (isinf(value)) (void)snprintf(text, sizeof text, "%s1e999", value < 0 ? "-" : "");
  else if (fabs(value) < 1e15 && value == rint(value)) (void)snprintf(text, sizeof text, "%lld", (long long)value);
  else if (!isnan(value)) (void)snprintf(text, sizeof text, "%.17g", value + 0.0);
  put_all(text);
}

static void put_string(const char *text) {
  if (!text) {
    put_all("null");
    return;
  }
  put('"');
  for (; *text; text++) {
    char escaped[8] = {*text};
    if ((uint8_t)*text < ' ' || *text == '"' || *text == '\\')
      (void)snprintf(escaped, sizeof escaped, "\\u%04x", *text);
    put_all(escaped);
  }
  put('"');
}

static void put_point(const Vec3 *point) {
  put_all("{\"x\":");
  put_number(point->x);
  put_all(",\"y\":");
  put_number(point->y);
  put_all(",\"z\":");
  put_number(point->z);
  put('}');
}

static void put_literal(char c) {
  if ((c == ']' || c == '}') && output.count && output.items[output.count - 1] == ',') output.count--;
  put((char)(c == '\'' ? '"' : c));
}

static void put_text(Text text, bool is_optional) {
  put_string(text || !is_optional ? map_text(current_map, text) : NULL);
}

void json(const char *template, ...) {
  va_list arguments;
  va_start(arguments, template);
  // NOLINTBEGIN(bugprone-branch-clone, clang-analyzer-valist.Uninitialized): neither check sees the types in va_arg
  for (const char *at = template; *at; at++) {
    switch (*at == '%' ? *++at : '\0') {
    case 'n': put_number(va_arg(arguments, double)); break;
    case 'u': put_number(va_arg(arguments, unsigned)); break;
    case 'i': put_number(va_arg(arguments, int)); break;
    case 'b': put_all(va_arg(arguments, int) ? "true" : "false"); break;
    case 'p': put_point(va_arg(arguments, const Vec3 *)); break;
    case 's': put_string(va_arg(arguments, const char *)); break;
    case 't':
    case 'o': put_text(va_arg(arguments, Text), *at == 'o'); break;
    default: put_literal(*at);
    }
  }
  // NOLINTEND(bugprone-branch-clone, clang-analyzer-valist.Uninitialized)
  va_end(arguments);
}

void json_begin(void) {
  output.count = 0;
  error = (xodr_error){0};
}

const char *json_end(void) {
  put('\0');
  return failed(&error) ? NULL : output.items;
}
