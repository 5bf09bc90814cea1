// Brings the many ways of typing one thing to a single spelling.

/** Gives lower case, with plain digits, signs and primes for full-width and typographic ones. */
export function plainText(text: string): string {
  return (
    text
      // The compatibility form would turn these into letters and accents.
      .replaceAll(/[º˚]/g, '°')
      .replaceAll('´', "'")
      .normalize('NFKC')
      .replaceAll(/[′‘’ʹ`]/g, "'")
      .replaceAll(/''|[“”ʺ〃]/g, '"')
      .replaceAll(/[−‐–—]/g, '-')
      .replaceAll('、', ',')
      .replaceAll('。', '.')
      .replaceAll(/\p{Cf}/gu, '')
      .replaceAll(/\s+/g, ' ')
      .trim()
      .toLowerCase()
  );
}

/** Leaves out what only separates words, so that "traffic light" and "trafficLight" are equal. */
export const squashed = (plain: string): string => plain.replaceAll(/[ _-]/g, '');
