// Draws road marks as wide as a brand wants. Their shader is replaced only once a brand asks for other widths.
import { Vector2 } from 'three';
import vertex from '../../../../shaders/late/wide-mark.vert.glsl';
import type { LayerLook } from '../../brand-types.ts';
import type { Materials } from '../../materials.ts';

export class MarkWidths {
  readonly #materials: Materials;
  #widths?: Vector2;

  constructor(materials: Materials) {
    this.#materials = materials;
  }

  set({ markScale, markPixels }: LayerLook['widths']): void {
    if (!this.#widths && (markScale !== 1 || markPixels)) {
      this.#widths = new Vector2();
      this.#materials.replace('marks', { vertex, uniforms: { markWidths: { value: this.#widths } } });
    }
    this.#widths?.set(markScale, markPixels);
  }
}
