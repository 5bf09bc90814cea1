#include "parse/input.h"

#include <string.h>

static const char BYTE_ORDER_MARK[] = {'\xEF', '\xBB', '\xBF'};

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
  xodr_error *error = input->sax->error;
  Slice head = {input->head, input->head_size};
  if (!head.length && input->has_comment) {
    uint32_t line = input->sax->skipped_lines + 1;
    fail(error, "truncated", line, "The file is cut short: it ends on line %u, and holds only comments.", line);
  }
  if (!head.length) fail(error, "empty-file", 0, "The file is empty.");
  for (size_t i = 0; i < LENGTH_OF(FORMATS); i++) {
    if (slice_starts_with(head, FORMATS[i].start)) fail(error, FORMATS[i].code, 0, "%s", FORMATS[i].message);
  }
  if (!slice_starts_with(head, "<")) {
    fail(error, "not-xml", input->sax->skipped_lines + 1,
         "This is not XML, so not an OpenDRIVE map: it does not start with \"<\".");
  }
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
  sax_feed(input->sax, (Slice){bytes, size});
}

static void start(Input *input) {
  input->has_started = true;
  refuse_other_formats(input);
  if (input->has_comment && slice_starts_with((Slice){input->head, input->head_size}, "<?xml ")) {
    report(input->reporter, MISPLACED_DECLARATION, (Place){.line = input->sax->skipped_lines + 1},
           "A comment stands before the XML declaration, which other programs may refuse. Move it below.");
  }
  write_body(input, input->head, input->head_size);
}

static void drop_byte(Input *input, char byte) {
  input->sax->skipped_lines += byte == '\n';
  // A byte of the form 10xxxxxx only continues a character.
  input->sax->skipped_columns = byte == '\n' ? 0 : input->sax->skipped_columns + ((byte & 0xC0) != 0x80);
  if (byte == '>' && input->dashes >= 2) input->in_comment = false;
  input->dashes = byte == '-' ? input->dashes + 1 : 0;
}

void input_feed(Input *input, const char *bytes, size_t size) {
  for (; !input->has_started && size; bytes++, size--) {
    if (input->in_comment || (!input->head_size && !slice_trim((Slice){bytes, 1}).length)) {
      drop_byte(input, *bytes);
      continue;
    }
    input->head[input->head_size++] = *bytes;
    if (slice_is((Slice){input->head, input->head_size}, "<!--")) {
      input->has_comment = input->in_comment = true;
      input->sax->skipped_columns += (uint32_t)input->head_size;
      input->head_size = 0;
    }
    if (input->head_size == sizeof BYTE_ORDER_MARK && memcmp(input->head, BYTE_ORDER_MARK, sizeof BYTE_ORDER_MARK) == 0)
      input->head_size = 0;
    if (input->head_size == INPUT_SAMPLE) start(input);
  }
  if (size) write_body(input, bytes, size);
}

void input_flush(Input *input) {
  if (!input->has_started) start(input);
}

bool input_ends_near(const Input *input, const char *text) {
  return slice_contains((Slice){input->tail, input->tail_size}, text);
}
