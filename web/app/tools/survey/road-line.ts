// Samples a road's reference line.
import type { Road, RoadMap } from 'laneway';

/** Gives values of s from one to another, with both ends, at most `step` metres apart. */
export function stationsBetween(from: number, to: number, step: number): number[] {
  const count = Math.max(Math.ceil((to - from) / step), 1);
  return Array.from({ length: count + 1 }, (_, i) => from + ((to - from) * i) / count);
}

/** Gives the stretch of the road that each geometry record covers. */
export function recordStretches({ geometry, length }: Road): { from: number; to: number; type: string }[] {
  return geometry
    .map(({ s, type }, i) => ({ from: Math.max(s, 0), to: Math.min(geometry[i + 1]?.s ?? length, length), type }))
    .filter(({ from, to }) => to > from);
}

/** Gives the line's points at these stations, as one flat array of x, y and z. */
export function linePoints(map: RoadMap, road: string, stations: number[]): number[] {
  return stations.flatMap((s) => {
    const { x, y, z } = map.roadPoint({ road, s, t: 0 });
    return [x, y, z];
  });
}
