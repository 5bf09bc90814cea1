#include "parse/input.h"

#include <string.h>

static void refuse_other_formats(Input *input) {
  static const struct {
    const char *start, *code, *message;
  } FORMATS[] = {
      {"PK\3\4", "zip-archive", "This is a zip archive. Unpack it, and open the .xodr file inside."},
      {"PK\5\6", "zip-archive", "This is an empty zip archive."},
      {"\x1f\x8b", "compressed", "This is gzip data. Decompress it first."},
      {"version https://git-lfs", "git-lfs-pointer",
       "This is a Git LFS pointer, not the map itself. Run \"git lfs pull\", or download the real file."},
      {"<!doctype html", "html-page",
       "This is an HTML page, not an OpenDRIVE map. The address may be wrong, or need a login."},
      {"<html", "html-page", "This is an HTML page, not an OpenDRIVE map. The address may be wrong, or need a login."},
      {"\xff\xfe", "unsupported-encoding", "This is UTF-16 text. Convert it to UTF-8 first."},
      {"\xfe\xff", "unsupported-encoding", "This is UTF-16 text. Convert it to UTF-8 first."},
      {"{", "not-xml", "This looks like JSON. An OpenDRIVE map is XML."},
  };
  xodr_error *error = &input->reporter->error;
  Slice head = {input->head, input->head_size};
  if (!head.length) fail(error, "empty-file", 0, "The file is empty.");
  for (size_t i = 0; i < LENGTH_OF(FORMATS); i++) {
    if (slice_starts_with(head, FORMATS[i].start)) fail(error, FORMATS[i].code, 0, "%s", FORMATS[i].message);
  }
  if (!slice_starts_with(head, "<")) {
    fail(error, "not-xml", input->skipped_lines + 1,
         "This is not XML, so not an OpenDRIVE map: it does not start with \"<\".");
  }
}

// The length of the UTF-8 character here; 0 if it is invalid, or more than `size` if it is cut short.
static size_t character_length(const uint8_t *bytes, size_t size) {
  uint8_t lead = bytes[0];
  if (lead < 0xC2 || lead > 0xF4) return lead < 0x80;
  size_t length = 2U + (lead >= 0xE0) + (lead >= 0xF0);
  if (size > 1 && ((lead == 0xE0 && bytes[1] < 0xA0) || (lead == 0xED && bytes[1] > 0x9F) ||
                   (lead == 0xF0 && bytes[1] < 0x90) || (lead == 0xF4 && bytes[1] > 0x8F)))
    return 0;
  for (size_t i = 1; i < length && i < size; i++) {
    if ((bytes[i] & 0xC0) != 0x80) return 0;
  }
  return length;
}

static size_t valid_prefix(const char *bytes, size_t size) {
  size_t at = 0;
  while (at < size) {
    uint64_t words[4];
    if (size - at >= sizeof words) {
      memcpy(words, bytes + at, sizeof words);
      if (!((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080ULL)) {
        at += sizeof words;
        continue;
      }
    }
    size_t length = character_length((const uint8_t *)bytes + at, size - at);
    if (!length || length > size - at) break;
    at += length;
  }
  return at;
}

// Writes all but a character that is cut short, and gives the number of bytes taken.
static size_t write_repaired(Input *input, const char *bytes, size_t size) {
  size_t at = 0;
  while (at < size && !failed(&input->reporter->error)) {
    size_t valid = valid_prefix(bytes + at, size - at);
    if (valid) input->write(input->context, bytes + at, valid);
    at += valid;
    if (at == size || character_length((const uint8_t *)bytes + at, size - at)) return at;
    report(input->reporter, INVALID_ENCODING, (Place){.line = input->current_line(input->context)},
           "The file holds bytes that are not UTF-8, and does not declare another encoding. They are read as Latin-1.");
    uint8_t byte = (uint8_t)bytes[at++];
    input->write(input->context, (const char[]){(char)(0xC0 | byte >> 6), (char)(0x80 | (byte & 0x3F))}, 2);
  }
  return size;
}

static void remember_tail(Input *input, const char *bytes, size_t size) {
  size_t fresh = size < INPUT_SAMPLE ? size : INPUT_SAMPLE;
  size_t kept = input->tail_size < INPUT_SAMPLE - fresh ? input->tail_size : INPUT_SAMPLE - fresh;
  memmove(input->tail, input->tail + input->tail_size - kept, kept);
  memcpy(input->tail + kept, bytes + size - fresh, fresh);
  input->tail_size = kept + fresh;
}

static void write_body(Input *input, const char *bytes, size_t size) {
  remember_tail(input, bytes, size);
  for (; input->partial_size && size; bytes++, size--) {
    input->partial[input->partial_size++] = *bytes;
    size_t taken = write_repaired(input, input->partial, input->partial_size);
    input->partial_size -= taken;
    memmove(input->partial, input->partial + taken, input->partial_size);
  }
  if (!size) return;
  size_t taken = write_repaired(input, bytes, size);
  input->partial_size = size - taken;
  memcpy(input->partial, bytes + taken, input->partial_size);
}

static void start(Input *input) {
  input->has_started = true;
  refuse_other_formats(input);
  write_body(input, input->head, input->head_size);
}

void input_feed(Input *input, const char *bytes, size_t size) {
  for (; !input->has_started && size; bytes++, size--) {
    if (!input->head_size && !slice_trim((Slice){bytes, 1}).length) {
      input->skipped_lines += *bytes == '\n';
      continue;
    }
    input->head[input->head_size++] = *bytes;
    if (input->head_size == 3 && memcmp(input->head, "\xEF\xBB\xBF", 3) == 0) input->head_size = 0;
    if (input->head_size == INPUT_SAMPLE) start(input);
  }
  if (size) write_body(input, bytes, size);
}

void input_finish(Input *input) {
  if (!input->has_started) start(input);
}

bool input_ends_near(const Input *input, const char *text) {
  return slice_contains((Slice){input->tail, input->tail_size}, text);
}
