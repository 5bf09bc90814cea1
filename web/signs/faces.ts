// Chooses the artwork for each face of a map. The viewer and the exports both start here.
import type { Face } from '../core/engine.ts';
import { type Art, draw, placed } from './art.ts';
import { CHINA } from './china.ts';
import { EUROPE } from './europe.ts';
import type { Picture } from './frames.ts';
import { GERMANY } from './germany.ts';
import { isPaint, paintArt } from './paint.ts';
import type { Design, Designs, Sign } from './sign.ts';
import { SWEDEN } from './sweden.ts';
import { USA } from './usa.ts';

const COUNTRIES: Partial<Record<string, Designs>> = { de: GERMANY, us: USA, cn: CHINA, se: SWEDEN };
/** These stand for the bits of a face's arrows, from the lowest. */
const DIRECTIONS = ['l', 's', 'r', 'u'];
const CROSSED_OUT = 'orange S 11 -42 -42 42 42; S 11 42 -42 -42 42';

function signOf({ kind, meaning, code, arrows, number, unit, label, aspect }: Face): Sign {
  const [, country = '', own = ''] = /^(..):(.*)/s.exec(code) ?? [];
  // The number is a float, and may have more digits than the file gave.
  const written = number ? String(Number(number.toPrecision(6))) : '';
  return {
    meaning: kind === 'speedLimit' ? kind : meaning,
    country,
    code: own,
    directions: DIRECTIONS.filter((_, bit) => (arrows >> bit) & 1).join(''),
    number: kind === 'speedLimit' ? label : written.replace('.', country === 'de' || country === 'se' ? ',' : '.'),
    unit,
    text: label,
    aspect: aspect || 1,
  };
}

function designOf({ country, code, meaning }: Sign): Design {
  const designs = COUNTRIES[country];
  const byCode = new Map(Object.entries(designs?.byCode ?? {}));
  for (let end = code.length; end > 0; end--) {
    const start = code.slice(0, end);
    const design = (/\d/.test(code.charAt(end)) ? undefined : byCode.get(start)) ?? byCode.get(`${start}*`);
    if (design) return design;
  }
  return designs?.byMeaning[meaning] ?? EUROPE[meaning];
}

/** Gives a sign's picture in its own proportions. */
export function pictureOf(face: Face): Picture {
  const sign = signOf(face);
  return designOf(sign)(sign);
}

function plateArt(face: Face): Art {
  const { width, height, art, stretches } = pictureOf(face);
  // The picture keeps its proportions on a plate that has others, and leaves the rest of that empty.
  const excess = stretches ? 1 : width / height / (face.aspect || 1);
  return placed(art, 0, 0, (100 / width) * Math.min(excess, 1), 100 / height / Math.max(excess, 1));
}

/** Gives a face's art in the square from -50 to 50, which is then stretched over its plate or its stencil. */
export function artOf(face: Face): Art {
  return [...(isPaint(face) ? paintArt(face) : plateArt(face)), ...(face.isCrossedOut ? draw(CROSSED_OUT) : [])];
}
