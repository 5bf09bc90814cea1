// What each version of OpenDRIVE allows, in a short notation. schema.h makes it ready for use.
//
// A term may end in the minor versions for which it holds, as in @5, @-7, @6- or @4-5,8-. Of two terms with one name,
// the later counts where both hold.
//
// An attribute is `name`, or `name:type` if it is no number. After the name, ! means that it is required. Version 1.4
// requires none.
//
// A child is `name`, or `name=form` if its form has another name. There is exactly one, unless ? (at most one),
// * (any number), + (at least one) or {2,4} follows. Children stand in the order given. Those joined by | exclude each
// other, and those joined by & may mix. `extras` stands for userData, include and dataQuality.
#pragma once

#include "base/array.h"

typedef enum {
  HOLDS_ELEMENTS,
  HOLDS_TEXT, // It may hold text as well as its children.  HOLDS_WORD, // Its text is a word of the type that has the
              // form's name.
  HOLDS_WORD, // Its text is a word of the type that has the form's name.
  HOLDS_FOREIGN, // It may hold any elements, which are not checked. In 1.4 it may hold text too.
} Holding;

// What one kind of element may have. From 1.8, a form named "a/b" stands in for "a" where the attribute type is "b".
typedef struct {
  const char *name, *attributes, *children;
  Holding holding;
} FormRow;

typedef enum {
  VALUE_WORD, // Only the listed words will do. They do for the other kinds too.
  VALUE_TEXT,
  VALUE_NUMBER,
  VALUE_SIZE,
  VALUE_POSITIVE,
  VALUE_FRACTION,
  VALUE_INTEGER,
  VALUE_HUNDREDTHS, // This is a number such as 1.00.
  VALUE_COUNTRY,
} ValueKind;

typedef struct {
  const char *name;
  const char *words; // They are joined by |.
  ValueKind kind;
  double least, most; // These bound an integer.
} TypeRow;

// Both end with a row that has no name. The first form is the root's, and the first type is that of a bare attribute.
extern const FormRow FORM_ROWS[];
extern const TypeRow TYPE_ROWS[];
// These are the children for which `extras` stands.
extern const char EXTRAS[];
