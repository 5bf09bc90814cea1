// The libFuzzer target for maps. Run it with `npm run fuzz`.
#include "exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  exercise(bytes, size);
  exercise_document(bytes, size);
  return 0;
}
