#include "document/history.h"

#include <string.h>

#include "document/spans.h"

enum { OLD, NEW };
static const double DEFAULT_MAX_BYTES = 512.0 * (1 << 20);

// Moves the bytes between one swap and the next to where they stand on the given side of the change.
static void move_kept(Document *document, const Change *change, uint32_t index, int to, bool moves_forward) {
  const Swap *swap = &change->swaps.items[index];
  uint32_t source = swap->starts[!to] + swap->texts[!to].count, target = swap->starts[to] + swap->texts[to].count;
  uint32_t end = index + 1 < change->swaps.count ? swap[1].starts[!to] : document->bytes.count;
  if (target != source && (target > source) == moves_forward)
    memmove(document->bytes.items + target, document->bytes.items + source, end - source);
}

// Turns the text into that on one side of a change. The buffer must have room.
static void switch_to(Document *document, const Change *change, int to) {
  const Swap *swaps = change->swaps.items, *last = swaps + change->swaps.count - 1;
  // In this order, no stretch is overwritten before it has moved.
  for (uint32_t i = 0; i < change->swaps.count; i++) move_kept(document, change, i, to, false);
  for (uint32_t i = change->swaps.count; i-- > 0;) move_kept(document, change, i, to, true);
  for (const Swap *swap = swaps; swap <= last; swap++)
    memcpy(document->bytes.items + swap->starts[to], change->chars.items + swap->texts[to].first,
           swap->texts[to].count);
  uint32_t old_end = last->starts[!to] + last->texts[!to].count;
  int64_t growth = (int64_t)last->starts[to] + last->texts[to].count - old_end;
  document->bytes.count += (uint32_t)growth;
  document->bytes.items[document->bytes.count] = '\0';
  forget_derived(document);
  update_spans(document, swaps->starts[!to], old_end, growth);
}

static void free_change(Change *change) {
  free(change->swaps.items);
  free(change->chars.items);
}

static int compare_numbers(uint32_t a, uint32_t b) { return (a > b) - (a < b); }

static int compare_splices(const void *first, const void *second) {
  const Splice *a = first, *b = second;
  if (a->start != b->start) return compare_numbers(a->start, b->start);
  if (a->end != b->end) return compare_numbers(a->end, b->end);
  return a->rank != b->rank ? compare_numbers(a->rank, b->rank) : compare_numbers(a->order, b->order);
}

// Tells whether a later splice does the same job as this one, among those in order.
static bool is_superseded(const Splice *splice, const Splice *end) {
  if (splice->end > splice->start)
    return splice + 1 < end && splice[1].start == splice->start && splice[1].end == splice->end;
  for (const Splice *later = splice + 1; splice->key && later < end && later->end == splice->end; later++) {
    if (later->key == splice->key) return true;
  }
  return false;
}

static Range keep_text(Document *document, Change *change, const char *chars, uint32_t length) {
  Range kept = {change->chars.count, length};
  if (!RESERVE(&document->error, change->chars, length + 1)) return (Range){0};
  if (length) memcpy(change->chars.items + kept.first, chars, length);
  change->chars.count += length;
  return kept;
}

// Adds a splice's swap, unless it changes nothing. Returns by how much it lengthens the text.
static int64_t add_swap(Document *document, Change *change, const Splice *splice, int64_t growth) {
  const char *old = document->bytes.items + splice->start;
  const char *fresh = splice->text.count ? document->staged_text.output.items + splice->text.first : "";
  uint32_t had = splice->end - splice->start, has = splice->text.count;
  if (had == has && memcmp(old, fresh, had) == 0) return 0;
  Swap swap = {{splice->start, (uint32_t)(splice->start + growth)}};
  swap.texts[OLD] = keep_text(document, change, old, had);
  swap.texts[NEW] = keep_text(document, change, fresh, has);
  PUSH(&document->error, change->swaps, swap);
  return (int64_t)has - had;
}

// Turns the staged splices into swaps, and returns by how much they lengthen the text.
static int64_t plan_change(Document *document, Change *change) {
  Splice *splices = document->staged.items, *end = splices + document->staged.count;
  qsort(splices, document->staged.count, sizeof *splices, compare_splices);
  int64_t growth = 0;
  uint32_t reached = 0;
  Range taken = {0}; // These are the elements that the latest removal or replacement took.
  for (const Splice *splice = splices; splice < end && !failed(&document->error); splice++) {
    if (splice->owner - taken.first < taken.count || is_superseded(splice, end)) continue;
    if (splice->start < reached) fail(&document->error, "internal", 0, "Two edits overlap.");
    if (splice->takes_owner) taken = (Range){splice->owner, document->spans.items[splice->owner].after - splice->owner};
    growth += add_swap(document, change, splice, growth);
    reached = splice->end;
  }
  return growth;
}

bool edit_apply(Document *document) {
  xodr_error *error = &document->error;
  Change change = {0};
  int64_t growth = document->staged.count && !failed(error) ? plan_change(document, &change) : 0;
  document->staged.count = document->staged_text.output.count = 0;
  double most = document->options.limits.bytes > 0 ? document->options.limits.bytes : DEFAULT_MAX_BYTES;
  if ((double)(document->bytes.count + growth) > most)
    fail(error, "limit-bytes", 0, "The map is larger than %.0f bytes, which is the limit \"bytes\".", most);
  // The history gets its room now, so that closing the edit cannot fail.
  if (!change.swaps.count || failed(error) || !RESERVE(error, document->bytes, 1 + (growth > 0 ? growth : 0)) ||
      !RESERVE(error, document->open, 1) || !RESERVE(error, document->history, document->open.count + 1)) {
    free_change(&change);
    return !failed(error);
  }
  change.revision = ++document->revisions;
  document->open.items[document->open.count++] = change;
  switch_to(document, &change, NEW);
  return !failed(error);
}

void edit_revert(Document *document, uint32_t mark) {
  document->staged.count = document->staged_text.output.count = 0;
  while (document->open.count > mark) {
    Change *change = &document->open.items[--document->open.count];
    switch_to(document, change, OLD);
    free_change(change);
  }
}

uint32_t edit_begin(Document *document) {
  document_enter(document);
  document->depth++;
  return edit_mark(document);
}

// Moves the open changes into the history, in the place of those that could have been redone.
static void close_step(Document *document) {
  while (document->history.count > document->applied) free_change(&document->history.items[--document->history.count]);
  document->open.items[0].starts_step = true;
  FOR_RANGE(i, SINCE(document->open, 0)) document->history.items[document->history.count++] = document->open.items[i];
  document->applied = document->history.count;
  document->open.count = 0;
}

bool edit_end(Document *document, uint32_t mark, xodr_error *error) {
  if (!edit_apply(document)) edit_revert(document, mark);
  if (--document->depth == 0 && document->open.count) close_step(document);
  return document_leave(document, error);
}

uint32_t xodr_begin_edits(xodr_document *document) { return edit_begin(document); }

void xodr_end_edits(xodr_document *document, uint32_t mark, bool keeps) {
  if (!document->depth) return;
  document_enter(document);
  if (!keeps) edit_revert(document, mark);
  edit_end(document, mark, NULL);
}

xodr_history xodr_document_history(const xodr_document *document) {
  const Change *latest = document->applied ? &document->history.items[document->applied - 1] : NULL;
  if (document->open.count) latest = &document->open.items[document->open.count - 1];
  return (xodr_history){!document->depth && document->applied,
                        !document->depth && document->applied < document->history.count, latest ? latest->revision : 0};
}

bool xodr_undo(xodr_document *document) {
  if (!xodr_document_history(document).can_undo) return false;
  document_enter(document);
  const Change *change;
  do {
    change = &document->history.items[--document->applied];
    switch_to(document, change, OLD);
  } while (!change->starts_step);
  return true;
}

bool xodr_redo(xodr_document *document) {
  if (!xodr_document_history(document).can_redo) return false;
  document_enter(document);
  do {
    switch_to(document, &document->history.items[document->applied++], NEW);
  } while (document->applied < document->history.count && !document->history.items[document->applied].starts_step);
  return true;
}

void free_history(Document *document) {
  FOR_RANGE(i, SINCE(document->history, 0)) free_change(&document->history.items[i]);
  FOR_RANGE(i, SINCE(document->open, 0)) free_change(&document->open.items[i]);
  free(document->history.items);
  free(document->open.items);
}
