// Chooses what the playground starts with in a scenario.
import type { Scenario } from 'laneway/scenario';
import { USUAL_PASS_MARK } from './outcome.ts';
import type { Part } from './plan.ts';
import { PRESETS } from './presets.ts';
import { isSupplied, type Setup, USUAL_SETUP } from './setup.ts';

const BRAKING = PRESETS['Emergency braking'].code;

/** Code that never speaks of steering, outside its comments, leaves that to the scenario. */
export const controlsFor = (code: string): Part['controls'] =>
  /\bsteering\b/.test(code.replaceAll(/\/\/.*|\/\*[^]*?\*\//g, '')) ? 'all' : 'pedals';

export function usualPart({ ego, entities }: Scenario, { code }: Setup): Part {
  return { entity: ego ?? entities[0]?.name ?? '', controls: controlsFor(code) };
}

/** Code that the user wrote stays. An example gives way to the one that suits a scenario, or a trip. */
export function usualSetup(own: Setup, isScenario: boolean): Setup {
  if (!isScenario) return own.code === BRAKING ? { ...own, code: USUAL_SETUP.code } : own;
  return { ...own, code: isSupplied(own.code) ? BRAKING : own.code, seed: 1, vehicles: 0, passMark: USUAL_PASS_MARK };
}
