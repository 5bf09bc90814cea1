// Small maps for tests, and the folder of real ones where there is one.
import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { loadMap } from 'laneway';
import { expect, onTestFinished } from 'vitest';

export const fixture = (name) => readFileSync(new URL(`../fixtures/${name}.xodr`, import.meta.url));
/** A file that the first release wrote. None of them may ever change. */
export const released = (name) => readFileSync(new URL(`../fixtures/release/${name}`, import.meta.url));
export const realMaps = new URL('../../../shared/maps/', import.meta.url);
export const hasRealMaps = existsSync(realMaps);

/** Loads a map that is disposed when the test ends. */
export async function open(source, options) {
  const map = await loadMap(source, options);
  onTestFinished(() => map.dispose());
  return map;
}

/** Returns a stream of the bytes in chunks of this size. */
export const trickle = (data, size) =>
  ReadableStream.from(
    Array.from({ length: Math.ceil(data.length / size) }, (_, i) => data.subarray(i * size, (i + 1) * size)),
  );

/** Packs the data as three gzip members, of which the second is empty. */
export function gzipMembers(data) {
  const bytes = Buffer.from(data);
  return Buffer.concat([bytes.subarray(0, 200), '', bytes.subarray(200)].map((part) => gzipSync(part)));
}

export const failureOf = (source, options) =>
  loadMap(source, options).then(
    () => expect.unreachable('the map loaded'),
    (error) => error,
  );

export const cubic = (name, a, b = 0, c = 0, d = 0, s = 0) =>
  `<${name} ${name === 'width' || name === 'border' ? 'sOffset' : 's'}="${s}" a="${a}" b="${b}" c="${c}" d="${d}"/>`;

export const lane = (id, { type = 'driving', width = cubic('width', 4), attributes = '', inner = '' } = {}) =>
  `<lane id="${id}" type="${type}" ${attributes}>${width}${inner}</lane>`;

export const section = ({ s = 0, left = [lane(1)], right = [lane(-1)], centre = '' } = {}) =>
  `<laneSection s="${s}"><left>${left.join('')}</left><center><lane id="0">${centre}</lane></center><right>${right.join('')}</right></laneSection>`;

export const geometry = ({ s = 0, x = 0, y = 0, hdg = 0, length = 100, shape = '<line/>' } = {}) =>
  `<geometry s="${s}" x="${x}" y="${y}" hdg="${hdg}" length="${length}">${shape}</geometry>`;

/** Takes the options of `geometry` too. */
export function road({
  id = 1,
  length = 100,
  junction = -1,
  attributes = '',
  inner = '',
  lanes = section(),
  ...place
} = {}) {
  const planView = place.planView ?? geometry({ length, ...place });
  return `<road id="${id}" length="${length}" junction="${junction}" ${attributes}><planView>${planView}</planView>${inner}<lanes>${lanes}</lanes></road>`;
}

/** Each part is on a line of its own, from line 2. */
export const document = (...parts) =>
  `<OpenDRIVE><header revMajor="1" revMinor="7"/>\n${parts.join('\n')}\n</OpenDRIVE>`;

export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** Matches an object whose numbers are all this close. */
export const near = (expected, digits = 6) =>
  Object.fromEntries(
    Object.entries(expected).map(([name, value]) => [
      name,
      typeof value === 'number' ? expect.closeTo(value, digits) : value,
    ]),
  );
