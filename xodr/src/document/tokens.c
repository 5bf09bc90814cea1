#include "document/tokens.h"

#include <string.h>

bool slice_equals(Slice slice, const char *word) {
  size_t i = 0;
  while (i < slice.length && word[i] && slice.chars[i] == word[i]) i++;
  return i == slice.length && !word[i];
}

uint32_t count_lines(Slice slice) {
  uint32_t count = 0;
  for (size_t i = 0; i < slice.length; i++) count += slice.chars[i] == '\n';
  return count;
}

// Returns the first such character from `at` on, or `end`.
static const char *find_char(const char *at, const char *end, char wanted) {
  while (at < end && *at != wanted) at++;
  return at;
}

// Returns the place just after the first `mark`, or `end`.
static const char *past_mark(const char *at, const char *end, const char *mark) {
  size_t length = strlen(mark);
  for (; (size_t)(end - at) >= length; at++) {
    if (*at == *mark && memcmp(at, mark, length) == 0) return at + length;
  }
  return end;
}

// A DOCTYPE ends for our purpose where its subset opens, since what stands in there is markup of the same kinds.
static const char *past_tag(const char *at, const char *end) {
  while (at < end) {
    char c = *at++;
    if (c == '>' || c == '[') return at;
    if (c != '"' && c != '\'') continue;
    at = find_char(at, end, c);
    at += at < end;
  }
  return end;
}

Token take_token(Slice *rest) {
  if (!rest->length) return (Token){TOKEN_NONE, *rest};
  const char *start = rest->chars, *end = slice_end(*rest), *past;
  char second = (char)(rest->length > 1 ? start[1] : '!');
  TokenKind kind = TOKEN_OTHER;
  if (*start != '<') {
    kind = TOKEN_TEXT;
    past = find_char(start, end, '<');
  } else if (second == '?') {
    past = past_mark(start + strlen("<?"), end, "?>");
  } else if (second == '!' && slice_starts_with(*rest, "<!--")) {
    past = past_mark(start + strlen("<!--"), end, "-->");
  } else if (second == '!' && slice_starts_with(*rest, "<![CDATA[")) {
    kind = TOKEN_CDATA;
    past = past_mark(start, end, "]]>");
  } else {
    past = past_tag(start + 1, end);
    if (second != '!') kind = second == '/' ? TOKEN_END : past[-2] == '/' ? TOKEN_EMPTY : TOKEN_START;
  }
  *rest = slice_between(past, end);
  return (Token){kind, slice_between(start, past)};
}

static const char *past_name(const char *at, const char *end) {
  while (at < end && !is_xml_space(*at) && *at != '=' && *at != '/' && *at != '>') at++;
  return at;
}

Slice tag_name(Slice tag) { return slice_between(tag.chars + 1, past_name(tag.chars + 1, slice_end(tag))); }

Slice tag_attributes(Slice tag) { return slice_between(slice_end(tag_name(tag)), slice_end(tag)); }

bool take_attribute(Slice *rest, RawAttribute *out) {
  const char *name = rest->chars, *end = slice_end(*rest);
  while (name < end && is_xml_space(*name)) name++;
  const char *name_end = past_name(name, end), *open = name_end;
  if (name == name_end) return false;
  while (open < end && *open != '"' && *open != '\'') open++;
  const char *close = open < end ? find_char(open + 1, end, *open) : end;
  if (close == end) return false;
  *out =
      (RawAttribute){slice_between(rest->chars, name), slice_between(name, name_end), slice_between(open + 1, close)};
  *rest = slice_between(close + 1, end);
  return true;
}
