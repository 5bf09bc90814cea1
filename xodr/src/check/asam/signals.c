// Checks references to signals, and boards of several signs.
#include "check/asam/audits.h"
#include "document/staging.h"

static void check_multi_board(Audit *audit, Element signal) {
  static const char *const BOARDS[] = {"staticBoard", "vmsBoard"};
  Document *document = audit->document;
  for (size_t i = 0; i < LENGTH_OF(BOARDS); i++) {
    if (first_child(document, signal, BOARDS[i]) == NONE)
      REPORT(audit, BOARD_PARTS, signal, "The multi board \"%.60s\" contains no <%s>.", id_of(audit, signal),
             BOARDS[i]);
  }
  // The rule's text asks for "true", though the attribute's type has "yes".
  if (attribute_is(document, signal, "dynamic", "yes") || attribute_is(document, signal, "dynamic", "true")) return;
  REPORT(audit, BOARD_DYNAMIC, signal, "The multi board \"%.60s\" is not dynamic.", id_of(audit, signal));
  if (first_child(document, signal, "vmsBoard") != NONE && offer_fix(audit->check))
    stage_attribute(document, signal, "dynamic", "yes");
}

void audit_signals(Audit *audit) {
  Document *document = audit->document;
  if (!audit->rules[SIGNAL_REFERENCE] && !audit->rules[BOARD_PARTS] && !audit->rules[BOARD_DYNAMIC]) return;
  FOR_CHILDREN(road, document, ROOT, "road") {
    Element signals = first_child(document, road, "signals");
    FOR_CHILDREN(signal, document, signals, "signal") {
      if (attribute_is(document, signal, "type", "multiBoard")) check_multi_board(audit, signal);
    }
    FOR_CHILDREN(reference, document, signals, "signalReference") {
      if (referred_to(document, ID_SIGNAL, reference, "id") == NONE)
        REPORT(audit, SIGNAL_REFERENCE, reference, "The reference names \"%.60s\", which is no signal.",
               id_of(audit, reference));
    }
  }
}
