// The changes that the editor makes to a drawing's roads. Each gives new roads, and the point that is selected then.
import type { Place, SketchBridge } from 'laneway/terrain';

export type Roads = Place[][];
/** Names a point by its road's index in the list, and by its own index in that road. */
export type Spot = { road: number; index: number };
export type Edit = { roads: Roads; selected: Spot | undefined };

/** Rounds a place to the centimetre, which keeps links short. */
export const rounded = ({ x, y }: Place): Place => ({ x: Math.round(100 * x) / 100, y: Math.round(100 * y) / 100 });
export const isSame = (a: Place, b: Place): boolean => a.x === b.x && a.y === b.y;
export const isEnd = (roads: Roads, { road, index }: Spot): boolean => index === 0 || index === roads[road].length - 1;
export const spotsOf = (roads: Roads): Spot[] =>
  roads.flatMap((points, road) => points.map((_, index) => ({ road, index })));

/** Does the work of `toSpliced`, which older browsers lack. */
function spliced<Item>(items: readonly Item[], start: number, count: number, ...added: Item[]): Item[] {
  return [...items.slice(0, start), ...added, ...items.slice(start + count)];
}

/** Gives all the ends that lie on an end, itself included. A point inside a road is joined only to itself. */
export function joinedTo(roads: Roads, spot: Spot): Spot[] {
  if (!isEnd(roads, spot)) return [spot];
  return spotsOf(roads).filter(
    (other) => isEnd(roads, other) && isSame(roads[other.road][other.index], roads[spot.road][spot.index]),
  );
}

/** Adds a point after the selected one, or before it if that starts an open road. With none selected, it starts a road. */
export function withPoint({ roads, selected }: Edit, point: Place): Edit {
  if (!selected) return { roads: [...roads, [point]], selected: { road: roads.length, index: 0 } };
  const { road, index } = selected;
  const isJoined = joinedTo(roads, selected).length > 1 && roads[road].length > 1;
  // At a joined end the new point goes inside the road, so that the join holds.
  const goesBefore = roads[road].length > 1 && (isJoined ? index > 0 : index === 0);
  const at = goesBefore ? index : index + 1;
  return { roads: spliced(roads, road, 1, spliced(roads[road], at, 0, point)), selected: { road, index: at } };
}

/** Deletes the selected point. At the ends of a loop it deletes the last point, which opens the loop. */
export function withoutPoint({ roads, selected }: Edit): Edit {
  if (!selected) return { roads, selected };
  const { road, index } = selected;
  const points = roads[road];
  const isLoop = joinedTo(roads, selected).filter((spot) => spot.road === road).length > 1;
  const rest = spliced(points, isLoop ? points.length - 1 : index, 1);
  if (!rest.length) return { roads: spliced(roads, road, 1), selected: undefined };
  return {
    roads: spliced(roads, road, 1, rest),
    selected: { road, index: isLoop ? rest.length - 1 : Math.max(index - 1, 0) },
  };
}

/** Drops the bridges of a road that is deleted, and renumbers those of the roads after it. */
export function bridgesWithout(bridges: SketchBridge[], deleted: number): SketchBridge[] {
  const renumbered = (road: number): number => road - Number(road > deleted);
  return bridges
    .filter(({ roads }) => !roads.includes(deleted))
    .map((bridge) => ({ ...bridge, roads: [renumbered(bridge.roads[0]), renumbered(bridge.roads[1])] }));
}

export function withMoved(roads: Roads, spots: Spot[], to: Place): Roads {
  return roads.map((points, road) =>
    points.map((point, index) => (spots.some((spot) => spot.road === road && spot.index === index) ? to : point)),
  );
}

/** Whether a road can be drawn on from this point. A road's first point counts until it has a second. */
export const isFreeEnd = (roads: Roads, spot: Spot): boolean =>
  isEnd(roads, spot) && (joinedTo(roads, spot).length === 1 || roads[spot.road].length === 1);

/**
 * Whether the selected end can be drawn on to `spot`. With nothing selected, whether a new road can start there. With
 * `canBranch`, ends that meet already may get one more.
 */
export function canJoin({ roads, selected }: Edit, spot: Spot, canBranch: boolean = false): boolean {
  if (!(canBranch ? isEnd : isFreeEnd)(roads, spot) || roads[spot.road].length < 2) return false;
  if (!selected) return true;
  if (!isFreeEnd(roads, selected) || isSame(roads[spot.road][spot.index], roads[selected.road][selected.index]))
    return false;
  return spot.road !== selected.road || roads[spot.road].length > 2;
}

/** Closes the road of the selected point into a loop. Gives undefined if it is too short, or an end is joined already. */
export function withLoop({ roads, selected }: Edit): Edit | undefined {
  if (!selected) return undefined;
  const { road } = selected;
  const fromLast = { roads, selected: { road, index: roads[road].length - 1 } };
  if (!canJoin(fromLast, { road, index: 0 })) return undefined;
  return { roads: withPoint(fromLast, roads[road][0]).roads, selected: undefined };
}
