// C marks a number that is unknown as NaN, and the public API as null.

/** Replaces each NaN in a description by null, and each negative zero by zero. It changes the description in place. */
export function described<Description extends object | null | undefined>(description: Description): Description {
  const members = description as Record<string, unknown>;
  for (const name in members) {
    const value = members[name];
    if (typeof value === 'object') described(value);
    else if (Number.isNaN(value)) members[name] = null;
    else if (Object.is(value, -0)) members[name] = 0;
  }
  return description;
}
