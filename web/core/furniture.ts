// Joins the lists that C gives into signals and objects that name their references and controllers.
import type { Controller, MapObject, Placement, Signal } from './furniture-types.ts';
import type { Instance } from './instance.ts';

type Listing<T> = { items: T[]; uses: { target: number; isReference: boolean; place: Placement; lanes: number[] }[] };

export function readSignals(instance: Instance, controllers: readonly Controller[]): Signal[] {
  const { items, uses } = instance.json<Listing<Signal>>(instance.exports.describeSignals());
  for (const { target, isReference, place, lanes } of uses) {
    items[target].lanes.push(...lanes);
    if (isReference) items[target].references.push(place);
  }
  for (const signal of items) signal.lanes = [...new Set(signal.lanes)];
  // Of two signals with one id, the first is meant.
  const byId = new Map(items.toReversed().map((signal): [string, Signal] => [signal.id, signal]));
  for (const controller of controllers) {
    for (const id of new Set(controller.signals)) byId.get(id)?.controllers.push(controller.id);
  }
  return items;
}

export function readObjects(instance: Instance): MapObject[] {
  const { items, uses } = instance.json<Listing<MapObject>>(instance.exports.describeObjects());
  for (const { target, place } of uses) items[target].references.push(place);
  return items;
}
