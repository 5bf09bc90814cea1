#include "catalog/speeds.h"

#include "model/vocabulary.h"

#define KMH (1 / 3.6)
#define MPH 0.44704
// Signs show multiples of this, up to the next, in km/h or mph.
#define SIGN_STEP 5.0
#define FASTEST_SIGN (141 * KMH)
// A speed that was converted and rounded is still this near to the number on its sign, and a written one this near.
#define CONVERSION_SLACK 0.2
#define WRITING_SLACK 0.01

static bool is_on_signs(double shown, double unit, double slack) {
  return shown * unit <= FASTEST_SIGN && shown > SIGN_STEP / 2 &&
         fabs(shown - SIGN_STEP * rint(shown / SIGN_STEP)) <= slack;
}

// Whether two speeds in m/s stand for the same sign.
static bool agree(double first, double second) { return fabs(first - second) < 2 * KMH; }

static SpeedReading read_code_alone(const CodeMeaning *code, double coded) {
  return (SpeedReading){
      coded, code->is_in_miles,
      isnan(code->speeds[1]) ? NULL : "until 2017 its subtype meant 100 km/h, and it has no countryRevision"};
}

SpeedReading read_speed(double value, Slice unit, const CodeMeaning *code) {
  double usual = code->is_in_miles ? MPH : KMH, given = metres_per_second(unit);
  double coded = is_on_signs(code->speeds[0], usual, 0) ? code->speeds[0] * usual : NAN,
         other = code->speeds[1] * usual;
  if (!(value > 0)) return read_code_alone(code, coded);
  // A small value of a Swedish sign counts in tens, even where its unit is km/h.
  double as_written = value * or_else(given, usual) * (given == 1 || value != rint(value) ? 1 : code->value_scale);
  SpeedReading reading = {as_written, given == MPH || (given != KMH && code->is_in_miles)};
  if (agree(as_written, coded) || agree(as_written, other)) return reading;
  // The standard makes a number without a unit m/s, but most files mean the number on the sign.
  double shown_if_si = value / usual;
  bool fits_as_si = is_on_signs(shown_if_si, usual, CONVERSION_SLACK),
       is_whole = fabs(value - rint(value)) <= WRITING_SLACK;
  bool fits_as_written = is_on_signs(as_written / usual, usual, WRITING_SLACK);
  double as_si = fits_as_si ? rint(shown_if_si) * usual : value;
  if (isnan(given) && (agree(value, coded) || agree(value, other))) {
    reading.speed = as_si;
  } else if (!isnan(coded)) {
    reading.doubt = "its subtype stands for another speed";
  } else if (isnan(given)) {
    if (fits_as_si && !fits_as_written) reading.speed = as_si;
    if (fits_as_si == fits_as_written) reading.doubt = "its value has no unit, and could be m/s";
  } else if (given != 1 && fits_as_si && !is_whole && !is_on_signs(as_written / MPH, MPH, WRITING_SLACK)) {
    reading.speed = as_si;
    reading.doubt = "its value can only be m/s, though its unit says otherwise";
  }
  return reading;
}
