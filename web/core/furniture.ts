// Describes signals, objects and controllers in the shapes of the public API.
import * as c from './boundary.generated.ts';
import { described } from './described.ts';
import type { Controller, MapObject, ObjectPart, Placement, Signal } from './furniture-types.ts';
import { collect, known } from './instance.ts';
import { reversed } from './portable.ts';
import type { Point } from './position-types.ts';
import { namesIn, ROAD_USERS } from './sets.ts';
import type { Regulation, Semantic } from './sign-types.ts';
import type { RoadMap } from './types.ts';

function placementOf(roadIds: readonly string[], { road, s, t, orientation, validities }: c.Placement): Placement {
  return {
    road: roadIds[road],
    s,
    t,
    orientation: orientation > 0 ? '+' : orientation < 0 ? '-' : 'none',
    validity: validities.map(({ from, to, isTemporary }) => ({
      fromLane: from,
      toLane: to,
      ...(isTemporary && { layer: 'temporary' as const }),
    })),
  };
}

function referenceOf(wasm: c.Wasm, roadIds: readonly string[], place: c.Placement): Placement & { position: Point } {
  // The file may put a reference past the end of its road.
  const s = Math.min(Math.max(place.s, 0), known(c.getRoad(wasm, { road: place.road })).length);
  const { position } = known(c.getRoadPoint(wasm, { road: place.road, s, t: place.t }));
  return Object.assign(placementOf(roadIds, place), { position });
}

function semanticOf({ element, type, value, unit, users }: c.Semantic): Semantic {
  return { element, type: type || null, value, unit: unit || null, users: namesIn(users, ROAD_USERS) };
}

export function readRegulations(wasm: c.Wasm): Regulation[] {
  return collect((regulation) => c.getRegulation(wasm, { regulation })).map(
    ({ isForSignals, type, subtype }, regulation) =>
      described({
        for: isForSignals ? 'signals' : 'roads',
        type,
        subtype: subtype || null,
        semantics: collect((index) => c.getRegulationSemantic(wasm, { regulation, index })).map(semanticOf),
      }),
  );
}

function readSignal(wasm: c.Wasm, roadIds: readonly string[], key: number): Signal | undefined {
  const own = c.getSignal(wasm, { key });
  if (!own) return undefined;
  const { road, s, t, orientation, validity } = placementOf(roadIds, own.placement);
  return {
    key,
    id: own.id,
    name: own.name,
    kind: own.kind,
    meaning: own.meaning,
    basis: own.basis === 'none' ? null : own.basis,
    country: own.country,
    countryRevision: own.countryRevision,
    type: own.type,
    subtype: own.subtype,
    value: own.value,
    unit: own.unit || null,
    text: own.text,
    speedLimit: own.speedLimit,
    speed: own.speed,
    arrows: namesIn(own.arrows, c.ARROW_NAMES),
    users: namesIn(own.users, ROAD_USERS),
    conditions: namesIn(own.conditions, c.CONDITION_NAMES),
    startsAfter: own.startsAfter,
    lastsFor: own.lastsFor,
    plateOf: own.plateOf || null,
    board: own.board || null,
    semantics: Array.from({ length: own.semanticCount }, (_, index) =>
      semanticOf(known(c.getSignalSemantic(wasm, { key, index }))),
    ),
    displays: Array.from({ length: own.displayCount }, (_, index) => {
      const display = known(c.getSignalDisplay(wasm, { key, index }));
      return {
        type: display.type || null,
        index: display.index,
        v: display.v,
        z: display.z,
        width: display.width,
        height: display.height,
      };
    }),
    invalidated: own.isInvalidated,
    temporary: own.isTemporary,
    dynamic: own.isDynamic,
    length: own.length,
    width: own.width,
    height: own.height,
    line: own.line,
    road,
    s,
    t,
    orientation,
    validity,
    position: own.position,
    heading: own.heading,
    lanes: c.signalLanes(wasm, { key }),
    references: c.signalReferences(wasm, { key }).map((place) => referenceOf(wasm, roadIds, place)),
    controllers: [],
    links: collect((index) => c.getSignalLink(wasm, { key, index })),
    dependencies: collect((index) => c.getSignalDependency(wasm, { key, index })).map(({ id, type }) => ({
      id,
      type,
    })),
  };
}

export function readSignals(wasm: c.Wasm, { roadIds, controllers }: RoadMap): Signal[] {
  const signals = collect((index) => described(readSignal(wasm, roadIds, c.FIRST_SIGNAL_KEY + index)));
  // Of two signals with one id, the first is meant.
  const byId = new Map(reversed(signals).map((signal): [string, Signal] => [signal.id, signal]));
  for (const controller of controllers) {
    for (const id of new Set(controller.signals)) byId.get(id)?.controllers.push(controller.id);
  }
  return signals;
}

function readObject(wasm: c.Wasm, roadIds: readonly string[], key: number): MapObject | undefined {
  const own = c.getObject(wasm, { key });
  if (!own) return undefined;
  const { road, s, t, orientation, validity } = placementOf(roadIds, own.placement);
  return {
    key,
    id: own.id,
    name: own.name,
    type: own.type,
    subtype: own.subtype,
    dynamic: own.isDynamic,
    parkingAccess: own.parkingAccess || null,
    line: own.line,
    length: own.length,
    width: own.width,
    height: own.height,
    radius: own.radius,
    validLength: own.validLength,
    invalidated: own.isInvalidated,
    temporary: own.isTemporary,
    arrows: namesIn(own.arrows, c.ARROW_NAMES),
    road,
    s,
    t,
    orientation,
    validity,
    position: own.position,
    heading: own.heading,
    references: c.objectReferences(wasm, { key }).map((place) => referenceOf(wasm, roadIds, place)),
    repeats: collect((index) => c.getRepeat(wasm, { key, index })),
  };
}

export function readObjects(wasm: c.Wasm, { roadIds }: RoadMap): MapObject[] {
  return collect((index) => described(readObject(wasm, roadIds, c.FIRST_OBJECT_KEY + index)));
}

export function readObjectParts(wasm: c.Wasm, key: number): ObjectPart[] {
  return collect((index) => c.getObjectPart(wasm, { key, index })).map(({ isClosed, type, ...sizes }, index) =>
    described({
      ...sizes,
      closed: isClosed,
      type: type || null,
      points: c
        .objectPartPoints(wasm, { key, index })
        .map(({ position, ...around }) => Object.assign(position, around)),
    }),
  );
}

export function readControllers(wasm: c.Wasm): Controller[] {
  return collect((controller) => c.getController(wasm, { controller })).map(({ id, name, sequence }, controller) => {
    const controls = collect((index) => c.getControl(wasm, { controller, index }));
    const signals = controls.map((control) => control.id);
    return described({ id, name, sequence, signals, signalTypes: controls.map(({ type }) => type) });
  });
}
