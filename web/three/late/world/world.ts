// The world round the roads: sky and ground, shadows and lamplight, and what guides the eye to the ego's way.
import { Color } from 'three';
import type { LateHost, LatePart } from '../../late-parts.ts';
import { lookOf } from '../look.ts';
import { Backdrop } from './backdrop.ts';
import { Fading } from './fading.ts';
import { Glow } from './glow.ts';
import { MarkWidths } from './mark-widths.ts';
import { matchShadersToQuality } from './plain-shaders.ts';
import { Shading, type ShownTile } from './shading.ts';
import { StopPlates } from './stop-plates.ts';

export function createWorld(host: LateHost): LatePart {
  const { map, engine, placement, materials, style, viewpoint, cells } = host;
  const backdrop = new Backdrop(host);
  const shading = new Shading(host);
  const fading = new Fading(host);
  const glow = new Glow(host);
  const markWidths = new MarkWidths(materials);
  const plateColors: { value: Color[] } = { value: [] };
  let plates: StopPlates | undefined;
  const onStyle = (): void => {
    plateColors.value = Object.values(lookOf(style).stopPlates).map((color) => new Color(color));
    shading.onStyle();
    markWidths.set(lookOf(style).widths);
  };
  onStyle();
  return {
    onStyle,
    get busy(): Promise<void> | undefined {
      return shading.busy;
    },
    update(_, camera): void {
      const shown = cells.nodes.filter(({ view }) => view?.group.visible) as ShownTile[];
      const hasEgo = materials.hasEgo && !engine.isDisposed;
      const ego = hasEgo ? materials.uniforms.ego.value.clone().add(placement.origin) : undefined;
      backdrop.update();
      shading.update(camera, shown);
      fading.update(shown, ego);
      glow.update(ego);
      matchShadersToQuality(host);
      if (materials.signalStates.size) plates ??= new StopPlates(map, placement, materials, plateColors);
      plates?.setStates(materials.signalStates);
      plates?.show(viewpoint, style.stopLines !== false);
    },
    dispose(): void {
      for (const part of [backdrop, shading, fading, plates]) part?.dispose();
    },
  };
}
