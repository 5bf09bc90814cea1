// Cuts lines and polygons where they cross longitude 180, as section 3.1.9 of RFC 7946 asks.
import { lastOf, sorted } from '../core/portable.ts';

/** A path holds a longitude from -180 to 180, a latitude and a height for each place. A ring ends at its start. */
export type Path = Float64Array;
type Place = [lon: number, lat: number, alt: number];

const EDGE = 180;
const POLE = 90;

const placeAt = (path: Path, index: number): Place => [path[3 * index], path[3 * index + 1], path[3 * index + 2]];
const isOnEdge = ([lon]: Place): boolean => Math.abs(lon) === EDGE;
const last = <Item>(items: Item[]): Item => items[items.length - 1];
const pathOf = (places: Place[]): Path => Float64Array.from(places.flat());

/** Brings degrees into the range from -180 to 180. */
export const wrapped = (degrees: number): number =>
  Math.abs(degrees) > EDGE ? degrees - 2 * EDGE * Math.round(degrees / (2 * EDGE)) : degrees;

/** Each step goes the short way round the globe. */
function meetsEdge(path: Path): boolean {
  for (let i = 0; i < path.length; i += 3)
    if (Math.abs(path[i]) === EDGE || (i && Math.abs(path[i] - path[i - 3]) > EDGE)) return true;
  return false;
}

/** Gives a place on the antimeridian the longitude of the side that `other` lies on. */
const facing = ([, lat, alt]: Place, [lon]: Place): Place => [lon < 0 ? -EDGE : EDGE, lat, alt];

/** Gives the place where the step between two places on opposite sides crosses the antimeridian. */
function crossing(from: Place, to: Place): Place {
  const share = (EDGE - Math.abs(from[0])) / Math.abs(wrapped(to[0] - from[0]));
  return [EDGE, from[1] + share * (to[1] - from[1]), from[2] + share * (to[2] - from[2])];
}

/** Breaks a path wherever it meets the antimeridian. Steps along that are kept only if it `keepsEdge`. */
function chainsOf(path: Path, keepsEdge: boolean): Place[][] {
  const chains: Place[][] = [];
  for (let i = 1; i < path.length / 3; i++) {
    const from = placeAt(path, i - 1);
    const to = placeAt(path, i);
    if (isOnEdge(from) && isOnEdge(to)) {
      if (keepsEdge) chains.push([from, facing(to, from)]);
      continue;
    }
    if (isOnEdge(from)) chains.push([facing(from, to)]);
    else if (i === 1) chains.push([from]);
    if (!isOnEdge(from) && !isOnEdge(to) && Math.abs(to[0] - from[0]) > EDGE) {
      const middle = crossing(from, to);
      last(chains).push(facing(middle, from));
      chains.push([facing(middle, to)]);
    }
    last(chains).push(isOnEdge(to) ? facing(to, from) : to);
  }
  return chains;
}

/** Gives the pieces of a line, in order. A line that only touches the antimeridian stays whole. */
export function cutLine(line: Path): Path[] {
  if (!meetsEdge(line)) return [line];
  const pieces: Place[][] = [];
  for (const chain of chainsOf(line, true)) {
    const piece = lastOf(pieces);
    if (!piece) pieces.push(chain);
    else if (chain.every(isOnEdge)) piece.push(facing(chain[1], last(piece)));
    else if (last(piece)[0] === chain[0][0]) for (const place of chain.slice(1)) piece.push(place);
    // A line that starts along the antimeridian belongs to the side that it leaves for.
    else if (piece.every(isOnEdge)) pieces[0] = piece.map((place) => facing(place, chain[0])).concat(chain.slice(1));
    else pieces.push(chain);
  }
  return pieces.map(pathOf);
}

/** Gives the ring, reversed if need be. One that goes round a pole encloses that pole. */
function wound(ring: Path, isAnticlockwise: boolean): Path {
  let area = 0;
  let turned = 0;
  for (let i = 3; i < ring.length; i += 3) {
    const east = wrapped(ring[i] - ring[i - 3]);
    area -= east * (ring[i + 1] - ring[1] + (ring[i - 2] - ring[1]));
    turned += east;
  }
  if (Math.abs(turned) > EDGE) area = turned * ring[1];
  if (area >= 0 === isAnticlockwise) return ring;
  return ring.map((_, i) => ring[ring.length - 3 - i + 2 * (i % 3)]);
}

/** Measures anticlockwise along the border of the flat world: north along its east edge, then south along its west. */
const alongBorder = ([lon, lat]: Place): number => (lon > 0 ? lat : 2 * EDGE - lat);

/** Gives the chains of a ring that meets the antimeridian. Each starts and ends on it, with the inside to its left. */
function ringChains(ring: Path): Place[][] {
  const chains = chainsOf(ring, false);
  if (isOnEdge(placeAt(ring, 0))) return chains;
  const [first, ...others] = chains;
  return [...others.slice(0, -1), last(others).concat(first.slice(1))];
}

/**
 * Closes chains into rings along the antimeridian. In their order along the border, ends and starts come in pairs.
 * Pairing them by rank keeps each join on its own edge even where a ring overlaps itself, as a lane on a ramp may.
 */
function joinChains(chains: Place[][]): Path[] {
  const byEnd = sorted(chains, (a, b) => alongBorder(last(a)) - alongBorder(last(b)));
  const byStart = sorted(chains, (a, b) => alongBorder(a[0]) - alongBorder(b[0]));
  // Around the south pole, the last end in the west is joined to the first start in the east.
  const shift = Number(
    chains.filter(([[lon]]) => lon > 0).length > chains.filter((chain) => last(chain)[0] > 0).length,
  );
  const following = new Map(byEnd.map((chain, rank) => [chain, byStart[(rank + shift) % chains.length]]));
  const rings: Path[] = [];
  for (const first of following.keys()) {
    const ring: Place[] = [];
    for (let chain = first, next = following.get(chain); next; chain = next, next = following.get(chain)) {
      following.delete(chain);
      for (const place of chain) ring.push(place);
      const [lon, lat, alt] = last(chain);
      const pole = Math.sign(lon) * POLE;
      if (lon !== next[0][0]) ring.push([lon, pole, alt], [-lon, pole, alt]);
      else if (lat === next[0][1]) ring.pop();
    }
    rings.push(pathOf([...ring, ring[0]]));
  }
  return rings;
}

function contains(ring: Path, [lon, lat]: Path): boolean {
  let isInside = false;
  for (let i = 3; i < ring.length; i += 3) {
    const share = (lat - ring[i - 2]) / (ring[i + 1] - ring[i - 2]);
    if (ring[i - 2] > lat !== ring[i + 1] > lat && lon < ring[i - 3] + share * (ring[i] - ring[i - 3]))
      isInside = !isInside;
  }
  return isInside;
}

/**
 * Gives the pieces of a polygon, whose first ring is its outline and whose others are holes. In each piece the outline
 * runs anticlockwise, and the holes clockwise. A hole that is cut becomes a notch in the outlines.
 */
export function cutPolygon(given: Path[]): Path[][] {
  const [outline, ...holes] = given.map((ring, index) => wound(ring, index === 0));
  const whole = holes.filter((hole) => !meetsEdge(hole));
  if (!meetsEdge(outline)) return [[outline, ...whole]];
  const chains = [outline, ...holes.filter(meetsEdge)].flatMap(ringChains);
  // An upright face can lie wholly on the antimeridian.
  if (!chains.length) return [[outline.map((value, i) => (i % 3 ? value : EDGE))]];
  const pieces = joinChains(chains).map((ring) => [ring]);
  for (const hole of whole) pieces.find(([ring]) => contains(ring, hole))?.push(hole);
  return pieces;
}
