// Lists the roads, junctions, signals or objects of a map.
import { having, oneOf } from '../../core/arguments.ts';
import type { Junction, MapObject, Point, Road, RoadLink, RoadMap, Signal } from '../../core/index.ts';
import type { Table, TableCell, TableKind, TableRow } from './types.ts';

export const TABLE_KINDS: readonly TableKind[] = ['roads', 'junctions', 'signals', 'objects'];

const KMH_IN_METRE_PER_SECOND = 3.6;
const DECIMALS = 3;
/** A spreadsheet would take the file's "+" and "-" for the start of a formula. */
const ORIENTATIONS = { '+': 'forward', '-': 'backward', none: 'both' };

/** These give the cells of an item, by the names of their columns. */
type Columns<Item> = Record<string, (item: Item) => TableCell>;

function cellOf(value: TableCell): TableCell {
  if (typeof value !== 'number') return value === '' ? null : value;
  // JSON has no Infinity. Adding 0 turns -0 into 0.
  return Number.isFinite(value) ? Number(value.toFixed(DECIMALS)) + 0 : 'unlimited';
}

function tabulate<Item extends { line: number }>(
  items: readonly Item[],
  columns: Columns<Item>,
  placeOf: (item: Item) => Point | undefined,
): Table {
  const readers = Object.values(columns);
  const rowOf = (item: Item): TableRow => {
    const place = placeOf(item);
    return {
      cells: [...readers.map((read) => cellOf(read(item))), item.line],
      ...(place && { position: { x: place.x, y: place.y, z: place.z } }),
      line: item.line,
    };
  };
  return { columns: [...Object.keys(columns), 'line'], rows: items.map(rowOf) };
}

const inKmh = (speed: number | null): number | null => (speed === null ? null : speed * KMH_IN_METRE_PER_SECOND);
const linkText = (link: RoadLink | null): string | null => link && `${link.type} ${link.id}`;
const distinct = (words: string[]): string => [...new Set(words)].join(', ');

function middleOf(map: RoadMap, id: string): Point {
  return map.roadPoint({ road: id, s: map.road(id).length / 2, t: 0 });
}

/** Gives the highest limit at the start or the middle of a driving lane, or in a record of the road's type if it has none. */
function limitOf(map: RoadMap, { id, sections, types }: Road): number | null {
  const ofLanes = sections.flatMap(({ keys, sStart, sEnd }, section) =>
    keys
      .map((key) => map.lane(key))
      .filter(({ type }) => type === 'driving')
      .flatMap(({ lane }) =>
        [sStart, (sStart + sEnd) / 2].map((s) => map.laneProperties({ road: id, lane, section, s }).speedLimit),
      ),
  );
  const limits = ofLanes.length ? ofLanes : types.map(({ speedLimit }) => speedLimit);
  return limits.reduce((most, limit) => (limit === null ? most : Math.max(most ?? limit, limit)), null);
}

function roadTable(map: RoadMap): Table {
  const columns: Columns<Road> = {
    id: ({ id }) => id,
    name: ({ name }) => name,
    length: ({ length }) => length,
    junction: ({ junction }) => junction,
    type: ({ types }) => distinct(types.map(({ type }) => type)),
    rule: ({ rule }) => rule,
    sections: ({ sections }) => sections.length,
    lanes: ({ sections }) => sections.reduce((most, { keys }) => Math.max(most, keys.length), 0),
    limitKmh: (road) => inKmh(limitOf(map, road)),
    predecessor: ({ predecessor }) => linkText(predecessor),
    successor: ({ successor }) => linkText(successor),
  };
  const roads = map.roadIds.map((id) => map.road(id));
  return tabulate(roads, columns, ({ id }) => middleOf(map, id));
}

/** A junction without roads of its own lies where others meet it. One that nothing leads to has no place. */
function junctionPlace(map: RoadMap, known: Set<string>, junction: Junction): Point | undefined {
  const { id, roads, connections, roadSections } = junction;
  const points = roads.filter((road) => known.has(road)).map((road) => middleOf(map, road));
  if (!points.length) {
    for (const { incomingRoad } of connections.filter((connection) => known.has(connection.incomingRoad))) {
      const { successor, length } = map.road(incomingRoad);
      const endsHere = successor?.type === 'junction' && successor.id === id;
      points.push(map.roadPoint({ road: incomingRoad, s: endsHere ? length : 0, t: 0 }));
    }
    for (const { road, sStart, sEnd } of roadSections.filter((stretch) => known.has(stretch.road)))
      points.push(map.roadPoint({ road, s: Math.max(0, Math.min((sStart + sEnd) / 2, map.road(road).length)), t: 0 }));
  }
  const mean = (axis: keyof Point): number => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return points.length ? { x: mean('x'), y: mean('y'), z: mean('z') } : undefined;
}

function junctionTable(map: RoadMap): Table {
  const columns: Columns<Junction> = {
    id: ({ id }) => id,
    name: ({ name }) => name,
    type: ({ type }) => type,
    incoming: ({ connections }) => distinct(connections.map(({ incomingRoad }) => incomingRoad).filter(Boolean)),
    roads: ({ roads }) => roads.length,
    connections: ({ connections }) => connections.length,
    controllers: ({ controllers }) => controllers.length,
  };
  const known = new Set(map.roadIds);
  const junctions = map.junctionIds.map((id) => map.junction(id));
  return tabulate(junctions, columns, (junction) => junctionPlace(map, known, junction));
}

const IDENTITY: Columns<Signal | MapObject> = {
  id: ({ id }) => id,
  name: ({ name }) => name,
  road: ({ road }) => road,
  s: ({ s }) => s,
  t: ({ t }) => t,
  type: ({ type }) => type,
  subtype: ({ subtype }) => subtype,
};

const PLACE: Columns<Signal | MapObject> = {
  orientation: ({ orientation }) => ORIENTATIONS[orientation],
  x: ({ position }) => position.x,
  y: ({ position }) => position.y,
  z: ({ position }) => position.z,
};

const SIGNALS: Columns<Signal> = {
  ...IDENTITY,
  country: ({ country }) => country,
  kind: ({ kind }) => kind,
  value: ({ value }) => value,
  unit: ({ unit }) => unit,
  text: ({ text }) => text,
  ...PLACE,
};

const OBJECTS: Columns<MapObject> = {
  ...IDENTITY,
  length: ({ length }) => length,
  width: ({ width }) => width,
  height: ({ height }) => height,
  radius: ({ radius }) => radius,
  ...PLACE,
};

/** Gives one row for each road, junction, signal or object of a loaded map, in the order of the file. */
export function tableOf(map: RoadMap, kind: TableKind): Table {
  having('map', map, 'roadIds', 'one that loadMap gave');
  oneOf('kind', kind, TABLE_KINDS);
  if (kind === 'roads') return roadTable(map);
  if (kind === 'junctions') return junctionTable(map);
  if (kind === 'signals') return tabulate(map.signals, SIGNALS, ({ position }) => position);
  return tabulate(map.objects, OBJECTS, ({ position }) => position);
}
