// Packs the states of a vehicle's lights into one number. Each light has a bit for being on, and the next for flashing.
import type { RecordedActor, RecordedLight } from './types.ts';

export type Lights = NonNullable<RecordedActor['lights']>;

export const LIGHTS: readonly RecordedLight[] = [
  'daytimeRunningLights',
  'lowBeam',
  'highBeam',
  'fogLights',
  'fogLightsFront',
  'fogLightsRear',
  'brakeLights',
  'warningLights',
  'indicatorLeft',
  'indicatorRight',
  'reversingLights',
  'licensePlateIllumination',
  'specialPurposeLights',
];

export function lightBits(light: RecordedLight, state: 'on' | 'flashing'): number {
  return (state === 'on' ? 1 : 2) << (2 * LIGHTS.indexOf(light));
}

export function packLights(lights: Lights): number {
  let bits = 0;
  for (const light of LIGHTS) {
    const state = lights[light];
    if (state === 'on' || state === 'flashing') bits |= lightBits(light, state);
  }
  return bits;
}

export function unpackLights(bits: number): Lights {
  const lights: Lights = {};
  for (const [index, light] of LIGHTS.entries()) {
    const state = (bits >> (2 * index)) & 3;
    if (state) lights[light] = state === 1 ? 'on' : 'flashing';
  }
  return lights;
}
