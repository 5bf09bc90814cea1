// Stands in for libxml2's readers of entity and attribute declarations, in the wasm module that reads only maps. A map
// with either is refused, so its handler needs to hear of it, and nothing more.
//
// The linker's --wrap cannot reach calls within libxml2's parser.c, so scripts/toolchain/libxml2.mjs makes these two
// weak.
#include <libxml/parserInternals.h>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

static void refuse(xmlParserCtxt *ctxt) {
  ctxt->sax->entityDecl(ctxt->userData, NULL, 0, NULL, NULL, NULL);
  xmlStopParser(ctxt);
}

void xmlParseEntityDecl(xmlParserCtxt *ctxt) { refuse(ctxt); }
void xmlParseAttributeListDecl(xmlParserCtxt *ctxt) { refuse(ctxt); }
