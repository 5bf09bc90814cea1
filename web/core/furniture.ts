// Describes signals, objects and controllers in the shapes of the public API.
import * as c from './boundary.generated.ts';
import { described } from './described.ts';
import type { Controller, MapObject, Placement, Signal } from './furniture-types.ts';
import { collect } from './instance.ts';

function placementOf(roadIds: readonly string[], { road, s, t, orientation, validities }: c.Placement): Placement {
  return {
    road: roadIds[road],
    s,
    t,
    orientation: orientation > 0 ? '+' : orientation < 0 ? '-' : 'none',
    validity: validities.map(({ from, to }) => ({ fromLane: from, toLane: to })),
  };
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
    country: own.country,
    type: own.type,
    subtype: own.subtype,
    value: own.value,
    unit: own.unit || null,
    text: own.text,
    speedLimit: own.speedLimit,
    dynamic: own.isDynamic,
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
    references: c.signalReferences(wasm, { key }).map((place) => placementOf(roadIds, place)),
    controllers: [],
    links: collect((index) => c.getSignalLink(wasm, { key, index })),
    dependencies: collect((index) => c.getSignalDependency(wasm, { key, index })).map(({ id, type }) => ({
      id,
      type,
    })),
  };
}

export function readSignals(wasm: c.Wasm, roadIds: readonly string[], controllers: readonly Controller[]): Signal[] {
  const signals = collect((index) => described(readSignal(wasm, roadIds, c.FIRST_SIGNAL_KEY + index)));
  // Of two signals with one id, the first is meant.
  const byId = new Map(signals.toReversed().map((signal): [string, Signal] => [signal.id, signal]));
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
    road,
    s,
    t,
    orientation,
    validity,
    position: own.position,
    heading: own.heading,
    references: c.objectReferences(wasm, { key }).map((place) => placementOf(roadIds, place)),
    repeats: collect((index) => c.getRepeat(wasm, { key, index })),
  };
}

export function readObjects(wasm: c.Wasm, roadIds: readonly string[]): MapObject[] {
  return collect((index) => described(readObject(wasm, roadIds, c.FIRST_OBJECT_KEY + index)));
}

export function readControllers(wasm: c.Wasm): Controller[] {
  return collect((controller) => c.getController(wasm, { controller })).map(
    ({ id, name, sequence, signalCount }, controller) => {
      const signals = Array.from({ length: signalCount }, (_, index) =>
        c.controllerSignal(wasm, { controller, index }),
      );
      return described({ id, name, sequence, signals });
    },
  );
}
