// Which of a model's lamps an actor's lights turn on.
import type { Actor, ActorLight } from '../../types.ts';
import { LAMPS } from './model.ts';

/** A flashing lamp is on for this long and then off for as long, which makes 80 flashes a minute. */
export const FLASH_MS = 375;

export const NIGHT_LAMPS = LAMPS.head | LAMPS.tail;

/** The models have no lamps for the lights that are missing here. */
const LAMPS_OF: Partial<Record<ActorLight, number>> = {
  daytimeRunningLights: LAMPS.head,
  lowBeam: NIGHT_LAMPS,
  highBeam: NIGHT_LAMPS,
  fogLights: NIGHT_LAMPS,
  fogLightsFront: LAMPS.head,
  fogLightsRear: LAMPS.tail,
  brakeLights: LAMPS.brake,
  warningLights: LAMPS.left | LAMPS.right,
  indicatorLeft: LAMPS.left,
  indicatorRight: LAMPS.right,
  reversingLights: LAMPS.reverse,
};

/** Gives the bits of the lamps whose lights are in that state. */
export function lampsIn(state: 'on' | 'flashing', lights: Actor['lights']): number {
  let lamps = 0;
  for (const light in lights) if (lights[light as ActorLight] === state) lamps |= LAMPS_OF[light as ActorLight] ?? 0;
  return lamps;
}
