// Tapes, threads and compiled maps must all give the map, or the error, that plain loading gives.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xodr/loading.h>
#include <xodr/unstable/copy.h>
#include <xodr/unstable/tapes.h>

#include "check.h"

typedef struct {
  xodr_map *map;
  xodr_error error;
} Outcome;

static Outcome finished(xodr_loader *loader) {
  Outcome outcome;
  outcome.map = xodr_loader_finish(loader, &outcome.error);
  return outcome;
}

static bool have_same_diagnostics(const xodr_map *map, const xodr_map *other) {
  xodr_diagnostic a, b;
  for (uint32_t i = 0; xodr_get_diagnostic(map, i, &a); i++) {
    if (!xodr_get_diagnostic(other, i, &b) || a.line != b.line || a.count != b.count || !is_text(a.message, b.message))
      return false;
  }
  return true;
}

// The structs have padding, so only the first array, which holds all texts, is compared byte by byte.
static bool have_same_blocks(xodr_map *map, xodr_map *other) {
  xodr_block a, b;
  for (uint32_t i = 1; xodr_get_map_block(map, i, &a) && xodr_get_map_block(other, i, &b); i++) {
    if (a.size != b.size || (i == 1 && a.size && memcmp(a.start, b.start, a.size) != 0)) return false;
  }
  return true;
}

// Frees the outcome's map.
static void check_against_plain(Outcome outcome, const char *bytes, size_t size) {
  xodr_error error;
  xodr_map *plain = xodr_load(bytes, size, NULL, &error);
  CHECK(!plain == !outcome.map && is_text(outcome.error.message, error.message) && outcome.error.line == error.line);
  if (plain && outcome.map) CHECK(have_same_blocks(plain, outcome.map) && have_same_diagnostics(plain, outcome.map));
  xodr_free(plain);
  xodr_free(outcome.map);
}

// Cuts the text after each place where `word` stands, and returns how many of the pieces were played as tapes.
static int check_cut_after(const char *text, const char *word) {
  xodr_loader *loader = xodr_loader_create(NULL);
  xodr_bytes tape = {0};
  int played = 0;
  for (const char *at = text; *at;) {
    const char *found = strstr(at, word);
    size_t size = found ? (size_t)(found - at) + strlen(word) : strlen(at);
    xodr_record_tape(at, size, &tape);
    if (xodr_loader_play(loader, tape.items, tape.count)) played++;
    else xodr_loader_feed(loader, at, size);
    at += size;
  }
  free(tape.items);
  check_against_plain(finished(loader), text, strlen(text));
  return played;
}

#define ROAD(id, inner) \
  "<road id='" id "' length='9' odd='1'\n><planView><geometry s='0' x='0' y='0' hdg='0' length='9'><line/></geometry>" \
  "</planView>" inner "</road>"
#define FILE_OF(roads) "<OpenDRIVE xmlns:x='x'><header revMajor='1' revMinor='7'/>\n" ROAD("0", "") roads "</OpenDRIVE>"

static void test_pieces(void) {
  static const struct {
    int played;
    const char *text;
  } CASES[] = {
      {2, FILE_OF(ROAD("a&amp;b", "<unknown><road/></unknown>") "\r\n" ROAD("0", "<userData>\xc3\xa4</userData>"))},
      {1, FILE_OF("<geoReference> <![CDATA[+proj=utm]]> <![CDATA[+zone=32]]> </geoReference>" ROAD("1", ""))},
      {0, FILE_OF("<!-- </road>" ROAD("1", "") " -->")},
      {0, FILE_OF("<userData><road></road>" ROAD("1", "") "</userData>")},
      {1, FILE_OF(ROAD("1", "<x:y/>") ROAD("2", ""))},
      {1, FILE_OF(ROAD("\xe4", "") ROAD("2", ""))},
      {1, FILE_OF(ROAD("1", "") " <a>\n</b>")},
      {1, FILE_OF(ROAD("1", "") "<a b>")},
      {0, FILE_OF(ROAD("1", "&unknown;"))},
      {0, FILE_OF("</r><r>" ROAD("1", ""))},
      {1, "<OpenDRIVE>" ROAD("0", "") ROAD("1", "")},
  };
  for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
    CHECK(check_cut_after(CASES[i].text, "</road>") == CASES[i].played);
}

static void test_threads(void) {
  enum { ROADS = 12000, ROAD_BYTES = 200 };
  static char text[ROADS * ROAD_BYTES];
  size_t size = (size_t)snprintf(text, ROAD_BYTES, "<OpenDRIVE>");
  for (int i = 0; i < ROADS; i++) size += (size_t)snprintf(text + size, ROAD_BYTES, ROAD("%d", "") "\n", i % 11990);
  size += (size_t)snprintf(text + size, ROAD_BYTES, "</OpenDRIVE>");
  for (uint32_t threads = 0; threads < 7; threads += 2) {
    if (threads == 6) *strchr(text + size / 2, '<') = '\1';
    xodr_loader *loader = xodr_loader_create(NULL);
    CHECK(xodr_loader_feed_with_threads(loader, text, size, threads) == (threads != 6));
    check_against_plain(finished(loader), text, size);
  }
}

static void test_lines(void) {
  const char text[] = FILE_OF("");
  xodr_loader *loader = xodr_loader_create(NULL);
  xodr_points lines = {0};
  xodr_loader_feed(loader, text, strlen(text));
  CHECK(xodr_loader_take_lines(loader, &lines, NULL) && lines.count == 3 && lines.items[1].x == 9);
  CHECK(xodr_loader_take_lines(loader, &lines, NULL) && lines.count == 0);
  xodr_free_items(lines.items);
  xodr_free(finished(loader).map);
}

static void test_compiled(const char *text) {
  xodr_map *map = xodr_load(text, strlen(text), NULL, NULL);
  if (!map) return;
  size_t size = xodr_save_compiled(map, NULL, 0);
  uint8_t *bytes = malloc(size);
  CHECK(xodr_save_compiled(map, bytes, size) == size);
  xodr_free(map);
  Outcome opened;
  opened.map = xodr_open_compiled(bytes, size, &opened.error);
  check_against_plain(opened, text, strlen(text));
  CHECK(!xodr_open_compiled(bytes, (size_t)random_between(0, (double)size - 1), &opened.error));
  bytes[(size_t)random_between(0, (double)size - 1)] ^= 4;
  CHECK(!xodr_open_compiled(bytes, size, &opened.error) && has_code(&opened.error, "stale-cache"));
  free(bytes);
}

int main(int count, char **paths) {
  test_pieces();
  test_threads();
  test_lines();
  for (int i = 1; i < count; i++) {
    size_t size = 0;
    const uint8_t *bytes = read_file(paths[i], &size);
    char *text = calloc(size + 1, 1);
    memcpy(text, bytes, size);
    check_cut_after(text, "</road>");
    check_cut_after(text, "/>");
    test_compiled(text);
    free(text);
  }
  return check_summary();
}
