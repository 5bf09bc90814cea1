// Works out the expressions that a scenario writes as ${…}.
#pragma once

#include "base/text.h"

enum { MAX_EXPRESSION_LENGTH = 4096 };

// Gives a parameter's number, or NaN if it is no number. Returns false if there is no such parameter.
typedef bool FindParameter(void *context, Slice name, double *number, bool *is_boolean);

typedef enum {
  EXPRESSION_SOUND,
  EXPRESSION_MALFORMED,
  EXPRESSION_UNKNOWN_PARAMETER,
  EXPRESSION_HAS_TEXT, // It holds a parameter that is no number, or a word that is no function.
  EXPRESSION_TOO_DEEP,
  EXPRESSION_NOT_FINITE
} ExpressionFault;

typedef struct {
  double number;
  bool is_boolean;
  ExpressionFault fault;
  Slice culprit; // This is the part of the text at which it failed.
} ExpressionResult;

// `text` is what stands between the braces.
ExpressionResult evaluate_expression(Slice text, FindParameter *find, void *context);
