// What carries raised roads, and the light in the street lamps.
import type { LateHost, LatePart } from '../../late-parts.ts';
import { Lenses } from './lenses.ts';
import { Supports } from './supports.ts';

export function createStructures(host: LateHost): LatePart {
  const supports = new Supports(host);
  const lenses = new Lenses(host);
  lenses.onStyle();
  return {
    get busy(): Promise<void> | undefined {
      return supports.busy;
    },
    update(): void {
      const isWanted = host.style.objects && (host.style as { quality?: string }).quality !== 'low';
      supports.update(isWanted);
      lenses.update(isWanted);
    },
    onStyle: (): void => lenses.onStyle(),
    dispose(): void {
      supports.dispose();
      lenses.dispose();
    },
  };
}
