// C marks a number that is unknown as NaN, and the public API as null.

/** Replaces each NaN in a description by null, and each negative zero by zero. It changes objects and arrays in place. */
export function described<Value>(value: Value): Value {
  if (typeof value === 'number') return (Number.isNaN(value) ? null : value + 0) as Value;
  if (typeof value === 'object') for (const name in value) value[name] = described(value[name]);
  return value;
}
