// Stands in for the parts of libxml2 that its parser refers to, but that sax.c gives it no reason to use. The linker
// cannot know that, and would keep them. Only wasm is built with this file.
//
// wasm/CMakeLists.txt passes each name that follows "INSTEAD_OF(" to the linker's --wrap. The compiler checks each type
// against libxml2's own. A stand-in that traps is never reached; one that sax.c comes to need must be removed here.
#include <libxml/SAX2.h>
#include <libxml/encoding.h>
#include <libxml/parserInternals.h>
#include <libxml/uri.h>
#include <libxml/valid.h>

// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter,misc-use-internal-linkage): libxml2 fixes these.
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#define INSTEAD_OF(name, result, ...) \
  __typeof__(name) instead_of_##name __asm__("__wrap_" #name); \
  result instead_of_##name(__VA_ARGS__)

// libxml2 keeps these two out of its installed headers.
xmlParserInput *xmlLoadResource(xmlParserCtxt *parser, const char *url, const char *public_id, xmlResourceType type);
xmlCharEncError xmlCharEncInput(xmlParserInputBuffer *input, size_t *size, int flush);

// The parser never gets an entity from sax.c, so it loads, parses and copies none. What it would store of their
// declarations is never read.
INSTEAD_OF(xmlSAX2EntityDecl, void, void *parser, const xmlChar *name, int type, const xmlChar *public_id,
           const xmlChar *system_id, xmlChar *content) {}
INSTEAD_OF(xmlSAX2GetEntity, xmlEntity *, void *parser, const xmlChar *name) { __builtin_trap(); }
INSTEAD_OF(xmlNewEntityInputStream, xmlParserInput *, xmlParserCtxt *parser, xmlEntity *entity) { __builtin_trap(); }
INSTEAD_OF(xmlLoadResource, xmlParserInput *, xmlParserCtxt *parser, const char *url, const char *public_id,
           xmlResourceType type) {
  __builtin_trap();
}
INSTEAD_OF(xmlParseTextDecl, void, xmlParserCtxt *parser) { __builtin_trap(); }
INSTEAD_OF(xmlDocCopyNode, xmlNode *, xmlNode *node, xmlDoc *document, int recursive) { __builtin_trap(); }

// No tree is built. The document that the parser makes for declared entities stays empty.
INSTEAD_OF(xmlFreeNode, void, xmlNode *node) { __builtin_trap(); }
INSTEAD_OF(xmlFreeNodeList, void, xmlNode *nodes) { __builtin_trap(); }
INSTEAD_OF(xmlParserAddNodeInfo, void, xmlParserCtxt *parser, xmlParserNodeInfo *info) { __builtin_trap(); }

// The address of a namespace is parsed only to warn of an odd one, and sax.c ignores warnings.
INSTEAD_OF(xmlParseURISafe, int, const char *text, xmlURI **uri) {
  static xmlURI any = {.scheme = ""};
  *uri = &any;
  return 0;
}
INSTEAD_OF(xmlFreeURI, void, xmlURI *uri) {}

// The loader's TypeScript has decoded every encoding that it supports. UTF-8 needs no handler.
INSTEAD_OF(xmlLookupCharEncodingHandler, xmlParserErrors, xmlCharEncoding encoding, xmlCharEncodingHandler **handler) {
  *handler = NULL;
  return encoding == XML_CHAR_ENCODING_UTF8 ? XML_ERR_OK : XML_ERR_UNSUPPORTED_ENCODING;
}
INSTEAD_OF(xmlCreateCharEncodingHandler, xmlParserErrors, const char *name, xmlCharEncFlags flags,
           xmlCharEncConvImpl convert, void *context, xmlCharEncodingHandler **handler) {
  __builtin_trap();
}
INSTEAD_OF(xmlCharEncInput, xmlCharEncError, xmlParserInputBuffer *input, size_t *size, int flush) { __builtin_trap(); }

// Errors reach sax.c's handler. These would print them to stderr, which wasm does not have.
INSTEAD_OF(xmlFormatError, void, const xmlError *error, xmlGenericErrorFunc channel, void *context) {}
INSTEAD_OF(xmlParserError, void, void *parser, const char *format, ...) {}
INSTEAD_OF(xmlParserWarning, void, void *parser, const char *format, ...) {}
INSTEAD_OF(xmlParserValidityError, void, void *parser, const char *format, ...) {}
INSTEAD_OF(xmlParserValidityWarning, void, void *parser, const char *format, ...) {}
// NOLINTEND(misc-unused-parameters,readability-non-const-parameter,misc-use-internal-linkage)
