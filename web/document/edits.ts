// The edits that know OpenDRIVE. This checks the arguments' types, and the engine their values.
import { arrayOf, finite, having, invalidArgument, isAbsent, optional, optionsOf } from '../core/arguments.ts';
import { known } from '../core/instance.ts';
import type { Point } from '../core/index.ts';
import * as c from './boundary.generated.ts';
import type { LanePlace, MapEdits, NewAttributes, Placement, RoadRange } from './edit-types.ts';
import { type Holder, textOf } from './module.ts';

const DEFAULT_LANE_WIDTH = 3.5;
const MAX_LANE_ID = 1e9;

function laneId(value: unknown): number {
  if (!Number.isInteger(value) || Math.abs(Number(value)) >= MAX_LANE_ID)
    throw invalidArgument('lane', 'a whole number', value);
  return Number(value);
}

const optionalText = (name: string, value: unknown): string => (isAbsent(value) ? '' : textOf(name, value));

function rangeOf(where: RoadRange): { road: string; hasLane: boolean; lane: number; sStart: number; sEnd: number } {
  const { road, lane, sStart, sEnd } = having('where', where, 'road', 'an object with a road');
  return {
    road: textOf('road', road),
    hasLane: !isAbsent(lane),
    lane: laneId(lane ?? 0),
    sStart: optional('sStart', sStart, NaN),
    sEnd: sEnd === Infinity ? NaN : optional('sEnd', sEnd, NaN),
  };
}

function laneOf(name: string, address: LanePlace): LanePlace {
  const { road, lane, s } = having(name, address, 'road', 'an object with a road, a lane and an s');
  return { road: textOf('road', road), lane: laneId(lane), s: finite('s', s) };
}

function destinationOf(place: Placement): { road: string; s: number; t: number; x: number; y: number } {
  const { road, s, t, x, y } = optionsOf<{ road?: string; s?: number; t?: number; x?: number; y?: number }>(place);
  return road === undefined
    ? { road: '', s: 0, t: 0, x: finite('x', x), y: finite('y', y) }
    : { road: textOf('road', road), s: finite('s', s), t: finite('t', t), x: NaN, y: NaN };
}

const attributesOf = (attributes?: NewAttributes): { name: string; value: string }[] =>
  Object.entries(optionsOf(attributes ?? {})).map(([name, value]) => ({
    name: textOf('name', name),
    value: typeof value === 'number' ? String(finite(name, value)) : textOf(name, value),
  }));

function cornerOf(name: string, corner: { x: number; y: number }): Point {
  const { x, y } = having(name, corner, 'x', 'an object with an x and a y');
  return { x: finite('x', x), y: finite('y', y), z: 0 };
}

export function mapEdits(hold: Holder): MapEdits {
  const pathOf = (index: number): string => known(c.getElement(hold().wasm, { ...hold(), index })).path;
  const over = (where: RoadRange): ReturnType<Holder> & { where: ReturnType<typeof rangeOf> } => ({
    ...hold(),
    where: rangeOf(where),
  });
  return {
    setSpeedLimit: (where, speed): void =>
      c.setSpeedLimit(hold().wasm, { ...over(where), metresPerSecond: finite('metresPerSecond', speed) }),
    setLaneType: (where, type): void => c.setLaneType(hold().wasm, { ...over(where), type: textOf('type', type) }),
    setLaneWidth(where, metres, options = {}): void {
      const taper = optional('taper', optionsOf(options).taper, 0);
      c.setLaneWidth(hold().wasm, { ...over(where), width: finite('metres', metres), taper });
    },
    setRoadMark(where, change): void {
      const { type, color, width, laneChange } = having('mark', change, 'type', 'an object with a type');
      const mark = {
        type: textOf('type', type),
        color: optionalText('color', color),
        laneChange: optionalText('laneChange', laneChange),
        width: optional('width', width, NaN),
      };
      c.setRoadMark(hold().wasm, { ...over(where), mark });
    },
    addLane(where, lane = {}): void {
      const { type, width, taper } = optionsOf(lane);
      c.addLane(hold().wasm, {
        ...over(where),
        type: textOf('type', type ?? 'driving'),
        width: optional('width', width, DEFAULT_LANE_WIDTH),
        taper: optional('taper', taper, 0),
      });
    },
    removeLane: (where): void => c.removeLane(hold().wasm, over(where)),
    linkLanes: (from, to): void =>
      c.linkLanes(hold().wasm, { ...hold(), from: laneOf('from', from), to: laneOf('to', to) }),
    unlinkLanes: (from, to): void =>
      c.unlinkLanes(hold().wasm, { ...hold(), from: laneOf('from', from), to: laneOf('to', to) }),
    addSignal: (place, attributes): string =>
      pathOf(
        c.addSignal(hold().wasm, { ...hold(), place: destinationOf(place), attributes: attributesOf(attributes) }),
      ),
    addObject: (place, attributes): string =>
      pathOf(
        c.addObject(hold().wasm, { ...hold(), place: destinationOf(place), attributes: attributesOf(attributes) }),
      ),
    moveElement: (xpath, place): string =>
      pathOf(c.moveElement(hold().wasm, { ...hold(), path: textOf('xpath', xpath), place: destinationOf(place) })),
    deleteElement: (xpath): void => c.deleteElement(hold().wasm, { ...hold(), path: textOf('xpath', xpath) }),
    deleteRoad: (id): void => c.deleteRoad(hold().wasm, { ...hold(), road: textOf('id', id) }),
    setGeoreference(definition, options = {}): void {
      const { offset } = optionsOf(options);
      const { wasm, document } = hold();
      const text = definition === null ? '' : textOf('definition', definition).trim();
      const mark = c.beginEdits(wasm, { document });
      let keeps = false;
      try {
        c.setGeoreference(wasm, { document, definition: text });
        if (offset === null) c.removeHeaderOffset(wasm, { document });
        else if (offset !== undefined) {
          const shift = { ...cornerOf('offset', offset), z: optional('z', offset.z, 0) };
          c.setHeaderOffset(wasm, { document, shift, heading: optional('hdg', offset.hdg, 0) });
        }
        keeps = true;
      } finally {
        c.endEdits(wasm, { document, mark, keeps });
      }
    },
    crop(area): void {
      if (typeof area !== 'object' || !area || 'box' in area === 'roads' in area)
        throw invalidArgument('area', 'an object with either a box or roads', area);
      if ('box' in area) {
        const { min, max } = having('box', area.box, 'min', 'an object with a min and a max');
        c.cropToBox(hold().wasm, { ...hold(), box: { min: cornerOf('min', min), max: cornerOf('max', max) } });
      } else
        c.cropToRoads(hold().wasm, { ...hold(), roads: arrayOf('roads', area.roads).map((id) => textOf('road', id)) });
    },
  };
}
