// Describes a run in the shapes of the public API.
import { collect, known, type Pointer } from '../core/instance.ts';
import { laneOf } from '../sim/readers.ts';
import * as c from './boundary.generated.ts';
import type { Entity, EntityInfo, Environment, ScenarioActor, ScenarioRun } from './types.ts';

/** A run in its instance. */
export type Playing = { wasm: c.Wasm; run: Pointer<'xodr_scenario_run'> };

/** The viewer has a model of its own for these categories of vehicle. */
const VARIANTS = new Map<string, ScenarioActor['variant']>([
  ['van', 'van'],
  ['motorbike', 'motorcycle'],
]);

const orNull = (value: number): number | null => (Number.isNaN(value) ? null : value);

function lightsOf({ lampsOn, lampsFlashing }: c.Entity): Entity['lights'] {
  const lights: Entity['lights'] = {};
  for (const [bit, name] of c.VEHICLE_LAMP_NAMES.entries()) {
    if ((lampsOn >> bit) & 1) lights[name] = 'on';
    if ((lampsFlashing >> bit) & 1) lights[name] = 'flashing';
  }
  return lights;
}

export const statesOf = ({ wasm, run }: Playing, infos: readonly EntityInfo[]): (c.Entity & { info: EntityInfo })[] =>
  infos
    .map((info, index) => Object.assign(known(c.getEntity(wasm, { run, index })), { info }))
    .filter(({ isPresent }) => isPresent);

export function readEntities(playing: Playing, infos: readonly EntityInfo[], roadIds: readonly string[]): Entity[] {
  return statesOf(playing, infos).map((state) => {
    const { info, position, heading, pitch, roll, speed, acceleration } = state;
    const lane = state.lane.key ? laneOf(playing.wasm, state.lane, roadIds) : null;
    return { name: info.name, ...position, heading, pitch, roll, speed, acceleration, lane, lights: lightsOf(state) };
  });
}

export function readActors(playing: Playing, infos: readonly EntityInfo[]): ScenarioActor[] {
  return statesOf(playing, infos)
    .filter(({ isVisible, info }) => isVisible && info.length > 0 && info.width > 0 && info.height > 0)
    .map((state) => {
      const { name, kind, category, length, width, height } = state.info;
      const { footprintCentre, heading, speed } = state;
      const variant = VARIANTS.get(category);
      const looks = { length, width, height, lights: lightsOf(state), ...(variant && { variant }) };
      return { id: name, kind, ...footprintCentre, heading, speed, ...looks };
    });
}

export function readSignals({ wasm, run }: Playing): ScenarioRun['signals'] {
  const states = collect((index) => c.getSignalState(wasm, { run, index }));
  return Object.fromEntries(states.flatMap(({ id, aspect }) => (aspect === 'unknown' ? [] : [[id, aspect]])));
}

export function readVariables({ wasm, run }: Playing): ScenarioRun['variables'] {
  return Object.fromEntries(
    collect((index) => c.getVariable(wasm, { run, index })).map(({ name, type, text, number }) => [
      name,
      type === 'boolean' ? number === 1 : type === 'double' || type === 'int' ? number : text,
    ]),
  );
}

export function readEnvironment({ wasm, run }: Playing): Environment {
  const it = c.getEnvironment(wasm, { run });
  return {
    name: it.name || null,
    dateTime: Number.isNaN(it.dateTime) ? null : new Date(1000 * it.dateTime).toISOString().replace(/\.\d+Z$/, ''),
    sunAzimuth: orNull(it.sunAzimuth),
    sunElevation: orNull(it.sunElevation),
    illuminance: orNull(it.illuminance),
    visualRange: orNull(it.visualRange),
    cloudCover: orNull(it.cloudCover),
    precipitation: it.precipitation === 'unknown' ? null : it.precipitation,
    precipitationIntensity: orNull(it.precipitationIntensity),
    friction: it.friction,
  };
}
