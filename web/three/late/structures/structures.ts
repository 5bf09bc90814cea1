// What carries raised roads, and the light in the street lamps.
import type { LateHost, LatePart } from '../../late-parts.ts';
import { Lenses } from './lenses.ts';
import { Supports } from './supports.ts';

export function createStructures(host: LateHost): LatePart {
  const supports = new Supports(host);
  const lenses = new Lenses(host);
  const onStyle = (): void => {
    supports.onStyle();
    lenses.onStyle();
  };
  onStyle();
  return {
    get busy(): Promise<void> | undefined {
      return supports.busy;
    },
    update(): void {
      supports.update();
      lenses.update();
    },
    onStyle,
    dispose(): void {
      supports.dispose();
      lenses.dispose();
    },
  };
}
