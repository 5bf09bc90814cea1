// Checks the catalogue of signs that a user passes to loadMap.
import { arrayOf, finite, invalidArgument, isAbsent, oneOf, optionalAtLeast, optionsOf } from './arguments.ts';
import * as c from './boundary.generated.ts';
import { ROAD_USERS, setOf } from './sets.ts';
import type { SignEntry } from './sign-types.ts';

/** A code that is written as a number, as JSON invites, means its digits. */
function codeText(name: string, value: unknown): string {
  if (isAbsent(value)) return '';
  if (typeof value !== 'string' && typeof value !== 'number') throw invalidArgument(name, 'a string', value);
  return String(value).trim();
}

export function checkedSigns(signs: readonly SignEntry[] | undefined): c.SignEntry[] {
  return arrayOf('signs', signs ?? []).map((given, index) => {
    const name = `signs[${index}]`;
    const entry = optionsOf(given, name);
    const type = codeText(`${name}.type`, entry.type);
    if (!type) throw invalidArgument(`${name}.type`, 'the type of a signal', entry.type);
    return {
      country: codeText(`${name}.country`, entry.country),
      revision: codeText(`${name}.revision`, entry.revision),
      type,
      subtype: codeText(`${name}.subtype`, entry.subtype),
      meaning: oneOf(`${name}.meaning`, entry.meaning, c.MEANING_NAMES),
      speed: finite(`${name}.speed`, optionalAtLeast(`${name}.speed`, entry.speed, 0, 0)),
      users: setOf(`${name}.users`, entry.users, ROAD_USERS),
      arrows: setOf(`${name}.arrows`, entry.arrows, c.ARROW_NAMES),
    };
  });
}
