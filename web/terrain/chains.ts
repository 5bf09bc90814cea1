// Finds the roads that meet end to end, and turns them all one way.
import type { Place } from './types.ts';

/** `road` is its place in the user's list. */
export type Chain = { roads: { road: number; points: Place[] }[]; isClosed: boolean };
type End = { road: number; isLast: boolean; at: Place };

/** Ends this near are one point. */
const MEETING_METRES = 0.01;

/** Where three or more ends meet there would be a junction. They stay unlinked, and are given as `branches`. */
export function chainsOf(roads: readonly Place[][]): { chains: Chain[]; branches: End[] } {
  const ends = roads.flatMap((points, road): End[] => [
    { road, isLast: false, at: points[0] },
    { road, isLast: true, at: points[points.length - 1] },
  ]);
  const meeting = ends.map(({ at }) =>
    ends.filter((other) => Math.hypot(other.at.x - at.x, other.at.y - at.y) < MEETING_METRES),
  );
  const partnerOf = (road: number, isLast: boolean): End | undefined => {
    const index = 2 * road + Number(isLast);
    const other = meeting[index].length === 2 ? meeting[index].find((end) => end !== ends[index]) : undefined;
    return other && meeting[ends.indexOf(other)].length === 2 ? other : undefined;
  };
  const [chains, used]: [Chain[], Set<number>] = [[], new Set()];
  const directed = ({ road, isLast }: End, isEntry: boolean): Chain['roads'][number] => {
    used.add(road);
    return { road, points: isLast === isEntry ? roads[road].toReversed() : [...roads[road]] };
  };
  for (const road of roads.keys()) {
    if (used.has(road)) continue;
    const chain = [directed(ends[2 * road], true)];
    let next = partnerOf(road, true);
    for (; next && !used.has(next.road); next = partnerOf(next.road, !next.isLast)) chain.push(directed(next, true));
    for (
      let before = partnerOf(road, false);
      before && !used.has(before.road);
      before = partnerOf(before.road, !before.isLast)
    )
      chain.unshift(directed(before, false));
    for (const [i, { points }] of chain.entries())
      if (next || i + 1 < chain.length) points[points.length - 1] = chain[(i + 1) % chain.length].points[0];
    chains.push({ roads: chain, isClosed: !!next });
  }
  return { chains, branches: ends.filter((end, i) => meeting[i].length > 2 && meeting[i][0] === end) };
}
