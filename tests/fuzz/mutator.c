// Changes XML for both libFuzzer targets.
#include <stdint.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t max_size);

static uint8_t *find_from(uint8_t *from, const uint8_t *end, int byte) {
  return from < end ? memchr(from, byte, (size_t)(end - from)) : NULL;
}

static size_t splice(uint8_t *bytes, size_t size, uint8_t *from, const uint8_t *to, const void *text, size_t length) {
  memmove(from + length, to, (size_t)(bytes + size - to));
  memmove(from, text, length);
  return size - (size_t)(to - from) + length;
}

// Random bytes seldom leave XML well formed. Most mutations therefore replace a value, or drop or repeat a line.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed) {
  static const char *const VALUES[] = {"0",    "1",      "-1",           "2",  "-2",   "0.5",        "-0.01", "1e-9",
                                       "1e-4", "1e-300", "3.1415926535", "50", "100",  "99.9999999", "4999",  "1e5",
                                       "-1e9", "1e9",    "NaN",          "",   "true", "end",        "Ego",   "Other"};
  uint64_t random = seed * 0x9E3779B97F4A7C15ULL;
  unsigned choice = (unsigned)(random >> 60);
  if (choice < 3 || !size) return LLVMFuzzerMutate(bytes, size, max_size);
  uint8_t *end = bytes + size, *start = find_from(bytes + (random >> 20) % size, end, choice < 13 ? '=' : '\n');
  uint8_t *stop = start ? find_from(start + 2, end, choice < 13 ? '"' : '\n') : NULL;
  if (!stop || size + (size_t)(stop - start) + 16 > max_size) return LLVMFuzzerMutate(bytes, size, max_size);
  if (choice >= 13)
    return choice == 13 ? splice(bytes, size, start, stop, "", 0)
                        : splice(bytes, size, stop, stop, start, (size_t)(stop - start));
  const char *value = VALUES[(random >> 8) % (sizeof VALUES / sizeof *VALUES)];
  return splice(bytes, size, start + 2, stop, value, strlen(value));
}
