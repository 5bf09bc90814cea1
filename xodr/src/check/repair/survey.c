#include "check/repair/survey.h"

#include "check/running.h"
#include "document/style.h"

static const uint64_t FNV_BASIS = 0xCBF29CE484222325, FNV_PRIME = 0x100000001B3;
// A key takes no more than this many bytes of an element's attributes, however many findings lie within it.
enum { MAX_KEY_BYTES = 256 };

static uint64_t mixed(uint64_t key, Slice text) {
  for (size_t i = 0; i < text.length; i++) key = (key ^ (uint8_t)text.chars[i]) * FNV_PRIME;
  return key * FNV_PRIME;
}

static uint64_t with_name(Document *document, uint64_t key, Element element) {
  return mixed(mixed(key, slice_of(name_of(document, element))), raw_attribute(document, element, "id"));
}

uint64_t area_of(Document *document, Element element) {
  while (element != ROOT && parent_of(document, element) != ROOT) element = parent_of(document, element);
  return with_name(document, FNV_BASIS, element);
}

// Lines and paths do not outlast an edit, and a repair may move an element. So a fault is known by its rule, and by
// the names and ids of the elements around it. Their other attributes and its message only tell like faults apart.
static void set_keys(const Check *check, const Finding *finding, Fault *fault) {
  Document *document = check->document;
  uint64_t place = mixed(FNV_BASIS, slice_of(finding->rule->id)), details = FNV_BASIS;
  for (Element element = finding->element; element != NONE; element = parent_of(document, element)) {
    Slice attributes = attributes_of(document, element);
    if (attributes.length > MAX_KEY_BYTES) attributes.length = MAX_KEY_BYTES;
    place = with_name(document, place, element);
    details = mixed(details, attributes);
  }
  fault->keys[2] = place;
  fault->keys[1] = mixed(place, slice_of(check->messages.items + finding->message));
  fault->keys[0] = fault->keys[1] ^ details;
  fault->area = area_of(document, finding->element);
}

// What a rule stages between one offer and the next is the repair of the first.
typedef struct {
  uint32_t message, first_splice;
} Offer;

typedef struct {
  Document *document;
  ARRAY(Offer) offers;
} Offers;

static bool note_offer(void *context, const Finding *finding) {
  Offers *all = context;
  PUSH(&all->document->error, all->offers, (Offer){finding->message, all->document->staged.count});
  return true;
}

static int compare_offers(const void *first, const void *second) {
  const Offer *a = first, *b = second;
  return (a->message > b->message) - (a->message < b->message);
}

static Range splices_for(const Offers *all, const Finding *finding) {
  if (!finding->is_fixable || !all->offers.count) return (Range){0};
  const Offer *offer =
      bsearch(&(Offer){finding->message}, all->offers.items, all->offers.count, sizeof(Offer), compare_offers);
  if (!offer) return (Range){0};
  bool is_last = offer + 1 == all->offers.items + all->offers.count;
  return (Range){offer->first_splice,
                 (is_last ? all->document->staged.count : offer[1].first_splice) - offer->first_splice};
}

Survey take_repair_survey(Document *document, const xodr_tolerances *tolerances) {
  xodr_error *error = &document->error;
  Survey survey = {start_check(document, &(xodr_check_options){.tolerances = *tolerances})};
  Check *check = survey.check;
  if (!check) return survey;
  Offers offers = {document};
  check->wants_fix = note_offer;
  check->fix_context = &offers;
  while (step_check(check)) continue;
  check->wants_fix = NULL;
  check->fix_context = NULL;
  for (uint32_t i = 0; i < check->findings.count && !failed(error); i++) {
    Fault fault = {.splices = splices_for(&offers, &check->findings.items[i]), .earlier = NONE, .record = NONE};
    set_keys(check, &check->findings.items[i], &fault);
    PUSH(error, survey.faults, fault);
  }
  free(offers.offers.items);
  FOR_RANGE(i, SINCE(document->staged, 0)) PUSH(error, survey.splices, document->staged.items[i]);
  FOR_RANGE(i, SINCE(document->staged_text.output, 0)) PUSH(error, survey.text, document->staged_text.output.items[i]);
  document->staged.count = document->staged_text.output.count = 0;
  survey.loads = !failed(error) && document_map(document);
  return survey;
}

void free_repair_survey(Survey *survey) {
  xodr_check_free(survey->check);
  free(survey->faults.items);
  free(survey->splices.items);
  free(survey->text.items);
  *survey = (Survey){0};
}

// ---- Matching

typedef struct {
  uint64_t key;
  uint32_t fault;
  bool is_tried;
} Entry;

typedef ARRAY(Entry) Entries;

// Of like faults, one whose repair was tried is the last to be taken for one that has stayed.
static int compare_entries(const void *first, const void *second) {
  const Entry *a = first, *b = second;
  if (a->key != b->key) return a->key > b->key ? 1 : -1;
  return a->is_tried != b->is_tried ? a->is_tried - b->is_tried : (a->fault > b->fault) - (a->fault < b->fault);
}

static void list_unmatched(const Survey *survey, int level, bool is_later, Entries *entries) {
  entries->count = 0;
  FOR_RANGE(i, SINCE(survey->faults, 0)) {
    const Fault *fault = &survey->faults.items[i];
    if (is_later ? fault->earlier == NONE : !fault->has_stayed)
      PUSH(&survey->check->document->error, *entries, (Entry){fault->keys[level], i, fault->is_tried});
  }
  if (entries->count) qsort(entries->items, entries->count, sizeof(Entry), compare_entries);
}

void match_surveys(Survey *before, Survey *after) {
  Entries old = {0}, fresh = {0};
  FOR_RANGE(i, SINCE(before->faults, 0)) before->faults.items[i].has_stayed = false;
  for (int level = 0; level < KEY_LEVELS; level++) {
    list_unmatched(before, level, false, &old);
    list_unmatched(after, level, true, &fresh);
    for (uint32_t i = 0, j = 0; i < old.count && j < fresh.count;) {
      Entry a = old.items[i], b = fresh.items[j];
      i += a.key <= b.key;
      j += a.key >= b.key;
      if (a.key != b.key) continue;
      before->faults.items[a.fault].has_stayed = true;
      after->faults.items[b.fault].earlier = a.fault;
    }
  }
  free(old.items);
  free(fresh.items);
}

// ---- Staging

// How the repairs that are staged already touch an element.
typedef struct {
  const Rule *adder; // This is set if all that they do to it is that this rule lengthens a list of its children.
  bool is_touched, is_taken, holds_touched;
} Touch;

// Tells whether a splice adds a child of which the element has several already, and so may have any number.
static bool lengthens_list(const Survey *survey, const Splice *splice) {
  if (splice->end > splice->start || splice->key || !splice->text.count) return false;
  const Document *document = survey->check->document;
  Slice rest = slice_trim((Slice){survey->text.items + splice->text.first, splice->text.count});
  Token tag = take_token(&rest);
  if (tag.kind != TOKEN_START && tag.kind != TOKEN_EMPTY) return false;
  uint32_t kin = 0;
  FOR_CHILDREN(child, document, splice->owner, NULL) {
    if (slice_equals(tag_name(tag.bytes), name_of(document, child)) && ++kin > 1) return true;
  }
  return false;
}

static bool clashes(const Survey *survey, const Touch *touches, const Rule *rule, const Splice *splice) {
  const Touch *own = &touches[splice->owner];
  if (own->is_touched && !(own->adder == rule && lengthens_list(survey, splice))) return true;
  if (splice->takes_owner && own->holds_touched) return true;
  for (Element around = splice->owner; around != NONE; around = parent_of(survey->check->document, around)) {
    if (touches[around].is_taken) return true;
  }
  return false;
}

static void stage_splice(const Survey *survey, Touch *touches, const Rule *rule, Splice splice) {
  Document *document = survey->check->document;
  Touch *own = &touches[splice.owner];
  own->adder = (!own->is_touched || own->adder) && lengthens_list(survey, &splice) ? rule : NULL;
  own->is_touched = true;
  own->is_taken |= splice.takes_owner;
  for (Element around = splice.owner; around != NONE; around = parent_of(document, around))
    touches[around].holds_touched = true;
  uint32_t first = document->staged_text.output.count;
  if (splice.text.count) put_raw(document, (Slice){survey->text.items + splice.text.first, splice.text.count});
  splice.text.first = first;
  PUSH(&document->error, document->staged, splice);
}

void stage_repairs(Survey *survey) {
  Document *document = survey->check->document;
  Touch *touches = calloc(document->spans.count, sizeof *touches);
  if (!touches) fail_out_of_memory(&document->error);
  for (uint32_t i = 0; touches && i < survey->faults.count; i++) {
    Fault *fault = &survey->faults.items[i];
    const Rule *rule = survey->check->findings.items[i].rule;
    FOR_RANGE(j, fault->splices)
      fault->is_tried = fault->is_tried && !clashes(survey, touches, rule, &survey->splices.items[j]);
    if (!fault->is_tried) continue;
    FOR_RANGE(j, fault->splices) stage_splice(survey, touches, rule, survey->splices.items[j]);
  }
  free(touches);
}
