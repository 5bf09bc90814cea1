// Lists what can be searched for, and ranks it against a query.
import type { Point, RoadMap } from 'laneway';
import type { Feature } from 'laneway/three';
import type { Places } from '../../shell/places.ts';
import { t } from './chinese.ts';

/** Says where the camera goes, and what is selected there. */
type Place = { target: Point; distance: number; feature?: Feature };
export type Entry = {
  kind: 'road' | 'junction' | 'signal' | 'place' | 'point';
  id: string;
  name: string;
  locate: () => Place | undefined;
};

/** The camera looks at a road from this many times its length, and at a junction from this many times its diagonal. */
const ROAD_LENGTHS = 1.5;
const JUNCTION_DIAGONALS = 2;
/** These distances of the camera are in metres. The first is the least for a road or a junction. */
const MIN_DISTANCE = 50;
const SIGNAL_DISTANCE = 30;
const POINT_DISTANCE = 60;
/** Two numbers are read as degrees only if that puts them within this many metres of a lane. */
const NEAR_THE_MAP = 2000;

export function entriesOf(map: RoadMap | null): Entry[] {
  if (!map) return [];
  const roads = map.roadIds.map((id): Entry => {
    const { name, length } = map.road(id);
    return {
      kind: 'road',
      id,
      name,
      locate: (): Place => ({
        target: map.roadPoint({ road: id, s: length / 2, t: 0 }),
        distance: Math.max(ROAD_LENGTHS * length, MIN_DISTANCE),
      }),
    };
  });
  const junctions = map.junctionIds.map((id): Entry => {
    const locate = (): Place | undefined => {
      const { min, max } = map.junctionBounds(id) ?? {};
      return (
        min &&
        max && {
          target: { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2, z: min.z },
          distance: Math.max(JUNCTION_DIAGONALS * Math.hypot(max.x - min.x, max.y - min.y), MIN_DISTANCE),
        }
      );
    };
    return { kind: 'junction', id, name: map.junction(id).name, locate };
  });
  const signals = map.signals.map((signal): Entry => ({
    kind: 'signal',
    id: signal.id,
    name: signal.name || signal.kind,
    locate: (): Place => ({
      target: signal.position,
      distance: SIGNAL_DISTANCE,
      feature: { type: 'signal', key: signal.key, signal },
    }),
  }));
  return [...roads, ...junctions, ...signals];
}

/** Two numbers may be x and y, or degrees in either order. A third is the height. */
export function coordinateEntries(map: RoadMap, places: Places, query: string): Entry[] {
  const numbers = query.split(/[\s,;]+/).map(Number);
  if (numbers.length < 2 || numbers.length > 3 || !numbers.every(Number.isFinite)) return [];
  const [first, second, z] = numbers;
  const entry = (kind: Entry['kind'], id: string, { x, y }: { x: number; y: number }): Entry => {
    const lane = map.locate({ x, y }, { maxDistance: Infinity });
    return {
      kind,
      id,
      name: '',
      locate: (): Place => ({
        target: { x, y, z: z ?? (lane ? map.lanePoint({ ...lane, offset: 0 }).z : 0) },
        distance: POINT_DISTANCE,
      }),
    };
  };
  const geographic = [
    [first, second],
    [second, first],
  ].flatMap(([lat, lon]) => {
    try {
      const spot = places.georeference?.fromLonLat({ lat, lon });
      return spot && map.locate(spot, { maxDistance: NEAR_THE_MAP })
        ? [entry('place', t('latitude {}, longitude {}', lat, lon), spot)]
        : [];
    } catch {
      return []; // The numbers are no degrees, or lie outside the projection.
    }
  });
  return [...geographic, entry('point', `x ${first}, y ${second}`, { x: first, y: second })];
}

/** The query may begin with a kind, as in "road 12". Whole ids rank first, then whole names, and then parts of each. */
export function matching(entries: Entry[], query: string): Entry[] {
  const [, kind, text] = /^(?:(road|junction|signal)\s+)?(.*)$/.exec(query.toLowerCase()) ?? [];
  const rank = (entry: Entry): number => {
    const id = entry.id.toLowerCase();
    const name = entry.name.toLowerCase();
    // A thing of another kind still matches if the whole query is its name, such as a junction called "Road 12".
    if (kind && entry.kind !== kind) return name === `${kind} ${text}` ? 1 : -1;
    return [id === text, name === text, id.startsWith(text), name.includes(text)].indexOf(true);
  };
  return entries.filter((entry) => rank(entry) >= 0).sort((a, b) => rank(a) - rank(b));
}
