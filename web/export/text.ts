// Makes text safe for files. Whatever comes from a map passes through `inertName` or `inertJson`.

const MAX_NAME_LENGTH = 100;

/** Gives a name for formats without quoting. It can end no line, start no comment, and name no path or option. */
export function inertName(name: string): string {
  return name.replaceAll(/[^\p{L}\p{N}_]+/gu, '_').slice(0, MAX_NAME_LENGTH) || '_';
}

/** Gives JSON that is also safe inside HTML and scripts. */
export function inertJson(value: unknown): string {
  return JSON.stringify(value).replaceAll(
    /[<>&\u2028\u2029]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Rounds to four decimals, so that a small number is never written with an exponent. */
export function decimal(value: number): number {
  return Math.round(value * 1e4) / 1e4;
}
