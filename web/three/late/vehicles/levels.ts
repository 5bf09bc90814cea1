// Chooses how finely each kind is drawn in a view.
import { LEVELS, type Model } from './model.ts';

/** `pixels` is the size on screen of the largest of the `count` copies in view. `before` is the view's last level. */
export type Demand = { model: Model; count: number; pixels: number; level: number; before: number };

/** A level is needed by an actor that is this many CSS pixels long or high. */
const LEVEL_PIXELS = [70, 22, 7];
/** A view gets coarser models until its actors have no more triangles than this. */
const TRIANGLE_BUDGET = 80_000;
const LOW_TRIANGLE_BUDGET = 20_000;
/** The user has chosen to pay for an own model, so its triangles count only for this share. */
const OWN_SHARE = 1 / 16;
/** A finer level than before counts this much more, so that a kind does not flicker between two at the budget's edge. */
const RELUCTANCE = 1.25;

function costOf({ model, count, level, before }: Demand): number {
  const triangles = (count * model.level(level).count) / 3;
  return triangles * (model.surfaces ? OWN_SHARE : 1) * (level < before ? RELUCTANCE : 1);
}

/** Sets each demand's level. No stock model is drawn finer than `finest`, which is above 0 in low quality. */
export function chooseLevels(demands: readonly Demand[], finest: number): void {
  for (const demand of demands) {
    const needed = LEVEL_PIXELS.filter((least) => demand.pixels < least).length;
    demand.level = Math.max(needed, demand.model.surfaces ? 0 : finest);
  }
  while (demands.reduce((sum, demand) => sum + costOf(demand), 0) > (finest ? LOW_TRIANGLE_BUDGET : TRIANGLE_BUDGET)) {
    // The coarsest level has no wheels or limbs, so in high quality a crowd gets it only if none of it is near.
    const [dearest] = demands
      .filter(
        ({ level, pixels, model }) => level < LEVELS - (finest || pixels < LEVEL_PIXELS[1] || model.surfaces ? 1 : 2),
      )
      .sort((a, b) => costOf(b) - costOf(a));
    if (!dearest) return;
    dearest.level++;
  }
}
