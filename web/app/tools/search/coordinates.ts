// Reads a pair of coordinates as people type and paste them: x and y, or degrees with or without minutes and seconds.

type Axis = 'x' | 'y' | 'z' | 'lat' | 'lon';
/** `parts` is a number as it was typed, or degrees, minutes and seconds. */
type Value = { parts: string[]; axis?: Axis; isNegated?: boolean; isAngle?: boolean; isClosed?: boolean };
export type Reading = {
  /** It is absent if the text can only be degrees. */
  point?: { x: number; y: number };
  /** These are the orders in which the numbers are valid degrees, with the latitude first before the other. */
  places: { lat: number; lon: number }[];
  z?: number;
};

const CHINESE_WORDS = {
  北纬: 'n',
  南纬: 's',
  东经: 'e',
  西经: 'w',
  纬度: 'lat',
  经度: 'lon',
  度: '°',
  分: "'",
  秒: '"',
  米: 'm',
};
const CHINESE_WORD = new RegExp(Object.keys(CHINESE_WORDS).join('|'), 'g');
const LABELS: [RegExp, Axis][] = [
  [/^lat(itude)?$/, 'lat'],
  [/^(lon|lng|long|longitude)$/, 'lon'],
  [/^x$/, 'x'],
  [/^y$/, 'y'],
  [/^(z|alt)$/, 'z'],
];
const HEMISPHERE = /^(n|s|e|w|north|south|east|west)$/;
/** These marks follow degrees, minutes and seconds. */
const MARKS = ['°', "'", '"'];

/** Between digits, a comma is a decimal one if something else separates the numbers, as in "49,5 8,25" and "49,5; 8". */
function withDecimalPoints(text: string): string {
  const numbers = text.match(/\d+(,\d+)*/g) ?? [];
  const isDecimal = !text.includes('.') && numbers.length > 1 && numbers.every((each) => each.split(',').length < 3);
  return isDecimal ? text.replaceAll(/(\d),(\d)/g, '$1.$2') : text;
}

function tokensOf(plain: string): string[] {
  const text = withDecimalPoints(plain)
    .replaceAll(CHINESE_WORD, (word) => ` ${CHINESE_WORDS[word as keyof typeof CHINESE_WORDS]} `)
    .replaceAll(/deg(rees?)?/g, '°')
    .replaceAll(/(\d):([\d.]+)(?::([\d.]+))?/g, (_, degrees: string, minutes: string, seconds?: string) =>
      seconds ? `${degrees}°${minutes}'${seconds}"` : `${degrees}°${minutes}'`,
    );
  // Beside a latitude's letter, the e in "8e49n" is the east and no exponent.
  const number = /[ns]/.test(text) ? /[+-]?(\d+\.?\d*|\.\d+)/ : /[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/;
  return text.match(new RegExp(`${number.source}|[a-z]+|[^\\s:=()[\\]{}]`, 'g')) ?? [];
}

/** Gives undefined if the text has anything but coordinates in it. */
function valuesOf(tokens: string[]): Value[] | undefined {
  const isNumber = (token: string): boolean => /\d/.test(token);
  const lettersLead = HEMISPHERE.test(tokens.find((token) => isNumber(token) || HEMISPHERE.test(token)) ?? '');
  // Only with a sign of degrees, or with too many numbers for x, y and z, can a bare number be minutes.
  const mayHaveMinutes =
    tokens.some((token) => HEMISPHERE.test(token) || token === '°') || tokens.filter(isNumber).length > 3;
  const values: Value[] = [];
  let value: Value = { parts: [] };
  const begin = (): void => {
    if (!value.parts.length) return;
    values.push(value);
    value = { parts: [] };
  };
  for (const [at, token] of tokens.entries()) {
    const label = LABELS.find(([pattern]) => pattern.test(token))?.[1];
    if (isNumber(token)) {
      const mark = MARKS.indexOf(tokens[at + 1]);
      const canGoOn = mayHaveMinutes && !value.isClosed && value.parts.length < 3 && !/\./.test(value.parts.join(''));
      if (!canGoOn || mark === 0 || /^[+-]/.test(token)) begin();
      if (mark > 0 && (!value.parts.length || value.parts.length > mark)) return undefined;
      if (mark === 2 && value.parts.length === 1) value.parts.push('0');
      value.parts.push(token);
      value.isAngle ||= mark >= 0 || value.parts.length > 1;
    } else if (HEMISPHERE.test(token)) {
      if (lettersLead || value.isClosed) begin();
      value.axis = /^[ns]/.test(token) ? 'lat' : 'lon';
      value.isNegated = /^[sw]/.test(token);
      value.isClosed = value.parts.length > 0;
    } else if (label) {
      begin();
      value.axis = label;
    } else if (/^[,;]$/.test(token)) {
      begin();
    } else if (!MARKS.includes(token) && token !== 'm') {
      return undefined;
    }
  }
  begin();
  return values;
}

/** Gives NaN for 60 or more minutes or seconds. */
function numberOf({ parts, isNegated }: Value): number {
  const [whole, minutes = 0, seconds = 0] = parts.map((part) => Math.abs(Number(part)));
  const size = minutes < 60 && seconds < 60 ? whole + minutes / 60 + seconds / 3600 : NaN;
  return isNegated || parts[0].startsWith('-') ? -size : size;
}

/** Takes what `plainText` gave. Gives undefined if that is no pair of coordinates. A third number is the height. */
export function readCoordinates(plain: string): Reading | undefined {
  const values = valuesOf(tokensOf(plain));
  if (!values || values.length < 2 || values.length > 3) return undefined;
  const [first, second, height] = values;
  if (height && (height.isAngle || (height.axis ?? 'z') !== 'z' || !Number.isFinite(numberOf(height))))
    return undefined;
  const ordersFor = (one: Axis, other: Axis): number[][] =>
    [
      [first, second],
      [second, first],
    ].flatMap(([a, b]) => ((a.axis ?? one) === one && (b.axis ?? other) === other ? [[numberOf(a), numberOf(b)]] : []));
  const points = first.isAngle || second.isAngle ? [] : ordersFor('x', 'y');
  const places = ordersFor('lat', 'lon')
    .filter(([lat, lon], at, all) => Math.abs(lat) <= 90 && Math.abs(lon) <= 180 && !(at && lat === all[0][0]))
    .map(([lat, lon]) => ({ lat, lon }));
  if (points.length && !points[0].every(Number.isFinite)) return undefined;
  return {
    point: points.length ? { x: points[0][0], y: points[0][1] } : undefined,
    places,
    z: height ? numberOf(height) : undefined,
  };
}
