// Reads what real files hold in <geoReference>: a PROJ string, an EPSG code or WKT.
import { readProjString } from './proj-string.ts';
import { type System, Unusable } from './system.ts';
import { readWkt } from './wkt.ts';

/** The longest WKT of EPSG's systems has about a quarter as many characters. */
const MAX_LENGTH = 20_000;

export function readDefinition(given: string, warnings: string[]): System {
  const text = given.trim();
  if (text.length > MAX_LENGTH) throw new Unusable(`It is longer than ${MAX_LENGTH} characters.`);
  const system = /^[a-z_]+\s*[[(]/i.test(text) ? readWkt(text, warnings) : readProjString(text, warnings);
  const metres = Math.abs(system.unit);
  if (metres !== 1) {
    const unit = Math.abs(metres - 0.3048) < 1e-5 ? 'feet' : 'units';
    warnings.push(`It counts in ${unit} of ${Number(metres.toPrecision(9))} m, although OpenDRIVE is in metres.`);
  }
  return system;
}
