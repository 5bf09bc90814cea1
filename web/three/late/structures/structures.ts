// What carries raised roads, the light in the street lamps, and the crowns of trees.
import type { LateHost, LatePart } from '../../late-parts.ts';
import { Crowns } from './crowns.ts';
import { Lenses } from './lenses.ts';
import { Supports } from './supports.ts';

export function createStructures(host: LateHost): LatePart {
  const supports = new Supports(host);
  const lenses = new Lenses(host);
  const crowns = new Crowns(host);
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
      crowns.update();
    },
    onStyle,
    dispose(): void {
      supports.dispose();
      lenses.dispose();
    },
  };
}
