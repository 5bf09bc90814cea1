// Describes junctions, their groups, roundabouts and railways in the shapes of the public API.
import * as c from './boundary.generated.ts';
import { described } from './described.ts';
import type { Conflict } from './graph-types.ts';
import { collect, known } from './instance.ts';
import type {
  Connection,
  Junction,
  JunctionGroup,
  RailSwitch,
  Roundabout,
  Station,
  TrackPlace,
} from './network-types.ts';
import { contactOf, type Ids, signOf, spanOf } from './network.ts';
import type { Point } from './position-types.ts';

const pointOrNull = (point: Point): Point | null => (Number.isNaN(point.x) ? null : point);

function connectionOf({ id, incomingRoad, connectingRoad, contact, laneLinks }: c.Connection): Connection {
  return {
    id,
    incomingRoad,
    connectingRoad,
    contactPoint: contactOf(contact),
    laneLinks: laneLinks.map(({ from, to, overlapZone, isFromTemporary, isToTemporary }) => ({
      from,
      to,
      overlapZone,
      ...(isFromTemporary && { fromLayer: 'temporary' as const }),
      ...(isToTemporary && { toLayer: 'temporary' as const }),
    })),
  };
}

export function readJunction(wasm: c.Wasm, junction: number, roadIds: readonly string[]): Junction {
  const own = known(c.getJunction(wasm, { junction }));
  const { id, name, type, sStart, sEnd, gridSpacing, line } = own;
  const controls = collect((index) => c.getJunctionControl(wasm, { junction, index }));
  const parts = described({
    id,
    name,
    type,
    roads: own.roads.map((road) => roadIds[road]),
    controllers: controls.map((control) => control.id),
    controls: controls.map((control) => described(control)),
    connections: collect((index) => c.getConnection(wasm, { junction, index })).map(connectionOf),
    priorities: collect((index) => c.getPriority(wasm, { junction, index })),
    roadSections: collect((index) => c.getRoadSection(wasm, { junction, index })),
    crossPaths: collect((index) => c.getCrossPath(wasm, { junction, index })),
    mainRoad: own.mainRoad ? { road: own.mainRoad, sStart, sEnd, orientation: signOf(own.orientation) } : null,
    gridSpacing,
    line,
  });
  return { ...parts, boundary: own.points.length ? own.points : null };
}

export function readConflicts(wasm: c.Wasm, junction: number, byMovement: boolean): Conflict[] {
  return (byMovement ? c.movementConflicts : c.junctionConflicts)(wasm, { junction }).map(
    ({ kind, position, keys, stretches, yields }) =>
      described({
        kind,
        position,
        lanes: keys.map((key, i) => ({ key, ...spanOf(stretches[i]) })),
        yields: yields || null,
      }),
  );
}

export function readJunctionGroups(wasm: c.Wasm): JunctionGroup[] {
  return collect((group) => c.getJunctionGroup(wasm, { group })).map(({ id, name, type }, group) => ({
    id,
    name,
    type,
    junctions: collect((index) => c.groupJunction(wasm, { group, index }) || undefined),
  }));
}

export function readRoundabouts(wasm: c.Wasm, { roadIds, junctionIds }: Ids): Roundabout[] {
  const roundabouts = collect((roundabout) => c.getRoundabout(wasm, { roundabout })).map(
    ({ group, centre, radius }): Roundabout =>
      described({
        group: c.getJunctionGroup(wasm, { group })?.id ?? null,
        centre: pointOrNull(centre),
        radius,
        junctions: [],
        roads: [],
      }),
  );
  if (!roundabouts.length) return roundabouts;
  for (const [junction, id] of junctionIds.entries())
    roundabouts[known(c.getJunction(wasm, { junction })).roundabout]?.junctions.push(id);
  for (const [road, id] of roadIds.entries()) roundabouts[known(c.getRoad(wasm, { road })).roundabout]?.roads.push(id);
  return roundabouts;
}

const trackOf = ({ road, s, direction }: c.TrackPlace): TrackPlace => ({ road, s, direction: signOf(direction) });

export function readSwitches(wasm: c.Wasm): RailSwitch[] {
  return collect((index) => c.getSwitch(wasm, { index })).map(
    ({ id, name, setting, mainTrack, sideTrack, partner, position }) =>
      described({
        id,
        name,
        setting,
        mainTrack: trackOf(mainTrack),
        sideTrack: trackOf(sideTrack),
        partner: partner || null,
        position: pointOrNull(position),
      }),
  );
}

export function readStations(wasm: c.Wasm): Station[] {
  return collect((station) => c.getStation(wasm, { station })).map(({ id, name, type }, station) =>
    described({
      id,
      name,
      type,
      platforms: collect((index) => c.getPlatformSegment(wasm, { station, index })).map((segment) =>
        Object.assign(segment.stretch, {
          id: segment.platform,
          name: segment.name,
          side: segment.side,
          position: pointOrNull(segment.position),
        }),
      ),
    }),
  );
}
