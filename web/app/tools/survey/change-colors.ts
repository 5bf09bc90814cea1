// Colours what has changed on the map: where it was in one colour, and where it is in another.
import type { Point, RoadMap } from 'laneway';
import type { Change } from 'laneway/document';
import type { MapLayer, Overlay } from 'laneway/three';
import { BufferGeometry, DoubleSide, Float32BufferAttribute, Mesh, MeshBasicMaterial } from 'three';
import { addOwned } from '../../shell/kit/drawing.ts';
import { stationsBetween } from './road-line.ts';

/** These come from Okabe and Ito's palette, which people with colour blindness can tell apart. */
export const CHANGE_COLORS = { old: '#d55e00', new: '#009e73', changed: '#f0c020' };
export type Version = keyof typeof CHANGE_COLORS;

/** Lanes are drawn with a corner every so many metres, but with no more than this many for one change. */
const STEP = 2;
const MAX_STEPS = 200;
const OPACITY = 0.6;

/** Says in which versions a change is to be seen. */
export function versionsOf({ kind }: Change): Version[] {
  if (kind.endsWith('Added')) return ['new'];
  if (kind.endsWith('Removed')) return ['old'];
  return kind === 'roadMoved' || kind === 'laneMoved' ? ['old', 'new'] : ['changed'];
}

const coversLanes = ({ kind }: Change): boolean => /^(road|lane|speed)/.test(kind);

/** Adds the triangles of the lanes that a change covers. */
function addLanes(map: RoadMap, road: string, change: Change, origin: Point, positions: number[]): void {
  const { sStart = 0, sEnd = Infinity } = change;
  for (const section of map.road(road).sections) {
    const [from, to] = [Math.max(section.sStart, sStart), Math.min(section.sEnd, sEnd)];
    if (to <= from) continue;
    const stations = stationsBetween(from, to, Math.max(STEP, (to - from) / MAX_STEPS));
    for (const lane of section.keys.map((key) => map.lane(key))) {
      if (change.lane && lane.lane !== change.lane) continue;
      const edges = stations.map((s) => {
        const { width } = map.lanePoint({ ...lane, s });
        return [-width / 2, width / 2].map((offset) => map.lanePoint({ ...lane, s, offset }));
      });
      for (const [i, [right, left]] of edges.slice(1).entries())
        for (const { x, y, z } of [...edges[i], right, edges[i][1], right, left])
          positions.push(x - origin.x, y - origin.y, z - origin.z);
    }
  }
}

export function drawChanges(layer: MapLayer, maps: { old: RoadMap; new: RoadMap }, changes: Change[]): Overlay[] {
  const origin = maps.new.bounds.min;
  return (['old', 'changed', 'new'] as const).flatMap((version) => {
    const [positions, dots]: number[][] = [[], []];
    const drawn = new Set<string>();
    const color = CHANGE_COLORS[version];
    for (const change of changes.filter((each) => versionsOf(each).includes(version))) {
      const { road, oldRoad = road, lane, sStart, sEnd, position } = change;
      const id = version === 'old' ? oldRoad : road;
      const place = JSON.stringify([id, lane, sStart, sEnd]);
      if (!coversLanes(change) && position) dots.push(position.x, position.y, position.z);
      if (!coversLanes(change) || id === undefined || drawn.has(place)) continue;
      drawn.add(place);
      addLanes(version === 'old' ? maps.old : maps.new, id, change, origin, positions);
    }
    const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3));
    const material = new MeshBasicMaterial({
      color,
      opacity: OPACITY,
      transparent: true,
      depthTest: false,
      side: DoubleSide,
    });
    return [
      ...(positions.length ? [addOwned(layer, new Mesh(geometry, material), origin)] : []),
      ...(dots.length ? [layer.addPoints(dots, { color, size: 1.2, minPixels: 9 })] : []),
    ];
  });
}
