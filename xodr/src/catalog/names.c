#include "catalog/names.h"

#include <stdio.h>
#include <string.h>

#include "base/number.h"

double first_number(Slice text) {
  size_t start = strcspn(text.chars, "0123456789");
  double value = NAN;
  number_parse((Slice){text.chars + start, strspn(text.chars + start, "0123456789")}, &value);
  return value;
}

void arrow_label(Slice name, char label[LABEL_SIZE]) {
  bool is_coded = slice_contains(name, "ArrowType");
  Slice last = {name.chars + name.length - (name.length > 0), name.length > 0};
  bool left = slice_contains(name, "left") || (is_coded && slice_is(last, "L"));
  bool right = slice_contains(name, "right") || (is_coded && slice_is(last, "R"));
  bool straight = slice_contains(name, "straight") || slice_contains(name, "forward") ||
                  slice_contains(name, "ArrowType7") || (!left && !right);
  (void)snprintf(label, LABEL_SIZE, "%s%s%s", left ? "l" : "", straight ? "s" : "", right ? "r" : "");
}
