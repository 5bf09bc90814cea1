#include "base/number.h"

#include <math.h>
#include <string.h>

enum { MAX_EXACT_POWER = 22, MAX_EXPONENT = 400 };
#define MAX_MANTISSA 100000000000000000ULL

static const double POWERS_OF_TEN[MAX_EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                          1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                          1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Reads eight digits at once, if all are digits (Lemire, "Number parsing at a gigabyte per second", 2021).
static bool read_eight_digits(const char *chars, uint64_t *mantissa) {
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
  uint64_t word = 0;
  memcpy(&word, chars, sizeof word);
  uint64_t digits = word - 0x3030303030303030ULL;
  if (((word + 0x4646464646464646ULL) | digits) & 0x8080808080808080ULL) return false;
  uint64_t pairs = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FFULL;
  uint64_t fours = (pairs * 100 + (pairs >> 16)) & 0x0000FFFF0000FFFFULL;
  *mantissa = *mantissa * 100000000 + ((fours * 10000 + (fours >> 32)) & 0xFFFFFFFFULL);
  return true;
#else
  return false;
#endif
}

// What rounding took from a * b (Dekker, 1971). wasm has no fused multiply-add.
static double product_error(double a, double b) {
  const double splitter = 134217729.0;
  double a_high = splitter * a - (splitter * a - a), a_low = a - a_high;
  double b_high = splitter * b - (splitter * b - b), b_low = b - b_high;
  return ((a_high * b_high - a * b) + a_high * b_low + a_low * b_high) + a_low * b_low;
}

static double scale(uint64_t mantissa, int exponent) {
  if (!mantissa) return 0;
  double high = (double)(int64_t)mantissa;
  if (exponent < 0 && exponent >= -MAX_EXACT_POWER) {
    // Seventeen digits do not fit a double, so the quotient is corrected by the exact remainder.
    double low = (double)((int64_t)mantissa - (int64_t)high), power = POWERS_OF_TEN[-exponent];
    double quotient = high / power;
    return quotient + ((high - quotient * power) - product_error(quotient, power) + low) / power;
  }
  for (; exponent > MAX_EXACT_POWER; exponent -= MAX_EXACT_POWER) high *= POWERS_OF_TEN[MAX_EXACT_POWER];
  for (; exponent < -MAX_EXACT_POWER; exponent += MAX_EXACT_POWER) high /= POWERS_OF_TEN[MAX_EXACT_POWER];
  return exponent < 0 ? high / POWERS_OF_TEN[-exponent] : high * POWERS_OF_TEN[exponent];
}

// Reads the rest of the text as an exponent.
static NumberKind read_exponent(const char *at, const char *end, int *exponent) {
  bool is_clean = *at == 'e' || *at == 'E';
  if (is_clean || *at == 'd' || *at == 'D') at++;
  else if (*at != '+' && *at != '-') return NUMBER_INVALID;
  bool negative = at < end && *at == '-';
  if (at < end && (*at == '+' || *at == '-')) at++;
  if (at == end) return NUMBER_INVALID;
  int size = 0;
  for (; at < end; at++) {
    if (!is_digit(*at)) return NUMBER_INVALID;
    if (size < MAX_EXPONENT) size = size * 10 + (*at - '0');
  }
  *exponent += negative ? -size : size;
  return is_clean ? NUMBER_CLEAN : NUMBER_ODD;
}

NumberKind number_parse(Slice text, double *value) {
  // Every kind of white space comes before the digits and signs in ASCII.
  if (text.length && (text.chars[0] <= ' ' || text.chars[text.length - 1] <= ' ')) text = slice_trim(text);
  if (!text.length || text.length > MAX_EXPONENT) return NUMBER_INVALID;
  const char *at = text.chars, *end = at + text.length;
  bool negative = *at == '-', has_comma = false;
  if (negative || *at == '+') at++;
  uint64_t mantissa = 0;
  int exponent = 0;
  const char *digits = at;
  for (; at < end && is_digit(*at); at++) {
    if (mantissa < MAX_MANTISSA) mantissa = mantissa * 10 + (uint64_t)(*at - '0');
    else exponent++;
  }
  bool has_digits = at > digits;
  if (at < end && (*at == '.' || *at == ',')) {
    has_comma = *at == ',';
    digits = ++at;
    for (; end - at >= 8 && mantissa < MAX_MANTISSA / 10000000 && read_eight_digits(at, &mantissa); at += 8)
      exponent -= 8;
    for (; at < end && is_digit(*at); at++) {
      if (mantissa >= MAX_MANTISSA) continue;
      mantissa = mantissa * 10 + (uint64_t)(*at - '0');
      exponent--;
    }
    has_digits = has_digits || at > digits;
  }
  NumberKind kind = at < end ? read_exponent(at, end, &exponent) : NUMBER_CLEAN;
  if (!has_digits || kind == NUMBER_INVALID) return NUMBER_INVALID;
  double size = scale(mantissa, exponent);
  if (!isfinite(size)) return NUMBER_INVALID;
  *value = negative && size != 0 ? -size : size;
  return has_comma ? NUMBER_ODD : kind;
}
